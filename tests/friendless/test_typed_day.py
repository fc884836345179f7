from datetime import date, time

import pytest

from friendless.typed_day import AmbiguousDay, Direction, FutureDay, PastDay, TypedDay, UnreadableDay, read_day
from friendless.wording import speaking

THURSDAY = date(2026, 1, 8)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("", "2026-01-08"),
        (" Yesterday ", "2026-01-07"),
        ("thu", "2026-01-08"),
        ("last Thursday", "2026-01-01"),
        ("Friday", "2026-01-02"),
        ("3 days ago", "2026-01-05"),
        ("last night", "2026-01-07"),
        ("Friday night", "2026-01-02"),
        ("Tues. 8pm", "2026-01-06"),
        ("a week ago", "2026-01-01"),
        ("the day before yesterday", "2026-01-06"),
        ("Monday last week", "2025-12-29"),
        ("the 30th", "2025-12-30"),
        ("30 Dec", "2025-12-30"),
        ("January 3rd", "2026-01-03"),
        ("2025-03-04", "2025-03-04"),
        ("28/12", "2025-12-28"),
        ("12/28", "2025-12-28"),
        ("29.12.", "2025-12-29"),
        ("3/1", "2026-01-03"),
        ("1/3", "2026-01-03"),
        ("24.12.2025", "2025-12-24"),
    ],
)
def test_days_as_people_type_them(typed, day):
    assert read_day(typed, THURSDAY, Direction.PAST).day == date.fromisoformat(day)


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("tomorrow", FutureDay),
        ("next Friday", FutureDay),
        ("Friday 3 January", AmbiguousDay),
        ("9999 years ago", UnreadableDay),
        ("9 Jan", FutureDay),
        ("2027-01-01", FutureDay),
        ("03/04/2025", AmbiguousDay),
        ("March", UnreadableDay),
        ("7pm", UnreadableDay),
        ("31 Feb", UnreadableDay),
        ("9" * 30, UnreadableDay),
    ],
)
def test_days_that_are_refused(typed, problem):
    with pytest.raises(problem):
        read_day(typed, THURSDAY, Direction.PAST)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        *[(text, "2026-01-09") for text in ("Friday", "by Friday night", "next Friday", "this fri", "tomorrow")],
        *[(text, "2026-01-22") for text in ("2 weeks", "in two weeks' time", "a fortnight", "14days", "the 22nd")],
        *[(text, "2026-01-31") for text in ("end of the month", "January", "this month", "31/1")],
        *[(text, "2026-12-31") for text in ("the end of the year", "2026", "Dec")],
        ("next Thursday", "2026-01-15"),
        ("Friday next week", "2026-01-16"),
        ("this weekend", "2026-01-11"),
        ("next month", "2026-02-28"),
        ("3 months", "2026-04-08"),
        ("3 Jan", "2027-01-03"),
        ("29 Feb", "2028-02-29"),
        ("March 2027", "2027-03-31"),
    ],
)
def test_deadlines(typed, day):
    assert read_day(typed, THURSDAY, Direction.DEADLINE).day == date.fromisoformat(day)


@pytest.mark.parametrize(
    ("typed", "day", "clock"),
    [
        *[(f"Saturday {text}", 10, time(19)) for text in ("19:00", "7pm", "at 7", "7 P.M.", "19h", "19.00", "7-10pm")],
        *[(text, 10, time(19, 30)) for text in ("Sat, 7:30", "10 Jan 19h30", "7.30pm on Saturday", "10.1. 19:30")],
        ("2026-01-10T09:00:00", 10, time(9)),
        ("Saturday 10:00 – 18:00", 10, time(10)),
        ("Saturday night at 9", 10, time(21)),
        ("Saturday 8am", 10, time(8)),
        ("tomorrow 12pm", 9, time(12)),
        ("Thursday 7pm", 8, time(19)),
        ("7pm", 8, time(19)),
        ("Monday 19.01", 19, None),
        ("this weekend", 10, None),
        ("1/12", 12, None),
    ],
)
def test_coming_days_with_a_time(typed, day, clock):
    assert read_day(typed, THURSDAY, Direction.COMING) == TypedDay(date(2026, 1, day), clock)


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("yesterday", PastDay),
        ("last Friday", PastDay),
        ("2025-12-01", PastDay),
        ("5/6", AmbiguousDay),
        ("June", UnreadableDay),
        ("Friday 25:00", UnreadableDay),
        ("soon", UnreadableDay),
    ],
)
def test_coming_days_that_are_refused(typed, problem):
    with pytest.raises(problem):
        read_day(typed, THURSDAY, Direction.COMING)


@pytest.mark.parametrize(
    ("language", "typed", "day"),
    [
        ("de", "Samstag 19 Uhr", "2026-01-10"),
        ("de", "3. März", "2026-03-03"),
        ("de", "Saturday", "2026-01-10"),
        ("fr", "3 fevrier", "2026-02-03"),
        ("es", "miércoles", "2026-01-14"),
    ],
)
def test_names_of_days_and_months_in_the_spoken_language(language, typed, day):
    with speaking(language):
        assert read_day(typed, THURSDAY, Direction.COMING).day == date.fromisoformat(day)
