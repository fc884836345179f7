"""The weekly post for 10,000 members against 1,000. Run as `python -m benchmarks.boards`.

Each member has 300 games and about three plays a week, and the cupboard has 300 games. The product's code stocks 100
members, and SQL copies them. Reads are fixed in number; writes grow, since rows are saved 2,000 at a time.
"""

import argparse
import asyncio
import shutil
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Engine, event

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
from benchmarks.synthetic import Club, seed
from bot.app import App
from bot.services import week
from bot.services.week_contents import contents
from bot.ui.render import render
from bot.ui.week import post_message
from friendless.club.cupboard import Holding
from friendless.days import DAY, WEEK
from friendless.played.table import Answer, Seat, Table, When
from friendless.shelf.games import Game, Title
from storage import cupboard, played, posts
from storage.database import BATCH
from storage.schema import players

FEW, GAMES = 1_000, 300
ROUNDS = 3


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float  # of the bot's own process, so without the chart, which costs the same at any size
    statements: Counter[str]
    messages: int
    megabytes: float
    worker_megabytes: float


async def stock_cupboard(file: Path, members: int) -> None:
    """With a logged table for every four members. These are there to be read, and are in nobody's ledger."""
    games = [Game(number, f"Game {number}", 0) for number in range(1, GAMES + 1)]
    when = When(NOW.date() - 3 * DAY, times=1, earns_points=True)
    tables = {}
    for number in range(1, members // 4 + 1):
        game = games[number % GAMES]
        seats = tuple(Seat(4 * number - place, "", Answer.YES, logger=not place) for place in range(4))
        tables[str(number)] = Table(SERVER, Title(game.id, game.name), when, seats, guests=0, size=4, made_at=NOW)
    async with open_app(file) as app, app.db.write() as db:
        await cupboard.save(db, SERVER, map(Holding, games), NOW)
        await played.add(db, tables)
        await db.execute(players.update().values(counts=True))


async def post(app: App, weeks_ago: int) -> int:
    """Close a week, and build each of its messages up to the point of sending."""
    await week.close_week(app, SERVER, NOW - weeks_ago * WEEK)
    async with app.db.read() as db:
        unsent = await posts.weekly(db, SERVER)
    for each in unsent:
        render(post_message(await contents(app, each), each.post_id), None)
    return len(unsent)


async def measure(file: Path) -> Run:
    statements: Counter[str] = Counter()

    @event.listens_for(Engine, "before_cursor_execute", named=True)
    def count(statement: str, **_: object) -> None:
        statements[statement.split()[0]] += 1

    async with open_app(file) as app:
        await post(app, weeks_ago=1)  # warms the caches, and gives the next post its movement since last week
        statements.clear()
        start, cpu_start = time.perf_counter(), time.process_time()
        messages = await post(app, weeks_ago=0)
        seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
        return Run(seconds, cpu_seconds, statements, messages, megabytes(peak=True), workers_megabytes(peak=True))


async def main(members: int) -> None:
    runs: dict[int, list[Run]] = {FEW: [], members: []}
    with scratch_folder() as folder:
        for size in runs:
            await seed(folder / f"{size}.db", Club(size, GAMES))
            await stock_cupboard(folder / f"{size}.db", size)
        for _ in range(ROUNDS):
            for size, found in runs.items():  # a week closes only once, so each round takes a fresh copy
                found.append(await in_own_process(measure, shutil.copy(folder / f"{size}.db", folder / "copy.db")))

    print(f"Closing a week and building its messages, {GAMES} games each, best of {ROUNDS}")
    few, many = best = [min(found, key=lambda run: run.cpu_seconds) for found in runs.values()]
    reads = [run.statements["SELECT"] for run in best]
    for size, run in zip(runs, best, strict=True):
        writes = sum(run.statements[verb] for verb in ("INSERT", "UPDATE", "DELETE"))
        print(
            f"  {size:,} members: {run.cpu_seconds:.2f} s of CPU, {run.seconds:.2f} s in all, {run.messages} messages, "
            f"{run.statements['SELECT']} reads, {writes} writes of up to {BATCH:,} rows"
        )
    ratio = many.cpu_seconds / few.cpu_seconds
    verdict(f"{ratio:.1f}× the CPU time, {many.seconds / few.seconds:.1f}× in all", "at most 12×", ratio <= 12)
    verdict(f"{reads[0]} and {reads[1]} reads", "the same number", reads[0] == reads[1])
    peak = max(run.megabytes for run in runs[members])
    verdict(f"peak memory {peak:.0f} MB, and {many.worker_megabytes:.0f} MB in the worker", "under 500 MB", peak < 500)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=10_000, help="a multiple of 1,000, from 2,000")
    asyncio.run(main(**vars(parser.parse_args())))
