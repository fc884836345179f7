"""The day of a games night, as someone types it."""

import re
from datetime import date, datetime

from dateutil import parser

from friendless.days import DAY
from friendless.schedule import WEEKDAYS

DAYS_AHEAD = 14
_NAMED = {"": 0, "today": 0, "tonight": 0, "tomorrow": 1}


def coming_days(today: date) -> list[date]:
    return [today + ahead * DAY for ahead in range(DAYS_AHEAD + 1)]


def coming_day(typed: str, today: date) -> date | None:
    """`tomorrow`, a weekday, `in 3 days` or a date. None unless it is one of the coming days."""
    text, days = " ".join(typed.casefold().split()), coming_days(today)
    if text in _NAMED:
        return days[_NAMED[text]]
    if ahead := re.fullmatch(r"in (\d{1,2}) days?", text):
        return days[int(ahead[1])] if int(ahead[1]) <= DAYS_AHEAD else None
    name = re.sub(r"^(next|this|on) ", "", text).rstrip(".")
    for day in days[1:] if text.startswith("next ") else days:
        if len(name) >= 3 and WEEKDAYS[day.weekday()].casefold().startswith(name):
            return day
    # The two readings of 03/04 are never both within two weeks.
    orders = [False] if re.match(r"\d{4}\D", text) else [True, False]
    return next((day for day in days for day_first in orders if _names(text, day, day_first)), None)


def _names(text: str, day: date, day_first: bool) -> bool:
    """Whatever day of the month is assumed: "March" and "7pm" name none."""
    assumed = [datetime(day.year, day.month, number) for number in (1, 2)]  # noqa: DTZ001
    try:
        return all(
            parser.parse(text, default=each, dayfirst=day_first, ignoretz=True).date() == day for each in assumed
        )
    except (ValueError, OverflowError):
        return False
