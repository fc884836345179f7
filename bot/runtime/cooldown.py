"""Keeping one person from spending what everyone shares. Unlike discord.py's cooldowns, this covers buttons too."""

import math
from datetime import datetime, timedelta

from cachetools import LRUCache

from friendless.errors import Unavailable
from friendless.wording import gettext, ngettext, number

_REMEMBERED = 10_000  # members


class Cooldown:
    """Allows a burst of uses, and then one more each interval. Mark the excuse with `N_`."""

    def __init__(self, burst: int, interval: timedelta, excuse: str) -> None:
        self._burst, self._interval, self._excuse = burst, interval, excuse
        self._paid_until: LRUCache[int, datetime] = LRUCache(_REMEMBERED)

    def spend(self, member_id: int, now: datetime) -> None:
        paid_until = max(self._paid_until.get(member_id, now), now) + self._interval
        wait = (paid_until - now - self._burst * self._interval).total_seconds()
        if wait > 0:
            raise Unavailable(f"{gettext(self._excuse)} {_try_again_in(wait)}")
        self._paid_until[member_id] = paid_until


def _try_again_in(seconds: float) -> str:
    if seconds < 90:
        count = math.ceil(seconds)
        sentence = ngettext("Please try again in {count} second.", "Please try again in {count} seconds.", count)
    else:
        count = math.ceil(seconds / 60)
        sentence = ngettext("Please try again in {count} minute.", "Please try again in {count} minutes.", count)
    return sentence.format(count=number(count))
