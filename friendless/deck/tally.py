"""Play a batch of games, and keep only sums, which add up across batches."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from friendless.deck.assignment import UNASSIGNED, best_assignment
from friendless.deck.bidder import Lessons
from friendless.deck.game import DeckArrays, GameSetup, WayToPlay
from friendless.deck.odds import Counts, Floats
from friendless.deck.scoring import HandScores, holdings, score
from friendless.deck.sheet import Sheet
from friendless.deck.taking import shuffled, take

RESCORED_GAMES = 100  # of a batch, scored again without each grouping


@dataclass(frozen=True)
class Ratio:
    """A mean over cards. Cards of one game are not independent, so its error comes from whole games."""

    sums: Floats  # of count, total, count², count × total and total², over games

    @classmethod
    def of(cls, counts: Floats, totals: Floats) -> Self:
        """Each has a row for each game."""
        return cls(np.stack([each.sum(axis=0) for each in (counts, totals, counts**2, counts * totals, totals**2)]))

    def __add__(self, other: "Ratio") -> "Ratio":
        return Ratio(self.sums + other.sums)

    @property
    def count(self) -> Floats:
        return np.asarray(self.sums[0])

    @property
    def mean(self) -> Floats:
        return np.asarray(self.sums[1] / np.maximum(self.count, 1))

    @property
    def error(self) -> Floats:
        """One standard error."""
        _, _, counts, products, totals = self.sums
        squares = totals - 2 * self.mean * products + self.mean**2 * counts
        squares = np.where(squares > 1e-12 * totals, squares, 0)  # what is left is rounding
        return np.asarray(np.sqrt(squares) / np.maximum(self.count, 1))


@dataclass(frozen=True)
class GameTotals:
    games: int
    work: int  # roughly, array cells visited: a measure of time that is the same on every machine
    score: Ratio
    # By row:
    card_margin: Ratio  # what a card scores, less its listed cost; unsold, it counts as its points alone
    held: Ratio
    squares: Floats
    paid: Floats
    earning: Floats  # for each grouping, the cards that earned its bonus; then set points; then majority points
    # By group:
    margin: Ratio
    completed: Floats  # games
    wins: Ratio  # of whoever holds the most
    bids: Floats
    # What a card would lose without each grouping, without set points, and without majorities:
    effects: Ratio

    def __add__(self, other: "GameTotals") -> "GameTotals":
        return GameTotals(**{name: value + getattr(other, name) for name, value in vars(self).items()})


def play_batch(
    sheet: Sheet, setup: GameSetup, games: int, seed: tuple[int, ...], lessons: Lessons | None = None
) -> GameTotals:
    game, random = DeckArrays(sheet, setup), np.random.default_rng(seed)
    drawn = shuffled(game, games, random)
    hands, paid, bids = take(game, drawn, random, lessons)
    scores = score(game, hands)
    value = game.points[hands] + scores.from_sets
    final = (value - paid).sum(axis=2)

    def by_game_and_row(cards: Counts, values: Floats | None = None) -> Floats:
        cells = cards.reshape(games, -1) + (game.blank + 1) * np.arange(games)[:, None]
        sums = np.bincount(cells.ravel(), None if values is None else values.ravel(), games * (game.blank + 1))
        return sums.reshape(games, -1)[:, :-1].astype(float)

    def by_row(values: Floats) -> Floats:
        return np.bincount(hands.ravel(), values.ravel(), game.blank + 1)[:-1].astype(float)

    counts, totals = by_game_and_row(hands), by_game_and_row(hands, value)
    # Judged only by the few that sell, a card that nobody wants would pass for a fair one.
    offered = by_game_and_row(drawn) if setup.play == WayToPlay.AUCTION else counts
    margins = totals + (offered - counts) * game.points[:-1] - offered * game.cost[:-1]
    held, of_group = holdings(game, hands)[..., :-1], game.contains.T.astype(float)
    earned = [(scores.grouping == grouping) * 1.0 for grouping in range(len(sheet.groupings))]
    return GameTotals(
        games=games,
        work=scores.work + games * cells_per_game(sheet, setup),
        score=Ratio.of(np.ones(games), final.mean(axis=1)),
        card_margin=Ratio.of(offered, margins),
        held=Ratio.of(counts, totals),
        squares=by_row(value**2),
        paid=by_row(paid),
        earning=np.stack([by_row(each) for each in (*earned, scores.set_points, scores.majority)]),
        margin=Ratio.of(offered @ of_group, margins @ of_group),
        completed=_completed(game, hands, scores, held),
        wins=_collectors_wins(held, final),
        bids=bids,
        effects=_effects(game, hands, scores),
    )


def cells_per_game(sheet: Sheet, setup: GameSetup) -> int:
    """The work of a game, apart from finding the best assignments."""
    valued = {WayToPlay.DEAL: 1, WayToPlay.DRAFT: (setup.share + 1) // 2, WayToPlay.AUCTION: setup.players}[
        setup.play
    ] * setup.draws
    rivals = setup.players * any(scored.majority for scored in sheet.sets)
    return valued * (1 + len(sheet.groupings) + rivals + len(sheet.sets) // 10) + sheet.size


def _completed(game: DeckArrays, hands: Counts, scores: HandScores, held: Counts) -> Floats:
    """The games in which somebody scored a set of the group, or held enough for a set's top total."""
    done = np.zeros((len(hands), game.no_group), dtype=bool)
    earning = np.nonzero(scores.grouping != UNASSIGNED)
    done[earning[0], game.group_of[scores.grouping[earning], hands[earning]]] = True
    for number, scored in enumerate(game.sheet.sets, start=game.first_set):
        done[:, number] = (held[..., number] >= max(len(scored.totals), 1)).any(axis=1)
    return np.asarray(done.sum(axis=0), dtype=float)


def _collectors_wins(held: Counts, final: Floats) -> Ratio:
    winners = final >= final.max(axis=1, keepdims=True) - 1e-6
    wins = winners / winners.sum(axis=1, keepdims=True)
    most = (held == held.max(axis=1, keepdims=True)) & (held > 0)
    won = (most * wins[..., None]).sum(axis=1) / np.maximum(most.sum(axis=1), 1)
    return Ratio.of(most.any(axis=1) * 1.0, won)


def _effects(game: DeckArrays, hands: Counts, scores: HandScores) -> Ratio:
    hands = hands[:RESCORED_GAMES]
    games, players, places = hands.shape
    bonus, set_points, majority = (
        each[:games].sum(axis=(1, 2)) for each in (scores.bonus, scores.set_points, scores.majority)
    )
    flat, lost = hands.reshape(games * players, places), []
    for grouping in range(len(game.set_sizes)):
        kept = np.arange(len(game.set_sizes)) != grouping
        groups, bonuses = (each[kept][:, flat].swapaxes(0, 1) for each in (game.group_of, game.bonus))
        without = best_assignment(groups, bonuses, game.set_sizes[kept], game.no_group).earned
        lost.append(bonus - without.reshape(games, players * places).sum(axis=1))
    totals = np.stack([*lost, set_points, majority], axis=1)
    cards = (hands != game.blank).sum(axis=(1, 2))
    return Ratio.of(cards[:, None] * np.ones(totals.shape), totals)
