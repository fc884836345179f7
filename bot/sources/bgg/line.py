"""The line for `/link`. Links are served whole and in order: taking turns by request, all would finish last."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from statistics import mean

from friendless.errors import Unavailable
from friendless.wording import gettext

LONGEST = 200
_AT_ONCE = 2  # so that one collection which BGG is slow to prepare holds nobody up
_USUAL_REQUESTS = 5  # a profile, and two collections that are each queued once


class Line:
    def __init__(self, interval: float, now: Callable[[], datetime]) -> None:
        self._now, self._turns = now, asyncio.Semaphore(_AT_ONCE)
        self._members: list[int] = []
        self._recent = deque([_USUAL_REQUESTS * interval], maxlen=10)  # seconds from one link's end to the next's
        self._moved_at = datetime.min.replace(tzinfo=UTC)

    @asynccontextmanager
    async def turn(self, member_id: int) -> AsyncIterator[None]:
        if len(self._members) >= LONGEST:
            raise Unavailable(
                gettext("Too many people are waiting for BoardGameGeek. Try again in an hour, or use /import now.")
            )
        if not self._members:
            self._moved_at = self._now()
        self._members.append(member_id)
        try:
            async with self._turns:
                yield
        finally:
            self._members.remove(member_id)
            self._recent.append(max((self._now() - self._moved_at).total_seconds(), 0))
            self._moved_at = self._now()

    def __contains__(self, member_id: int) -> bool:
        return member_id in self._members

    def ahead_of(self, member_id: int) -> int:
        """For someone who is not in the line, everyone."""
        return self._members.index(member_id) if member_id in self._members else len(self._members)

    def expected_wait(self, member_id: int) -> timedelta:
        return timedelta(seconds=(self.ahead_of(member_id) + 1) * mean(self._recent))
