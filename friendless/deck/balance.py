"""Which few changes would bring every card and group near the typical one.

A proposal assumes that players go on as they did. They do not quite, so it is played and proposed again.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from friendless.deck.cards import FormulaRules
from friendless.deck.cautions import formula_verdicts
from friendless.deck.changes import Lever, ScoringPart, SheetChanges, apply, figures, rows_of
from friendless.deck.game import DeckArrays
from friendless.deck.odds import Flags, Floats
from friendless.deck.playing import Effort, StudyStage, StudyStep, StudySteps, play_games
from friendless.deck.results import PlayedDeck
from friendless.deck.sheet import GroupName, Sheet
from friendless.deck.verdicts import SURE, Gaps, Verdict, measure

ROUNDS = 5
RULE_ROUNDS = 3  # after these only points change, since players follow them least
MAX_CHANGES = 20
AIM = 0.85  # of the tolerance, so that fresh games still find a group within it
MOST_GROWTH = 2  # no bonus or total more than doubles: a rare set is mended by its points, not by a jackpot


class Balanced(NamedTuple):
    changes: SheetChanges
    after: PlayedDeck  # in games that had no part in choosing the changes


def balance(before: PlayedDeck, effort: Effort, formula: FormulaRules | None = None) -> StudySteps[Balanced]:
    """No changes at all, unless fresh games find the new sheet better by the tolerance of the old one."""
    setup, tolerance = before.setup, before.gaps.tolerance
    trials = [Balanced({}, before)]
    while before.faults and len(trials) <= ROUNDS:
        proposing = partial(_propose, before, trials[-1], rules_too=len(trials) <= RULE_ROUNDS)
        changes, sheet = yield StudyStep(proposing, StudyStage.BALANCING)
        if any(changes == trial.changes for trial in trials):
            break
        played = yield from play_games(sheet, setup, effort.brief(), StudyStage.BALANCING, tolerance)
        trials.append(Balanced(changes, played))
    best = yield StudyStep(partial(_best, trials, formula), StudyStage.BALANCING)
    if best.changes:
        after = yield from play_games(best.after.sheet, setup, effort, StudyStage.CHECKING, tolerance)
        if after.faults <= before.faults and after.gaps.excess() < before.gaps.excess():
            return Balanced(best.changes, after)
    return trials[0]


def _best(trials: list[Balanced], formula: FormulaRules | None) -> Balanced:
    """Of equals, one that the formula will not tell the designer to undo; and then the latest, as the most tuned."""

    def objections(sheet: Sheet) -> int:
        return sum(each != Verdict.FAIR for each in formula_verdicts(sheet, formula).values()) if formula else 0

    return min(reversed(trials), key=lambda trial: (round(trial.after.gaps.excess(), 2), objections(trial.after.sheet)))


def _propose(before: PlayedDeck, trial: Balanced, rules_too: bool) -> tuple[SheetChanges, Sheet]:
    """Mend the worst fault, forecast what that does to the rest, and repeat."""
    forecast = _Forecast(before, trial, rules_too)
    for _ in range(2 * MAX_CHANGES):
        if not forecast.mend_one():
            break
    forecast.drop_needless()
    changes = {lever: amount for lever, amount in forecast.changes.items() if amount}
    return changes, apply(before.sheet, changes)


class _Forecast:
    def __init__(self, before: PlayedDeck, trial: Balanced, rules_too: bool) -> None:
        self.changes, self._margins = dict(trial.changes), trial.after.margins
        self._before, self._played, self._rules_too = before, trial.after, rules_too
        self._game = DeckArrays(trial.after.sheet, before.setup)
        self._earning = trial.after.tally.earning / np.maximum(trial.after.tally.card_margin.count, 1)

    def mend_one(self) -> bool:
        """Single cards come first, since they would distort their groups."""
        gaps, sheet, tally = self._gaps(self._margins), apply(self._before.sheet, self.changes), self._played.tally
        far = np.abs(gaps.own) > gaps.tolerance.card + SURE * tally.card_margin.error
        for row in _worst_first(gaps.own * far):
            left_alone = gaps.own[row] < 0 and self._before.sheet.rows[row].is_penalty
            if not left_alone and any(self._pull(*move) for move in self._card_moves(sheet, row, gaps.own[row])):
                return True
        far = np.abs(gaps.groups) > np.maximum(AIM * gaps.tolerance.group, SURE * tally.margin.error)
        for number in _worst_first(gaps.groups * far):
            if any(self._pull(*move) for move in self._group_moves(sheet, number, gaps.groups[number])):
                return True
        return False

    def drop_needless(self) -> None:
        """A later change can do an earlier one's work too."""
        for lever, amount in self.changes.items():
            margins = self._margins - amount * self._slope(lever)
            if self._unevenness(margins) <= self._unevenness(self._margins) and self._at_first(lever.group) <= 0:
                self._margins, self.changes[lever] = margins, 0

    def _at_first(self, name: GroupName) -> int:
        """1 if the group was too good, −1 if too poor. No change goes against that, however the group later looks.

        A bonus so rich that everyone chases it is seldom made, so its group can pass for a poor one.
        """
        verdict = next((group.verdict for group in self._before.groups if group.key == name), None)
        return (verdict == Verdict.TOO_GOOD) - (verdict == Verdict.TOO_POOR)

    def _card_moves(self, sheet: Sheet, row: int, gap: float) -> list[tuple[Lever, float]]:
        """A cost or bonus that accounts for most of the gap goes back to the usual one. Otherwise, points."""
        card, moves = GroupName(None, sheet.rows[row].title), []
        usual = {Lever(card, ScoringPart.COST, row): [other.cost for other in sheet.rows]}
        for group in sheet.groups_of(sheet.rows[row]):
            if group.grouping:
                usual[Lever(group, ScoringPart.BONUS, row)] = list(figures(sheet, Lever(group, ScoringPart.BONUS)))
        for lever, others in usual.items():
            amount = sorted(others)[(len(others) - 1) // 2] - figures(sheet, lever)[0]
            if 0.5 < amount * self._slope(lever)[row] / -gap < 2:
                moves.append((lever, amount))
        points = sheet.rows[row].points  # which never fall below 0: that would make it another kind of card
        return [*moves, (Lever(card, ScoringPart.POINTS, row), max(round(-gap), min(-np.floor(points), 0)))]

    def _group_moves(self, sheet: Sheet, number: int, gap: float) -> list[tuple[Lever, float]]:
        """The group's own rule and then its points; but its cost or points first, if they are what sets it apart."""
        game, group = self._game, self._game.names[number]
        inside, moves = game.contains[number], []
        for part in [ScoringPart.BONUS] if group.grouping else [ScoringPart.SET_POINTS, ScoringPart.MAJORITY]:
            lever = Lever(group, part)
            if self._rules_too and any(figures(sheet, lever)):
                slope = np.average(self._slope(lever)[inside], weights=game.copies[inside])
                amount = np.clip(round(-gap / slope), *self._room(sheet, lever)) if abs(slope) > 1e-9 else 0
                moves.append((lever, amount))
        points = (Lever(group, ScoringPart.POINTS), round(-gap))
        net = _lead([row.points - row.cost for row in sheet.rows], inside)
        moves = [points, *moves] if group.grouping and net / gap > 0.75 else [*moves, points]
        moves = [(lever, np.trunc(amount / parts)) for lever, amount in moves for parts in (1, 2)]
        moves = [
            (lever, amount)
            for lever, amount in moves
            if (self.changes.get(lever, 0) + amount) * self._at_first(group) <= 0
        ]
        cost, dearer = Lever(group, ScoringPart.COST), round(_lead([row.cost for row in sheet.rows], inside))
        if net / gap > 0.25 and -dearer / net > 0.75 and dearer <= min(figures(sheet, cost)):
            return [(cost, -dearer), *moves]
        return moves

    def _room(self, sheet: Sheet, lever: Lever) -> tuple[float, float]:
        """How far a bonus or a list can move down and up. It is never taken away altogether."""
        now, at_first = np.abs(figures(sheet, lever)), np.abs(figures(self._before.sheet, lever))
        least, usual = (now.min(), np.median(at_first)) if lever.group.grouping else (now.max(), at_first.max())
        return min(1 - np.ceil(least), 0), np.ceil(usual) * (MOST_GROWTH - 1) - self.changes.get(lever, 0)

    def _pull(self, lever: Lever, amount: float) -> bool:
        """Make the change if it brings the deck's cards and groups closer together."""
        if not amount or (lever not in self.changes and len(self.changes) == MAX_CHANGES):
            return False
        margins = self._margins + amount * self._slope(lever)
        if self._unevenness(margins) >= self._unevenness(self._margins) - 1e-9:
            return False
        self._margins, self.changes[lever] = margins, self.changes.get(lever, 0) + float(amount)
        return True

    def _slope(self, lever: Lever) -> Floats:
        """What each card gains from one more."""
        sheet, inside = self._played.sheet, np.zeros(len(self._margins))
        inside[rows_of(sheet, lever)] = 1
        if lever.part == ScoringPart.POINTS:
            return inside
        if lever.part == ScoringPart.COST:
            return -inside * (1 + self._played.setup.overbid / 100)
        if lever.part == ScoringPart.BONUS:
            return np.asarray(inside * self._earning[sheet.groupings.index(str(lever.group.grouping))])
        earned = self._earning[-2 if lever.part == ScoringPart.SET_POINTS else -1]
        return np.asarray(inside * earned / max(map(abs, figures(sheet, lever))))

    def _gaps(self, margins: Floats) -> Gaps:
        return measure(margins, self._game.cost[:-1], self._game.copies, self._game.lines, self._before.gaps.tolerance)

    def _unevenness(self, margins: Floats) -> float:
        return self._gaps(margins).excess(AIM)


def _lead(values: list[float], inside: Flags) -> float:
    """Of a group's median card over the median of the rest."""
    return 0.0 if inside.all() else float(np.median(np.array(values)[inside]) - np.median(np.array(values)[~inside]))


def _worst_first(gaps: Floats) -> list[int]:
    return [int(number) for number in np.argsort(-np.abs(gaps), kind="stable")[: 2 * MAX_CHANGES] if gaps[number]]
