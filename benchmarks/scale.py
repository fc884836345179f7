"""`/friendless` among 100,000 members against 1,000, and memory in a long run. Run as `python -m benchmarks.scale`.

Every member is linked, has 100 games and personal picks, and is on one server's boards. The product's code stocks 50,
and SQL copies all but their play logs, which takes 1 GB in a temporary folder. Charts are cached, since drawing costs
the same at any size and would flatter the ratio. Events enter at the cogs and services, so discord.py's own caches
are not counted; `--events 0` skips them.
"""

import argparse
import asyncio
import time
from random import Random
from statistics import median
from typing import Any, cast

from benchmarks.harness import (
    SERVER,
    Interaction,
    load_cog,
    megabytes,
    open_app,
    scratch_folder,
    verdict,
    workers_megabytes,
)
from benchmarks.synthetic import Club, seed
from bot.app import App
from bot.services.personalise import learning, picks
from cogs.shelf import Shelf
from friendless.personalise.elements import DISLIKE, LIKE
from storage import personalise, posts, state
from storage import shelf as shelves

FEW, GAMES, ORIGINALS = 1_000, 100, 50
SAMPLES = 300
AT_ONCE = 8
STAGES = 10
FLAT = 0.02  # growth over the second half of the run


async def reply_seconds(stats: Shelf, member_id: int) -> tuple[float, float]:
    """Of CPU time, and by the clock."""
    # One name for all, so that every chart is cached: drawing costs the same at any size, and would flatter the ratio.
    interaction = Interaction(member_id, "Player")
    cpu_start, start = time.process_time(), time.perf_counter()
    await interaction.invoke(stats, stats.friendless)
    return time.process_time() - cpu_start, time.perf_counter() - start


async def speed(apps: dict[int, App]) -> None:
    random, cogs = Random(1), {size: load_cog(Shelf, app) for size, app in apps.items()}
    for size, stats in cogs.items():
        async with stats.app.db.read() as db:
            assert await state.get(db, picks.POPULATION_MODEL) and await personalise.taste(db, size), (
                "no model was trained"
            )
        for original in range(1, ORIGINALS + 1):
            await reply_seconds(stats, original)
    seconds: dict[int, list[tuple[float, float]]] = {size: [] for size in apps}
    for _ in range(SAMPLES):
        for size, stats in cogs.items():
            seconds[size].append(await reply_seconds(stats, random.randint(1, size)))
    print(f"/friendless for a random member with {GAMES} games, chart cached, {SAMPLES} times")
    medians = [[median(column) for column in zip(*times, strict=True)] for times in seconds.values()]
    for measure, few, many in zip(("of CPU", "by the clock"), *medians, strict=True):
        print(f"  median {measure}: {1000 * few:.1f} ms among {min(apps):,}, {1000 * many:.1f} ms among {max(apps):,}")
        verdict(f"{many / few:.2f}× as long", "at most 1.5×", many <= 1.5 * few)


class Traffic:
    """Each method is one event, from the given member."""

    def __init__(self, app: App, members: int, weekly_posts: list[posts.Post]) -> None:
        self.app, self.members, self.posts = app, members, [post for post in weekly_posts if post.element]
        self.stats, self.random = load_cog(Shelf, app), Random(2)
        # In percent. Enough charts and enough people to fill their caches in the first half of the run.
        self.mix = {
            self.friendless: 2,
            self.whatif: 3,
            self.how_button: 35,
            self.recount: 0.5,
            self.reaction_on_our_post: 9.5,
            self.reaction_elsewhere: 50,
        }

    async def run(self, events: int) -> None:
        for event in self.random.choices(list(self.mix), list(self.mix.values()), k=events):
            await event(self.random.randint(1, self.members))

    async def friendless(self, member_id: int) -> None:
        await Interaction(member_id).invoke(self.stats, self.stats.friendless)

    async def whatif(self, member_id: int) -> None:
        async with self.app.db.read() as db:
            game_id = next(game_id for game_id in await shelves.names(db, member_id) if game_id % 6)
        await Interaction(member_id).invoke(self.stats, self.stats.whatif, f"id:{game_id}")

    async def how_button(self, member_id: int) -> None:
        self.app.limits.replies.spend(member_id, self.app.now())
        press = Interaction(member_id)
        press.client = self.stats.client
        await self.stats.how(cast(Any, press))

    async def recount(self, member_id: int) -> None:
        people = [member_id, *self.random.sample(range(1, self.members + 1), 9)]
        reactions = {person: [self.random.choice([LIKE, LIKE, DISLIKE])] for person in people}
        await learning.record_reactions(self.app, self.random.choice(self.posts), reactions)

    async def reaction_on_our_post(self, member_id: int) -> None:
        await learning.reactions_changed(self.app, self.random.choice(self.posts).message_id or 0)

    async def reaction_elsewhere(self, member_id: int) -> None:
        await learning.reactions_changed(self.app, self.random.getrandbits(60))


async def memory(app: App, members: int, events: int) -> None:
    async with app.db.read() as db:
        traffic = Traffic(app, members, await posts.weekly(db, SERVER))
    print(f"Resident memory over {events:,} events, {AT_ONCE} at a time")
    print("  " + ", ".join(f"{event.__name__} {share}%" for event, share in traffic.mix.items()))
    peaks = []  # the worker's memory rises and falls with its garbage collector, so peaks are compared
    for stage in range(1, STAGES + 1):
        await asyncio.gather(*(traffic.run(events // STAGES // AT_ONCE) for _ in range(AT_ONCE)))
        own, workers = megabytes(), workers_megabytes()
        peaks.append(megabytes(peak=True) + workers_megabytes(peak=True))
        print(f"  after {stage * events // STAGES:>7,}: bot {own:.1f} MB, chart worker {workers:.1f} MB", flush=True)
    growth = peaks[-1] / peaks[STAGES // 2 - 1] - 1
    verdict(
        f"joint peak {peaks[-1]:.1f} MB, {growth:+.1%} over the second half",
        f"flat, taken as under {FLAT:.0%}",
        growth < FLAT,
    )


async def main(members: int, events: int) -> None:
    with scratch_folder() as folder:
        small, large = folder / "small.db", folder / "large.db"
        for file, size in ((small, FEW), (large, members)):
            await seed(file, Club(size, GAMES, ORIGINALS, running=True))
            print(f"Seeded {size:,} members: {file.stat().st_size / 1e6:,.0f} MB", flush=True)
        async with open_app(small) as few, open_app(large) as many:
            await speed({FEW: few, members: many})
        if events:
            async with open_app(large) as app:
                await memory(app, members, events)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=100_000, help="a multiple of 1,000, from 2,000")
    parser.add_argument("--events", type=int, default=100_000, help="0 skips the memory run")
    asyncio.run(main(**vars(parser.parse_args())))
