"""Setting a server up, watching over it, and forgetting it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import IntEnum
from typing import NamedTuple, TypedDict, Unpack, cast

from bot.app import App
from bot.services import bgg_token, settings
from bot.services.night_organising import Calendar, calendar_of
from bot.services.week import LEAD_TIME, next_week, owed_week
from friendless.days import DAY, WEEK
from friendless.schedule import Period
from storage import boards, clock, guilds, jobs, members, notices, posts
from storage import night as nights
from storage.boards import Freshness
from storage.guilds import Guild
from storage.jobs import Job, JobKind, Reschedule, Shards
from storage.notices import Code, Notice

COMMANDS_ONLY_KEPT = timedelta(days=365)  # after the last command
STALE = timedelta(days=8)  # a whole posted week, and longer than between an idle member's syncs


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
    year_review: bool | None
    long_post: bool | None


async def set_up(app: App, guild_id: int, organiser_id: int, **asked: Unpack[Setup]) -> Guild:
    """A setting that is None stays as it is."""
    now = app.now()
    changes = cast(guilds.Changes, {key: value for key, value in asked.items() if value is not None})
    async with app.db.write() as db:
        old = await guilds.locked(db, guild_id)
        changes |= {"trouble": None, "removed_at": None}
        if not old.posting:
            changes["posts_since"] = now
            await posts.drop_unsent(db, guild_id)
        elif (new := replace(old, **changes)).weekly != old.weekly and _can_wait(new, now):
            changes["posts_since"] = now
        await guilds.change(db, guild_id, **changes)
        await members.ensure(db, organiser_id, now)
        await guilds.set_organiser(db, guild_id, organiser_id)
        await jobs.request(db, [jobs.order(JobKind.POST, guild_id, now, guild_id=guild_id)])
    app.wake()
    return replace(old, **changes)


def _can_wait(guild: Guild, now: datetime) -> bool:
    """Whether the coming post would cover every day since the last. If not, one goes out at once."""
    week = owed_week(guild, guild.weekly.after(now))
    return bool(week and week.first - DAY == guild.posted_through)


async def set_long_post(app: App, guild_id: int, long_post: bool) -> None:
    async with app.db.write() as db:
        await guilds.ensure(db, guild_id)
        await guilds.change(db, guild_id, long_post=long_post)


async def set_language(app: App, guild_id: int, language: str | None) -> None:
    """None follows Discord's. The nights' messages and events are reworded; earlier posts stay as they are."""
    async with app.db.write() as db:
        await guilds.ensure(db, guild_id)
        await guilds.change(db, guild_id, language=language)
        for night in await nights.scheduled(db, guild_id):
            await nights.change(db, night.night_id, event_is_current=False)
        await nights.ask_to_redraw_all(db, guild_id, app.now())
    app.wake()


class NextPost(NamedTuple):
    at: datetime
    covers: Period


def next_post(guild: Guild, now: datetime) -> NextPost | None:
    moment, week = next_week(guild, now)
    return NextPost(max(moment, now), week) if guild.posting else None


async def report_trouble(app: App, guild_id: int, trouble: str | None) -> int | None:
    """Record trouble, or its end. Returns the organiser to tell, only if it is news."""
    async with app.db.write() as db:
        old = await guilds.get(db, guild_id, lock=True)
        await guilds.change(db, guild_id, trouble=trouble)
        return await guilds.organiser(db, guild_id) if trouble and not old.trouble else None


async def membership(app: App, guild_id: int, member_id: int) -> settings.Membership | None:
    """None for anyone who has not joined, whether or not we know them."""
    async with app.db.read() as db:
        joined = guild_id in await guilds.joined_by(db, member_id)
    return await settings.membership(app, member_id, guild_id) if joined else None


async def would_drop_off(app: App, guild_id: int) -> int:
    """How many members asking for proof would take off the boards."""
    async with app.db.read() as db:
        return 0 if (await guilds.get(db, guild_id)).require_proof else len(await guilds.unproven(db, guild_id))


async def require_proof(app: App, guild_id: int, server_name: str) -> int:
    """Returns how many have dropped off. Each is told why, at their next command."""
    async with app.db.write() as db:
        if (await guilds.locked(db, guild_id)).require_proof:
            return 0
        await guilds.change(db, guild_id, require_proof=True)
        dropped = await guilds.unproven(db, guild_id)
        for member_id in dropped:
            await notices.leave(db, member_id, Notice(Code.PROOF_NEEDED, server_name))
    return len(dropped)


class Need(IntEnum):
    """In the order in which they are listed."""

    PROOF = 0
    FAILING = 1
    STALE = 2


class Attention(NamedTuple):
    need: Need
    name: str
    shelf: Freshness | None


@dataclass(frozen=True)
class Status:
    guild: Guild
    next_post: NextPost | None
    calendar: Calendar | None
    shelves: Sequence[Freshness]
    attention: Sequence[Attention]
    failed_attempts: int
    syncs_late: bool
    has_bgg: bool
    token_rejected: bool
    clock_mended_at: datetime | None  # if that was lately


async def status(app: App, guild_id: int) -> Status:
    now, rejected_at = app.now(), await bgg_token.rejected_at(app)
    calendar = await calendar_of(app, guild_id)
    async with app.db.read() as db:
        guild, names = await guilds.get(db, guild_id), await guilds.names(db, guild_id)
        shelves, mended_at = await boards.freshness(db, guild_id), await clock.mended_at(db)
        waiting = await guilds.unproven(db, guild_id) if guild.require_proof else []
        attention = [Attention(Need.PROOF, names[member_id], None) for member_id in waiting]
        for shelf in shelves if app.bgg else ():  # with no token, no shelf is expected to keep itself up to date
            if shelf.failing or (shelf.updated_at and now - shelf.updated_at > STALE):
                attention.append(
                    Attention(Need.FAILING if shelf.failing else Need.STALE, names[shelf.member_id], shelf)
                )
        return Status(
            guild=guild,
            next_post=next_post(guild, now),
            calendar=calendar,
            shelves=shelves,
            attention=sorted(attention, key=lambda each: (each.need, each.name.casefold())),
            failed_attempts=await jobs.failures(db, JobKind.POST, guild_id),
            syncs_late=await jobs.overdue(db, [JobKind.SYNC], now - 12 * LEAD_TIME) > 0,
            has_bgg=app.bgg is not None,
            token_rejected=rejected_at is not None,
            clock_mended_at=mended_at if mended_at and now - mended_at < WEEK else None,
        )


async def note_commands_only(app: App, guild_id: int) -> None:
    """The server uses our commands without the bot user. Discord will not say when that ends, so disuse must."""
    now = app.now()
    async with app.db.write() as db:
        if guild_id in await guilds.removal_states(db, guild_id):
            await guilds.change(db, guild_id, removed_at=now)
            await jobs.cancel(db, JobKind.PURGE, guild_id)
            await jobs.request(db, [jobs.order(JobKind.PURGE, guild_id, now + COMMANDS_ONLY_KEPT, guild_id=guild_id)])


async def set_presence(app: App, guild_id: int, present: bool) -> None:
    """A server's data outlasts the bot's removal by some days, in case that was a slip."""
    now = app.now()
    async with app.db.write() as db:
        if guild_id not in await guilds.removal_states(db, guild_id):
            return
        await guilds.change(db, guild_id, removed_at=None if present else now)
        await jobs.cancel(db, JobKind.PURGE, guild_id)
        due = now if present else now + timedelta(days=app.config.keep_server_days)
        await jobs.request(
            db, [jobs.order(JobKind.POST if present else JobKind.PURGE, guild_id, due, guild_id=guild_id)]
        )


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
