"""Finding a deck's table. Its columns are not known in advance: any X with an “X bonus” is a grouping."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from bot.sources.files.sheets import MEGABYTE, UNPACKED_RATIO, Row, sheets
from bot.sources.files.table import (
    HEADER_SEARCH_ROWS,
    MAX_COLUMNS,
    Layout,
    Number,
    Table,
    cell_text,
    find_table,
    heading_key,
)
from bot.sources.files.workbook import ZIP_ERRORS, check_archive, unpacked
from friendless.deck import MAX_CARDS
from friendless.deck.sheet import MAX_GROUPINGS
from friendless.errors import BadFile
from friendless.shelf.games import clean_title
from friendless.text import shorten

MAX_MEGABYTES = 5
_ERROR_CELL = b' t="e"'
MAX_OTHER_COLUMNS = 50  # that are looked at, for rules and misspelt headings
MOST = 1_000_000_000
# Each column's headings. Those of one rank mean the same; a later rank gives way to an earlier.
HEADINGS = {
    "title": [["title"], ["name", "card name"], ["card"]],
    "author": [["author"]],
    "copies": [["copies", "quantity", "qty"]],
    "points": [["store price", "store"], ["points"], ["victory points"], ["vp"], ["vps"]],
    "cost": [["auction price", "auction"], ["cost"]],
    "set": [["set"]],
    "set points": [["set points"]],
    "repeats": [["repeats"]],
    "majority": [["majority"]],
    "icons": [["icons"]],
}
NUMBERS = {
    "copies": Number(0, MAX_CARDS, whole=True),
    "points": Number(-MOST, MOST),
    "cost": Number(0, MOST),
    "icons": Number(0, 20, whole=True),
}


class DeckTable(NamedTuple):
    """The table's columns are named as in `HEADINGS`, or `group 0`, `bonus 0`… and `other 0`…"""

    table: Table
    groupings: tuple[str, ...]
    places: dict[str, int]  # of each column, from 0
    sheet_number: int
    header_row: int  # from 0


def find_deck_table(data: bytes) -> DeckTable:
    """Under the row, on any sheet, that has a title and the most other headings that a deck uses."""
    best: tuple[int, int, Row, Iterator[Row]] | None = None
    most = 0
    for number, sheet in enumerate(sheets(_with_errors_as_text(data), MAX_MEGABYTES)):
        rows = iter(sheet)
        top = list(islice(rows, HEADER_SEARCH_ROWS))
        for place, row in enumerate(top):
            known = _known_columns(row)
            if "title" in known and len(known) > most:
                best, most = (number, place, row, chain(top[place + 1 :], rows)), len(known)
    if not best:
        raise BadFile("This does not look like a deck: no row has the heading “title”, “name” or “card”.")
    return _table_under(*best)


def _with_errors_as_text(data: bytes) -> bytes:
    """A workbook's `#REF!` would otherwise be read as a blank, and so as 0."""
    if not data.startswith(b"PK") or len(data) > MAX_MEGABYTES * MEGABYTE:
        return data
    try:
        archive, out = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
        check_archive(archive, MAX_MEGABYTES * UNPACKED_RATIO)
        parts = {part.filename: unpacked(archive, part) for part in archive.infolist()}
    except (*ZIP_ERRORS, BadFile):
        return data  # for the reader to refuse
    if not any(_ERROR_CELL in xml for xml in parts.values()):
        return data
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as copy:
        for name, xml in parts.items():
            copy.writestr(name, xml.replace(_ERROR_CELL, b' t="str"'))
    return out.getvalue()


def _known_columns(row: Row) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for place, cell in enumerate(row[:MAX_COLUMNS]):
        if cell:
            places.setdefault(heading_key(cell_text(cell)), []).append(place)
    known = {}
    for column, ranks in HEADINGS.items():
        for headings in ranks:
            if found := [place for heading in headings for place in places.get(heading_key(heading), [])]:
                known[column] = found
                break
    words = [word for word in places if word and f"{word}bonus" in places]
    words.sort(key=lambda word: {"era": -1, "genre": 1}.get(word, 0))
    for number, word in enumerate(words):
        known[f"group {number}"], known[f"bonus {number}"] = places[word], places[f"{word}bonus"]
    return known


def _table_under(sheet_number: int, above: int, header: Row, rows: Iterator[Row]) -> DeckTable:
    known = _known_columns(header)
    written = [clean_title(cell_text(cell)) for cell in header[:MAX_COLUMNS]]
    if repeated := [places[0] for places in known.values() if len(places) > 1]:
        raise BadFile(f"More than one column means “{_plain(written[repeated[0]])}”. Remove or rename one of them.")
    places = {column: found[0] for column, found in known.items()}
    groupings = tuple(_plain(written[place]) for column, place in places.items() if column.startswith("group"))
    if len(groupings) > MAX_GROUPINGS:
        raise BadFile(f"The sheet has {len(groupings)} kinds of bonus. The limit is {MAX_GROUPINGS}.")
    others = [place for place, text in enumerate(written) if text and place not in places.values()]
    places |= {f"other {place}": place for place in others[:MAX_OTHER_COLUMNS]}
    places = dict(sorted(places.items(), key=lambda pair: pair[1]))

    # The shared reader gets a header of our own, with one plain name for each place.
    names = {place: f"column {place}" for place in places.values()}
    numbers = NUMBERS | {f"bonus {number}": Number(0, MOST) for number in range(len(groupings))}
    layout = Layout("a deck", tuple(names.values()), (), numbers, MAX_CARDS, MAX_MEGABYTES)
    renamed = [names.get(place, "") for place in range(len(header))]
    body = (() if row == header else row for row in rows)
    table = find_table([chain([()] * above, [renamed], body)], layout)
    columns = {column: table.columns[names[place]] for column, place in places.items()}
    headings = {column: written[place] for column, place in places.items()}
    return DeckTable(replace(table, columns=columns, headings=headings), groupings, places, sheet_number, above)


def _plain(heading: str) -> str:
    """`Suit (colour)` as it reads within a sentence."""
    return shorten(re.sub(r"\([^()]*\)|\[[^][]*\]", "", heading).replace("_", " ").strip(" '=+@-:").lower(), 30)
