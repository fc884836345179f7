"""What every card scores at the end of many games."""

from typing import NamedTuple

import numpy as np

from friendless.deck.assignment import best_assignment
from friendless.deck.game import DeckArrays
from friendless.deck.odds import Counts, Floats


class HandScores(NamedTuple):
    """Indexed by game, player and place in the hand."""

    grouping: Counts  # whose bonus the card earns
    bonus: Floats
    set_points: Floats
    majority: Floats
    work: int

    @property
    def from_sets(self) -> Floats:
        """All that a card earns beyond its own points."""
        return self.bonus + self.set_points + self.majority


def score(game: DeckArrays, hands: Counts) -> HandScores:
    games, players, places = hands.shape
    flat = hands.reshape(games * players, places)
    best = best_assignment(
        game.group_of[:, flat].swapaxes(0, 1), game.bonus[:, flat].swapaxes(0, 1), game.set_sizes, game.no_group
    )
    set_points, majority = np.zeros(hands.shape), np.zeros(hands.shape)
    if game.sheet.sets:
        icons = holdings(game, hands)
        totals, prizes = np.zeros(icons.shape), np.zeros(icons.shape)
        for number, scored in enumerate(game.sheet.sets, start=game.first_set):
            held = icons[..., number]
            totals[..., number] = np.array([scored.total(n) for n in range(held.max() + 1)])[held]
            if scored.majority:
                prizes[..., number] = _majority(held, scored.majority)
        sets = game.set_of[hands]
        part = game.icons[hands] / np.maximum(np.take_along_axis(icons, sets, axis=2), 1)
        set_points, majority = (part * np.take_along_axis(each, sets, axis=2) for each in (totals, prizes))
    shape = hands.shape
    return HandScores(best.grouping.reshape(shape), best.earned.reshape(shape), set_points, majority, best.work)


def holdings(game: DeckArrays, hands: Counts) -> Counts:
    """By game, player and group: the cards held, or for a scored set the icons."""
    games, players, _ = hands.shape
    width = game.no_group + 1
    cells = game.member[:, hands] + width * np.arange(games * players).reshape(games, players, 1)
    held = np.bincount(cells.ravel(), game.weight[:, hands].ravel(), games * players * width)
    return held.astype(np.int64).reshape(games, players, width)


def _majority(held: Counts, prizes: tuple[float, ...]) -> Floats:
    """Tied players share their places evenly. Holding none earns nothing."""
    ahead = (held[:, None, :] > held[:, :, None]).sum(axis=2)
    tied = (held[:, None, :] == held[:, :, None]).sum(axis=2)
    running = np.cumsum([0.0, *prizes, *[0.0] * held.shape[1]])
    shared: Floats = (running[ahead + tied] - running[ahead]) / tied * (held > 0)
    return shared
