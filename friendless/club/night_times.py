"""When a club's nights are, and when each step of one falls due."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from friendless.day_words import without_repetition
from friendless.days import DAY, WEEK
from friendless.schedule import local_day, local_moment
from friendless.typed_day import Direction, TypedDay, UnreadableDay, read_day

DAYS_AHEAD = 14  # for `/tonight`
USUAL_MINUTES = 180
OPENS_BEFORE = 5 * DAY
SEATS_BEFORE = timedelta(hours=4)
_MORNING = time(9)


class NightTimes(NamedTuple):
    """A night with no time of day is taken to fill its day."""

    day: date
    time_of_day: time | None
    timezone: str

    @property
    def opens_at(self) -> datetime:
        return local_moment(self.day - OPENS_BEFORE, self.time_of_day or time(), self.timezone)

    @property
    def seats_at(self) -> datetime:
        return self.starts_at if self.time_of_day is None else self.starts_at - SEATS_BEFORE

    @property
    def starts_at(self) -> datetime:
        return local_moment(self.day, self.time_of_day or time(), self.timezone)

    @property
    def morning_at(self) -> datetime:
        return local_moment(self.day + DAY, _MORNING, self.timezone)


@dataclass(frozen=True)
class Schedule:
    first_day: date
    time_of_day: time
    weeks: int  # from one night to the next
    since: date  # when it was last set or resumed
    place: str | None = None
    minutes: int = USUAL_MINUTES
    paused: bool = False

    def falls_on(self, day: date) -> bool:
        return day >= self.first_day and not (day - self.first_day) % (self.weeks * WEEK)

    def coming(self, now: datetime, timezone: str) -> Iterator[NightTimes]:
        """Each night that has not begun, without end."""
        day = local_day(now, timezone)
        while True:
            times = NightTimes(day, self.time_of_day, timezone)
            if self.falls_on(day) and times.starts_at > now:
                yield times
            day += DAY


class TypedSchedule(NamedTuple):
    first_day: date
    time_of_day: time
    weeks: int
    names_a_date: bool  # and not just a weekday


def read_schedule(typed: str, now: datetime, timezone: str) -> TypedSchedule:
    """Reads `Thursday 19:00`, `Thursdays at 7pm`, `every second Thursday 19:00` or `every other 15 January 19:00`."""
    text, weeks = without_repetition(typed)
    today = local_day(now, timezone)
    first = read_day(text, today, Direction.COMING)
    if first.time_of_day is None or read_day(text, today - DAY, Direction.COMING).day == first.day - DAY:
        raise UnreadableDay  # no time, or no day of the week
    names_a_date = read_day(text, today - WEEK, Direction.COMING).day == first.day
    has_begun = local_moment(first.day, first.time_of_day, timezone) <= now
    first_day = first.day + WEEK if has_begun else first.day
    return TypedSchedule(first_day, first.time_of_day, weeks, names_a_date)


def coming_days(today: date) -> list[date]:
    return [today + ahead * DAY for ahead in range(DAYS_AHEAD + 1)]


def coming_day(typed: str, today: date) -> TypedDay | None:
    """None unless it is one of the coming days."""
    try:
        found = read_day(typed, today, Direction.COMING)
    except ValueError:
        return None
    return found if found.day in coming_days(today) else None


def time_alone(typed: str, today: date) -> time | None:
    """`19:00`, `7pm` or `7`. None for anything else."""
    found = coming_day(f"at {typed}", today)
    return found.time_of_day if found and found.day == today else None
