"""Setting a server up, watching over it, and forgetting it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import TypedDict, Unpack, cast

from bot.app import App
from bot.services.week import LEAD_TIME, owed_week
from friendless.days import WEEK
from storage import boards, guilds, jobs, members, posts
from storage.boards import Freshness
from storage.guilds import Guild
from storage.jobs import Job, Kind, Reschedule, Shards


async def settings_of(app: App, guild_id: int) -> Guild:
    async with app.db.read() as db:
        return await guilds.get(db, guild_id)


class Setup(TypedDict, total=False):
    channel_id: int | None
    weekday: int | None
    hour: int | None
    timezone: str | None
    paused: bool | None
    require_proof: bool | None
    goal: int | None


async def set_up(app: App, guild_id: int, organiser_id: int, **asked: Unpack[Setup]) -> Guild:
    """A setting that is None stays as it is."""
    now = app.now()
    changes = cast(guilds.Changes, {key: value for key, value in asked.items() if value is not None})
    async with app.db.write() as db:
        await guilds.ensure(db, guild_id)
        old = await guilds.get(db, guild_id, lock=True)
        changes |= {"trouble": None, "removed_at": None}
        if not old.posting:
            changes["posts_since"] = now
            await posts.drop_unsent(db, guild_id)
        await guilds.change(db, guild_id, **changes)
        await members.ensure(db, organiser_id, now)
        await guilds.set_organiser(db, guild_id, organiser_id)
        await jobs.request(db, [jobs.order(Kind.POST, guild_id, now, guild_id=guild_id)])
    app.wake()
    return replace(old, **changes)


def next_post(guild: Guild, now: datetime) -> datetime | None:
    if not guild.posting:
        return None
    moment = guild.weekly.after(now)
    return moment if owed_week(guild, moment) else guild.weekly.after(now + WEEK)


async def report_trouble(app: App, guild_id: int, trouble: str | None) -> int | None:
    """Record trouble, or its end. Returns the organiser to tell, only if it is news."""
    async with app.db.write() as db:
        old = await guilds.get(db, guild_id, lock=True)
        await guilds.change(db, guild_id, trouble=trouble)
        return await guilds.organiser(db, guild_id) if trouble and not old.trouble else None


@dataclass(frozen=True)
class Status:
    guild: Guild
    next_post: datetime | None
    shelves: Sequence[Freshness]
    awaiting_proof: Sequence[str]
    failed_attempts: int
    syncs_late: bool
    has_bgg: bool


async def status(app: App, guild_id: int) -> Status:
    now = app.now()
    async with app.db.read() as db:
        guild = await guilds.get(db, guild_id)
        return Status(
            guild=guild,
            next_post=next_post(guild, now),
            shelves=await boards.freshness(db, guild_id),
            awaiting_proof=await guilds.awaiting_proof(db, guild_id),
            failed_attempts=await jobs.failures(db, Kind.POST, guild_id),
            syncs_late=await jobs.overdue(db, [Kind.SYNC], now - 12 * LEAD_TIME) > 0,
            has_bgg=app.bgg is not None,
        )


async def set_presence(app: App, guild_id: int, present: bool) -> None:
    """A server's data outlasts the bot's removal by some days, in case that was a slip."""
    now = app.now()
    async with app.db.write() as db:
        if guild_id not in await guilds.removal_states(db, guild_id):
            return
        await guilds.change(db, guild_id, removed_at=None if present else now)
        await jobs.cancel(db, Kind.PURGE, guild_id)
        due = now if present else now + timedelta(days=app.config.keep_server_days)
        await jobs.request(db, [jobs.order(Kind.POST if present else Kind.PURGE, guild_id, due, guild_id=guild_id)])


async def reconcile_presence(app: App, present: Collection[int], shards: Shards) -> None:
    """For the servers that added or removed the bot while it was offline."""
    async with app.db.read() as db:
        states = await guilds.removal_states(db)
    for guild_id, removed in states.items():
        if shards.own(guild_id) and removed == (guild_id in present):
            await set_presence(app, guild_id, guild_id in present)


async def purge(app: App, job: Job) -> Reschedule | None:
    async with app.db.write() as db:
        if (await guilds.get(db, job.subject, lock=True)).removed_at:
            await guilds.forget(db, job.subject)
    return None
