"""A month, a year or all time, as people type it in any of our languages."""

import calendar
import re
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import NamedTuple

from anyascii import anyascii
from babel import dates

from friendless.days import DAY
from friendless.wording import ENGLISH, LANGUAGES, locale, month_and_year, month_name, pgettext, speaking

_FIRST_YEAR = 1900
_SHORTEST = 3  # letters of a month's name; a shorter word is an article or the like
_STEM = 5  # letters that are compared, so that "letzter Monat" is "letzten Monat"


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

    @property
    def key(self) -> str:
        """For a button's id. `parse_span` reads it back, as it does the English names in older ids."""
        if not self.year:
            return "all"
        return f"{self.year}-{self.month:02}" if self.month else str(self.year)

    def __str__(self) -> str:
        """In the reader's language. It stands alone: inside a sentence it would need a preposition, and a case."""
        if not self.year:
            return pgettext("a period: the whole of someone's plays", "all time")
        return month_and_year(self.first) if self.month else str(self.year)


ALL_TIME = Span()


class _Relative(NamedTuple):
    unit: str
    offset: int

    def span(self, today: date) -> Span:
        if self.unit == "year":
            return Span(today.year + self.offset)
        day = today.replace(day=1) + self.offset * DAY
        return Span(day.year, day.month)

    def __str__(self) -> str:
        return dates.get_relative_name(self.unit, self.offset, locale=locale()) or ""


_RELATIVE = [_Relative(unit, offset) for unit in ("month", "year") for offset in (0, -1)]


class _Vocabulary(NamedTuple):
    relative: dict[tuple[str, ...], _Relative]  # by their stems
    months: list[tuple[str, int]]
    fillers: set[str]  # "le", "el", "de"


def _words(text: str) -> list[str]:
    """Without accents. Where there is no key for "ä", people type "ae"."""
    return [anyascii(word).replace("ae", "a") for word in re.findall(r"[^\W\d_]+|[0-9]+", text.casefold())]


def _stems(words: list[str]) -> tuple[str, ...]:
    return tuple(word[:_STEM] for word in words if len(word) >= _SHORTEST or word.isdecimal())


@cache
def _vocabulary() -> _Vocabulary:
    known = _Vocabulary({}, [], set())
    for language in LANGUAGES:
        with speaking(language):
            known.months.extend(("".join(_words(month_name(month))), month) for month in range(1, 13))
            for each in _RELATIVE:
                stems = _stems(_words(str(each)))
                known.relative[stems] = each
                if not each.offset:  # "year" is this one
                    known.relative[stems[-1:]] = each
            phrases = " ".join([*map(str, _RELATIVE), month_and_year(date(2000, 1, 1))])
            known.fillers.update(word for word in _words(phrases) if len(word) < _SHORTEST)
    return known


def _is_all_time(words: list[str]) -> bool:
    for language in LANGUAGES:
        with speaking(language):
            if words == _words(str(ALL_TIME)):
                return True
    return words == [ALL_TIME.key]


def usual_spans(today: date) -> dict[str, Span]:
    """By their names in the reader's language."""
    return {str(each): each.span(today) for each in _RELATIVE} | {str(ALL_TIME): ALL_TIME}


def parse_span(typed: str, today: date) -> Span | None:
    """None for what is not a period. A month alone is the latest of that name."""
    known = _vocabulary()
    if _is_all_time(_words(typed)):
        return ALL_TIME
    words = [word for word in _words(typed) if word not in known.fillers]
    if len(stems := _stems(words)) == len(words) and stems in known.relative:
        return known.relative[stems].span(today)
    years = [int(word) for word in words if re.fullmatch(r"[0-9]{4}", word) and int(word) >= _FIRST_YEAR]
    months = [month for word in words if (month := _month(word, numeric=bool(years)))]
    if not words or len(years) > 1 or len(months) > 1 or len(years) + len(months) != len(words):
        return None
    if not years:
        return Span(today.year - (months[0] > today.month), months[0])
    return Span(years[0], months[0] if months else None)


def spans_matching(typed: str, today: date) -> dict[str, str]:
    """Names to offer while someone types, by their values. "This month" stays so, since `today` may not be theirs."""
    with speaking(ENGLISH):
        values = list(usual_spans(today))
    names = dict(zip(values, usual_spans(today), strict=True))
    names |= {year: year for year in (str(today.year - ago) for ago in range(2, 12))}
    start = " ".join(_words(typed))
    fitting = {value: name for value, name in names.items() if start in " ".join(_words(name))}
    exact = parse_span(typed, today)
    return fitting or ({exact.key: str(exact)} if exact else {})


def _month(word: str, numeric: bool) -> int | None:
    if re.fullmatch(r"0?[1-9]|1[0-2]", word):
        return int(word) if numeric else None
    meant = {month for name, month in _vocabulary().months if len(word) >= _SHORTEST and name.startswith(word)}
    return meant.pop() if len(meant) == 1 else None
