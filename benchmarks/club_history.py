"""A group's log of 20,000 tables for 40 members, against 2,000. Run as `python -m benchmarks.club_history`.

The sheet has 500 games, at tables of two to six. Times run from the upload to the stored tables and the sender's own
ledger, and include the worker's. The lock is SQLite's, in the longest single transaction.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import timedelta
from random import Random
from typing import NamedTuple

import psutil

from benchmarks.harness import (
    NOW,
    SERVER,
    in_own_process,
    megabytes,
    open_app,
    scratch_folder,
    verdict,
    workers_megabytes,
)
from bot.app import App
from bot.runtime.processes import EVERYDAY
from bot.services import imports, sheets, shelf_updates, statistics
from bot.services.club_history import adding, answers, matching
from friendless.club_history.names import Person
from friendless.played.table import Actor
from storage import guilds, members
from storage.database import Connection

FEW, MANY, GAMES, DAYS = 2_000, 20_000, 500, 3_650
NAMES = {member_id: f"Sample {chr(65 + member_id // 26)}{chr(97 + member_id % 26)}" for member_id in range(1, 41)}
SENDER = Actor(1, SERVER, organiser=True)
LONGEST_LOCK = 1  # seconds


class Cost(NamedTuple):
    seconds: float  # of processor time, the worker's included
    longest_lock: float  # of the bot's processor time, within one transaction
    longest_lock_by_clock: float
    worker_seconds: float


def sheet(tables: int, keeper_at_all: bool = False) -> bytes:
    """A column of scores for each member, and a winner."""
    random, lines = Random(0), [",".join(["Date", "Game", "Winner", *NAMES.values()])]
    for _ in range(tables):
        scores = {who: random.randint(20, 120) for who in random.sample(list(NAMES), random.randint(2, 6))}
        if keeper_at_all:
            scores[SENDER.member_id] = 70
        game, day = int(GAMES * random.random() ** 3), NOW.date() - timedelta(random.randint(20, DAYS))
        winner = NAMES[max(scores, key=scores.__getitem__)]
        lines.append(",".join([str(day), f"Game {game}", winner, *(str(scores.get(who, "")) for who in NAMES)]))
    return "\n".join(lines).encode()


def _worker_seconds() -> float:
    workers = [each for each in psutil.Process().children() if "bot.runtime.worker" in each.cmdline()]
    return float(sum(each.cpu_times().user + each.cpu_times().system for each in workers))


class Meter:
    def __init__(self, app: App) -> None:
        self.costs: dict[str, Cost] = {}
        self._locks: list[tuple[float, float]] = []
        write = app.db.write

        @asynccontextmanager
        async def timed() -> AsyncIterator[Connection]:
            cpu, clock = time.process_time(), time.perf_counter()
            async with write() as db:
                yield db
            self._locks.append((time.process_time() - cpu, time.perf_counter() - clock))

        app.db.write = timed  # type: ignore[method-assign]

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        self._locks, own, worker = [(0, 0)], time.process_time(), _worker_seconds()
        yield
        worker = _worker_seconds() - worker
        cpu, clock = map(max, zip(*self._locks, strict=True))
        self.costs[name] = Cost(time.process_time() - own + worker, cpu, clock, worker)


async def send(app: App, data: bytes) -> adding.Sent:
    """All that `/import` and its two buttons do."""
    file = await sheets.hold(
        app, SENDER.member_id, SERVER, await shelf_updates.take_ticket(app, SENDER.member_id), data
    )
    await imports.import_held(app, file)
    naming = await matching.begin(app, file, Person(SENDER.member_id, NAMES[SENDER.member_id]))
    assert len(naming.matches) == len(NAMES)
    return await adding.send(app, SENDER, SERVER, await matching.matched_log(app, file), NAMES)


@asynccontextmanager
async def club() -> AsyncIterator[App]:
    with scratch_folder() as folder:
        async with open_app(folder / "club.db") as app:
            async with app.db.write() as db:
                for member_id, name in NAMES.items():
                    await members.ensure(db, member_id, NOW)
                    await guilds.join(db, SERVER, member_id, name, NOW)
            warming = await send(app, sheet(200))
            assert warming.file
            await answers.undo(app, SENDER, warming.file.file_id)
            yield app


async def measure_keeper(tables: int) -> dict[str, Cost]:
    """The worst case for the lock: one member's ledger is rebuilt in one transaction."""
    data = sheet(tables, keeper_at_all=True)
    async with club() as app:
        meter = Meter(app)
        with meter.step("Import, by someone who was at every table"):
            file = (await send(app, data)).file
        assert file
        with meter.step("Their Not me"):
            await answers.not_me(app, SENDER.member_id, file.file_id)
    return meter.costs


async def measure(tables: int) -> tuple[dict[str, Cost], float, float]:
    data = sheet(tables)
    async with club() as app:
        meter = Meter(app)
        with meter.step("Import"):
            file = (await send(app, data)).file
        assert file and file.tables == tables
        with meter.step("The other 39 say That's me"):
            for member_id in list(NAMES)[1:]:
                await answers.thats_me(app, member_id, file.file_id)
        peaks = workers_megabytes(peak=True), megabytes(peak=True)
        assert (await statistics.of_club(app, SERVER, "all time")).review.plays == tables
        with meter.step("The same file again"):
            assert not (await send(app, data)).file
        with meter.step("Undo"):
            await answers.undo(app, SENDER, file.file_id)
    return meter.costs, *peaks


async def main() -> None:
    few, _, _ = await in_own_process(measure, FEW)
    many, worker_peak, own_peak = await in_own_process(measure, MANY)
    few |= await in_own_process(measure_keeper, FEW)
    many |= await in_own_process(measure_keeper, MANY)
    for name, cost in many.items():
        print(f"{name} (longest lock by the clock: {cost.longest_lock_by_clock:.2f} s)")
        ratio = cost.seconds / few[name].seconds
        verdict(f"{few[name].seconds:.2f} s and {cost.seconds:.2f} s, or {ratio:.1f}×", "at most 12×", ratio <= 12)
        verdict(f"longest lock {cost.longest_lock:.2f} s", f"{LONGEST_LOCK} s", cost.longest_lock <= LONGEST_LOCK)
    print(f"The worker, which reads the file twice. The bot's own process peaked at {own_peak:.0f} MB")
    seconds = many["Import"].worker_seconds
    verdict(f"{seconds:.1f} s for both", f"{EVERYDAY.seconds} s each", seconds <= EVERYDAY.seconds)
    verdict(f"{worker_peak:.0f} MB", f"{EVERYDAY.megabytes} MB", worker_peak <= EVERYDAY.megabytes)


if __name__ == "__main__":
    asyncio.run(main())
