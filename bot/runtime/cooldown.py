"""Keeping one person from spending what everyone shares. Unlike discord.py's cooldowns, this covers buttons too."""

import math
from datetime import datetime, timedelta

from cachetools import LRUCache

from friendless.errors import Unavailable
from friendless.text import count

_REMEMBERED = 10_000  # members


class Cooldown:
    """Allows a burst of uses, and then one more each interval."""

    def __init__(self, burst: int, interval: timedelta, excuse: str) -> None:
        self._burst, self._interval, self._excuse = burst, interval, excuse
        self._paid_until: LRUCache[int, datetime] = LRUCache(_REMEMBERED)

    def spend(self, member_id: int, now: datetime) -> None:
        paid_until = max(self._paid_until.get(member_id, now), now) + self._interval
        wait = (paid_until - now - self._burst * self._interval).total_seconds()
        if wait > 0:
            span = count(math.ceil(wait), "second") if wait < 90 else count(math.ceil(wait / 60), "minute")
            raise Unavailable(f"{self._excuse} Please try again in {span}.")
        self._paid_until[member_id] = paid_until
