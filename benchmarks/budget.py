"""How many members one BGG token keeps fresh. Run as `python -m benchmarks.budget`.

It counts the real sync's requests to the stand-in, from one full pass over the plays to the next, with the default
settings. A usual sync asks for the games, the expansions and the recent plays, and for the profile if anything is
new. A full pass, or a link, asks for a page for each 100 plays.
"""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random
from statistics import mean

from benchmarks import synthetic
from benchmarks.harness import NOW, open_app, scratch_folder
from bot.demo.fake_bgg import TOKEN, FakeBgg
from bot.runtime.config import Config
from bot.services import accounts, sync
from friendless.days import DAY
from storage import members
from storage.jobs import Job, JobKind, Priority

DEFAULTS = Config.model_construct()
DAILY_REQUESTS = DAY / timedelta(seconds=DEFAULTS.bgg_interval_seconds)
GAMES = 300


class QueueingBgg(FakeBgg):
    """Answers every collection request with 202 a number of times first, expansions included."""

    def __init__(self, times: int) -> None:
        super().__init__()
        self._times = times

    def _answer(self, path: str, query: Mapping[str, str]) -> tuple[int, str]:
        status, body = super()._answer(path, query)
        if status == 200 and path in ("user", "collection"):
            for account in self.accounts.values():
                account.queued = self._times
        return status, body


@dataclass(frozen=True)
class Cost:
    """In requests."""

    linking: int  # with the first pass over the plays
    syncs: list[int]
    days: float

    @property
    def daily(self) -> float:
        return sum(self.syncs) / self.days

    @property
    def members(self) -> int:
        return int(DAILY_REQUESTS * self.days // sum(self.syncs))


async def cost(logged: int, queued: int, active: bool, news: bool) -> Cost:
    """One member, synced whenever the scheduler asks, from one full pass up to and including the next.

    With `news`, they play before every sync, which then also asks for their profile.
    """
    now, random = NOW, Random(1)
    with scratch_folder() as folder:
        async with (
            QueueingBgg(queued).running() as bgg,
            open_app(folder / "bot.db", lambda: now, bgg_token=TOKEN, bgg_url=bgg.url, bgg_interval_seconds=0) as app,
        ):
            account = bgg.add("player", synthetic.games(GAMES, random))
            account.plays = synthetic.plays(account.games, logged, 5 * 365, random)
            await accounts.link(app, 1, account.name)
            job, spent = Job(JobKind.SYNC, 1, now, Priority.AWAITED, 0, ""), []
            passes: list[datetime] = []
            while len(passes) < 2:
                now = job.due_at
                async with app.db.write() as db:
                    await members.change(db, 1, active_at=now if active else NOW - sync.ACTIVE)
                again = await sync.scheduled_sync(app, job)
                assert again and not again.failures
                job = Job(JobKind.SYNC, 1, again.at, again.priority, 0, "")

                spent.append(len(bgg.requests))
                if any(request.startswith("plays") and "mindate" not in request for request in bgg.requests):
                    passes.append(now)
                bgg.requests.clear()
                if news:
                    account.play(random.choice(account.games).id, now.date())
    return Cost(spent[0], spent[1:], (passes[1] - passes[0]) / DAY)


async def main() -> None:
    print(f"One token: {DAILY_REQUESTS:,.0f} requests a day, one each {DEFAULTS.bgg_interval_seconds:g} s")
    for active, logged, queued, news in (
        (True, 1_000, 0, False),
        (True, 1_000, 0, True),
        (True, 1_000, 1, True),
        (True, 1_000, 2, True),
        (True, 10_000, 1, True),
        (False, 1_000, 0, True),
        (False, 1_000, 1, True),
    ):
        found = await cost(logged, queued, active, news)
        *usual, full = found.syncs
        who = f"{'Active' if active else 'Idle'}, {'a new play at every sync' if news else 'no new plays'}"
        print(f"{who}, {logged:,} plays, each collection request queued {queued}×")
        print(
            f"  linking takes {found.linking} requests, a usual sync {mean(usual):g}, a full pass {full} "
            f"(1 in {len(found.syncs)} syncs, {full / sum(found.syncs):.0%} of the requests)"
        )
        print(f"  {found.daily:.2f} requests a day: {found.members:,} members", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
