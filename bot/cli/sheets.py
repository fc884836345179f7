"""Reading a file in a terminal: `--column` and `--sheet`, and the notes that say what was read."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from bot.sources.files import headings
from bot.sources.files.reading import (
    DATE_DOWN,
    LEFT_OUT,
    Choices,
    NoTitles,
    SheetChoice,
    SheetKind,
    SheetPlan,
    UnclearSheet,
    Upload,
)
from bot.sources.files.sheets import MEGABYTE
from bot.sources.files.upload import MAX_MEGABYTES, plan_sheets, read_file
from friendless.errors import BadFile
from friendless.text import count
from friendless.wording import and_list, first_few

Columns = Annotated[
    list[str] | None,
    typer.Option(
        "--column",
        metavar="title=NAME",
        help="Say what a sheet's column holds, by its heading or its number: title=Gra, date=1. `date=` reads none.",
    ),
]
Sheets = Annotated[list[str] | None, typer.Option("--sheet", metavar="NAME", help="Read this sheet of a workbook.")]

_MEANINGS = list(dict.fromkeys(meaning for kind in SheetKind for meaning in headings.meanings_for(kind)))
_LISTED = 12


def read_path(path: Path, choices: Choices, columns: Sequence[str] | None, sheets: Sequence[str] | None) -> Upload:
    with path.open("rb") as file:
        data = file.read(MAX_MEGABYTES * MEGABYTE + 1)
    if columns or sheets:
        choices = replace(choices, sheets=_chosen(plan_sheets(data, choices), columns or (), sheets or ()))
    try:
        return read_file(data, choices)
    except UnclearSheet as unclear:
        raise BadFile(f"{unclear} {_advice(unclear)}") from None


def _advice(unclear: UnclearSheet) -> str:
    plans = unclear.sheets
    workbook = f" Choose a sheet with --sheet NAME: {_sheet_names(plans)}." if len(plans) > 1 else ""
    if not isinstance(unclear, NoTitles):
        return f"If a column was misread, say what it holds, as in --column title=NAME.{workbook}"
    plan = next((each for each in plans if each.used), plans[0])
    may_be_a_game = plan.header and not _surely_has_header(plan)
    by_number = " If that row is a game and not a header, give the column's number." if may_be_a_game else ""
    return f"Name it with --column title=NAME. The columns are {_column_names(plan)}.{by_number}{workbook}"


def _sheet_names(plans: Sequence[SheetPlan]) -> str:
    return and_list([f"“{plan.name}”" for plan in plans])


def _column_name(plan: SheetPlan, place: int) -> str:
    column = plan.columns[place]
    return f"“{column.heading}”" if column.heading else f"{place + 1} ({column.example[:20]})"


def _column_names(plan: SheetPlan) -> str:
    return first_few([_column_name(plan, place) for place in plan.columns], _LISTED)


def _chosen(plans: Sequence[SheetPlan], columns: Sequence[str], sheets: Sequence[str]) -> dict[int, SheetChoice]:
    names = {name.casefold() for name in sheets}
    if unknown := names - {plan.name.casefold() for plan in plans}:
        has = f"It has {_sheet_names(plans)}." if any(plan.name for plan in plans) else "It is not a workbook."
        raise BadFile(f"This file has no sheet “{min(unknown)}”. {has}")
    chosen = {plan.place: SheetChoice(used=plan.name.casefold() in names if names else None) for plan in plans}
    candidates = [plan for plan in plans if chosen[plan.place].used is not False]
    for option in columns:
        meaning, name = _parsed(option)
        found = [(plan, place) for plan in candidates for place in _places(plan, meaning, name)]
        if name and not found:
            known = f" The columns are {_column_names(candidates[0])}." if candidates else ""
            raise BadFile(f"This file has no column “{name}”.{known}")
        for plan, place in found:
            choice = chosen[plan.place].with_column(place, meaning if name else LEFT_OUT)
            if meaning == "title" and name.isdecimal() and not _surely_has_header(plan):
                choice = replace(choice, has_header=False)
            chosen[plan.place] = choice
    return chosen


def _surely_has_header(plan: SheetPlan) -> bool:
    over_numbers = any(column.heading and column.example[:1].isdigit() for column in plan.columns.values())
    return bool(plan.header) and ("title" in plan.meanings or over_numbers)


def _parsed(option: str) -> tuple[str, str]:
    typed, equals, name = option.partition("=")
    meaning = next((each for each in _MEANINGS if headings.key_of(each) == headings.key_of(typed)), None)
    if not meaning or not equals:
        raise BadFile(f"Write --column as in title=NAME. Before the = comes one of: {', '.join(_MEANINGS)}.")
    return meaning, name.strip()


def _places(plan: SheetPlan, meaning: str, name: str) -> list[int]:
    if not name:
        return [place for place, column in plan.columns.items() if column.meaning == meaning]
    for same in (str.casefold, headings.key_of):
        for place, column in plan.columns.items():
            if column.heading and same(column.heading) == same(name):
                return [place]
    return [place for place in plan.columns if str(place + 1) == name]


def notes_on(upload: Upload) -> list[str]:
    """What was read, and what was not."""
    notes = [_note(plan) for plan in upload.sheets if plan.used]
    if unread := [plan for plan in upload.sheets if not plan.used]:
        notes.append(f"Sheets left out: {_sheet_names(unread)}. --sheet NAME reads one.")
    if upload.unopened_sheets:
        notes.append(f"Not opened, being past the limit: the last {count(upload.unopened_sheets, 'sheet')}.")
    for doubt in upload.doubts:
        [plan] = [plan for plan in upload.sheets if plan.place == doubt.sheet]
        (title, cell), heading = doubt.examples[0], plan.columns[doubt.place].heading
        if doubt.meaning == "minutes":
            notes.append(
                f"“{heading}” was left out: it gives {title} {cell} minutes. "
                f"Add --column 'hours={heading}' or --column 'minutes={heading}'."
            )
        elif doubt.meaning == "date":
            notes.append(
                f"If a date counts for the rows under it, add --column '{DATE_DOWN}={heading or doubt.place + 1}'."
            )
        else:
            notes.append(
                f"“{heading}” was left out: it seems to hold the sheet's own numbers. "
                f"If they are BGG's, add --column 'bgg id={heading}'."
            )
    if upload.not_owned:
        notes.append(f"Left out as not owned: {count(upload.not_owned, 'row')}.")
    if upload.sheets and upload.reading.first_titles:
        notes.append(f"The first titles: {and_list(upload.reading.first_titles)}.")
    if upload.reading.may_be_garbled:
        notes.append("If letters look wrong, save the file as CSV (UTF-8) or xlsx.")
    return notes


def _note(plan: SheetPlan) -> str:
    read = [f"{each.meaning} from {_column_name(plan, place)}" for place, each in plan.columns.items() if each.meaning]
    left = [_column_name(plan, place) for place, each in plan.columns.items() if not each.meaning]
    source = f"Read the sheet “{plan.name}”" if plan.name else "Read"
    note = f"{source} as {'plays' if plan.kind == SheetKind.LOG else 'games'}: {first_few(read, _LISTED)}."
    return f"{note} Left out: {first_few(left, _LISTED)}. --column changes that." if left else note
