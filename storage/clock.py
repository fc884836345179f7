"""Undoing what a host's clock wrote while it was ahead."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import delete, func, select, update

from storage import state
from storage.database import Connection
from storage.jobs import JobKind
from storage.schema import guilds, jobs, members, metadata, occasions, posts, sources, standings

SLACK = timedelta(hours=2)  # past the longest lease, and any drift between machines
_DISCORD_EPOCH = datetime(2015, 1, 1, tzinfo=UTC)
_MENDED = "clock_mended_at"
_LONGEST_DELAY = timedelta(days=35)  # of a snooze
_RECORDS_OF_THE_PAST = {
    *("made_at", "attempted_at", "earned_at", "shown_at", "worked_at", "joined_at", "fetched_at", "removed_at"),
    *("active_at", "updated_at", "log_at", "prepared_at", "posts_since", "personal_since", "tastes_reset_at"),
}


async def was_ahead(db: Connection, now: datetime, tidy_every: timedelta) -> bool:
    """Tidying falls due in any long jump ahead, and then books its next turn by the wrong clock."""
    soon = now + SLACK
    late_tidy = (jobs.c.kind == JobKind.TIDY.value) & (
        (jobs.c.due_at > soon + tidy_every) | (jobs.c.leased_until > soon)
    )
    late_post = (guilds.c.posted_through > soon.date()) | (guilds.c.posts_since > soon) | (guilds.c.prepared_at > soon)
    signs = select(jobs).where(late_tidy).exists() | select(guilds).where(late_post).exists()
    return bool(await db.scalar(select(signs))) and await _last_posted(db) <= soon


async def _last_posted(db: Connection) -> datetime:
    """By Discord's clock, which a message's id holds. If that is still to come, it is our clock that is behind."""
    latest = await db.scalar(select(func.max(posts.c.message_id))) or 0
    return _DISCORD_EPOCH + timedelta(milliseconds=latest >> 22)


async def mend(db: Connection, now: datetime, keep_servers: timedelta) -> None:
    await _forget_future_weeks(db, now)
    await _bring_jobs_back(db, now, keep_servers)
    await db.execute(update(members).where(members.c.full_log_at > now).values(full_log_at=None))
    for column in members.c["nudges_since", "snoozed_until"]:
        await db.execute(update(members).where(column > now + _LONGEST_DELAY).values({column: now}))
    for column in sources.c["history_until", "first_seen", "last_read"]:
        await db.execute(update(sources).where(column > now.date() + timedelta(days=1)).values({column: now.date()}))
    for table in metadata.sorted_tables:
        for column in table.c:
            if column.name in _RECORDS_OF_THE_PAST:
                await db.execute(update(table).where(column > now).values({column: now}))
    await state.set_value(db, _MENDED, now.isoformat().encode())


async def mended_at(db: Connection) -> datetime | None:
    stored = await state.get(db, _MENDED)
    return datetime.fromisoformat(stored.decode()) if stored else None


async def _forget_future_weeks(db: Connection, now: datetime) -> None:
    today = now.date()
    await db.execute(delete(posts).where(posts.c.week_end > today))
    await db.execute(delete(standings).where(standings.c.week_end > today))
    await db.execute(delete(occasions).where(occasions.c.day > today))
    last_real = select(func.max(posts.c.week_end)).where(posts.c.guild_id == guilds.c.guild_id).scalar_subquery()
    ahead = update(guilds).where(guilds.c.posted_through > today)
    # With no record of the last real post, a missed week is better than a repeat.
    await db.execute(ahead.where(last_real.is_(None)).values(posts_since=now))
    await db.execute(ahead.values(posted_through=last_real))


async def _bring_jobs_back(db: Connection, now: datetime, keep_servers: timedelta) -> None:
    await db.execute(update(jobs).where(jobs.c.leased_until > now + SLACK).values(claim=None, leased_until=None))
    # A purge deletes without asking. Every other job sees for itself whether it is due.
    is_purge, latest = jobs.c.kind == JobKind.PURGE.value, now + keep_servers
    await db.execute(update(jobs).where(~is_purge, jobs.c.due_at > now).values(due_at=now))
    await db.execute(update(jobs).where(is_purge, jobs.c.due_at > latest).values(due_at=latest))
