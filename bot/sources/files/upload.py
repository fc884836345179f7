"""A shelf or plays from any file that we accept, told apart by its content and not by its name."""

import pickle
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from bot.sources.bgg import parse
from bot.sources.files import app_json, bgcatalog, bgstats, game_columns, headings, plays_xml
from bot.sources.files.book import read_book
from bot.sources.files.dates import AmbiguousDates
from bot.sources.files.reading import Choices, DateOrder, SheetPlan, UnclearSheet, Upload
from bot.sources.files.sheets import DELIMITERS, Sheet, book_of, check_size, csv_sheet, lines, text_of
from bot.sources.files.survey import survey
from bot.sources.files.table import HEADER_SEARCH_ROWS, MAX_COLUMNS, cell_text
from bot.sources.files.title_list import games_of, is_table, read_titles
from bot.sources.files.workbook import ZIP
from friendless.errors import BadFile
from friendless.plays.files import MAX_ALL_SEATS, PlayFile
from friendless.shelf.games import MANY_PLAYS, Game, Shelf
from friendless.wording import gettext

__all__ = ["MAX_MEGABYTES", "AmbiguousDates", "DateOrder", "plan_sheets", "read_file", "read_titles", "read_upload"]

MAX_MEGABYTES = 200
# XML may follow a line of prose, when it was copied from a browser's window.
_XML = re.compile(r"\s*(This XML file[^<]*)?<")
_DECLARATION = re.compile(rb"<\?xml[^<>]{0,100}>")
_JSON = re.compile(r"""\s*(\{|\[\s*([{["\d]|\]\s*$|$))""")
_OWN_DATA = re.compile(r'\{\s*"members": \[\s*\{\s*"member_id"')


def read_upload(data: bytes, dates: DateOrder | None = None) -> Shelf | PlayFile:
    """Only the games and plays, for a caller that has nobody to tell how the file was read."""
    return read_file(data, Choices(dates=dates)).found


def read_file(data: bytes, choices: Choices) -> Upload:
    """Never empty. `choices` answers an earlier `AmbiguousDates`, `UnclearSheet` or doubt."""
    check_size(len(data), MAX_MEGABYTES)
    upload = _read_workbook(data, choices) if data.startswith(ZIP) else _read_text(data, choices)
    found, cause = upload.found, None
    if isinstance(found, Shelf) and not found.games:
        cause = gettext("This file has no games marked as owned.")
    if isinstance(found, PlayFile) and not (found.plays or found.owned or upload.pages):  # BGG ends on an empty page
        cause = gettext("This file has no plays, and no games marked as owned.")
    if cause:
        raise UnclearSheet(cause, upload.sheets) if upload.sheets else BadFile(cause)
    if sum(len(table.seats) for table in upload.tables) > MAX_ALL_SEATS:
        return replace(upload, tables=(), too_many_tables=True)
    return upload


def read_sealed(data: bytes, choices: Choices) -> Upload:
    """A long log that names nobody stays pickled for another worker. Opening it in the bot would slow every command."""
    upload = read_file(data, choices)
    if upload.tables or len(upload.found.plays or ()) <= MANY_PLAYS:
        return upload
    return replace(upload, found=replace(upload.found, plays=()), sealed_plays=pickle.dumps(upload.found.plays))


def plan_sheets(data: bytes, choices: Choices) -> list[SheetPlan]:
    """How a CSV or xlsx file would be read, without reading it all."""
    return survey(book_of(data, game_columns.MAX_MEGABYTES), choices)


def _read_text(data: bytes, choices: Choices) -> Upload:
    text = text_of(data)
    start = text[:1000]
    if _OWN_DATA.match(start):
        raise BadFile(
            gettext("This is the record from /privacy, which is for reading. /export gives files that I can import.")
        )
    if _JSON.match(start):
        document = app_json.load(text, bgstats.KEYS | bgcatalog.KEYS)
        del text  # to spare memory
        if isinstance(document, dict) and bgcatalog.SIGNATURE in document:
            return bgcatalog.read_bgcatalog(document, choices.dates)
        return bgstats.read_bgstats(document, choices.dates)
    if _XML.match(start):
        xml = _DECLARATION.sub(b"", text.encode(errors="replace"))  # it may name an encoding that is no longer true
        del text
        return plays_xml.read_plays_xml(xml) if plays_xml.PAGE.search(xml, 0, 2000) else Upload(parse.collection(xml))
    check_size(len(data), game_columns.MAX_MEGABYTES)
    if choices.sheets or any(map(_is_header, islice(lines(text), HEADER_SEARCH_ROWS))) or is_table(text):
        book = [csv_sheet(text)]
        return read_book(book, survey(book, choices), choices)
    return _listed(read_titles(text))


def _read_workbook(data: bytes, choices: Choices) -> Upload:
    book = book_of(data, game_columns.MAX_MEGABYTES)
    plans = survey(book, choices)
    if not plans:
        raise BadFile(gettext("This does not look like a list of games or plays: the spreadsheet is empty."))
    if not choices.sheets and all(len(plan.columns) == 1 and not plan.used for plan in plans):
        return _listed(games_of(_cells(book[plans[0].place])), plans if len(plans) > 1 else ())
    return read_book(book, plans, choices)


def _listed(games: tuple[Game, ...], sheets: Sequence[SheetPlan] = ()) -> Upload:
    return Upload(Shelf(games, expansions_known=False, counts_known=False), sheets, is_list=True)


def _is_header(line: str) -> bool:
    """Of several columns. Under a single heading, a comma is part of a title."""
    cells = [cell for cell in re.split(f"[{DELIMITERS}]", line, maxsplit=MAX_COLUMNS) if cell.strip(' "\r\n')]
    if len(cells) < 2:
        return False
    return sum(headings.key_of(cell) in headings.KNOWN for cell in cells) > 1 or any(
        map(headings.is_title_heading, cells)
    )


def _cells(sheet: Sheet) -> list[str]:
    return [cell_text(cell) for row in sheet.rows() for cell in filter(None, row)]
