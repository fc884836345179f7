"""The one reader of tables, for shelves, plays and decks: find the header, then read columns by name."""

import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress, islice
from typing import Any, NamedTuple, TypeVar

from bot.sources.files.numerals import readings
from bot.sources.files.sheets import Row, sheets
from friendless import wording
from friendless.errors import BadFile
from friendless.shelf.games import clean_title
from friendless.text import shorten
from friendless.wording import and_list, gettext

Value = TypeVar("Value")

HEADER_SEARCH_ROWS = 50
MAX_COLUMNS = 1_000  # in which a heading is looked for
MAX_CELL_CHARACTERS = 500  # the rest of a cell is never read
MAX_SHEET_ROWS = 2**20  # a spreadsheet's own limit; it bounds the time spent on empty rows
FLAGS = {
    **dict.fromkeys(["1", "true", "yes", "y", "x", "wahr", "vrai", "verdadero", "vero", "waar"], True),
    **dict.fromkeys(["ja", "oui", "si", "sí", "✓", "✔", "✅"], True),
    **dict.fromkeys(["0", "false", "no", "n", "", "falsch", "faux", "falso", "onwaar"], False),
    **dict.fromkeys(["nein", "nee", "non"], False),
}


@dataclass(frozen=True)
class Number:
    """What a numeric column may hold. The range often settles what `7.125` or `1,234` means."""

    low: int
    high: int
    whole: bool = False

    def allows(self, value: float) -> bool:
        return self.low <= value <= self.high and (not self.whole or value == int(value))

    def refusal(self, cell: str) -> str:
        if self.whole:
            fault = gettext("“{cell}” is not a whole number from {low} to {high}.")
        else:
            fault = gettext("“{cell}” is not a number from {low} to {high}.")
        return fault.format(cell=cell, low=wording.number(self.low), high=wording.number(self.high))


@dataclass(frozen=True)
class Layout:
    """The table that a caller expects. Columns that it does not name are never kept."""

    name: str  # completes "This does not look like …"
    required: tuple[str, ...]
    optional: tuple[str, ...]
    numbers: Mapping[str, Number]
    max_rows: int
    max_megabytes: int
    blanks: frozenset[str] = frozenset()  # what people write in a cell to leave it empty


class _BadCell(Exception):
    """A sentence on what is wrong with a cell, before its row and column are known."""


class Problem(NamedTuple):
    row: int
    column: str
    cell: str
    fault: str


@dataclass(frozen=True)
class Table:
    """Whole columns at a time. An optional column that is absent reads as blank cells."""

    layout: Layout
    row_numbers: Sequence[int]  # as a spreadsheet shows them
    columns: Mapping[str, Sequence[Any]]
    headings: Mapping[str, str]  # what a message calls each column
    problems: list[Problem] | None = None  # if given, bad cells are listed here and read as None, and not refused

    def where(self, keep: Sequence[bool]) -> "Table":
        columns = {name: list(compress(cells, keep)) for name, cells in self.columns.items()}
        return replace(self, row_numbers=list(compress(self.row_numbers, keep)), columns=columns)

    def without(self, column: str, characters: str) -> "Table":
        """With these stripped from the ends of a column's text."""
        cells = [cell.strip(characters) if isinstance(cell, str) else cell for cell in self.columns.get(column, ())]
        return replace(self, columns={**self.columns, column: cells}) if cells else self

    def parsed(self, column: str, parse: Callable[[str], Value]) -> list[Value]:
        return self._read(column, lambda cell: parse(cell_text(cell)))

    def texts(self, column: str, *, required: bool = False) -> list[str]:
        return self._read(column, cell_text, required)

    def flags(self, column: str, *, lenient: bool = False) -> list[bool]:
        return self._read(column, _lenient(_flag, False) if lenient else _flag)

    def numbers(self, column: str, *, blank: float | None = None, lenient: bool = False) -> list[float]:
        """An empty cell reads as `blank`, and is refused without one. If lenient, so does a bad cell."""
        kind = self.layout.numbers[column]

        def number(cell: Any) -> float:
            return blank if blank is not None and not cell_text(cell) else self._number(cell, kind)

        return self._read(column, _lenient(number, blank or 0.0) if lenient else number, blank is None)

    def _read(self, column: str, parse: Callable[[Any], Value], required: bool = False) -> list[Value]:
        cells = self.columns.get(column) or [""] * len(self.row_numbers)
        values: dict[Any, Any] = {}
        faults = {}
        for cell in dict.fromkeys(cells):  # most columns repeat a few values
            try:
                if required and not cell_text(cell):
                    raise _BadCell(gettext("The cell is empty."))
                values[cell] = parse(cell)
            except _BadCell as problem:
                if self.problems is not None:
                    values[cell], faults[cell] = None, str(problem)
                    continue
                row, heading = self.row_numbers[cells.index(cell)], self.headings.get(column, column)
                raise BadFile(at_cell(row, heading, str(problem))) from None
        if faults and self.problems is not None:
            numbered = zip(self.row_numbers, cells, strict=True)
            self.problems.extend(Problem(n, column, cell_text(c), faults[c]) for n, c in numbered if c in faults)
        return [values[cell] for cell in cells]

    def _number(self, cell: Any, kind: Number) -> float:
        if type(cell) in (int, float) or (isinstance(cell, str) and cell.isascii() and cell.isdigit()):
            found = {".": float(cell)}
        else:
            found = readings(cell_text(cell))
        allowed = sorted({value for value in found.values() if kind.allows(value)})
        if not allowed:
            raise _BadCell(kind.refusal(_shown(cell)))
        if len(allowed) == 1:
            return allowed[0]
        if self._decimal_mark:
            return found[self._decimal_mark]
        small, large = sorted(allowed, key=abs)
        # Translators: of a cell such as 1,234
        fault = gettext("“{cell}” could mean {large} or about {rounded}. Write {large} or {small}.")
        rounded, exact = wording.number(small, 1), wording.number(small, 4)
        raise _BadCell(fault.format(cell=_shown(cell), large=round(large), rounded=rounded, small=exact))

    @cached_property
    def _decimal_mark(self) -> str | None:
        """The mark that the table's other numbers use, if they agree."""
        cells = {cell for name in self.layout.numbers for cell in self.columns.get(name, ()) if isinstance(cell, str)}
        marks = {mark for found in map(readings, cells) if len(found) == 1 for mark in found}
        return marks.pop() if len(marks) == 1 else None


