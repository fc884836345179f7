"""What played games say about each card and group."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from friendless.deck.game import DeckArrays, GameSetup
from friendless.deck.odds import Floats
from friendless.deck.sheet import CardRow, GroupName, Sheet
from friendless.deck.taking import MOST_HELD
from friendless.deck.tally import GameTotals
from friendless.deck.verdicts import SURE, Gaps, Tolerance, Verdict, measure, verdict

FEWEST_SEEN = 30  # below this, an error is itself too rough to judge by


class PlayedCard(NamedTuple):
    """The figures are None for a card that nobody ever held."""

    row: CardRow
    held: float | None
    held_error: float | None
    spread: float | None
    price: float | None
    profit: float | None
    margin: float | None  # value when held, less the listed cost; when it goes unsold, only its points count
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
    margins: Floats  # by row, as they are judged
    gaps: Gaps
    tally: GameTotals

    @property
    def best_first(self) -> list[PlayedCard]:
        return sorted(self.cards, key=lambda card: (card.margin is None, -(card.margin or 0)))

    @property
    def unbalanced(self) -> list[int]:
        """The numbers of the groups that are out of balance, the furthest out first."""
        out = [number for number, group in enumerate(self.groups) if group.verdict not in (None, Verdict.FAIR)]
        return sorted(out, key=lambda number: -abs(self.gaps.groups[number]))

    @property
    def broken(self) -> list[int]:
        """The rows of the cards that are out of balance by more than their groups account for, the furthest first."""
        own, tolerance = self.gaps.own, self.gaps.tolerance.card
        clear = np.abs(own) - SURE * self.tally.card_margin.error > tolerance * (1 + 1e-9)
        out = [row for row, card in enumerate(self.cards) if card.verdict and clear[row]]
        return sorted(out, key=lambda row: -abs(own[row]))

    @property
    def faults(self) -> int:
        return len(self.unbalanced) + len(self.broken)


def summarise(sheet: Sheet, setup: GameSetup, tally: GameTotals, tolerance: Tolerance | None = None) -> PlayedDeck:
    game = DeckArrays(sheet, setup)
    costs, held = game.cost[:-1], tally.held.count > 0
    margins = np.where(held, tally.card_margin.mean, game.points[:-1] - costs)
    shares = game.copies * held / max((game.copies * held).sum(), 1)
    mean = float(margins @ shares)
    gaps = measure(margins, costs, game.copies, game.lines, tolerance)
    return PlayedDeck(
        sheet=sheet,
        setup=setup,
        games=tally.games,
        mean_score=float(tally.score.mean),
        mean_score_error=float(tally.score.error),
        mean=mean,
        std=float(np.sqrt((margins - mean) ** 2 @ shares)),
        cards=tuple(_cards(game, tally, gaps)),
        groups=tuple(_groups(game, tally, gaps)),
        margins=margins,
        gaps=gaps,
        tally=tally,
    )


def _verdict(gap: float, error: float, tolerance: float, seen: float) -> Verdict | None:
    if seen < FEWEST_SEEN or abs(abs(gap) - tolerance) < SURE * error:
        return None
    return verdict(gap, tolerance)


def _cards(game: DeckArrays, tally: GameTotals, gaps: Gaps) -> list[PlayedCard]:
    figures = [tally.held.count, tally.held.mean, tally.held.error, tally.squares, tally.paid, gaps.cards]
    figures += [tally.card_margin.count, tally.card_margin.mean, tally.card_margin.error]
    cards = []
    for row, line in zip(game.sheet.rows, np.stack(figures, axis=1).tolist(), strict=True):
        seen, held, error, squares, paid, gap, drawn, margin, margin_error = line
        judged = _verdict(gap, margin_error, gaps.tolerance.card, min(drawn, tally.games))
        if not seen:
            cards.append(PlayedCard(row, None, None, None, None, None, None, 0.0 if drawn else None, judged))
            continue
        spread, price = max(squares / seen - held**2, 0) ** 0.5, paid / seen
        cards.append(PlayedCard(row, held, error, spread, price, held - price, margin, seen / drawn, judged))
    return cards


def _groups(game: DeckArrays, tally: GameTotals, gaps: Gaps) -> list[PlayedGroup]:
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
                verdict=_verdict(
                    gaps.groups[number], errors[number], gaps.tolerance.group, min(seen[number], tally.games)
                ),
                completed=float(tally.completed[number] / tally.games) if completes else None,
                wins=wins[number] if contested else None,
                wins_error=wins_errors[number] if contested else None,
                bid_up_to=tuple(bids),
            )
        )
    return groups
