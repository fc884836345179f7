"""The one reader of tables, for collections and decks: find the header, then read columns by name."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, islice
from typing import Any, TypeVar

from bot.sources.files.numerals import readings
from bot.sources.files.sheets import Row, sheets
from friendless.errors import BadFile
from friendless.shelf.games import clean_title
from friendless.text import listed, shorten

Value = TypeVar("Value")

HEADER_SEARCH_ROWS = 50
MAX_SHEET_ROWS = 2**20  # a spreadsheet's own limit; it bounds the time spent on empty rows
FLAGS = {
    **dict.fromkeys(["1", "true", "yes", "y", "x", "wahr", "vrai", "verdadero", "vero", "waar"], True),
    **dict.fromkeys(["0", "false", "no", "n", "", "falsch", "faux", "falso", "onwaar"], False),
}


@dataclass(frozen=True)
class Number:
    """What a numeric column may hold. The range often settles what `7.125` or `1,234` means."""

    low: int
    high: int
    whole: bool = False

    def allows(self, value: float) -> bool:
        return self.low <= value <= self.high and (not self.whole or value == int(value))

    def __str__(self) -> str:
        return f"a {'whole ' if self.whole else ''}number from {self.low:,} to {self.high:,}"


@dataclass(frozen=True)
class Layout:
    """The table that a caller expects. Columns that it does not name are never kept."""

    name: str  # completes "This does not look like …"
    required: tuple[str, ...]
    optional: tuple[str, ...]
    numbers: Mapping[str, Number]
    max_rows: int
    max_megabytes: int
    aliases: Mapping[str, str] = field(default_factory=dict)


class _BadCell(Exception):
    """What is wrong with a cell, before its row and column are known."""


@dataclass(frozen=True)
class Table:
    """Whole columns at a time. An optional column that is absent reads as blank cells."""

    layout: Layout
    row_numbers: Sequence[int]  # as a spreadsheet shows them
    columns: Mapping[str, Sequence[Any]]

    def where(self, keep: Sequence[bool]) -> "Table":
        columns = {name: list(compress(cells, keep)) for name, cells in self.columns.items()}
        return Table(self.layout, list(compress(self.row_numbers, keep)), columns)

    def texts(self, column: str, *, required: bool = False) -> list[str]:
        return self._read(column, _text, required)

    def flags(self, column: str, *, lenient: bool = False) -> list[bool]:
        return self._read(column, _lenient(_flag, False) if lenient else _flag)

    def numbers(self, column: str, *, blank: float | None = None, lenient: bool = False) -> list[float]:
        """An empty cell reads as `blank`, and is refused without one. If lenient, so does a bad cell."""
        kind = self.layout.numbers[column]

        def number(cell: Any) -> float:
            return blank if blank is not None and not _text(cell) else self._number(cell, kind)

        return self._read(column, _lenient(number, blank or 0.0) if lenient else number, blank is None)

    def _read(self, column: str, parse: Callable[[Any], Value], required: bool = False) -> list[Value]:
        cells = self.columns.get(column) or [""] * len(self.row_numbers)
        values = {}
        for cell in dict.fromkeys(cells):  # most columns repeat a few values
            try:
                if required and not _text(cell):
                    raise _BadCell("the cell is empty")
                values[cell] = parse(cell)
            except _BadCell as problem:
                raise BadFile(f"Row {self.row_numbers[cells.index(cell)]:,}, column “{column}”: {problem}.") from None
        return [values[cell] for cell in cells]

    def _number(self, cell: Any, kind: Number) -> float:
        if type(cell) in (int, float) or (isinstance(cell, str) and cell.isascii() and cell.isdigit()):
            found = {".": float(cell)}
        else:
            found = readings(_text(cell))
        allowed = sorted({value for value in found.values() if kind.allows(value)})
        if not allowed:
            raise _BadCell(f"{_quoted(cell)} is not {kind}")
        if len(allowed) == 1:
            return allowed[0]
        if self._decimal_mark:
            return found[self._decimal_mark]
        small, large = sorted(allowed, key=abs)
        raise _BadCell(f"{_quoted(cell)} could mean {large:.0f} or about {small:.1f}. Write {large:.0f} or {small:.4f}")

    @cached_property
    def _decimal_mark(self) -> str | None:
        """The mark that the table's other numbers use, if they agree."""
        cells = {cell for name in self.layout.numbers for cell in self.columns.get(name, ()) if isinstance(cell, str)}
        marks = {mark for found in map(readings, cells) if len(found) == 1 for mark in found}
        return marks.pop() if len(marks) == 1 else None


