from datetime import date

import pytest

from friendless.plays.typed_day import AmbiguousDay, FutureDay, UnreadableDay, past_day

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
    assert past_day(typed, THURSDAY) == date.fromisoformat(day)


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ("tomorrow", FutureDay),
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
        past_day(typed, THURSDAY)
