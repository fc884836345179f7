"""Which few whole-number changes would bring every group near the deck's mean.

A proposal assumes that players go on as they did. They do not quite, so it has to be played again.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from friendless.deck.appraisal import Verdict
from friendless.deck.game import DeckArrays, GroupName
from friendless.deck.odds import Floats
from friendless.deck.results import PlayedDeck, group_tolerance, mean_and_std
from friendless.deck.sheet import ScoredSet, Sheet

MAX_CHANGES = 12
GROUPS_TRIED = 12  # at each step, the furthest from the mean
AIM = 0.8  # of the tolerance, so that fresh games still find the group within it
MOST_GROWTH = 2  # no bonus or total more than doubles: a rare set is mended by its points, not by a jackpot
POINTS_HANDICAP = 0.7  # a change of points must do clearly better than a change of bonus


class ScoringPart(StrEnum):
    BONUS = "bonus"
    SET_POINTS = "set points"
    MAJORITY = "majority"
    POINTS = "points"


class Lever(NamedTuple):
    group: GroupName
    part: ScoringPart


SheetChanges = Mapping[
    Lever, int
]  # what is added to each card; for a list, to its largest figure, the rest in proportion


def apply(sheet: Sheet, changes: SheetChanges) -> Sheet:
    rows = []
    for row in sheet.rows:
        groups = list(map(GroupName, sheet.groupings, row.groups))
        points = sum(changes.get(Lever(group, ScoringPart.POINTS), 0) for group in (*groups, GroupName(None, row.set)))
        bonuses = tuple(
            max(_moved(bonus, changes.get(Lever(group, ScoringPart.BONUS), 0)), 0.0)
            for group, bonus in zip(groups, row.bonuses, strict=True)
        )
        rows.append(row._replace(points=_moved(row.points, points), bonuses=bonuses))
    sets = [
        scored._replace(
            totals=_scaled(scored.totals, changes.get(Lever(GroupName(None, scored.name), ScoringPart.SET_POINTS), 0)),
            majority=_scaled(
                scored.majority, changes.get(Lever(GroupName(None, scored.name), ScoringPart.MAJORITY), 0)
            ),
        )
        for scored in sheet.sets
    ]
    return replace(sheet, rows=tuple(rows), sets=tuple(sets))


def propose(before: PlayedDeck, changes: SheetChanges, played: PlayedDeck) -> dict[Lever, int]:
    """Better changes to the sheet of `before`, given games that were `played` with `changes` made."""
    forecast = _Forecast(before, changes, played)
    proposal = dict(changes)
    for _ in range(2 * MAX_CHANGES):
        # Changes already made are tuned before another is added.
        step = forecast.best_step(proposal, list(proposal))
        if not step and len(proposal) < MAX_CHANGES and forecast.has_clear_imbalance(proposal):
            step = forecast.best_step(proposal, forecast.levers(proposal))
        if not step:
            break
        proposal = {lever: amount for lever, amount in (proposal | step).items() if amount}
    for lever in list(proposal):
        without = {other: amount for other, amount in proposal.items() if other != lever}
        needless = forecast.excess(forecast.margins(without)).sum() <= forecast.excess(forecast.margins(proposal)).sum()
        if needless and forecast.allows(lever, 0):
            proposal = without
    return proposal


def imbalance(played: PlayedDeck) -> float:
    """How far the groups lie beyond the tolerance in all, in tolerances."""
    tolerance = float(group_tolerance(played.mean, played.std))
    gaps = [abs(group.margin - played.mean) for group in played.groups if group.margin is not None]
    return sum(max(gap / tolerance - 1, 0) for gap in gaps)


class _Forecast:
    def __init__(self, before: PlayedDeck, changes: SheetChanges, played: PlayedDeck) -> None:
        self._game, self._changes = DeckArrays(before.sheet, played.setup), changes
        self._verdicts = {group.key: group.verdict for group in before.groups}
        tally = played.tally
        self._margins = tally.held.mean - self._game.cost[:-1]
        self._weights = self._game.copies * (tally.held.count > 0)
        counts = self._game.contains * tally.held.count
        self._seen = counts.any(axis=1)
        self._group_shares = (counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)).T
        self._errors = tally.margin.error
        self._earning = tally.earning / np.maximum(tally.held.count, 1)
        self._numbers = {name: number for number, name in enumerate(self._game.names)}

    def margins(self, proposal: SheetChanges) -> Floats:
        margins: Floats = self._margins.copy()
        for lever in {**self._changes, **proposal}:
            margins += (proposal.get(lever, 0) - self._changes.get(lever, 0)) * self._slope(lever)
        return margins

    def excess(self, margins: Floats, aim: float = AIM) -> Floats:
        """How far each group lies beyond the aim."""
        mean, std = mean_and_std(margins, self._weights)
        gaps = np.abs(margins @ self._group_shares - mean[..., None])
        return np.asarray(np.maximum(gaps - aim * group_tolerance(mean, std)[..., None], 0) * self._seen)

    def has_clear_imbalance(self, proposal: SheetChanges) -> bool:
        return bool((self.excess(self.margins(proposal), aim=1) > self._errors).any())

    def levers(self, proposal: SheetChanges) -> list[Lever]:
        excess = self.excess(self.margins(proposal))
        worst = [self._game.names[number] for number in np.argsort(-excess)[:GROUPS_TRIED] if excess[number]]
        return [Lever(group, part) for group in worst for part in self._parts(group)]

    def allows(self, lever: Lever, amount: float) -> bool:
        """A group that was too good is never raised, and gets back at most half of what was last taken from it.

        A bonus so rich that everyone chases it is seldom made, and would pass for a fair or a poor one.
        """
        verdict = self._verdicts.get(lever.group)
        if verdict == Verdict.TOO_GOOD:
            return amount <= self._changes.get(lever, 0) // 2
        return amount >= 0 or verdict != Verdict.TOO_POOR

    def best_step(self, proposal: SheetChanges, levers: list[Lever]) -> dict[Lever, int]:
        margins = self.margins(proposal)
        now, best, step = self.excess(margins).sum(), 1e-9, {}
        for lever in levers:
            amounts = self._amounts(lever)
            after = self.excess(margins + (amounts - proposal.get(lever, 0))[:, None] * self._slope(lever)).sum(axis=1)
            place = int(after.round(9).argmin())
            gain = (now - after[place]) * (POINTS_HANDICAP if lever.part == ScoringPart.POINTS else 1)
            if gain > best:
                best, step = gain, {lever: int(amounts[place])}
        return step

    def _parts(self, group: GroupName) -> Iterator[ScoringPart]:
        if group.grouping is not None:
            yield ScoringPart.BONUS
        else:
            yield from (
                part for part in (ScoringPart.SET_POINTS, ScoringPart.MAJORITY) if self._largest(Lever(group, part))
            )
        yield ScoringPart.POINTS

    def _slope(self, lever: Lever) -> Floats:
        """What each card gains from one more."""
        inside: Floats = self._game.contains[self._numbers[lever.group]] * 1.0
        if lever.part == ScoringPart.POINTS:
            return inside
        if lever.group.grouping is not None:
            return np.asarray(inside * self._earning[self._game.sheet.groupings.index(lever.group.grouping)])
        earned = self._earning[-2 if lever.part == ScoringPart.SET_POINTS else -1]
        return np.asarray(inside * earned / (self._largest(lever) + self._changes.get(lever, 0)))

    def _amounts(self, lever: Lever) -> Floats:
        """The changes to try, smallest first. No bonus or total is taken away altogether."""
        if lever.part == ScoringPart.POINTS:
            high = float(np.ptp(self._margins)) + abs(self._changes.get(lever, 0)) + 1
            low = -high
        else:
            largest = self._largest(lever)
            low, high = min(1 - largest, 0), max(largest * (MOST_GROWTH - 1), 1)
        amounts = np.unique(np.append(np.linspace(np.ceil(low), np.floor(high), 61).round(), 0))
        amounts = amounts[[self.allows(lever, amount) for amount in amounts]]
        return amounts[np.argsort(np.abs(amounts), kind="stable")]

    def _largest(self, lever: Lever) -> float:
        game, number = self._game, self._numbers[lever.group]
        if lever.group.grouping is not None:
            return float(game.bonus[game.sheet.groupings.index(lever.group.grouping), :-1][game.contains[number]].max())
        return max(map(abs, figures(game.sheet.sets[number - game.first_set], lever.part)), default=0)


def figures(scored: ScoredSet, part: ScoringPart) -> tuple[float, ...]:
    return scored.totals if part == ScoringPart.SET_POINTS else scored.majority


def _moved(value: float, amount: int) -> float:
    return float(round(value) + amount) if amount else value


def _scaled(values: tuple[float, ...], amount: int) -> tuple[float, ...]:
    if not amount:
        return values
    largest = max(map(abs, values))
    return tuple(float(round(value * (largest + amount) / largest)) for value in values)
