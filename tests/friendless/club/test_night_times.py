from datetime import UTC, date, datetime, time
from itertools import islice

import pytest

from friendless.club.night_times import NightTimes, Schedule, coming_day, read_schedule, time_alone

CHRISTMAS = date(2026, 12, 25)  # a Friday
NOON = datetime(2026, 12, 25, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        *[(text, CHRISTMAS) for text in ("", "Tonight", "friday", "7pm")],
        *[(text, date(2027, 1, 1)) for text in ("next Friday", "in 7 days", "1 Jan")],
        *[(text, date(2027, 1, 8)) for text in ("2027-01-08", "8/1", "1/8", "Friday 8 January", "2027-01-08 19:00")],
        *[(text, None) for text in ("9 Jan", "in 15 days", "yesterday", "24 Dec", "January", "9" * 40)],
    ],
)
def test_a_day_is_within_two_weeks(typed, day):
    found = coming_day(typed, CHRISTMAS)
    assert (found and found.day) == day


@pytest.mark.parametrize(("typed", "meant"), [("19:00", time(19)), ("7", time(19)), ("7.30pm", time(19, 30))])
def test_a_time_alone(typed, meant):
    assert time_alone(typed, CHRISTMAS) == meant
    assert time_alone("soon", CHRISTMAS) is None


@pytest.mark.parametrize(
    ("typed", "first", "weeks"),
    [
        *[(text, date(2026, 12, 31), 1) for text in ("Thursday 19:00", "every Thursday at 7pm", "THURSDAYS, 7-10pm")],
        *[(text, date(2026, 12, 31), 2) for text in ("every second Thursday 19:00", "thu 7pm, every other week")],
        ("Friday 19:00", CHRISTMAS, 1),
        ("Saturday 19:00", date(2026, 12, 26), 1),
        ("fortnightly, 7 January 19:00", date(2027, 1, 7), 2),
        *[(text, date(2026, 12, 28), 1) for text in ("every 28 December 19:00", "every 2026-12-28 19:00")],
    ],
)
def test_a_schedule_as_people_type_it(typed, first, weeks):
    assert read_schedule(typed, NOON, "UTC")[:3] == (first, time(19), weeks)


@pytest.mark.parametrize("typed", ["Thursday", "19:00", "every day 19:00", "Thursday 25:00", "monthly Monday 19:00"])
def test_a_schedule_needs_a_day_and_a_time(typed):
    with pytest.raises(ValueError):
        read_schedule(typed, NOON, "UTC")


def test_a_night_keeps_to_the_wall_clock_when_the_clocks_change():
    schedule = Schedule(date(2026, 3, 5), time(19), weeks=2, since=date(2026, 3, 1))
    coming = islice(schedule.coming(datetime(2026, 3, 6, tzinfo=UTC), "Europe/London"), 2)
    assert [f"{each.starts_at:%d %b %H}" for each in coming] == ["19 Mar 19", "02 Apr 18"]
    times = NightTimes(date(2026, 4, 2), time(19), "Europe/London")
    moments = (times.opens_at, times.seats_at, times.morning_at)
    assert [f"{each:%d %b %H}" for each in moments] == ["28 Mar 19", "02 Apr 14", "03 Apr 08"]
