"""Sixty people press Join at a club night, two days before it. Run as `python -m benchmarks.sign_up`.

The real cog and database run, by the clock. Discord's stand-in takes a moment over each change to the message.
"""

import asyncio
import gc
import time
from datetime import timedelta
from random import Random
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from benchmarks.harness import NOW, SERVER, Interaction, load_cog, open_app, scratch_folder, verdict
from benchmarks.seating import shelves_of
from bot.app import App
from bot.demo.seeding import seed_shelf
from bot.services import night as nights
from bot.services import night_organising, night_tables
from bot.services.night import SEATS, Presser
from cogs.night import Nights
from friendless.plays.evidence import Source
from friendless.shelf.games import Shelf, Title
from storage import guilds

OFFERS = 3
EDIT_SECONDS = 0.2
DISCORD_ALLOWS = 3  # seconds
MESSAGE = SimpleNamespace(id=1, channel=SimpleNamespace(id=1), flags=SimpleNamespace(ephemeral=False))


class Press(Interaction):
    def __init__(self, member_id: int, edits: list[tuple[float, str]]) -> None:
        super().__init__(member_id)
        self.message, self._edits = MESSAGE, edits  # type: ignore[assignment]

    async def edit_original_response(self, **message: Any) -> Any:
        await asyncio.sleep(EDIT_SECONDS)
        self._edits.append((time.perf_counter(), str(message["view"].to_components())))
        return MESSAGE


async def open_night(app: App) -> int:
    shelves, day = shelves_of(SEATS, 2_000, 0.3, Random(9)), (NOW + timedelta(days=2)).date()
    async with app.db.write() as db:
        for person, games in shelves.items():
            await seed_shelf(db, person, Shelf(tuple(games)), Source.COUNTS, NOW)
            await guilds.join(db, SERVER, person, f"Player {person}", NOW)
    schedule = await night_organising.read_setup(app, SERVER, None, night=f"{day} 19:00", place=None, minutes=None)
    await night_organising.set_schedule(app, SERVER, schedule)
    night_id = (await night_organising.night_on(app, SERVER, day)).night_id
    await nights.note_message(app, await nights.night_of(app, SERVER, night_id), MESSAGE.channel.id, MESSAGE.id)
    for host in range(1, OFFERS + 1):
        game = shelves[host][-1]
        await night_tables.offer_table(
            app, Presser(SERVER, host, f"Player {host}"), night_id, Title(game.id, game.name)
        )
    return night_id


async def rush(seconds: int) -> None:
    random, edits = Random(seconds), list[tuple[float, str]]()
    with scratch_folder() as folder:
        async with open_app(folder / "night.db") as app:
            night_id, cog = await open_night(app), load_cog(Nights, app)
            gc.freeze()  # as `friendless run` does before it connects
            start, cpu = time.perf_counter(), time.process_time()
            moments = [start + random.uniform(0, seconds) for _ in range(SEATS)]

            async def join(member_id: int, moment: float) -> float:
                await asyncio.sleep(moment - time.perf_counter())
                press = Press(member_id, edits)
                press.client = cog.client
                await cog.seat(press, night_id, 1)  # type: ignore[arg-type]
                return press.acknowledged_at - moment

            with patch.object(app.workers, "run", wraps=app.workers.run) as solves:
                waits = await asyncio.gather(*(join(who, moment) for who, moment in enumerate(moments, 1)))
            cpu = time.process_time() - cpu

    (shown_at, shown), longest = edits[-1], max(waits)
    print(f"{SEATS} presses in {seconds} s: {len(edits)} edits, and {cpu / SEATS * 1000:.0f} ms of CPU for each press")
    verdict(f"the slowest was acknowledged in {longest * 1000:.0f} ms", f"{DISCORD_ALLOWS} s", longest < DISCORD_ALLOWS)
    verdict(f"{solves.call_count} solves", "none", not solves.call_count)
    lag = shown_at - max(moments)
    verdict(f"the last edit came {lag:.1f} s after the last press", "it counts everyone", f"{SEATS} coming" in shown)


if __name__ == "__main__":
    for spread in (60, 0):
        asyncio.run(rush(spread))
