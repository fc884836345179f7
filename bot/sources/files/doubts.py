"""Columns to ask about: lengths that may be hours, ids that may not be BGG's, and dates that may be written once."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise

from bot.sources.files import game_columns, headings
from bot.sources.files.numerals import readings
from bot.sources.files.reading import Doubt, SheetPlan
from bot.sources.files.table import Table
from friendless.shelf.games import MAX_ID
from friendless.shelf.titles import title_key

_EXAMPLES = 3
_IDS_CHECKED = 200
_SHORTEST_GAME = 10  # minutes; a column that is nearly all below this may be in hours
_BARE_NUMBER = re.compile(r"(?:.*[-–—] ?)?(\d{1,4})(?:[.,]\d\d?)?")


def doubts_about(table: Table, plan: SheetPlan) -> list[Doubt]:
    return [
        doubt for doubt in (_short_games(table, plan), _row_numbers(table, plan), _dates_once(table, plan)) if doubt
    ]


def _examples(table: Table, meaning: str, most: int) -> list[tuple[str, str]]:
    pairs = {cell: title for title, cell in zip(game_columns.names(table), table.texts(meaning), strict=True) if cell}
    return [(title, cell) for cell, title in islice(pairs.items(), most)]


def _short_games(table: Table, plan: SheetPlan) -> Doubt | None:
    place = plan.place_of("minutes")
    if place is None or place in plan.choice.columns or plan.is_bgg_export:
        return None
    rows = zip(game_columns.names(table), table.parsed("minutes", _BARE_NUMBER.fullmatch), strict=True)
    lengths = [(int(number[1]), title, number[0]) for title, number in rows if number and number[0] != "0"]
    short = [each for each in lengths if each[0] < _SHORTEST_GAME]
    chance = 2 if "min" in plan.columns[place].heading.lower() else 0  # so many may well be that short
    if len(short) <= chance or len(short) < 0.8 * len(lengths):
        return None
    return Doubt("minutes", plan.place, place, [max(short)[1:]])


def _dates_once(table: Table, plan: SheetPlan) -> Doubt | None:
    """Rows with no date between rows that have one, where no date is written twice running."""
    place = plan.place_of("date")
    if place is None or place in plan.choice.columns or "player" in plan.meanings:
        return None
    games = game_columns.game_rows(table)
    dates = games.texts("date")
    written = [row for row, cell in enumerate(dates) if cell]
    gaps = [above for above, below in pairwise(written) if below > above + 1]
    if not gaps or any(dates[above] == dates[below] for above, below in pairwise(written)):
        return None
    return Doubt("date", plan.place, place, [(game_columns.names(games)[gaps[0] + 1], dates[gaps[0]])])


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
    numbers = [game_id for _, game_id in claimed_ids(unsure)]
    if len(numbers) > len(unsure.examples) / 2:
        crowded = max(numbers) - min(numbers) < 2 * len(numbers)
        if not crowded or (len(numbers) < 4 and min(numbers) > 10):  # a few neighbours may be chance
            return None
    return unsure._replace(examples=unsure.examples[:_EXAMPLES])


def claimed_ids(unsure: Doubt) -> list[tuple[str, int]]:
    values = [(title, max(readings(cell).values(), default=0)) for title, cell in unsure.examples]
    return [(title, int(value)) for title, value in values if 0 < value <= MAX_ID and value == int(value)]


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
