"""A column of dates as people type them. The whole column settles which number is the month."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import Literal

from dateutil import parser

from friendless.errors import BadFile
from friendless.shelf.games import clean_title

DateOrder = Literal["day-first", "month-first"]

MAX_DATES = 50_000  # different ones, times apart
MAX_WRITTEN_DATES = 5_000  # those with the month in words, which are slow to read
_LONGEST = 60
_TIME = re.compile(r"(?:T| at )?(?<!\d)\d\d?:\d\d.*?(?:$|(?= \d{4}$))")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.年 ] ?(\d\d?)[-/.月 ] ?(\d\d?)|(\d\d)(\d\d))(?!\d)")
_YEAR_LAST = re.compile(r"(?:[^\W\d]+[., ]+)?(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{4}|\d\d)(?!\d)")
_SERIAL = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?")  # a spreadsheet's count of days, where a cell lost its format
_SERIAL_START = date(1899, 12, 30)
# Whatever a text leaves out is taken from the default, so a whole date is one that is the same under both.
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 15)  # noqa: DTZ001


class AmbiguousDates(BadFile):
    """No date in the column shows whether the day or the month comes first."""

    def __init__(self, example: str) -> None:
        super().__init__(example)  # the only argument, so that it can be pickled
        self.example = example

    def __str__(self) -> str:
        return f"In “{self.example}”, is the day or the month first? The file's other dates do not settle it."


def read_dates(cells: Iterable[str], order: DateOrder | None = None) -> dict[str, date | None]:
    """The day of each cell, or None. `order` counts only where the column leaves it open."""
    texts = {cell: _without_time(cell) for cell in dict.fromkeys(cells)}
    different = set(texts.values())
    if len(different) > MAX_DATES or sum(map(_is_written, different)) > MAX_WRITTEN_DATES:
        raise BadFile(
            f"The date column has more than the limit of {MAX_DATES:,} different entries, "
            f"or of {MAX_WRITTEN_DATES:,} in words. Write dates as 2026-01-23."
        )
    readings = {text: _readings(text) for text in different}
    shown = {next(iter(found)) for found in readings.values() if len(found) == 1}
    settled = shown.pop() if len(shown) == 1 else order
    days: dict[str, date | None] = {}
    for cell, text in texts.items():
        found = readings[text]
        if len(set(found.values())) < 2:
            days[cell] = next(iter(found.values()), None)
        elif settled:
            days[cell] = found[settled]
        else:
            raise AmbiguousDates(clean_title(cell))
    return days


def _without_time(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell[: _LONGEST + 1])
    return _TIME.sub("", " ".join(text.split())).strip(" ,'") if len(text) <= _LONGEST else ""


def _is_written(text: str) -> bool:
    return not (_YEAR_FIRST.match(text) or _YEAR_LAST.fullmatch(text)) and bool(re.search("[A-Za-z]{3}", text))


def _readings(text: str) -> dict[DateOrder, date]:
    """The day under each order that fits."""
    day_first = month_first = None
    if found := _YEAR_FIRST.match(text):
        day_first = month_first = _day(*map(int, filter(None, found.groups())))
    elif found := _YEAR_LAST.match(text):
        first, second, year = map(int, found.groups())
        if len(found[3]) == 2:
            year += 2000 if year < 69 else 1900
        day_first, month_first = _day(year, second, first), _day(year, first, second)
    elif found := _SERIAL.fullmatch(text):
        day_first = month_first = _SERIAL_START + timedelta(days=int(found[1]))
    elif _is_written(text):
        day_first = month_first = _written(text)
    both: dict[DateOrder, date | None] = {"day-first": day_first, "month-first": month_first}
    return {order: day for order, day in both.items() if day}


def _written(text: str) -> date | None:
    words = " ".join(re.findall(r"[^\W_]+", text))
    if words.count(" ") > 5:
        return None
    try:
        one, other = (parser.parse(words, default=default, ignoretz=True).date() for default in _DEFAULTS)
    except (ValueError, ArithmeticError):
        return None
    return one if one == other and one.year >= 1900 else None


def _day(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day) if year >= 1900 else None
    except ValueError:
        return None
