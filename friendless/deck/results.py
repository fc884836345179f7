"""What played games say about each card and group."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from friendless.deck.appraisal import CARD_TOLERANCE, GROUP_TOLERANCE, NEGLIGIBLE, Verdict
from friendless.deck.game import DeckArrays, GameSetup, GroupName
from friendless.deck.odds import Floats
from friendless.deck.sheet import CardRow, Sheet
from friendless.deck.taking import MOST_HELD
from friendless.deck.tally import GameTotals

SURE = 2.0  # standard errors
FEWEST_SEEN = 30  # below this, an error is itself too rough to judge by
CLOSE_ENOUGH = 0.1  # of the deck's mean: in a very even deck, half a standard deviation is next to nothing


class PlayedCard(NamedTuple):
    """The figures are None for a card that nobody ever held."""

    row: CardRow
    held: float | None
    held_error: float | None
    spread: float | None
    price: float | None
    profit: float | None
    margin: float | None  # value when held, less the listed cost
    taken: float | None  # the share of its appearances in which somebody took it
    verdict: Verdict | None  # None while it is within the error


class PlayedGroup(NamedTuple):
    grouping: str | None
    name: str
    size: int
    margin: float | None
    margin_error: float | None
    verdict: Verdict | None
    completed: float | None  # the share of games; None for a majority, which has no set to complete
    wins: float | None  # how often whoever holds the most of it wins
    wins_error: float | None
    bid_up_to: tuple[float | None, ...]  # for a typical card, by the number already held

    @property
    def key(self) -> GroupName:
        return GroupName(self.grouping, self.name)


@dataclass(frozen=True)
class PlayedDeck:
    """Cards are in the sheet's order. `mean` and `std` are of the cards' margins, with every copy counted."""

    sheet: Sheet
    setup: GameSetup
    games: int
    mean_score: float
    mean_score_error: float
    mean: float
    std: float
    cards: tuple[PlayedCard, ...]
    groups: tuple[PlayedGroup, ...]
    tally: GameTotals

    @property
    def unbalanced(self) -> list[PlayedGroup]:
        """The furthest from the mean first."""
        off = [group for group in self.groups if group.verdict not in (None, Verdict.FAIR)]
        return sorted(off, key=lambda group: -abs((group.margin or 0) - self.mean))


def summarise(sheet: Sheet, setup: GameSetup, tally: GameTotals) -> PlayedDeck:
    game = DeckArrays(sheet, setup)
    margins = tally.held.mean - game.cost[:-1]
    mean, std = map(float, mean_and_std(margins, game.copies * (tally.held.count > 0)))
    return PlayedDeck(
        sheet=sheet,
        setup=setup,
        games=tally.games,
        mean_score=float(tally.score.mean),
        mean_score_error=float(tally.score.error),
        mean=mean,
        std=std,
        cards=tuple(_cards(game, tally, mean, max(CARD_TOLERANCE * std, float(group_tolerance(mean, std))))),
        groups=tuple(_groups(game, tally, mean, float(group_tolerance(mean, std)))),
        tally=tally,
    )


def mean_and_std(margins: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Along the last axis."""
    shares = weights / max(weights.sum(), 1)
    mean = margins @ shares
    return mean, np.sqrt((margins - mean[..., None]) ** 2 @ shares)


def group_tolerance(mean: Floats | float, std: Floats | float) -> Floats:
    return np.asarray(np.maximum(np.maximum(GROUP_TOLERANCE * std, CLOSE_ENOUGH * np.abs(mean)), NEGLIGIBLE))


def _verdict(gap: float, error: float, tolerance: float, seen: float) -> Verdict | None:
    if seen < FEWEST_SEEN or abs(abs(gap) - tolerance) < SURE * error:
        return None
    if abs(gap) <= tolerance:
        return Verdict.FAIR
    return Verdict.TOO_GOOD if gap > 0 else Verdict.TOO_POOR


def _cards(game: DeckArrays, tally: GameTotals, mean: float, tolerance: float) -> list[PlayedCard]:
    figures = [tally.held.count, tally.held.mean, tally.held.error, tally.squares, tally.paid, tally.drawn]
    cards = []
    for row, line in zip(game.sheet.rows, np.stack([*figures, game.cost[:-1]], axis=1).tolist(), strict=True):
        seen, held, error, squares, paid, drawn, cost = line
        if not seen:
            cards.append(PlayedCard(row, None, None, None, None, None, None, 0.0 if drawn else None, None))
            continue
        spread, price = max(squares / seen - held**2, 0) ** 0.5, paid / seen
        verdict = _verdict(held - cost - mean, error, tolerance, min(seen, tally.games))
        cards.append(PlayedCard(row, held, error, spread, price, held - price, held - cost, seen / drawn, verdict))
    return cards


def _groups(game: DeckArrays, tally: GameTotals, mean: float, tolerance: float) -> list[PlayedGroup]:
    margins, errors, seen = tally.margin.mean.tolist(), tally.margin.error.tolist(), tally.margin.count.tolist()
    wins, wins_errors = tally.wins.mean.tolist(), tally.wins.error.tolist()
    points = game.contains @ (game.copies * game.points[:-1]) / game.group_sizes
    sizes = dict(zip(game.sheet.groupings, game.setup.set_sizes, strict=True))
    groups = []
    for number, (grouping, name) in enumerate(game.names):
        if grouping is None:
            scored = game.sheet.sets[number - game.first_set]
            completes, most_held = bool(scored.totals), max(len(scored.totals), 4 if scored.majority else 0)
        else:
            completes, most_held = True, sizes[grouping]
        counts, sums = tally.bids[:, number, : min(most_held, MOST_HELD) + 1]
        bids = [float(points[number] + s / n) if n >= FEWEST_SEEN else None for n, s in zip(counts, sums, strict=True)]
        contested = game.setup.players > 1 and tally.wins.count[number] >= FEWEST_SEEN
        groups.append(
            PlayedGroup(
                grouping=grouping,
                name=name,
                size=int(game.group_sizes[number]),
                margin=margins[number] if seen[number] else None,
                margin_error=errors[number] if seen[number] else None,
                verdict=_verdict(margins[number] - mean, errors[number], tolerance, min(seen[number], tally.games)),
                completed=float(tally.completed[number] / tally.games) if completes else None,
                wins=wins[number] if contested else None,
                wins_error=wins_errors[number] if contested else None,
                bid_up_to=tuple(bids),
            )
        )
    return groups
