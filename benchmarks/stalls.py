"""How long the event loop is held up by a rush of commands, or a huge file. Run as `python -m benchmarks.stalls`.

A stall is how long a 1 ms timer waits for its turn; the longest are garbage collections. The peer is the same bot
with its worker's jobs run on the loop. Commands enter at the cog's callback, so Discord's latency is not included.
"""

import asyncio
import gc
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from dataclasses import astuple, dataclass
from itertools import count
from random import Random
from statistics import median
from typing import Any

from benchmarks import synthetic
from benchmarks.harness import SERVER, Interaction, load_cog, open_app, scratch_folder, verdict
from bot.app import App
from bot.runtime.processes import Result, Workers
from bot.services import shelf_updates
from bot.services.imports import import_file
from cogs.shelf import Shelf
from storage import members

REQUESTS, GAMES = 100, 300
ROUNDS = 3
DEADLINE = 3  # seconds, for Discord to hear back
_TICK = 0.001


class OnTheLoop(Workers):
    """The same bot without its worker processes."""

    async def run(self, function: Callable[..., Result], *args: Any, **kwargs: Any) -> Result:
        with ThreadPoolExecutor(1) as pool:  # the loop waits all the same, but the work may start a loop of its own
            return pool.submit(function, *args, **kwargs).result()


@dataclass(frozen=True)
class Watched:
    stall: float
    cpu_stall: float  # in the CPU time of all our threads, which leaves out the turns of other programs
    seconds: float


async def watch(work: Callable[[], Awaitable[object]]) -> Watched:
    """A stall is the lateness of a timer that is always due: how long a new interaction would go unnoticed."""
    longest, cpu_longest, start = 0.0, 0.0, time.perf_counter()
    task = asyncio.ensure_future(work())
    while not task.done():
        due, cpu_before = time.perf_counter() + _TICK, time.process_time()
        await asyncio.sleep(_TICK)
        longest = max(longest, time.perf_counter() - due)
        cpu_longest = max(cpu_longest, time.process_time() - cpu_before)
    await task
    return Watched(longest, cpu_longest, time.perf_counter() - start)


async def rush(app: App, name: str, requests: int = REQUESTS) -> tuple[Watched, float]:
    """Also the time until the last is acknowledged. A new name makes every chart a new one."""
    stats = load_cog(Shelf, app)
    asked = [Interaction(member_id, f"{name} {member_id}") for member_id in range(1, requests + 1)]
    start = time.perf_counter()
    watched = await watch(lambda: asyncio.gather(*(each.invoke(stats, stats.friendless) for each in asked)))
    assert len({each.answer["attachments"][0].fp.read() for each in asked}) == requests
    return watched, max(each.acknowledged_at for each in asked) - start


def summarise(side: str, runs: list[Watched]) -> Watched:
    """Prints every round, and returns the medians."""
    cpu = ", ".join(f"{1000 * run.cpu_stall:,.0f}" for run in runs)
    clock = ", ".join(f"{1000 * run.stall:,.0f}" for run in runs)
    typical = Watched(*map(median, zip(*map(astuple, runs), strict=True)))
    print(
        f"  {side}: longest stall {cpu} ms of CPU, {clock} ms by the clock; done in {typical.seconds:.1f} s", flush=True
    )
    return typical


async def commands(ours: App, on_loop: App) -> None:
    for app in (ours, on_loop):
        await rush(app, "Warm-up", requests=5)
    gc.freeze()  # as `friendless run` does; only now, since the peer has loaded matplotlib, which the bot never does
    rounds = [(await rush(ours, f"Round {n}"), await rush(on_loop, f"Round {n}")) for n in range(ROUNDS)]
    print(f"{REQUESTS} /friendless at once, from different members with {GAMES} games")
    own = summarise("Friendless", [watched for (watched, _), _ in rounds])
    peer = summarise("drawing on the loop", [watched for _, (watched, _) in rounds])
    for measure, share in (("in CPU time", own.cpu_stall / peer.cpu_stall), ("by the clock", own.stall / peer.stall)):
        verdict(f"{share:.3f} of the stall {measure}", "under 0.1", share < 0.1)
    last = max(acknowledged for (_, acknowledged), _ in rounds)
    verdict(f"the last acknowledged after {1000 * last:.0f} ms at worst", f"within {DEADLINE} s", last < DEADLINE)


async def imports(ours: App, on_loop: App) -> None:
    newcomers = count(REQUESTS + 1)

    async def upload(app: App, data: bytes) -> Watched:
        member_id = next(newcomers)
        ticket = await shelf_updates.take_ticket(app, member_id)
        watched = await watch(lambda: import_file(app, member_id, SERVER, ticket, data))
        async with app.db.read() as db:
            member = await members.get(db, member_id)
        assert member and member.shelf_size
        return watched

    for title, make in (("Collection XML with 20,000 games", large_xml), ("BG Stats with 100,000 plays", large_json)):
        data = make()
        print(f"{title}, {len(data) / 1e6:.0f} MB, parsed and stored")
        own = summarise("Friendless", [await upload(ours, data)])
        peer = summarise("parsing on the loop", [await upload(on_loop, data)])
        print(f"  {own.cpu_stall / peer.cpu_stall:.3f} of the stall in CPU time")
        verdict(f"{1000 * own.stall:,.0f} ms by the clock", f"within Discord's {DEADLINE} s", own.stall < DEADLINE)


def large_xml() -> bytes:
    return synthetic.collection_xml(synthetic.played_games(20_000, Random(1)))


def large_json() -> bytes:
    shelf = synthetic.games(3_000, Random(1))
    return synthetic.bgstats_json(shelf, synthetic.plays(shelf, 100_000, 15 * 365, Random(1)))


async def main() -> None:
    async with AsyncExitStack() as stack:
        file = stack.enter_context(scratch_folder()) / "club.db"
        await synthetic.seed(file, synthetic.Club(REQUESTS, GAMES, originals=20, running=True))
        ours = await stack.enter_async_context(open_app(file))
        on_loop = await stack.enter_async_context(open_app(file, workers=OnTheLoop(1)))
        await commands(ours, on_loop)
        await imports(ours, on_loop)


if __name__ == "__main__":
    asyncio.run(main())