def at_cell(row: int, heading: str, fault: str) -> str:
    # Translators: a sentence about that cell follows
    label = gettext("Row {row}, column “{column}”:").format(row=wording.number(row), column=heading)
    return f"{label} {fault}"


def read_table(data: bytes, layout: Layout) -> Table:
    return find_table(sheets(data, layout.max_megabytes), layout)


def find_table(book: Iterable[Iterable[Row]], layout: Layout) -> Table:
    """The rows under the first header, on any sheet, that has every column that the layout requires.

    Only decks and the terminal come this way, so its refusals are in English.
    """
    names = {heading_key(name): name for name in layout.required + layout.optional}
    nearest, missing = 0, list(layout.required)
    for sheet in book:
        rows = enumerate(sheet, start=1)
        for number, row in islice(rows, HEADER_SEARCH_ROWS):
            found = [names.get(heading_key(cell_text(cell))) if cell else None for cell in row[:MAX_COLUMNS]]
            places = {name: place for place, name in enumerate(found) if name}
            lacking = [name for name in layout.required if name not in places]
            if not lacking:
                if repeated := [name for name in places if found.count(name) > 1]:
                    raise BadFile(f"More than one column means {_names(repeated[:1])}. Remove or rename one of them.")
                return table_under(layout, row, places, rows)
            if len(lacking) < len(missing):
                nearest, missing = number, lacking
    if len(missing) > len(layout.required) / 2:
        headings = f"heading{'s' if len(layout.required) > 1 else ''} {_names(layout.required)}"
        raise BadFile(f"This does not look like {layout.name}: no row has the {headings}.")
    plural = "s" if len(missing) > 1 else ""
    raise BadFile(f"The header in row {nearest} lacks the column{plural} {_names(missing)}.")


def table_under(
    layout: Layout, header: Row | None, places: Mapping[str, int], rows: Iterable[tuple[int, Row]]
) -> Table:
    """The columns at these places, from the numbered rows that follow the header."""
    width = len(header) if header else sys.maxsize
    row_numbers: list[int] = []
    columns: dict[str, list[Any]] = {name: [] for name in places}
    texts: dict[str, str] = dict.fromkeys(layout.blanks, "")  # equal cells share one string

    def kept(cell: Any) -> Any:
        if not isinstance(cell, str):
            return cell
        text = cell.strip()[:MAX_CELL_CHARACTERS]
        return texts.setdefault(text, text)

    for number, row in rows:
        if number > MAX_SHEET_ROWS or len(row_numbers) > layout.max_rows:
            break
        if len(row) > width and any(map(cell_text, filter(None, row[width:]))):
            sentence = gettext("Row {row} has more cells than the header. Put quotes around any text with a comma.")
            raise BadFile(sentence.format(row=wording.number(number)))
        if not any(row) or row == header:
            continue
        cells = [kept(row[place]) if place < len(row) else "" for place in places.values()]
        if cells.count("") < len(cells):
            row_numbers.append(number)
            for column, cell in zip(columns.values(), cells, strict=True):
                column.append(cell)
    else:
        if len(row_numbers) <= layout.max_rows:
            return Table(layout, row_numbers, columns, {})
    sentence = gettext("The table has more rows than the limit of {limit}.")
    raise BadFile(sentence.format(limit=wording.number(layout.max_rows)))


def heading_key(heading: str) -> str:
    """`Auction_Price ($)` and `auction price` are one heading."""
    return re.sub(r"\([^()]*\)|\[[^][]*\]|[\W_]", "", heading[:100].casefold())


def cell_text(cell: Any) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))  # a workbook holds the title 1830 as a number
    return str(cell).strip()


def _flag(cell: Any) -> bool:
    word = re.sub(r"[.,]0+$", "", cell_text(cell).casefold())
    if word not in FLAGS:
        raise _BadCell(gettext("“{cell}” is not yes or no.").format(cell=_shown(cell)))
    return FLAGS[word]


def _lenient(parse: Callable[[Any], Value], fallback: Value) -> Callable[[Any], Value]:
    def attempt(cell: Any) -> Value:
        try:
            return parse(cell)
        except _BadCell:
            return fallback

    return attempt


def _shown(cell: Any) -> str:
    return shorten(clean_title(cell_text(cell)), 40)


def _names(columns: Sequence[str]) -> str:
    return and_list([f"“{name}”" for name in columns])
