"""The designer's own sheet again, with only the changed cells different."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from bot.decks.header import MAX_MEGABYTES, find_deck_table
from bot.decks.reader import sheet_of, unguarded
from bot.sources.files.numerals import readings
from bot.sources.files.sheets import sheets
from bot.sources.files.table import cell_text
from friendless.deck.export import guarded, number_text
from friendless.deck.sheet import CardRow, Sheet

_DECIMAL_COMMA = re.compile(r"\d,\d\d?\b(?!,)")
_AROUND_NUMBER = re.compile(r"([^\d(+−-]*)\d[\d.,]*(\D*)")  # such as a currency sign


def rewrite_sheet(data: bytes, changed: Sheet) -> bytes:
    """As CSV, with the figures of `changed` in place of the old ones."""
    found = find_deck_table(data)
    (old, row_numbers), places = sheet_of(found), dict(found.places)
    rows = next(islice(sheets(data, MAX_MEGABYTES), found.sheet_number, None))
    lines = [[cell if isinstance(cell, str) else cell_text(cell) for cell in row] for row in rows]
    figures = [name for name in places if name in found.table.layout.numbers]
    commas = any(_DECIMAL_COMMA.search(text) for name in figures for text in found.table.texts(name))

    def put(line: list[str], column: str, text: str) -> None:
        line += [""] * (places[column] + 1 - len(line))
        line[places[column]] = text

    for number, before, after in zip(row_numbers, old.rows, changed.rows, strict=True):
        line = lines[number - 1]
        for (column, was), (_, now) in zip(_figures(old, before), _figures(changed, after), strict=True):
            if was == now:
                continue
            if column not in places:  # points, on a sheet that had none
                places[column] = max(map(len, lines))
                put(lines[found.header_row], column, column.capitalize())
            written = "".join(line[places[column] : places[column] + 1])
            text = " ".join(map(number_text, now)).replace(".", "," if commas else ".")
            if column in ("set points", "majority"):
                text = text if written.strip() else written  # a set's rule stands only where it stood
            elif around := _AROUND_NUMBER.fullmatch(written):
                text = f"{around[1]}{text}{around[2]}"
            put(line, column, text)

    out = io.StringIO()
    # A spreadsheet that writes decimal commas expects semicolons between cells.
    semicolons = commas or ";".join(lines[found.header_row][:2]).encode() in data
    csv.writer(out, delimiter=";" if semicolons else ",").writerows(map(_safe, line) for line in lines)
    return out.getvalue().encode("utf-8-sig")


def _figures(sheet: Sheet, row: CardRow) -> Iterator[tuple[str, tuple[float, ...]]]:
    yield from [("points", (row.points,)), ("cost", (row.cost,))]
    yield from ((f"bonus {number}", (bonus,)) for number, bonus in enumerate(row.bonuses))
    for scored in sheet.sets:
        if scored.name == row.set:
            yield from [("set points", scored.totals), ("majority", scored.majority)]


def _safe(text: str) -> str:
    """A negative number is no formula."""
    return text if readings(text) else guarded(unguarded(text))
