from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from friendless.errors import FriendlessError
from friendless.schedule import Weekly, parse_zone


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


def test_the_hour_stays_on_the_wall_clock():
    sunday_six = Weekly(6, 18, "Europe/Berlin")
    assert sunday_six.after(utc(2026, 3, 20)) == utc(2026, 3, 22, 17)
    assert sunday_six.after(utc(2026, 3, 22, 17)) == utc(2026, 3, 29, 16)


def test_a_skipped_hour_and_a_repeated_one_each_come_once():
    sunday_two = Weekly(6, 2, "Europe/Berlin")
    assert sunday_two.after(utc(2026, 3, 28)) == utc(2026, 3, 29, 1)
    assert sunday_two.after(utc(2026, 10, 24)) == utc(2026, 10, 25, 0)
    assert sunday_two.after(utc(2026, 10, 25, 0, 30)) == utc(2026, 11, 1, 1)


def test_the_week_is_the_clubs_own_days():
    week = Weekly(0, 9, "Pacific/Auckland").week_before(utc(2026, 1, 4, 20))
    assert (week.first, week.last, str(week)) == (date(2025, 12, 29), date(2026, 1, 4), "29 Dec–4 Jan 2026")


@given(
    st.builds(Weekly, st.integers(0, 6), st.integers(0, 23), st.sampled_from(["America/Santiago", "Asia/Kathmandu"])),
    st.integers(0, 365 * 24),
)
def test_weeks_follow_on_with_no_gap(weekly, hours):
    now = utc(2026, 1, 1) + timedelta(hours=hours)
    latest, following = weekly.latest(now), weekly.after(now)
    assert latest <= now < following
    assert weekly.week_before(following).first - weekly.week_before(latest).last == timedelta(days=1)


def test_a_zone_as_people_type_it():
    assert parse_zone(" new york") == parse_zone("america/new_york") == "America/New_York"
    with pytest.raises(FriendlessError, match="time zone"):
        parse_zone("../../etc/passwd")
