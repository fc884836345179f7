"""Columns whose values cannot be right: lengths that may be hours, and ids that may not be BGG's."""

import re
from collections.abc import Sequence
from itertools import islice

from bot.sources.files import game_columns, headings
from bot.sources.files.reading import Doubt, SheetPlan
from bot.sources.files.table import Table
from friendless.shelf.games import MAX_ID
from friendless.shelf.titles import title_key

_EXAMPLES = 3
_IDS_CHECKED = 200
_SHORTEST_GAME = 10  # minutes; a column that is nearly all below this may be in hours
_BARE_NUMBER = re.compile(r"(?:.*[-–—] ?)?(\d{1,4})(?:[.,]\d\d?)?")


def doubts_about(table: Table, plan: SheetPlan) -> list[Doubt]:
    return [doubt for doubt in (_short_games(table, plan), _row_numbers(table, plan)) if doubt]


def _examples(table: Table, meaning: str, most: int) -> list[tuple[str, str]]:
    pairs = {cell: title for title, cell in zip(game_columns.names(table), table.texts(meaning), strict=True) if cell}
    return [(title, cell) for cell, title in islice(pairs.items(), most)]


def _short_games(table: Table, plan: SheetPlan) -> Doubt | None:
    place = plan.place_of("minutes")
    if place is None or place in plan.choice.columns or "min" in plan.columns[place].heading.lower():
        return None
    found = [number for number in table.parsed("minutes", _BARE_NUMBER.fullmatch) if number and number[0] != "0"]
    short = sum(int(number[1]) < _SHORTEST_GAME for number in found)
    if not short or short < 0.8 * len(found):
        return None
    return Doubt("minutes", plan.place, place, _examples(table, "minutes", _EXAMPLES))


def unsure_ids(table: Table, plan: SheetPlan) -> Doubt | None:
    place = plan.place_of("bgg id")
    if place is None or place in plan.choice.columns or "bgg id" not in table.columns:
        return None
    if not headings.is_vague(plan.columns[place].heading, "bgg id"):
        return None
    return Doubt("bgg id", plan.place, place, _examples(table, "bgg id", _IDS_CHECKED))


def _row_numbers(table: Table, plan: SheetPlan) -> Doubt | None:
    """Ids that lie close together, or are not numbers, are the sheet's own."""
    unsure = unsure_ids(table, plan)
    if not unsure or not unsure.examples:
        return None
    cells = [cell for _, cell in unsure.examples]
    numbers = [int(cell) for cell in cells if cell.isdecimal()]
    if len(numbers) > len(cells) / 2:
        crowded = max(numbers) - min(numbers) < 2 * len(numbers)
        if not crowded or (len(numbers) < 4 and min(numbers) > 10):  # a few neighbours may be chance
            return None
    return unsure._replace(examples=unsure.examples[:_EXAMPLES])


def claimed_ids(unsure: Doubt) -> list[tuple[str, int]]:
    return [(title, int(cell)) for title, cell in unsure.examples if cell.isdecimal() and 0 < int(cell) <= MAX_ID]


def ids_of_other_games(unsure: Doubt, known: Sequence[tuple[int, str]]) -> Doubt | None:
    """If, of the ids and titles that are `known`, most do not go together."""
    together = {(game_id, title_key(name)) for game_id, name in known}
    names, titles = dict(known), {key for _, key in together}
    checked = [(title, each) for title, each in claimed_ids(unsure) if each in names or title_key(title) in titles]
    wrong = [(title, game_id) for title, game_id in checked if (game_id, title_key(title)) not in together]
    if len(wrong) <= len(checked) / 2:
        return None
    title, game_id = max(wrong, key=lambda pair: pair[1] in names)
    return unsure._replace(examples=[(title, str(game_id))], other_game=names.get(game_id))
