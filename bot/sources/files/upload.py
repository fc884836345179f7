"""A shelf or plays from any file that we accept, told apart by its content and not by its name."""

import json
import re
from collections.abc import Iterable
from itertools import chain, islice

from bot.sources.bgg import parse
from bot.sources.files import app_json, bgcatalog, bgstats, game_columns, plays_xml
from bot.sources.files.collection_table import SHELF, shelf_of
from bot.sources.files.dates import AmbiguousDates, DateOrder
from bot.sources.files.plays_table import PLAYS, plays_of
from bot.sources.files.sheets import DELIMITERS, Row, check_size, csv_rows, lines, sheets, text_of
from bot.sources.files.table import HEADER_SEARCH_ROWS, MAX_COLUMNS, NoHeader, Table, cell_text, find_table, heading_key
from bot.sources.files.title_list import games_of, read_titles
from bot.sources.files.workbook import ZIP
from friendless.errors import BadFile
from friendless.plays.files import PlayFile
from friendless.shelf.games import Game, Shelf

__all__ = ["MAX_MEGABYTES", "AmbiguousDates", "DateOrder", "read_titles", "read_upload"]

MAX_MEGABYTES = 200
# XML may follow a line of prose, when it was copied from a browser's window.
_XML = re.compile(r"\s*(This XML file[^<]*)?<")
_JSON = re.compile(r"""\s*(\{|\[\s*([{["\d]|\]\s*$|$))""")
_OWN_DATA = re.compile(r'\{\s*"members": \[\s*\{\s*"member_id"')


def read_upload(data: bytes, dates: DateOrder | None = None) -> Shelf | PlayFile:
    """Never empty. `dates` answers an earlier `AmbiguousDates`."""
    check_size(len(data), MAX_MEGABYTES)
    encoding = json.detect_encoding(data)  # UTF-8, 16 or 32: all that either format comes in
    start = data[:1000].decode(encoding, "replace")
    if _OWN_DATA.match(start):
        raise BadFile("This is the record from /privacy, which is for reading. /export gives files that I can import.")
    if _JSON.match(start):
        found = _read_json(_decoded(data, encoding))
    elif _XML.match(start):
        if not encoding.startswith("utf-8"):
            data = re.sub(r"<\?xml[^<>]*>", "", _decoded(data, encoding)).encode()
        found = plays_xml.read_plays_xml(data) if plays_xml.PAGE.search(data, 0, 2000) else parse.collection(data)
    elif data.startswith(ZIP):
        found = _read_workbook(data, dates)
    else:
        found = _read_text(data, dates)
    if isinstance(found, Shelf) and not found.games:
        raise BadFile("This file has no games marked as owned.")
    if isinstance(found, PlayFile) and not found.plays and not found.owned:
        raise BadFile("This file has no plays, and no games marked as owned.")
    return found


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        raise BadFile("The file is cut off, or is not UTF-8 text. Export it again.") from None


def _read_json(text: str) -> Shelf | PlayFile:
    document = app_json.load(text, bgstats.KEYS | bgcatalog.KEYS)
    if isinstance(document, dict) and bgcatalog.SIGNATURE in document:
        return bgcatalog.read_bgcatalog(document)
    return bgstats.read_bgstats(document)


def _read_text(data: bytes, dates: DateOrder | None) -> Shelf | PlayFile:
    check_size(len(data), game_columns.MAX_MEGABYTES)
    text = text_of(data)
    if any(map(_is_header, islice(lines(text), HEADER_SEARCH_ROWS))):
        return _read_table(find_table([csv_rows(text)], PLAYS, SHELF), dates)
    return _listed(read_titles(text))


def _read_workbook(data: bytes, dates: DateOrder | None) -> Shelf | PlayFile:
    book = sheets(data, game_columns.MAX_MEGABYTES)
    first = next(book, ())
    try:
        return _read_table(find_table(chain([first], book), PLAYS, SHELF), dates)
    except NoHeader:
        if column := _only_column(first):
            return _listed(games_of(column))
        raise


def _read_table(table: Table, dates: DateOrder | None) -> Shelf | PlayFile:
    return plays_of(table, dates) if table.layout is PLAYS else shelf_of(table)


def _listed(games: tuple[Game, ...]) -> Shelf:
    return Shelf(games, expansions_known=False, counts_known=False)


def _is_header(line: str) -> bool:
    """Of several columns. Under a single heading, a comma is part of a title."""
    cells = [cell for cell in re.split(f"[{DELIMITERS}]", line, maxsplit=MAX_COLUMNS) if cell.strip(' "\r\n')]
    known = [key for key in map(heading_key, cells) if key in SHELF.meanings or key in PLAYS.meanings]
    return len(known) > 1 or (len(cells) > 1 and any(map(game_columns.is_title_heading, cells)))


def _only_column(sheet: Iterable[Row]) -> list[str]:
    """Its cells, unless any row has several."""
    column = []
    for row in sheet:
        cells = list(filter(None, row))
        if len(cells) > 1:
            return []
        column += [cell_text(cell) for cell in cells]
    return column
