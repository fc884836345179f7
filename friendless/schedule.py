"""Weeks, months and years on a club's own clock."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from friendless.days import DAY, WEEK
from friendless.wording import N_, days_name, gettext
from friendless.zones import zone_clock, zone_label

WEEKDAYS = (N_("Monday"), N_("Tuesday"), N_("Wednesday"), N_("Thursday"), N_("Friday"), N_("Saturday"), N_("Sunday"))
_EVERY_WEEK = (
    N_("Mondays at {time} ({zone})"),
    N_("Tuesdays at {time} ({zone})"),
    N_("Wednesdays at {time} ({zone})"),
    N_("Thursdays at {time} ({zone})"),
    N_("Fridays at {time} ({zone})"),
    N_("Saturdays at {time} ({zone})"),
    N_("Sundays at {time} ({zone})"),
)


def local_day(moment: datetime, timezone: str) -> date:
    return moment.astimezone(zone_clock(timezone)).date()


def local_moment(day: date, time_of_day: time, timezone: str) -> datetime:
    """A time that the clocks skip comes an hour later; one that they repeat comes the first time."""
    return datetime.combine(day, time_of_day, zone_clock(timezone)).astimezone(UTC)


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    week_start: date  # of the club week that holds `last`
    running: bool = False  # that week is not over yet

    def __str__(self) -> str:
        """In the reader's language, so never for storing."""
        return days_name(self.first, self.last)


@dataclass(frozen=True)
class Weekly:
    """A weekday and an hour on the wall clock of a time zone."""

    weekday: int
    hour: int
    timezone: str

    def latest(self, now: datetime) -> datetime:
        """The last such moment up to now."""
        day = self._week_start(now)
        return self._on(day) if self._on(day) <= now else self._on(day - WEEK)

    def after(self, now: datetime, weeks: int = 1) -> datetime:
        return self._on(self._week_start(self.latest(now)) + weeks * WEEK)

    def week_before(self, moment: datetime) -> Period:
        """The seven whole days that a post at this moment covers."""
        first = self._week_start(moment) - WEEK
        return Period(first, first + WEEK - DAY, first)

    def so_far(self, span: str, now: datetime) -> Period:
        today, week_start = local_day(now, self.timezone), self._week_start(now)
        first = {"week": week_start, "month": today.replace(day=1), "year": today.replace(month=1, day=1)}[span]
        return Period(first, today, week_start, running=True)

    def _week_start(self, now: datetime) -> date:
        today = local_day(now, self.timezone)
        return today - (today.weekday() - self.weekday) % 7 * DAY

    def _on(self, day: date) -> datetime:
        return local_moment(day, time(self.hour), self.timezone)

    def __str__(self) -> str:
        """In the reader's language, so never for storing."""
        return gettext(_EVERY_WEEK[self.weekday]).format(time=f"{self.hour:02}:00", zone=zone_label(self.timezone))
