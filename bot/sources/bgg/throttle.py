"""One rate limit for the whole bot. Requests reserve a start time, and then sleep holding no lock."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime

import httpx
from httpx_retries import Retry

from friendless.errors import Unavailable
from friendless.wording import N_, Deferred
from storage import state
from storage.database import Database

LONGEST_WAIT = 300  # seconds; a person is told to come back rather than queued for longer
_LONGEST_PENALTY = 3600

OnQueued = Callable[[], Awaitable[None]]


@dataclass
class Ticket:
    """Who wants a fetch. A person who joins a background fetch makes it urgent from then on."""

    urgent: bool = False
    on_queued: list[OnQueued] = field(default_factory=list)


@dataclass
class Slot:
    free_at: float = 0  # as a Unix time


Budget = Callable[[], AbstractAsyncContextManager[Slot]]


def private_budget() -> Budget:
    slot = Slot()

    @asynccontextmanager
    async def hold() -> AsyncIterator[Slot]:
        yield slot

    return hold


def shared_budget(database: Database) -> Budget:
    """Shared by every process on this database, and across restarts."""

    @asynccontextmanager
    async def hold() -> AsyncIterator[Slot]:
        async with database.write() as db:
            slot = Slot(float(await state.lock(db, "bgg_free_at", b"0")))
            yield slot
            await state.set_value(db, "bgg_free_at", repr(slot.free_at).encode())

    return hold


class Throttled(httpx.AsyncBaseTransport):
    """Sits below the retries, so that they count too."""

    def __init__(self, inner: httpx.AsyncBaseTransport, budget: Budget, interval: float, now: Callable[[], datetime]):
        self._inner, self._budget, self._interval, self._now = inner, budget, interval, now

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        ticket: Ticket = request.extensions["ticket"]
        await self._take_turn(ticket)
        response = await self._inner.handle_async_request(request)
        await response.aread()  # here, so that a connection lost part-way is retried
        if response.status_code == 202:
            for tell in ticket.on_queued:
                await tell()
        elif response.status_code in (429, 503):
            await self._back_off(response.headers.get("Retry-After", ""))
        return response

    async def _take_turn(self, ticket: Ticket) -> None:
        """People book the next free moment; background work only ever takes one that is free right now."""
        reserved = False
        while not reserved:
            async with self._budget() as slot:
                now = self._now().timestamp()
                if slot.free_at > now + 2 * _LONGEST_PENALTY:  # booked while the host's clock was ahead
                    slot.free_at = now
                wait = max(slot.free_at - now, 0)
                if wait > LONGEST_WAIT:
                    raise Unavailable(
                        Deferred(N_("There is a long queue for BoardGameGeek. Please try again in a few minutes."))
                    )
                if reserved := ticket.urgent or not wait:
                    slot.free_at = now + wait + self._interval
            await asyncio.sleep(wait and max(wait, 0.001))

    async def _back_off(self, retry_after: str) -> None:
        pause = 2 * self._interval
        with suppress(ValueError):
            pause = min(max(pause, Retry().parse_retry_after(retry_after)), _LONGEST_PENALTY)
        async with self._budget() as slot:
            slot.free_at = max(slot.free_at, self._now().timestamp() + pause)

    async def aclose(self) -> None:
        await self._inner.aclose()
