"""The fleet drill: three workers on PostgreSQL post to every server, through a SIGKILL and a database crash.

Run it as `python -m tests.drills.fleet`. It starts a PostgreSQL of its own, since it has to crash it.

The workers share six shards, with 10-second leases, and every post falls due at once. A quarter of the way through,
one is killed and stays dead. Halfway, PostgreSQL stops for 12 seconds. Both faults strike while messages are sent but
not yet recorded.
"""

import argparse
import asyncio
import signal
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from subprocess import PIPE

from sqlalchemy import select

from storage import jobs, schema
from storage.database import Database
from storage.jobs import JobKind
from storage.upgrade import upgrade
from tests.drills.clubs import Club, found, make_posts_due
from tests.drills.fake_discord import FakeDiscord
from tests.drills.processes import ROOT, launcher, open_host, until

WORKERS, SHARDS = 3, 6


@dataclass
class Outcome:
    messages: int
    cut_off_by_kill: int  # messages that were in their channel, but not on record, when the fault struck
    cut_off_by_crash: int
    seconds: float
    faults: list[str]


@asynccontextmanager
async def own_postgres():
    """Yields its address, and a function that gives it an order of `pg_ctl`."""
    hold_open = 'echo "$TEST_POSTGRES_URL"; echo "$TEST_POSTGRES_CTL"; read -r _'
    script = await asyncio.create_subprocess_exec(
        ROOT / "scripts/with-postgres", "sh", "-c", hold_open, stdin=PIPE, stdout=PIPE
    )
    try:
        url, pg_ctl = [(await script.stdout.readline()).decode().strip() for _ in range(2)]
        if not url:
            raise RuntimeError("PostgreSQL did not start")

        async def control(*order):
            if await (await asyncio.create_subprocess_exec(*pg_ctl.split(), *order)).wait():
                raise RuntimeError(f"pg_ctl {order[0]} failed")

        yield url, control
    finally:
        await script.communicate(b"\n")


@asynccontextmanager
async def between_send_and_record(discord, senders):
    """Keeps these workers waiting for Discord's reply to messages that it has already posted. Yields those."""
    held, release, pids = [], asyncio.Event(), {worker.pid for worker in senders}

    async def hold(pid, message):
        if pid in pids:
            held.append(message)
            await release.wait()

    discord.before_confirming = hold
    try:
        await until(lambda: held, "a message to hold")
        with suppress(TimeoutError):
            await until(lambda: len(held) >= 4 * len(senders), "more messages", patience=0.3)
        yield held
    finally:
        discord.before_confirming = None
        release.set()


async def drill(launch, folder, servers, show_history=True, lease=10.0, outage=12.0):
    """Nonces are ignored, so only the look in the channel stands between a fault and a second message."""
    clubs = [Club(number) for number in range(servers)]
    discord = FakeDiscord(clubs, honour_nonces=False, show_history=show_history)

    def servers_reached():
        return sum(bool(messages) for messages in discord.channels.values())

    async with (
        own_postgres() as (url, pg_ctl),
        Database(url) as database,
        open_host(launch, folder, discord, database_url=url, lease_seconds=lease, poll_seconds=0.5) as host,
    ):
        # They start together on an empty database, so they also race to migrate it.
        shares = [",".join(map(str, range(first, SHARDS, WORKERS))) for first in range(WORKERS)]
        workers = [
            host.start("run", "--shards", share, "--shard-count", str(SHARDS), health_file=f"health-{share}.json")
            for share in shares
        ]
        await until(lambda: len(discord.gateway.identified) == SHARDS, "every shard")
        await upgrade(database)
        await _found_all(database, clubs)
        async with database.write() as db:
            await make_posts_due(db, clubs, datetime.now(UTC))
        started, patience = time.monotonic(), 90 + 2 * servers

        await until(lambda: servers_reached() >= servers // 4, "a quarter of the servers", patience)
        async with between_send_and_record(discord, workers[:1]) as cut_off_by_kill:
            await workers[0].signal(signal.SIGKILL)
        await until(lambda: servers_reached() >= servers // 2, "half of the servers", patience)
        async with between_send_and_record(discord, workers[1:]) as cut_off_by_crash:
            await pg_ctl("stop", "-m", "immediate")
        await asyncio.sleep(outage)
        await pg_ctl("start")

        await until(lambda: _all_posted(database), "every post", patience, pause=0.5)
        seconds = time.monotonic() - started
        faults = await _faults_of(workers[1:]) + await _faults_in_channels(database, discord, clubs)
    if sorted(discord.gateway.identified) != [(shard, SHARDS) for shard in range(SHARDS)]:
        faults.append(f"the shards identified as {discord.gateway.identified}")
    messages = sum(map(len, discord.channels.values()))
    return Outcome(messages, len(cut_off_by_kill), len(cut_off_by_crash), seconds, faults)


async def _found_all(database, clubs):
    now = datetime.now(UTC)

    async def found_each(some):
        for club in some:
            async with database.write() as db:
                await found(db, club, now)

    await asyncio.gather(*(found_each(clubs[first::4]) for first in range(4)))


async def _all_posted(database):
    async with database.read() as db:
        return not await jobs.overdue(db, [JobKind.POST], datetime.now(UTC) + timedelta(days=1))


async def _faults_of(survivors):
    faults = []
    for worker in survivors:
        if worker.exit_code is not None or (await worker.signal(signal.SIGTERM)).exit_code:
            faults.append(f"a worker ended with {worker.exit_code}: {worker.output[-1000:]}")
        if "Traceback" in worker.output:
            faults.append(f"a worker logged a traceback: {worker.output.partition('Traceback')[2][:6000]}")
    return faults


async def _faults_in_channels(database, discord, clubs):
    recorded, faults = defaultdict(set), []
    async with database.read() as db:
        for guild_id, message_id in await db.execute(select(*schema.posts.c["guild_id", "message_id"])):
            recorded[guild_id].add(message_id)
        wins = dict((await db.execute(select(*schema.honours.c["member_id", "times"]).filter_by(honour="won"))).all())
    for club in clubs:
        titles = Counter(message.title for message in discord.messages(club))
        if doubled := [title for title, times in titles.items() if times > 1]:
            faults.append(f"server {club.number} got twice: {'; '.join(doubled)}")
        elif len(titles) < 2 or not next(iter(titles)).startswith("This week"):
            faults.append(f"server {club.number} got only {list(titles)}")
        elif {message.id for message in discord.messages(club)} != recorded[club.guild_id]:
            faults.append(f"server {club.number}'s channel differs from the record of its post")
        if (won := sum(wins.get(member_id, 0) for member_id in club.member_ids)) != 1:
            faults.append(f"server {club.number}'s week was won {won} times")
    return faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--servers", type=int, default=1000, help="30 or more")
    parser.add_argument("--sabotage", action="store_true", help="hide the channels' history: the drill must fail")
    options = parser.parse_args()
    if options.servers < 30:
        parser.error("with fewer than 30 servers, the posts can be over before both faults have struck")
    with launcher() as launch, tempfile.TemporaryDirectory() as folder:
        outcome = asyncio.run(drill(launch, Path(folder), options.servers, show_history=not options.sabotage))
    print(f"{options.servers:,} servers got {outcome.messages:,} messages in {outcome.seconds:.0f} s.")
    print(f"Sent but not recorded: {outcome.cut_off_by_kill} at the kill, {outcome.cut_off_by_crash} at the crash.")
    print(*outcome.faults, f"Faults: {len(outcome.faults)}", sep="\n")
    sys.exit(bool(outcome.faults))


if __name__ == "__main__":
    main()
