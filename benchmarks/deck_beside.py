"""What a deck that is being played costs everyone else. Run as `python -m benchmarks.deck_beside`.

It asks for new charts and seatings while the sample is dealt, drafted and auctioned. Each figure is a multiple of the
request's median time with no deck. The peer is the same bot with one worker for everything.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from itertools import count
from random import Random
from statistics import median
from typing import Any, cast

from benchmarks.chart import chart_of
from benchmarks.harness import Interaction, load_cog, open_app, scratch_folder, verdict
from benchmarks.seating import room_of, shelves_of
from bot.app import App
from bot.charts.shelf import draw_shelf
from bot.runtime.processes import Workers
from cogs.deck import Deck
from friendless.club.seating.solver import seat

WAYS = ("deal", "draft", "auction")
IDLE_TURNS = 8
PAUSE = 0.1  # seconds between requests
TARGET = 5
Requests = dict[str, Callable[[], Awaitable[object]]]
Times = dict[str, list[float]]


async def take_turns(requests: Requests, times: Times) -> None:
    for name, request in requests.items():
        await asyncio.sleep(PAUSE)
        start = time.perf_counter()
        await request()
        times[name].append(time.perf_counter() - start)


async def play_a_deck(app: App, member_id: int, way: str) -> None:
    """All of `/deck play:` for the sample deck, to its drawn report."""
    cog, asked = load_cog(Deck, app), Interaction(member_id)
    asked.client = cog.client
    await cast(Any, cog.deck.callback)(cog, asked, play=way)
    assert asked.answer["attachments"]


async def measure(app: App) -> dict[str, float]:
    """For each kind of request, its slowest time beside a deck over its usual time. All are by the clock."""
    chart, names = chart_of(300), count()
    room = room_of(shelves_of(12, 200, 0.3, Random(1)), Random(1))
    requests: Requests = {
        "a chart": lambda: app.workers.draw(draw_shelf, replace(chart, owner=f"Player {next(names)}")),
        "a seating": lambda: app.workers.run(seat, room),
    }
    await take_turns(requests, {name: [] for name in requests})  # to warm the worker
    idle: Times = {name: [] for name in requests}
    beside: Times = {name: [] for name in requests}
    for member_id, way in enumerate(WAYS, 1):
        for _ in range(IDLE_TURNS):
            await take_turns(requests, idle)
        deck = asyncio.create_task(play_a_deck(app, member_id, way))
        while not deck.done():
            await take_turns(requests, beside)
        await deck
    for name in requests:
        usual = median(idle[name])
        print(
            f"  {name}: usually {1000 * usual:.0f} ms, and at worst {max(idle[name]) / usual:.1f}× that with no deck. "
            f"Beside one, {len(beside[name])} times: median {median(beside[name]) / usual:.1f}×, "
            f"worst {max(beside[name]) / usual:.1f}×"
        )
    return {name: max(beside[name]) / median(idle[name]) for name in requests}


async def main() -> None:
    with scratch_folder() as folder:
        print("Friendless")
        async with open_app(folder / "club.db") as app:
            for name, worst in (await measure(app)).items():
                verdict(f"{name} took at most {worst:.1f}× its usual time", f"{TARGET}×", worst <= TARGET)
        print("With one worker for everything")
        shared = Workers(1)
        async with open_app(folder / "club.db", workers=shared) as app:
            await measure(app)
        await shared.close()


if __name__ == "__main__":
    asyncio.run(main())
