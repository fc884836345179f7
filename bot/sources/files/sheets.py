"""The bytes of a CSV or xlsx file, as sheets of rows."""

import csv
import io
import math
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import charset_normalizer
import clevercsv
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from friendless.errors import BadFile

Row = Sequence[Any]  # text from a CSV file; also numbers, flags and dates from a workbook

MEGABYTE = 2**20
UNPACKED_RATIO = 5  # how far past the file size limit a workbook may unpack
MAX_CELLS = 5_000_000
SAMPLE_CHARACTERS = 4_000
# In order of preference. By its own ranking, the library takes UTF-8 with many € signs for a code page.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
}
ADVICE = "Save the table as CSV (UTF-8) or xlsx."
_QUOTING = re.compile(r"""(?<![^,;\s])"(?:[^"]|"")*"?|["'~\\]""")
_FILLED_CELL = re.compile(rb"""\br=["']([A-Za-z]+)(\d{1,12})["'][^>]*(?<!/)>""")


def check_size(size: int, max_megabytes: int) -> None:
    if size > max_megabytes * MEGABYTE:
        raise BadFile(f"The file is larger than the limit of {max_megabytes} MB.")


def sheets(data: bytes, max_megabytes: int) -> Iterator[Iterable[Row]]:
    """A CSV file is one sheet. Rows count from the top of the sheet, empty ones included."""
    check_size(len(data), max_megabytes)
    for signature, kind in OTHER_FORMATS.items():
        if data.startswith(signature):
            raise BadFile(f"This is {kind}. {ADVICE}")
    if data.startswith(b"PK\x03\x04"):
        return _workbook_sheets(data, max_megabytes * UNPACKED_RATIO)
    return iter([_csv_rows(data)])


def _csv_rows(data: bytes) -> Iterator[Row]:
    candidates = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    decoded = min(candidates, key=lambda candidate: ENCODINGS.index(candidate.encoding), default=None)
    if decoded is None:
        raise BadFile(f"This is neither a spreadsheet nor text in a known encoding. {ADVICE}")
    text = str(decoded).replace("\0", "").lstrip("\ufeff").rstrip("\x1a")
    if not text.strip():
        raise BadFile("The file is empty.")
    # Only the delimiter is in question, and a quotation that the sample cuts short would mislead the sniffer.
    sample = _QUOTING.sub("x", "\n".join(text[:SAMPLE_CHARACTERS].splitlines()))
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=[",", ";", "\t"])
    delimiter = (dialect and dialect.delimiter) or ","
    number = width = previous_width = 0
    try:
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True):
            number, previous_width, width = number + 1, width, len(row)
            yield row
    except csv.Error:
        raise BadFile(f"Row {number + 1:,} has a quotation mark out of place, or the file is cut off there.") from None
    if width < previous_width and any(row) and not text.endswith(("\n", "\r")):
        raise BadFile(f"The file is cut off in row {number:,}. Save or download it again.")


def _workbook_sheets(data: bytes, max_unpacked_megabytes: int) -> Iterator[Iterable[Row]]:
    try:
        _check_workbook(zipfile.ZipFile(io.BytesIO(data)), max_unpacked_megabytes)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in workbook.sheets_metadata:
            if sheet.visible == SheetVisibleEnum.Visible:
                yield workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
    except (zipfile.BadZipFile, zlib.error, CalamineError, RuntimeError, EOFError, ValueError):
        raise BadFile("The spreadsheet is damaged or cut off. Save or download it again.") from None


def _check_workbook(archive: zipfile.ZipFile, max_unpacked_megabytes: int) -> None:
    if "xl/workbook.xml" not in archive.namelist():
        raise BadFile(f"This is an archive or a document, not an xlsx spreadsheet. {ADVICE}")
    if sum(part.file_size for part in archive.infolist()) > max_unpacked_megabytes * MEGABYTE:
        raise BadFile(f"The spreadsheet unpacks to more than the limit of {max_unpacked_megabytes} MB.")
    # Calamine allocates a sheet's whole rectangle, so one stray cell in a far corner would exhaust memory.
    if sum(_area(archive.read(part)) for part in archive.infolist()) > MAX_CELLS:
        raise BadFile(
            f"The spreadsheet spans more than the limit of {MAX_CELLS:,} cells. "
            "Delete anything far below or to the right of the table."
        )


def _area(sheet_xml: bytes) -> int:
    columns, height = set(), 0
    for cell in _FILLED_CELL.finditer(sheet_xml):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    return height * max(map(_column_number, columns), default=0)


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters[:8].upper():
        number = number * 26 + letter - ord("A") + 1
    return number
