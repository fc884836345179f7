"""The bytes of a CSV or xlsx file, as sheets of rows."""

import csv
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import charset_normalizer
import clevercsv

from bot.sources.files.workbook import ADVICE, ZIP, workbook_sheets
from friendless.errors import BadFile

Row = Sequence[Any]  # text from a CSV file; also numbers, flags and dates from a workbook

MEGABYTE = 2**20
UNPACKED_RATIO = 5  # how far past the file size limit a workbook may unpack
MAX_UNPACKED_MEGABYTES = 64
MAX_CSV_CELLS = 8_000_000
MAX_ROW_CELLS = 2**14  # a spreadsheet's own limit
DELIMITERS = ",;\t|"
SAMPLE_CHARACTERS = 4_000
# Titles are not prose: if the library judges by how the text reads, it takes UTF-8 with many € signs for a code page.
_FIRST_ENCODING_THAT_FITS: dict[str, Any] = {
    "cp_isolation": ["utf_8", "utf_16", "utf_32", "cp1252"],
    "threshold": math.inf,
    "steps": 1,
    "chunk_size": 1,
    "preemptive_behaviour": False,
}
OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
}
_QUOTING = re.compile(r"""(?<![^,;|\s])"(?:[^"]|"")*"?|["'~\\]""")
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")


def check_size(size: int, max_megabytes: int) -> None:
    if size > max_megabytes * MEGABYTE:
        raise BadFile(f"The file is larger than the limit of {max_megabytes} MB.")


class Sheet(NamedTuple):
    name: str  # empty for a CSV file
    rows: Callable[[], Iterable[Row]]  # from the top of the sheet, empty ones included
    is_opened: bool = True  # one past the limit has no rows


def sheets(data: bytes, max_megabytes: int) -> Iterator[Iterable[Row]]:
    return (sheet.rows() for sheet in book_of(data, max_megabytes))


def book_of(data: bytes, max_megabytes: int) -> list[Sheet]:
    """A CSV file is one sheet."""
    check_size(len(data), max_megabytes)
    if data.startswith(ZIP):
        found = workbook_sheets(data, min(max_megabytes * UNPACKED_RATIO, MAX_UNPACKED_MEGABYTES))
        return [Sheet(name, rows) if rows else Sheet(name, tuple, is_opened=False) for name, rows in found]
    return [csv_sheet(text_of(data))]


def text_of(data: bytes) -> str:
    for signature, kind in OTHER_FORMATS.items():
        if data.startswith(signature):
            raise BadFile(f"This is {kind}. {ADVICE}")
    decoded = charset_normalizer.from_bytes(data, **_FIRST_ENCODING_THAT_FITS).best()
    if decoded is None:
        raise BadFile(f"This is neither a spreadsheet nor text in a known encoding. {ADVICE}")
    text = str(decoded).replace("\0", "").strip("\ufeff\x1a")
    if not text or text.isspace():
        raise BadFile("The file is empty.")
    return text


def lines(text: str) -> Iterator[str]:
    """One at a time, each with its line end."""
    for line in _LINE.finditer(text):
        if line.end() - line.start() > MEGABYTE:
            raise BadFile("The file has a line longer than the limit of 1 MB.")
        yield line[0]


def csv_sheet(text: str) -> Sheet:
    # Only the delimiter is in question, and a quotation that the sample cuts short would mislead the sniffer.
    sample = _QUOTING.sub("x", "\n".join(text[:SAMPLE_CHARACTERS].splitlines()))
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=list(DELIMITERS))
    delimiter = (dialect and dialect.delimiter) or ","
    if text.count(delimiter) > MAX_CSV_CELLS:
        raise BadFile(f"The table has more cells than the limit of {MAX_CSV_CELLS:,}.")
    return Sheet("", partial(_csv_rows, text, delimiter))


def _csv_rows(text: str, delimiter: str) -> Iterator[Row]:
    number = width = previous_width = 0
    try:
        for row in csv.reader(lines(text), delimiter=delimiter, skipinitialspace=True, strict=True):
            number, previous_width, width = number + 1, width, len(row)
            if width > MAX_ROW_CELLS:
                raise BadFile(f"Row {number:,} has more cells than the limit of {MAX_ROW_CELLS:,}.")
            yield row
    except csv.Error:
        raise BadFile(f"Row {number + 1:,} has a quotation mark out of place, or the file is cut off there.") from None
    if width < previous_width and any(row) and not text.endswith(("\n", "\r")):
        raise BadFile(f"The file is cut off in row {number:,}. Save or download it again.")
