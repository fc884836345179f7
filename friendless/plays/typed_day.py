"""The day of a play, or a deadline, as someone types it."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime

from dateutil import parser
from dateutil.relativedelta import relativedelta

from friendless.days import DAY
from friendless.plays.evidence import GRACE
from friendless.schedule import WEEKDAYS

_DAYS_AGO = {"": 0, "today": 0, "tonight": 0, "yesterday": 1, "last night": 1}


class UnreadableDay(ValueError):
    pass


class AmbiguousDay(ValueError):
    """Such as 03/04, where neither reading is recent."""


class FutureDay(ValueError):
    pass


def past_day(typed: str, today: date) -> date:
    """`yesterday`, a weekday, `3 days ago` or a date. A weekday is the latest one, which may be today."""
    text = " ".join(typed.casefold().split())
    if text in _DAYS_AGO:
        return today - _DAYS_AGO[text] * DAY
    if text == "tomorrow":
        raise FutureDay
    if ago := re.fullmatch(r"(\d{1,4}) days? ago", text):
        return today - int(ago[1]) * DAY
    name = text.removeprefix("last ").removeprefix("on ").rstrip(".")
    for weekday, full_name in enumerate(WEEKDAYS):
        if len(name) >= 3 and full_name.casefold().startswith(name):
            return today - ((today.weekday() - weekday) % 7 or (7 if text.startswith("last ") else 0)) * DAY

    # Typed in January, 30 December is the one just gone.
    readings = _readings(text, today, lambda day: today.year - (day > today + 183 * DAY))
    past = {day for day in readings if day <= today}
    likely = {day for day in past if day >= today - GRACE} or past
    if not likely:
        raise FutureDay
    if len(likely) > 1:
        raise AmbiguousDay
    return likely.pop()


def deadline(typed: str, today: date) -> date:
    """A date from today on. With no year, it is the next such day; a month alone is its last day."""
    text = re.sub(r"^(by )?(the )?(end of )?(the )?", "", " ".join(typed.casefold().split()))
    named = {"today": today, "tomorrow": today + DAY, "year": today + relativedelta(month=12, day=31)}
    named["month"] = today + relativedelta(day=31)
    for ahead in reversed(range(25)):  # so that a month with no year is the nearest
        month_end = today + relativedelta(months=ahead, day=31)
        named |= {f"{month_end:{form}}".casefold(): month_end for form in ("%B", "%b", "%B %Y")}
    if text in named:
        return named[text]
    readings = _readings(text, today, lambda day: today.year + (day < today))
    coming = {day for day in readings if day >= today}
    if len(coming) != 1:
        raise AmbiguousDay if coming else UnreadableDay
    return coming.pop()


def _readings(text: str, today: date, year_for: Callable[[date], int]) -> set[date]:
    """With the day first and with the month first. `year_for` gives the year of a date that was typed with none."""
    text = re.sub(r"^(\d\d?)\.(\d\d?)\.?$", r"\1/\2", text)  # or 29.12 would be a number

    def read(day_first: bool, year: int, day: int = 1) -> date:
        return parser.parse(text, default=datetime(year, today.month, day), dayfirst=day_first, ignoretz=True).date()  # noqa: DTZ001

    found = set()
    for day_first in (False,) if re.match(r"\d{4}\D", text) else (True, False):
        with suppress(ValueError, OverflowError):
            day = read(day_first, today.year)
            if day == read(day_first, today.year, day=2) and day.year >= 1900:  # "March" or "7pm" names no day
                found.add(read(day_first, year_for(day)))
    if not found:
        raise UnreadableDay
    return found
