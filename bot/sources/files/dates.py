"""A column of dates as people type them. The whole column settles which number is the month."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from functools import cache

from babel.dates import get_month_names

from bot.sources.files.headings import MONTH_LANGUAGES, OTHER_MONTHS
from bot.sources.files.reading import DateOrder
from friendless.errors import BadFile
from friendless.shelf.games import clean_title, is_placeholder
from friendless.shelf.titles import title_key
from friendless.wording import gettext, number

MAX_DATES = 50_000  # different ones, times apart
_LONGEST = 60
_TIME = re.compile(r"(?:T| at )?(?<!\d)\d\d?:\d\d.*?(?:$|(?= \d{4}$))")
_YEAR_FIRST = re.compile(r"(\d{4})(?:[-/.年 ] ?(\d\d?)[-/.月 ] ?(\d\d?)|(\d\d)(\d\d))(?!\d)")
_YEAR_LAST = re.compile(r"(?:[^\W\d]+[., ]+)?(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{4}|\d\d)(?!\d)")
_SERIAL = re.compile(r"([2-6]\d{4})(?:[.,]\d+)?")  # a spreadsheet's count of days, where a cell lost its format
_SERIAL_START = date(1899, 12, 30)


class AmbiguousDates(BadFile):
    """No date in the column shows whether the day or the month comes first."""

    def __init__(self, example: str) -> None:
        super().__init__(example)  # the only argument, so that it can be pickled
        self.example = example

    def __str__(self) -> str:
        sentence = gettext("In “{date}”, is the day or the month first? The file's other dates do not settle it.")
        return sentence.format(date=self.example)


def read_dates(cells: Iterable[str], order: DateOrder | None = None) -> dict[str, date | None]:
    """The day of each cell, or None. `order` counts only where the column leaves it open."""
    texts = {cell: _without_time(cell) for cell in dict.fromkeys(cells)}
    different = set(texts.values())
    if len(different) > MAX_DATES:
        sentence = gettext("The file has more different dates than the limit of {limit}.")
        raise BadFile(sentence.format(limit=number(MAX_DATES)))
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


def is_date(cell: str) -> bool:
    """Beyond doubt: a bare number may be a spreadsheet's count of days, but is more often something else."""
    return not cell.isdecimal() and bool(_readings(_without_time(cell)))


def _readings(text: str) -> dict[DateOrder, date]:
    """The day under each order that fits."""
    day_first = month_first = None
    if found := _YEAR_FIRST.match(text):
        day_first = month_first = _day(*map(int, filter(None, found.groups())))
    elif found := _YEAR_LAST.match(text):
        first, second, year = int(found[1]), int(found[2]), _year(found[3])
        day_first, month_first = _day(year, second, first), _day(year, first, second)
    elif found := _SERIAL.fullmatch(text):
        day_first = month_first = _SERIAL_START + timedelta(days=int(found[1]))
    else:
        day_first = month_first = _written(text)
    both: dict[DateOrder, date | None] = {"day-first": day_first, "month-first": month_first}
    return {order: day for order, day in both.items() if day}


@cache
def _months() -> dict[str, int]:
    names = [get_month_names(width, locale=each) for each in MONTH_LANGUAGES for width in ("wide", "abbreviated")]
    return {title_key(name): month for each in names for month, name in each.items()} | OTHER_MONTHS


def _written(text: str) -> date | None:
    """With the month in words. The last such word counts, since `mar.` before it is a Tuesday."""
    numbers = re.findall(r"\d+", text)[:2]
    months = [month for word in re.findall(r"[^\W\d_]+", text) if (month := _months().get(title_key(word)))]
    if len(numbers) < 2 or not months:
        return None
    day, year = sorted(numbers, key=lambda number: len(number) == 4)
    return _day(_year(year), months[-1], int(day)) if len(day) <= 2 and len(year) in (2, 4) else None


def _year(digits: str) -> int:
    year = int(digits)
    if len(digits) > 2:
        return year
    return year + (2000 if year < 69 else 1900)


def _day(year: int, month: int, day: int) -> date | None:
    try:
        found = date(year, month, day)
    except ValueError:
        return None
    return None if is_placeholder(found) else found
