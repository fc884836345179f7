"""Another server's `/played`, while 250,000 plays are imported. Run as `python -m benchmarks.large_import`.

One server logs a table of two every half second, while a member of another imports the sheet and then undoes it.
Times are against the median `/played` just before and after. Processor time is that of all the bot's threads, so it
includes the import's own work while the command waited.
"""

import asyncio
import gc
import time
from collections.abc import Awaitable
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import NamedTuple, TypeVar

from benchmarks import synthetic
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
from bot.demo.seeding import seed_shelf
from bot.services import imports, played, search, shelf_updates
from bot.services.played import Logged, NewPlay
from bot.services.shelf_updates import Done
from bot.services.sync import note_activity
from bot.ui.played import played_message
from bot.ui.render import render
from friendless.days import DAY
from friendless.plays.evidence import Source
from friendless.shelf.games import MAX_PLAYS, Shelf
from storage import guilds, plays

Result = TypeVar("Result")

PAIRS, IMPORTER, ELSEWHERE = 20, 1_000, 2
SHELF = [game for game in synthetic.games(100, Random(0)) if not game.expansion]
TITLES, DAYS = 2_000, 9_001  # with no common factor, so that no two plays share a row
_GAP, _USUAL_PLAYS = 0.5, 8  # seconds between two plays; plays logged before and after the work


def sheet() -> bytes:
    rows = (f"{NOW.date() - (30 + n % DAYS) * DAY},Game number {n % TITLES}\n" for n in range(MAX_PLAYS))
    return "".join(["Date,Game\n", *rows]).encode()


async def seed(file: Path) -> None:
    async with open_app(file) as app, app.db.write() as db:
        for member_id in range(1, 2 * PAIRS + 1):
            await seed_shelf(db, member_id, Shelf(tuple(SHELF)), Source.COUNTS, NOW - DAY)
            await guilds.join(db, SERVER, member_id, f"Player {member_id}", NOW)


class Taken(NamedTuple):
    processor: float  # seconds of all the bot's threads, so with the import's own work while the command waited
    clock: float  # with the disk, and the turns of other programs

    @classmethod
    def now(cls) -> "Taken":
        return cls(time.process_time(), time.perf_counter())

    def since(self, start: "Taken") -> "Taken":
        return Taken(self.processor - start.processor, self.clock - start.clock)


class Club:
    """Pairs of members take turns to log a play."""

    def __init__(self, app: App) -> None:
        self.app, self._turns = app, count()
        self.workers_peak = 0.0

    async def log(self) -> None:
        """From the typed title to the rendered reply."""
        turn, today = next(self._turns), NOW.date()
        first = 1 + 2 * (turn % PAIRS)
        people = {each: f"Player {each}" for each in (first, first + 1)}
        match = await search.match(self.app, search.Scope(first, SERVER), SHELF[turn // PAIRS % len(SHELF)].name)
        new = NewPlay(f"command:{turn}", SERVER, first, people, match.game, today, today)
        outcome = await played.log_play(self.app, new)
        assert isinstance(outcome, Logged)
        render(played_message(outcome), None)
        await note_activity(self.app, first)

    async def timed(self) -> Taken:
        """A command that arrives while the event loop is held up is late by that much too."""
        start = Taken.now()
        await asyncio.sleep(_GAP)
        arrived = Taken.now()
        await self.log()
        waited, taken = arrived.since(start), Taken.now().since(arrived)
        late = max(waited.clock - _GAP, 0)
        self.workers_peak = max(self.workers_peak, workers_megabytes())
        return Taken(taken.processor + min(late, waited.processor), taken.clock + late)

    async def measure(self, name: str, work: Awaitable[Result]) -> Result:
        alone = [await self.timed() for _ in range(_USUAL_PLAYS)]
        start, task, during = Taken.now(), asyncio.ensure_future(work), []
        while not task.done():
            during.append(await self.timed())
        print(f"{name}: {Taken.now().since(start).clock:.0f} s by the clock, with {len(during)} plays logged meanwhile")
        alone += [await self.timed() for _ in range(_USUAL_PLAYS)]
        for place, kind in enumerate(Taken._fields):
            report(kind, [each[place] for each in alone], [each[place] for each in during])
        return await task


def report(kind: str, alone: list[float], during: list[float]) -> None:
    usual = median(alone)
    print(f" By the {kind}: usually {1000 * usual:,.0f} ms, and {max(alone) / usual:.1f}× that at worst")
    high = quantiles(during, n=20, method="inclusive")[-1]
    for label, taken in {"median": median(during), "95th percentile": high, "worst": max(during)}.items():
        verdict(f"{label} {1000 * taken:,.0f} ms, or {taken / usual:.1f}×", "at most 5×", taken <= 5 * usual)


async def stored_plays(app: App) -> int:
    async with app.db.read() as db:
        return (await plays.size(db, IMPORTER)).plays


async def main() -> None:
    with scratch_folder() as folder:
        await in_own_process(seed, folder / "club.db")
        async with open_app(folder / "club.db") as app:
            club, data = Club(app), sheet()
            await club.log()
            gc.freeze()  # as `friendless run` does
            ticket = await shelf_updates.take_ticket(app, IMPORTER)
            done = await club.measure("The import", imports.import_file(app, IMPORTER, ELSEWHERE, ticket, data))
            assert isinstance(done, Done) and await stored_plays(app) == MAX_PLAYS
            await club.measure("Its Undo", shelf_updates.go_back(app, IMPORTER, ticket))
            assert await stored_plays(app) == 0
            print(f"Peak memory: the bot {megabytes(peak=True):.0f} MB, and its workers {club.workers_peak:.0f} MB")


if __name__ == "__main__":
    asyncio.run(main())
