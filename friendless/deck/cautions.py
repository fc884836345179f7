"""Reasons to doubt a deck or its verdicts: a way to score that does nothing, or verdicts that follow the table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from friendless.deck.appraisal import Appraisal, GroupValue, appraise
from friendless.deck.cards import FormulaRules
from friendless.deck.changes import ScoringPart
from friendless.deck.results import PlayedDeck
from friendless.deck.sheet import GroupName, Sheet
from friendless.deck.values import values_by_draws
from friendless.deck.verdicts import NEGLIGIBLE, SURE, Verdict

IDLE_SHARE = 0.05  # of what all the ways to score add to the cards' own points
USUAL_TABLES = (4, 2, 1)


class IdleScoring(NamedTuple):
    part: ScoringPart
    grouping: str | None
    effect: float  # on the mean value of a card


class VerdictFlip(NamedTuple):
    group: GroupName
    verdict: Verdict
    players: int
    verdict_there: Verdict


class Dispute(NamedTuple):
    group: GroupName
    by_formula: Verdict
    played: Verdict


def formula_groups(sheet: Sheet, rules: FormulaRules) -> dict[GroupName, GroupValue]:
    appraisal = appraise(sheet.cards(), rules)
    kinds = zip(sheet.groupings, (appraisal.eras, appraisal.genres), strict=True)
    return {GroupName(word, group.name): group for word, groups in kinds for group in groups}


def formula_verdicts(sheet: Sheet, rules: FormulaRules) -> dict[GroupName, Verdict]:
    return {name: group.verdict for name, group in formula_groups(sheet, rules).items()}


def disputes(results: PlayedDeck, rules: FormulaRules) -> list[Dispute]:
    """Where the formula and the played games disagree."""
    by_formula = formula_verdicts(results.sheet, rules)
    return [
        Dispute(group.key, by_formula[group.key], group.verdict)
        for group in results.groups
        if group.verdict and group.verdict != by_formula[group.key]
    ]


def idle_in_formula(appraisal: Appraisal, groupings: Sequence[str]) -> list[IdleScoring]:
    cards, rules = [value.card for value in appraisal.cards], appraisal.rules

    def lost(**bonuses: float) -> float:
        without = [card._replace(**bonuses) for card in cards]  # type: ignore[arg-type]
        values = values_by_draws(without, rules, [rules.share]).ravel()
        return appraisal.mean - float(np.average(values, weights=[card.copies for card in cards]))

    least = max(IDLE_SHARE * lost(era_bonus=0, genre_bonus=0), NEGLIGIBLE)
    effects = zip(groupings, (lost(era_bonus=0), lost(genre_bonus=0)), strict=True)
    return [IdleScoring(ScoringPart.BONUS, grouping, effect) for grouping, effect in effects if effect < least]


def idle_in_play(results: PlayedDeck) -> list[IdleScoring]:
    sheet, tally = results.sheet, results.tally
    points = tally.held.count @ [row.points for row in sheet.rows]
    added = abs(tally.held.count @ tally.held.mean - points) / max(tally.held.count.sum(), 1)
    ways = [(ScoringPart.BONUS, grouping) for grouping in sheet.groupings] + [
        (ScoringPart.SET_POINTS, None),
        (ScoringPart.MAJORITY, None),
    ]
    used = {ScoringPart.BONUS: True, ScoringPart.SET_POINTS: any(s.totals for s in sheet.sets)}
    used[ScoringPart.MAJORITY] = any(scored.majority for scored in sheet.sets)
    return [
        IdleScoring(part, grouping, float(effect))
        for (part, grouping), effect, error in zip(ways, tally.effects.mean, tally.effects.error, strict=True)
        if used[part] and abs(effect) + SURE * error < max(IDLE_SHARE * added, NEGLIGIBLE)
    ]


def flips_in_formula(sheet: Sheet, rules: FormulaRules) -> list[VerdictFlip]:
    elsewhere = {
        players: formula_verdicts(sheet, replace(rules, players=players))
        for players in USUAL_TABLES
        if players != rules.players and rules.draws // players >= min(rules.era_set, rules.genre_set)
    }
    return _flips(formula_verdicts(sheet, rules), elsewhere)


def flips_in_play(results: PlayedDeck, others: Sequence[PlayedDeck]) -> list[VerdictFlip]:
    here, *there = ({group.key: group.verdict for group in each.groups} for each in (results, *others))
    return _flips(here, {other.setup.players: verdicts for other, verdicts in zip(others, there, strict=True)})


def _flips(
    here: Mapping[GroupName, Verdict | None], elsewhere: Mapping[int, Mapping[GroupName, Verdict | None]]
) -> list[VerdictFlip]:
    """One for each group at most, the unbalanced first. A verdict within the error is no evidence."""
    flips: dict[GroupName, VerdictFlip] = {}
    for players, verdicts in elsewhere.items():
        for group, verdict in here.items():
            if verdict and (there := verdicts[group]) and there != verdict:
                flips.setdefault(group, VerdictFlip(group, verdict, players, there))
    return sorted(flips.values(), key=lambda flip: flip.verdict == Verdict.FAIR)
