from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from friendless.errors import FriendlessError
from friendless.schedule import Weekly, local_day
from friendless.zones import is_fixed_offset, is_reversed_offset, parse_zone, zone_label, zones_matching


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
    assert (week.first, week.last, str(week)) == (date(2025, 12, 29), date(2026, 1, 4), "29 Dec 2025–4 Jan 2026")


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


@pytest.mark.parametrize(
    ("spellings", "label", "noon_there"),
    [
        (["GMT+2", "UTC+2", "+02:00", "gmt + 2", "+0200", "+2", "(UTC+02:00)", "Etc/GMT-2"], "UTC+2", (10, 0)),
        (["utc-3", "GMT−3", "-03", "Etc/GMT+3"], "UTC-3", (15, 0)),
        (["UTC+5:30", "+0530", "GMT+530", "utc+5.5", "UTC+5.30"], "UTC+5:30", (6, 30)),
        (["-3:30"], "UTC-3:30", (15, 30)),
        (["GMT+10", "+1000"], "UTC+10", (2, 0)),
        (["GMT+0", "UTC-0", "+00:00"], "UTC+0", (12, 0)),
    ],
)
def test_an_offset_means_what_people_mean(spellings, label, noon_there):
    [zone] = {parse_zone(typed) for typed in spellings}
    noon = Weekly(2, 12, zone)
    assert noon.after(utc(2026, 6, 30)) == utc(2026, 7, 1, *noon_there)
    assert str(noon) == f"Wednesdays at 12:00 ({label})"
    midnight = utc(2026, 7, 1, *noon_there) + timedelta(hours=12)
    assert [local_day(midnight - timedelta(minutes=early), zone).day for early in (1, 0)] == [1, 2]
    assert is_fixed_offset(zone) and not is_reversed_offset(zone)
    assert all(zones_matching(typed)[0] == label for typed in spellings if "Etc" not in typed)


@pytest.mark.parametrize("typed", ["UTC+15", "GMT-13", "+2:20", "UTC+", "+99", "UTC+2:30"])
def test_an_offset_that_no_place_has_is_refused(typed):
    with pytest.raises(FriendlessError, match="city"):
        parse_zone(typed)


def test_every_choice_is_accepted_and_none_is_reversed():
    assert zones_matching("gmt+5") == ["UTC+5", "UTC+5:30", "UTC+5:45"]
    for choice in zones_matching("") + zones_matching("gmt+") + zones_matching("-"):
        assert parse_zone(choice) == choice
        assert not choice.startswith(("Etc/GMT+", "Etc/GMT-"))


def test_a_zone_that_the_first_release_stored_keeps_its_meaning():
    assert Weekly(2, 12, "Etc/GMT+2").after(utc(2026, 6, 30)) == utc(2026, 7, 1, 14)
    assert (zone_label("Etc/GMT+2"), zone_label("Europe/Berlin")) == ("UTC-2", "Europe/Berlin")
    stored = ["Etc/GMT+2", "Etc/GMT-14", "GMT+0", "Etc/GMT+0", "GMT", "UTC", "Europe/Berlin"]
    assert [zone for zone in stored if is_reversed_offset(zone)] == stored[:2]
    assert [zone for zone in stored if not is_fixed_offset(zone)] == stored[-2:]
