"""An xlsx file's sheets. Calamine builds whatever a file describes, so the file is measured first."""

import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from friendless.errors import BadFile
from friendless.wording import N_, gettext, number

ZIP = b"PK\x03\x04"
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, RuntimeError, EOFError, ValueError, OSError)
MAX_CELLS = 5_000_000  # empty ones included
MAX_TAGS = 2_000_000  # a filled cell takes four
MAX_TEXT_BYTES = 50_000_000
MAX_PARTS = 2_000
MAX_SHEETS = 20
_FULL_SHEETS = 3  # how many are searched in a workbook that is at a limit
_MAX_DEPTH = 50
_CHUNK_BYTES = 2**20
_PLACE = re.compile(r"([A-Za-z]{1,7})([0-9]{1,10})")
_DAMAGED = N_("The spreadsheet is damaged or cut off. Save or download it again.")


Rows = Callable[[], Iterable[Sequence[Any]]]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (*ZIP_ERRORS, CalamineError, expat.ExpatError, LookupError, OverflowError):
        raise BadFile(gettext(_DAMAGED)) from None


def wrong_format(cause: str) -> BadFile:
    return BadFile(cause + " " + gettext("Save the table as CSV (UTF-8) or xlsx."))


def workbook_sheets(data: bytes, max_unpacked_megabytes: int) -> list[tuple[str, Rows | None]]:
    """Each one's name, and a function that reads it, so that only one need be in memory at a time.

    Those past the limit have no such function.
    """

    def rows(name: str) -> Iterable[Sequence[Any]]:
        with _refusing_damage():
            return workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)

    with _refusing_damage():
        archive = zipfile.ZipFile(io.BytesIO(data))
        if "xl/workbook.xml" not in archive.namelist() or {"content.xml", "xl/workbook.bin"} & {*archive.namelist()}:
            raise wrong_format(gettext("This is an archive or a document, not an xlsx spreadsheet."))
        check_archive(archive, max_unpacked_megabytes)
        share = _measure(archive, max_unpacked_megabytes * 2**20)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [sheet.name for sheet in workbook.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    # Any number of sheets can name one part, so each is charged as if it were the whole file.
    most = round(_FULL_SHEETS / max(share, _FULL_SHEETS / MAX_SHEETS))
    return [(name, partial(rows, name) if place < most else None) for place, name in enumerate(visible)]


def check_archive(archive: zipfile.ZipFile, max_megabytes: int) -> None:
    parts = archive.infolist()
    if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > max_megabytes * 2**20:
        sentence = gettext("The file unpacks to more than the limit of {size} MB, or to more parts than {parts}.")
        raise BadFile(sentence.format(size=number(max_megabytes), parts=number(MAX_PARTS)))
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
        raise BadFile(gettext("The file is packed in an unusual way. Save or download it again."))


def unpacked(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    """No more than the part claims to hold: a plain `read` would inflate it all before comparing."""
    with archive.open(part) as file:
        return file.read(part.file_size + 1)


def _measure(archive: zipfile.ZipFile, max_bytes: int) -> float:
    """How near the workbook comes to its nearest limit, from 0 to 1."""
    gauge, tags = _Gauge(), 0
    for part in sorted(archive.infolist(), key=lambda part: not _holds_strings(part)):
        xml = unpacked(archive, part)
        tags += xml.count(b"<")
        if tags > MAX_TAGS:
            sentence = gettext("The spreadsheet has more filled cells than the limit of about {limit}. Save it as CSV.")
            raise BadFile(sentence.format(limit=number(500_000)))
        if _holds_strings(part) or b"sheetData" in xml:
            gauge.read(xml)
    if sum(map(_holds_strings, archive.infolist())) > 1:
        raise BadFile(gettext(_DAMAGED))
    size = sum(part.file_size for part in archive.infolist())
    return max(size / max_bytes, tags / MAX_TAGS, gauge.cells / MAX_CELLS, gauge.text_bytes / MAX_TEXT_BYTES)


def _holds_strings(part: zipfile.ZipInfo) -> bool:
    return part.filename.lower().endswith("sharedstrings.xml")


class _Gauge:
    """Adds up the rectangles that sheets span, and the text that their cells copy from the shared strings."""

    def __init__(self) -> None:
        self.string_sizes: list[int] = []
        self.cells = self.text_bytes = 0

    def read(self, xml: bytes) -> None:
        self.depth = self.row = self.column = self.height = self.width = 0
        self.shared = False
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.texts: list[str] = []
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._start, self._end
        self.parser.CharacterDataHandler = self.texts.append
        if b"<!DOCTYPE" in xml:
            raise BadFile(gettext(_DAMAGED))
        for start in range(0, len(xml), _CHUNK_BYTES):
            self.parser.Parse(xml[start : start + _CHUNK_BYTES])
            if self.parser.CurrentByteIndex < start - _CHUNK_BYTES:  # one endless tag
                raise BadFile(gettext(_DAMAGED))
        self.parser.Parse(b"", True)
        self.cells += self.height * self.width
        if self.cells > MAX_CELLS:
            sentence = gettext(
                "The spreadsheet spans more cells than the limit of {limit}. "
                "Delete anything far below or to the right of the table."
            )
            raise BadFile(sentence.format(limit=number(MAX_CELLS)))

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise BadFile(gettext(_DAMAGED))
        name = tag.rpartition(":")[2]
        if name == "c":
            self.column += 1
            self.shared = attributes.get("t") == "s"
            if "r" in attributes:
                self.column, self.row = _place(attributes["r"])
        elif name in ("v", "is"):  # a cell that is only formatted takes no room
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            self.texts.clear()
        elif name == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif name == "si":
            self.texts.clear()

    def _end(self, tag: str) -> None:
        self.depth -= 1
        name = tag.rpartition(":")[2]
        if name == "si":
            self.string_sizes.append(len("".join(self.texts).encode()))
        elif name == "v" and self.shared and self.string_sizes:
            index = "".join(self.texts)
            self.text_bytes += self.string_sizes[int(index) if index.isdigit() else 0]
            if self.text_bytes > MAX_TEXT_BYTES:
                sentence = gettext("The spreadsheet holds more than the limit of {limit} MB of text.")
                raise BadFile(sentence.format(limit=number(MAX_TEXT_BYTES // 10**6)))


def _place(reference: str) -> tuple[int, int]:
    """The column and row of `B12`."""
    found = _PLACE.fullmatch(reference)
    if not found:
        raise BadFile(gettext(_DAMAGED))
    column = 0
    for letter in found[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return column, int(found[2])