def read_table(data: bytes, layout: Layout) -> Table:
    """The rows under the first header, on any sheet, that has every required column."""
    names = {_key(name): name for name in layout.required + layout.optional}
    names |= {_key(alias): name for alias, name in layout.aliases.items()}
    nearest_row, fewest_missing = 0, list(layout.required)
    for sheet in sheets(data, layout.max_megabytes):
        rows = enumerate(sheet, start=1)
        for number, row in islice(rows, HEADER_SEARCH_ROWS):
            header = [names.get(_key(_text(cell))) for cell in row]
            missing = [name for name in layout.required if name not in header]
            if not missing:
                return _table_under(row, header, rows, layout)
            if len(missing) < len(fewest_missing):
                nearest_row, fewest_missing = number, missing
    if len(fewest_missing) > len(layout.required) / 2:
        raise BadFile(f"This does not look like {layout.name}: no row has the headings {_names(layout.required)}.")
    plural = "s" if len(fewest_missing) > 1 else ""
    raise BadFile(f"The header in row {nearest_row} lacks the column{plural} {_names(fewest_missing)}.")


def _table_under(header_row: Row, header: list[str | None], rows: Iterator[tuple[int, Row]], layout: Layout) -> Table:
    places = {name: place for place, name in enumerate(header) if name}
    if repeated := [name for name in places if header.count(name) > 1]:
        raise BadFile(f"More than one column means {_names(repeated[:1])}. Remove or rename one of them.")
    width = len(header)
    row_numbers: list[int] = []
    kept: list[Row] = []
    for number, row in rows:
        if number > MAX_SHEET_ROWS or len(kept) > layout.max_rows:
            break
        if len(row) > width and any(map(_text, row[width:])):
            raise BadFile(f"Row {number:,} has more cells than the header. Put quotes around any text with a comma.")
        if not any(row) or row == header_row:
            continue
        cells = [row[place] if place < len(row) else "" for place in places.values()]
        if any(map(_text, cells)):
            row_numbers.append(number)
            kept.append(cells)
    else:
        if len(kept) <= layout.max_rows:
            return Table(layout, row_numbers, {name: [row[i] for row in kept] for i, name in enumerate(places)})
    raise BadFile(f"The table has more rows than the limit of {layout.max_rows:,}.")


def _key(heading: str) -> str:
    """`Auction_Price ($)` and `auction price` are one heading."""
    return re.sub(r"\([^()]*\)|\[[^][]*\]|[\W_]", "", heading.casefold())


def _text(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))  # a workbook holds the title 1830 as a number
    return str(cell).strip()


def _flag(cell: Any) -> bool:
    word = re.sub(r"[.,]0+$", "", _text(cell).casefold())
    if word not in FLAGS:
        raise _BadCell(f"{_quoted(cell)} is not 1, 0, TRUE or FALSE")
    return FLAGS[word]


def _lenient(parse: Callable[[Any], Value], fallback: Value) -> Callable[[Any], Value]:
    def attempt(cell: Any) -> Value:
        try:
            return parse(cell)
        except _BadCell:
            return fallback

    return attempt


def _quoted(cell: Any) -> str:
    return f"“{shorten(clean_title(_text(cell)), 40)}”"


def _names(columns: Sequence[str]) -> str:
    return listed([f"“{name}”" for name in columns])
