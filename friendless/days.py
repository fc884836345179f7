"""A set of days as the bits of one integer, so that years of a member's activity fit in their row."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Self

DAY = timedelta(days=1)
WEEK = timedelta(days=7)
_FIRST, _LAST = date(2024, 1, 1), date(2124, 1, 1)


@dataclass(frozen=True, slots=True)
class DaySet:
    bits: int = 0

    @classmethod
    def of(cls, days: Iterable[date]) -> Self:
        return cls(sum(1 << (day - _FIRST).days for day in set(days) if _FIRST <= day < _LAST))

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        return cls(int.from_bytes(stored, "little"))

    def to_bytes(self) -> bytes:
        return self.bits.to_bytes((self.bits.bit_length() + 7) // 8, "little")

    def until(self, last: date) -> Self:
        return type(self)(self.bits & (1 << max((last - _FIRST).days + 1, 0)) - 1)

    def any_in_week(self, first_day: date) -> bool:
        offset = (first_day - _FIRST).days
        return offset >= 0 and bool(self.bits >> offset & 0b1111111)

    def streak(self, first_day: date) -> int:
        """Weeks in a row with a day in them, counting back from the week that starts on `first_day`."""
        weeks = 0
        while self.any_in_week(first_day - weeks * WEEK):
            weeks += 1
        return weeks
