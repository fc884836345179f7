"""Changes to a sheet's figures."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from friendless.deck.sheet import GroupName, ScoredSet, Sheet


class ScoringPart(StrEnum):
    BONUS = "bonus"
    SET_POINTS = "set points"
    MAJORITY = "majority"
    POINTS = "points"
    COST = "cost"


class Lever(NamedTuple):
    """A figure of a whole group, or of the one card in `row`. A card's `group` matters only for its bonus."""

    group: GroupName
    part: ScoringPart
    row: int | None = None


# What is added to each card. For a list, it is added to the largest figure, and the rest follow in proportion.
SheetChanges = Mapping[Lever, float]


def apply(sheet: Sheet, changes: SheetChanges) -> Sheet:
    rows, sets = list(sheet.rows), {scored.name: scored for scored in sheet.sets}
    for lever, amount in changes.items():
        name = lever.group.name
        if lever.part == ScoringPart.SET_POINTS:
            sets[name] = sets[name]._replace(totals=_scaled(sets[name].totals, amount))
        elif lever.part == ScoringPart.MAJORITY:
            sets[name] = sets[name]._replace(majority=_scaled(sets[name].majority, amount))
        for number in rows_of(sheet, lever):
            row = rows[number]
            if lever.part == ScoringPart.POINTS:
                rows[number] = row._replace(points=row.points + amount)
            elif lever.part == ScoringPart.COST:
                rows[number] = row._replace(cost=row.cost + amount)
            elif lever.part == ScoringPart.BONUS:
                bonuses = dict(zip(sheet.groupings, row.bonuses, strict=True))
                bonuses[str(lever.group.grouping)] += amount
                rows[number] = row._replace(bonuses=tuple(bonuses.values()))
    return replace(sheet, rows=tuple(rows), sets=tuple(sets.values()))


def rows_of(sheet: Sheet, lever: Lever) -> list[int]:
    if lever.row is not None:
        return [lever.row]
    return [number for number, row in enumerate(sheet.rows) if lever.group in sheet.groups_of(row)]


def figures(sheet: Sheet, lever: Lever) -> tuple[float, ...]:
    """What the lever moves: a set's list, or one figure for each card."""
    if lever.part in (ScoringPart.SET_POINTS, ScoringPart.MAJORITY):
        scored: ScoredSet = next(scored for scored in sheet.sets if scored.name == lever.group.name)
        return scored.totals if lever.part == ScoringPart.SET_POINTS else scored.majority
    rows = [sheet.rows[number] for number in rows_of(sheet, lever)]
    if lever.part == ScoringPart.BONUS:
        return tuple(row.bonuses[sheet.groupings.index(str(lever.group.grouping))] for row in rows)
    return tuple(row.points if lever.part == ScoringPart.POINTS else row.cost for row in rows)


def _scaled(values: tuple[float, ...], amount: float) -> tuple[float, ...]:
    """Each moves by a whole number."""
    largest = max(map(abs, values))
    return tuple(value + round(value * amount / largest) for value in values)
