"""Fifty `/link`s within a minute, on virtual time. Run as `python -m benchmarks.launch`.

The real cog, database, throttle and background syncs run. Time passes only while nothing is at work.

BGG's stand-in takes a second to answer. The least possible wait is that of links served in order, with no request's
turn wasted.
"""

import asyncio
import selectors
from collections.abc import Callable
from datetime import timedelta
from random import Random
from statistics import median
from typing import Any

import aiosqlite
import httpx

from benchmarks import synthetic
from benchmarks.harness import NOW, Interaction, load_cog, open_app, scratch_folder, verdict
from bot.demo.fake_bgg import TOKEN, FakeBgg
from bot.jobs.runner import Lane, Runner
from bot.services import sync
from bot.sources.bgg.client import Bgg
from bot.sources.bgg.throttle import shared_budget
from cogs.accounts import Accounts
from storage import notices
from storage.jobs import JobKind, Shards

MEMBERS, GAMES, PLAYS = 50, 60, 300
TOKEN_SECONDS = 15 * 60
BGG_SECONDS = 1  # for each answer


class VirtualTime(selectors.DefaultSelector):
    """Jumps to the next timer, unless a thread is at work."""

    def __init__(self) -> None:
        super().__init__()
        self.seconds, self._at_work = 0.0, 0

    def select(self, timeout: float | None = None) -> Any:
        events = super().select(0.05 if self._at_work and timeout != 0 else 0)
        if not events and not self._at_work:
            self.seconds += timeout or 0
        return events

    def counting(self, start: Callable[..., Any]) -> Callable[..., Any]:
        def counted(*arguments: Any, **options: Any) -> Any:
            self._at_work += 1
            work = asyncio.ensure_future(start(*arguments, **options))
            work.add_done_callback(self._done)
            return work

        return counted

    def _done(self, _: object) -> None:
        self._at_work -= 1


class Typed(Interaction):
    """Keeps what its member saw, and when."""

    def __init__(self, member_id: int) -> None:
        super().__init__(member_id)
        self.followup, self.sent_at, self.last_shown_at, self.invited = self, _seconds(), 0.0, False

    def is_done(self) -> bool:
        return True

    async def send(self, **_: Any) -> None:
        self.invited, self.last_shown_at = True, _seconds()

    async def edit_original_response(self, **message: Any) -> None:
        self.last_shown_at = _seconds()


def _seconds() -> float:
    return asyncio.get_running_loop().time()


async def night(queued: int) -> None:
    site, random = FakeBgg(), Random(1)
    for number in range(1, MEMBERS + 1):
        account = site.add(f"member{number}", synthetic.games(GAMES, random))
        account.plays = synthetic.plays(account.games, PLAYS, 365, random)
    tries: dict[str, int] = {}

    async def answer(request: httpx.Request) -> httpx.Response:
        await asyncio.sleep(BGG_SECONDS)
        path = request.url.path.rpartition("/")[2]
        tries[str(request.url)] = tries.get(str(request.url), 0) + 1
        if path == "collection" and tries[str(request.url)] <= queued:
            return httpx.Response(202)
        status, body = site._answer(path, request.url.params)
        return httpx.Response(status, text=body)

    with scratch_folder() as folder:
        async with open_app(folder / "bot.db", lambda: NOW + timedelta(seconds=_seconds())) as app:
            app.bgg = Bgg(app.config, TOKEN, shared_budget(app.db), app.now, httpx.MockTransport(answer))
            runner = Runner(app, Shards(), [Lane({JobKind.SYNC: lambda job: sync.scheduled_sync(app, job)}, slots=3)])
            app.wake, cog = runner.wake, load_cog(Accounts, app)

            async def link(member_id: int) -> tuple[Typed, float]:
                await asyncio.sleep(60 * (member_id - 1) / MEMBERS)
                typed = Typed(member_id)
                typed.client = cog.client
                await cog.link_typed(typed, f"member{member_id}")  # type: ignore[arg-type]
                return typed, _seconds() - typed.sent_at

            links = await asyncio.gather(*map(link, range(1, MEMBERS + 1)))
            await runner.stop()
            async with app.db.write() as db:
                news = [notice for typed, _ in links for notice in await notices.take(db, typed.user.id)]

    in_place = sum(typed.invited and typed.last_shown_at - typed.sent_at < TOKEN_SECONDS for typed, _ in links)
    handed_over = sum(notice.code == notices.Code.LINK_DONE for notice in news)
    # At best the nth link ends with the answer to the last request of the first n, with no slot wasted.
    requests, interval = 1 + 2 * (1 + queued), app.config.bgg_interval_seconds
    ends = [(place * requests - 1) * interval + BGG_SECONDS for place in range(1, MEMBERS + 1)]
    least = median(end - 60 * place / MEMBERS for place, end in enumerate(ends))
    waits = [wait for _, wait in links]
    print(f"Each collection request queued {queued}×; the longest wait {max(waits):.0f} s")
    verdict(f"{in_place} answered in place, {handed_over} handed over", "all 50", in_place + handed_over == MEMBERS)
    ratio = median(waits) / least
    verdict(f"median wait {median(waits):.0f} s, {ratio:.2f}× the least, {least:.0f} s", "1.2×", ratio <= 1.2)


def main() -> None:
    clock = VirtualTime()
    loop: Any = asyncio.SelectorEventLoop(clock)
    loop.time = lambda: clock.seconds
    loop.run_in_executor = clock.counting(loop.run_in_executor)
    for method in ("_execute", "_connect", "close"):  # aiosqlite has threads of its own
        setattr(aiosqlite.Connection, method, _awaiting(clock.counting(getattr(aiosqlite.Connection, method))))
    for queued in (0, 1):
        loop.run_until_complete(night(queued))
    loop.close()


def _awaiting(start: Callable[..., Any]) -> Callable[..., Any]:
    async def coroutine(*arguments: Any, **options: Any) -> Any:
        return await start(*arguments, **options)

    return coroutine


if __name__ == "__main__":
    main()
