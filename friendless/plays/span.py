"""A month, a year or all time, as people type it."""

import calendar
import re
from dataclasses import dataclass
from datetime import date

from friendless.days import DAY

_FIRST_YEAR = 1900
_MONTHS = [name.casefold() for name in calendar.month_name]


@dataclass(frozen=True)
class Span:
    year: int | None = None
    month: int | None = None

    @property
    def first(self) -> date:
        return date(self.year, self.month or 1, 1) if self.year else date.min

    @property
    def last(self) -> date:
        if not self.year:
            return date.max
        month = self.month or 12
        return date(self.year, month, calendar.monthrange(self.year, month)[1])

    def __str__(self) -> str:
        """`parse_span` reads this back."""
        if not self.year:
            return "all time"
        return f"{self.first:%B %Y}" if self.month else str(self.year)


ALL_TIME = Span()


def usual_spans(today: date) -> dict[str, Span]:
    before = today.replace(day=1) - DAY
    return {
        "this month": Span(today.year, today.month),
        "last month": Span(before.year, before.month),
        "this year": Span(today.year),
        "last year": Span(today.year - 1),
        "all time": ALL_TIME,
    }


def parse_span(typed: str, today: date) -> Span | None:
    """None for what is not a period. A month alone is the latest of that name."""
    words = re.findall(r"[^\W\d_]+|[0-9]+", typed.casefold())
    text, usual = " ".join(words), usual_spans(today)
    for name in (text, f"this {text}", f"{text} time"):
        if name in usual:
            return usual[name]
    years = [int(word) for word in words if re.fullmatch(r"[0-9]{4}", word) and int(word) >= _FIRST_YEAR]
    months = [month for word in words if (month := _month(word, numeric=bool(years)))]
    if not words or len(years) > 1 or len(months) > 1 or len(years) + len(months) != len(words):
        return None
    if not years:
        return Span(today.year - (months[0] > today.month), months[0])
    return Span(years[0], months[0] if months else None)


def spans_matching(typed: str, today: date) -> list[str]:
    """Names to offer while someone types."""
    names = [*usual_spans(today), *(str(today.year - ago) for ago in range(2, 12))]
    exact = parse_span(typed, today)
    return [name for name in names if typed.strip().casefold() in name] or ([str(exact)] if exact else [])


def _month(word: str, numeric: bool) -> int | None:
    if re.fullmatch(r"0?[1-9]|1[0-2]", word):
        return int(word) if numeric else None
    return next((number for number, name in enumerate(_MONTHS) if len(word) >= 3 and name.startswith(word)), None)
