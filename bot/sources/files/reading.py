"""What a file was read as, and what its sender may say about how to read it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import islice
from typing import Literal, NamedTuple

from friendless.errors import BadFile
from friendless.plays.files import NamedTable, PlayFile
from friendless.shelf.games import Shelf

DateOrder = Literal["day-first", "month-first"]
# Meanings that several columns may have. These and the others are stored in `SheetChoice`, so none may change.
MANY = frozenset({"names", "winners", "score", "person's place", "person's score"})
LEFT_OUT = ""
DATE_DOWN = "date down"  # written once, for the rows under it too
_OTHER_FORMS = {"hours": "minutes", DATE_DOWN: "date"}
_PLAYS_IN_A_PAGE = 100  # of BGG's


class SheetKind(StrEnum):
    SHELF = "shelf"
    LOG = "log"


@dataclass(frozen=True)
class SheetChoice:
    """What the sender has said about one sheet. It holds none of the sheet's text, which may name people."""

    columns: Mapping[int, str] = field(default_factory=dict)  # a meaning, by the column's place
    has_header: bool | None = None
    used: bool | None = None
    kind: SheetKind | None = None

    def with_column(self, place: int, meaning: str) -> "SheetChoice":
        """A column that had this meaning before is left out."""
        columns, fact = dict(self.columns), _OTHER_FORMS.get(meaning, meaning)
        if meaning not in MANY:
            columns |= {each: LEFT_OUT for each, held in columns.items() if _OTHER_FORMS.get(held, held) == fact}
        return replace(self, columns={**columns, place: meaning}, kind=SheetKind.LOG if fact == "date" else self.kind)


@dataclass(frozen=True)
class Choices:
    sheets: Mapping[int, SheetChoice] = field(default_factory=dict)  # by the sheet's place in the file
    remembered: Mapping[str, SheetChoice] = field(default_factory=dict)  # by signature
    dates: DateOrder | None = None
    copies: bool = False  # whether they are wanted, as for a cupboard


class Column(NamedTuple):
    heading: str  # empty if it has none
    example: str
    meaning: str


@dataclass(frozen=True)
class SheetPlan:
    """How one sheet is read."""

    place: int
    name: str  # empty for a CSV file
    header: int  # its row, or 0 for none
    first_row: int  # the first that looks like part of a table
    columns: Mapping[int, Column]  # by place; those with nothing in them are absent
    kind: SheetKind
    choice: SheetChoice
    signature: str  # of its headings, or else its first row
    fault: str = ""  # why it is not to be read, though it has titles
    used: bool = False

    def place_of(self, meaning: str) -> int | None:
        return next((place for place, column in self.columns.items() if column.meaning == meaning), None)

    @property
    def meanings(self) -> set[str]:
        return {column.meaning for column in self.columns.values()} - {LEFT_OUT}

    @property
    def is_bgg_export(self) -> bool:
        """And is read as one."""
        read = {column.heading for column in self.columns.values() if column.meaning}
        return not self.choice.columns and read >= {"objectname", "objectid", "numplays", "own"}

    @property
    def placed_signature(self) -> str:
        """Whether a sheet is used depends on its place too: “Owned” and “Sold” have the same headings."""
        return f"{self.signature} {self.place}"


class Doubt(NamedTuple):
    """A column whose values cannot be right, or may be read in two ways."""

    meaning: str  # "minutes", "bgg id" or "date"
    sheet: int
    place: int
    examples: Sequence[tuple[str, str]]  # a title, and its cell
    other_game: str | None = None  # the one that the example's id names


@dataclass(frozen=True)
class Upload:
    """All that a file gave. Only `found` may be stored: `tables` and the sheets' headings name people."""

    found: Shelf | PlayFile
    sheets: Sequence[SheetPlan] = ()
    doubts: Sequence[Doubt] = ()  # what is in doubt was left out
    unsure_ids: Sequence[Doubt] = ()  # these were read, though their headings do not say BGG
    tables: Sequence[NamedTable] = ()
    own_name: str | None = None  # the sender's among those at the tables, where the file says
    too_many_tables: bool = False  # so `tables` is empty
    copies: Mapping[int, int] = field(default_factory=dict)
    not_owned: int = 0  # rows
    undated: int = 0  # plays, besides those that `found` counts as having unreadable dates
    pages: tuple[int, int] | None = None  # the plays that are here, and those that BGG has, if it has more
    is_list: bool = False  # of titles
    unopened_sheets: int = 0  # past the limit
    sealed_plays: bytes = b""  # those of `found`, pickled, where `read_sealed` has taken them out

    @property
    def reading(self) -> "Reading":
        found = self.found
        if isinstance(found, Shelf):
            names = [game.name for game in found.games]
        else:
            names = [title.name for title in found.titles] + [game.name for game in found.owned]
        accented = islice(filter(_has_western_accents, names), 1)  # where a wrong encoding shows
        return Reading(
            sheets=self.sheets,
            first_titles=list(dict.fromkeys([*names[:3], *accented])),
            not_owned=self.not_owned,
            undated=self.undated,
            pages=self.pages if self.pages and lacks_pages(*self.pages) else None,
            is_list=self.is_list,
            too_many_tables=self.too_many_tables,
            unopened_sheets=self.unopened_sheets,
        )


def lacks_pages(held: int, total: int) -> bool:
    """BGG's total may count a few plays that it never sends."""
    return math.ceil(held / _PLAYS_IN_A_PAGE) < math.ceil(total / _PLAYS_IN_A_PAGE)


def _has_western_accents(name: str) -> bool:
    return any("\x7f" < letter <= "ž" for letter in name)


@dataclass(frozen=True)
class Reading:
    """What the sender is told of an `Upload`."""

    sheets: Sequence[SheetPlan]
    first_titles: Sequence[str]
    not_owned: int
    undated: int
    pages: tuple[int, int] | None
    is_list: bool
    too_many_tables: bool
    unopened_sheets: int

    @property
    def may_be_garbled(self) -> bool:
        """Text in any other code page is read as Western European, and nothing but the letters shows it."""
        is_text = self.is_list or any(not plan.name for plan in self.sheets)
        return is_text and any(map(_has_western_accents, self.first_titles))


class UnclearSheet(BadFile):
    """A sheet that other columns might make readable."""

    def __init__(self, cause: str, sheets: Sequence[SheetPlan]) -> None:
        super().__init__(cause, sheets)  # all its arguments, so that it can be pickled
        self.cause, self.sheets = cause, sheets

    def __str__(self) -> str:
        return self.cause


class NoTitles(UnclearSheet):
    """No column is known to hold them."""
