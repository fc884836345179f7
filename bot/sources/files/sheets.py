"""The bytes of a CSV or xlsx file, as sheets of rows."""

import csv
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import charset_normalizer
import clevercsv

from bot.sources.files.workbook import ZIP, workbook_sheets, wrong_format
from friendless.errors import BadFile
from friendless.wording import N_, gettext, number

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
_PICTURE = N_("This is a picture.")
OTHER_FORMATS = {
    b"%PDF": N_("This is a PDF."),
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
    b"GIF8": _PICTURE,
    b"\xd0\xcf\x11\xe0": N_("This is an old or password-protected Office file."),
}
_QUOTING = re.compile(r"""(?<![^,;|\s])"(?:[^"]|"")*"?|["'~\\]""")
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")


def check_size(size: int, max_megabytes: int) -> None:
    if size > max_megabytes * MEGABYTE:
        raise BadFile(gettext("The file is larger than the limit of {limit} MB.").format(limit=number(max_megabytes)))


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
    for signature, cause in OTHER_FORMATS.items():
        if data.startswith(signature):
            raise wrong_format(gettext(cause))
    decoded = charset_normalizer.from_bytes(data, **_FIRST_ENCODING_THAT_FITS).best()
    if decoded is None:
        raise wrong_format(gettext("This is neither a spreadsheet nor text that I can read."))
    text = str(decoded).replace("\0", "").strip("\ufeff\x1a")
    if not text or text.isspace():
        raise BadFile(gettext("The file is empty."))
    return text


def lines(text: str) -> Iterator[str]:
    """One at a time, each with its line end."""
    for line in _LINE.finditer(text):
        if line.end() - line.start() > MEGABYTE:
            raise BadFile(gettext("The file has a line longer than the limit of 1 MB."))
        yield line[0]


def csv_sheet(text: str) -> Sheet:
    # Only the delimiter is in question, and a quotation that the sample cuts short would mislead the sniffer.
    sample = _QUOTING.sub("x", "\n".join(text[:SAMPLE_CHARACTERS].splitlines()))
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=list(DELIMITERS))
    delimiter = (dialect and dialect.delimiter) or ","
    if text.count(delimiter) > MAX_CSV_CELLS:
        raise BadFile(
            gettext("The table has more cells than the limit of {limit}.").format(limit=number(MAX_CSV_CELLS))
        )
    return Sheet("", partial(_csv_rows, text, delimiter))


def _csv_rows(text: str, delimiter: str) -> Iterator[Row]:
    count = width = previous_width = 0
    try:
        for row in csv.reader(lines(text), delimiter=delimiter, skipinitialspace=True, strict=True):
            count, previous_width, width = count + 1, width, len(row)
            if width > MAX_ROW_CELLS:
                sentence = gettext("Row {row} has more cells than the limit of {limit}.")
                raise BadFile(sentence.format(row=number(count), limit=number(MAX_ROW_CELLS)))
            yield row
    except csv.Error:
        sentence = gettext("Row {row} has a quotation mark out of place, or the file is cut off there.")
        raise BadFile(sentence.format(row=number(count + 1))) from None
    if width < previous_width and any(row) and not text.endswith(("\n", "\r")):
        sentence = gettext("The file is cut off in row {row}. Save or download it again.")
        raise BadFile(sentence.format(row=number(count)))
