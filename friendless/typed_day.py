"""A day, and perhaps a time, as someone types it: in any language that we know, whichever is being spoken.

The words are first put into plain English ("nächsten Freitag" becomes "next friday"), so that one grammar reads them.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time
from enum import Enum, auto

from dateutil import parser
from dateutil.relativedelta import relativedelta

from friendless.day_words import TYPED_LANGUAGES, WEEKDAYS, Vocabulary, vocabulary
from friendless.days import DAY, WEEK
from friendless.folding import fold
from friendless.wording import ENGLISH, LANGUAGES, locale, speaking, spoken


class Direction(Enum):
    PAST = auto()  # "Friday" is the latest one, which may be today
    COMING = auto()  # "Friday" is the first one from today on
    DEADLINE = auto()  # as COMING, and "June" or "this year" is its last day


@dataclass(frozen=True, slots=True)
class TypedDay:
    day: date
    time_of_day: time | None = None


class UnreadableDay(ValueError):
    pass


class AmbiguousDay(ValueError):
    """Such as 03/04 where neither reading is near, or a date beside the wrong weekday."""


class FutureDay(ValueError):
    pass


class PastDay(ValueError):
    pass


_NEARBY = {"": 0, "today": 0, "yesterday": -1, "tomorrow": 1}
_LENGTHS = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
}
_NEAR = 2 * WEEK  # the two readings of 03/04 are never both this near
_HALF_A_YEAR = 183 * DAY
_LAST_AFTERNOON_HOUR = 8  # nobody means 7:30 in the morning
_CLOCK = re.compile(
    r"""(?P<at>\bat\ )?(?:(?<![\w/.:-])|(?<=\d)t)
    (?P<hour>\d\d?)(?:(?P<mark>[:.h])(?P<minute>\d\d)(?::\d\d(?:z|[+-]\d\d:\d\d)?)?)?
    (?:\ ?(?P<unit>am|pm|h|uhr|o'clock))?
    (?P<until>\ ?(?:-|to)\ ?\d\d?(?:(?:[:.]\d\d)?\ ?(?:am|pm|h|uhr)|:\d\d))?
    (?=\ |$)""",
    re.VERBOSE,
)


def read_day(typed: str, today: date, direction: Direction) -> TypedDay:
    """Reads `yesterday`, `next Friday night`, `2 weeks`, `3 days ago`, `Saturday 19:00` or a date. Blank is today."""
    text, time_of_day = _take_time(_in_plain_english(typed))
    if time_of_day and not text and direction != Direction.COMING:
        raise UnreadableDay
    day = _relative_day(text, today, direction) or _calendar_day(text, today, direction)
    if direction == Direction.PAST and day > today:
        raise FutureDay
    if direction != Direction.PAST and day < today:
        raise PastDay
    return TypedDay(day, time_of_day)


def _vocabularies() -> list[Vocabulary]:
    """The reader's language goes first, so that it settles a word such as `mar`. Mixed with English, it goes last."""
    own = spoken() if spoken() in LANGUAGES else ENGLISH
    languages = dict.fromkeys([own, *TYPED_LANGUAGES])
    return [vocabulary(each) for each in languages] + [vocabulary(ENGLISH, each) for each in languages]


def load_day_words() -> None:
    """Too slow for the event loop, so the bot does it as it starts."""
    for language in LANGUAGES:
        with speaking(language):
            _vocabularies()


def _in_plain_english(typed: str) -> str:
    text = re.sub(r"(?<![a-z])([ap])\. ?m\b\.?", r"\1m", fold(typed))
    words = next((each for each in _vocabularies() if each.knows(text)), vocabulary(ENGLISH))
    text = words.in_plain_english(text)
    text = re.sub(r"\bhalb (\d\d?)\b", lambda found: f"{int(found[1]) - 1 or 12}:30", text)
    return re.sub(r"(?<![\d:.])(\d\d?) ?(?:h|uhr) ?([0-5][05])$", r"\1:\2", text)  # 19 h 30


def _take_time(text: str) -> tuple[str, time | None]:
    """The text without its time of day, and that time. Of "7-10pm", it is the start."""
    words, time_of_day = text.split(), None
    for clock in _CLOCK.finditer(text):
        if _is_a_time(clock):
            time_of_day = _time_of(clock, words)
            text = f"{text[: clock.start()]} {text[clock.end() :]}"
            break
    return " ".join(word for word in text.split() if word not in ("morning", "night", "at")), time_of_day


def _is_a_time(clock: re.Match[str]) -> bool:
    if clock["at"] or clock["unit"] or clock["until"] or clock["mark"] in (":", "h"):
        return True
    # 19.30 can only be a time, but 19.12 is a date.
    return clock["minute"] in ("00", "15", "30", "45") and (clock.start() > 0 or int(clock["hour"]) > 12)


def _time_of(clock: re.Match[str], words: list[str]) -> time:
    hour, minute = int(clock["hour"]), int(clock["minute"] or 0)
    if hour > 23 or minute > 59:
        raise UnreadableDay
    if clock["unit"] == "am" or "morning" in words:
        return time(hour % 12, minute)
    spoken_hour = hour <= _LAST_AFTERNOON_HOUR and not clock["hour"].startswith("0")
    if clock["unit"] == "pm" or "night" in words or spoken_hour:
        return time(hour % 12 + 12, minute)
    return time(hour, minute)


def _relative_day(text: str, today: date, direction: Direction) -> date | None:
    """The order of the words is free, as it differs between languages."""
    if text in _NEARBY:
        return today + _NEARBY[text] * DAY
    words = set(text.split())
    backwards = bool(words & {"last", "ago"}) or (direction == Direction.PAST and "next" not in words)
    sign = -1 if backwards else 1
    skips = int(bool(words & {"last", "next"}))  # "next Friday" is never today
    rest = " ".join(word for word in text.split() if word not in ("last", "next", "ago"))

    if span := re.fullmatch(r"(\d{1,4}) ?(day|week|month|year)", rest):
        with suppress(ValueError, OverflowError):
            return today + _LENGTHS[span[2]] * (sign * int(span[1]))
        raise UnreadableDay
    if rest == "weekend" and direction == Direction.COMING:
        rest = "sunday" if today.weekday() == WEEKDAYS.index("sunday") and not skips else "saturday"
    if direction == Direction.DEADLINE:
        last_days = {
            "weekend": today + relativedelta(weeks=sign * skips, weekday=6),
            "week": today + relativedelta(weeks=sign * skips, weekday=6),
            "month": today + relativedelta(months=sign * skips, day=31),
            "year": today + relativedelta(years=sign * skips, month=12, day=31),
        }
        if rest in last_days:
            return last_days[rest]
    for weekday, name in enumerate(WEEKDAYS):
        if rest == name:
            days_away = sign * (weekday - today.weekday()) % 7
            return today + sign * (days_away or 7 * skips) * DAY
        if set(rest.split()) == {name, "week"} and skips:  # "Friday next week"
            return today + sign * WEEK + (weekday - today.weekday()) * DAY
    return None


def _calendar_day(text: str, today: date, direction: Direction) -> date:
    weekdays = {WEEKDAYS.index(word) for word in text.split() if word in WEEKDAYS}
    text = " ".join(word for word in text.split() if word not in (*WEEKDAYS, "next", "last"))
    text = re.sub(r"^(\d\d?)\.(\d\d?)\.?$", r"\1/\2", text)  # or 29.12 would be a number
    readings = set()
    orders = (True, False) if locale().language == ENGLISH else (True,)  # only English puts the month first too
    for day_first in (False,) if re.match(r"\d{4}\D", text) else orders:
        with suppress(ValueError, OverflowError):
            readings.add(_reading(text, today, direction, day_first=day_first))
    if not readings:
        raise UnreadableDay
    readings = {day for day in readings if weekdays <= {day.weekday()}}
    possible = {day for day in readings if (day <= today if direction == Direction.PAST else day >= today)}
    if readings and not possible:
        return readings.pop()  # for the caller to refuse
    if direction != Direction.DEADLINE:
        possible = {day for day in possible if abs(day - today) <= _NEAR} or possible
    if len(possible) != 1:
        raise AmbiguousDay
    return possible.pop()


def _reading(text: str, today: date, direction: Direction, *, day_first: bool) -> date:
    """Parses with two different defaults: the parts that come out the same are those that were typed."""
    one, other = (
        parser.parse(text, default=default, dayfirst=day_first, ignoretz=True).date()
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))  # noqa: DTZ001
    )
    has_day, has_month, has_year = one.day == other.day, one.month == other.month, one.year == other.year
    if one.year < 1900 or not (has_day or (direction == Direction.DEADLINE and (has_month or has_year))):
        raise UnreadableDay
    day = one.day if has_day else 31  # which relativedelta takes for the month's last
    if has_year:
        return one + relativedelta(month=one.month if has_month else 12, day=day)
    if has_month:
        options = [today + relativedelta(years=years, month=one.month, day=day) for years in range(-4, 5)]
    else:
        options = [today + relativedelta(months=months, day=day) for months in range(-2, 3)]
    options = [option for option in options if option.day == day or not has_day]
    if direction != Direction.PAST:
        return min(option for option in options if option >= today)
    # Typed in January, 30 December is the one just gone, but 1 February is a slip.
    latest = min(today + _HALF_A_YEAR, today.replace(month=12, day=31)) if has_month else today
    return max(option for option in options if option <= latest)
