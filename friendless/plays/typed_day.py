"""The day of a play, as someone types it."""

import re
from datetime import date, datetime

from dateutil import parser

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

    year_first = bool(re.match(r"\d{4}\D", text))
    text = re.sub(r"^(\d\d?)\.(\d\d?)\.?$", r"\1/\2", text)  # or 29.12 would be a number
    readings = {day for day_first in (True, False) if (day := _date(text, today, day_first and not year_first))}
    if not readings:
        raise UnreadableDay
    past = {day for day in readings if day <= today}
    likely = {day for day in past if day >= today - GRACE} or past
    if not likely:
        raise FutureDay
    if len(likely) > 1:
        raise AmbiguousDay
    return likely.pop()


def _date(text: str, today: date, day_first: bool) -> date | None:
    def read(year: int, month: int, day: int) -> date:
        return parser.parse(text, default=datetime(year, month, day), dayfirst=day_first, ignoretz=True).date()  # noqa: DTZ001

    try:
        day = read(today.year, today.month, 1)
        if day != read(today.year, today.month, 2) or day.year < 1900:  # "March" or "7pm" names no day
            return None
        # Typed in January, 30 December is the one just gone.
        return read(today.year - 1, today.month, 1) if day > today + 183 * DAY else day
    except (ValueError, OverflowError):
        return None
