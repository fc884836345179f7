"""Work that is due: a row that is claimed under a lease, and finished only after it is done."""

import secrets
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum, StrEnum
from typing import Any

from sqlalchemy import ColumnElement, case, delete, func, select, true, update

from storage.database import Connection, batches, insert
from storage.schema import jobs, memberships


class JobKind(StrEnum):
    SYNC = "sync"  # the subject is a member
    BACKLOG = "backlog"  # a member
    NUDGE = "nudge"  # a member
    CHEER = "cheer"  # a nudge
    POST = "post"  # a server
    PURGE = "purge"  # a server
    ROSTER = "roster"  # a server
    REACTIONS = "reactions"  # a post
    FACTS = "facts"
    NIGHT = "clear_table"  # a night; the stored name is from when the job did no more than that
    NEXT_NIGHT = "next_night"  # a server
    TRAIN = "train"
    PLAY_POST = "play_post"  # a logged play
    TIDY = "tidy"


class Priority(IntEnum):
    AWAITED = 0
    ACTIVE = 1
    IDLE = 2
    SPARE = 3


@dataclass(frozen=True)
class Shards:
    ids: tuple[int, ...] = (0,)
    count: int = 1

    def own(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.count in self.ids


@dataclass(frozen=True)
class Job:
    kind: str
    subject: int
    due_at: datetime
    priority: int
    failures: int
    claim: str
    member_id: int | None = None  # whose it is
    guild_id: int | None = None


@dataclass(frozen=True)
class Reschedule:
    """When a job that has run is next due."""

    at: datetime
    priority: int = Priority.AWAITED
    failures: int = 0


def order(kind: JobKind, subject: int, due_at: datetime, priority: int = 0, **owner: int) -> dict[str, Any]:
    """`owner` is the `member_id` or `guild_id` whose deletion takes the job with it."""
    return {"kind": kind.value, "subject": subject, "due_at": due_at, "priority": int(priority), **owner}


async def request(db: Connection, orders: Iterable[dict[str, Any]]) -> None:
    """Have each job run no later than asked. One that is running now will run once more."""
    statement = insert(db, jobs)
    asked, running = statement.excluded, jobs.c.claim.is_not(None)
    sooner = (asked.due_at < jobs.c.due_at) | (running & ~jobs.c.asked_again)
    changes = {
        "due_at": case((sooner, asked.due_at), else_=jobs.c.due_at),
        "priority": case((asked.priority < jobs.c.priority, asked.priority), else_=jobs.c.priority),
        "asked_again": running,
    }
    for batch in batches(orders):
        await db.execute(statement.on_conflict_do_update(index_elements=["kind", "subject"], set_=changes), batch)


async def cancel(db: Connection, kind: JobKind, subject: int) -> None:
    await db.execute(delete(jobs).filter_by(kind=kind.value, subject=subject))


def _claimable(kinds: Collection[str], now: datetime, lease: timedelta, shards: Shards) -> ColumnElement[bool]:
    own: ColumnElement[bool] = true()
    if len(shards.ids) < shards.count:
        shard = (jobs.c.guild_id // 2**22) % shards.count
        # Posting needs no gateway, so work that its own process has left waiting goes to any other.
        own = jobs.c.guild_id.is_(None) | shard.in_(shards.ids) | (jobs.c.due_at <= now - lease)
    unleased = jobs.c.leased_until.is_(None) | (jobs.c.leased_until <= now)
    return jobs.c.kind.in_([str(kind) for kind in kinds]) & (jobs.c.due_at <= now) & unleased & own


async def claim(db: Connection, kinds: Collection[str], now: datetime, lease: timedelta, shards: Shards) -> Job | None:
    query = select(*jobs.c["kind", "subject", "due_at", "priority", "failures", "member_id", "guild_id"])
    query = query.where(_claimable(kinds, now, lease, shards)).order_by(jobs.c.priority, jobs.c.due_at)
    row = (await db.execute(query.limit(1).with_for_update(skip_locked=True))).mappings().first()
    if not row:
        return None
    job = Job(**row, claim=secrets.token_hex(8))
    taken = update(jobs).filter_by(kind=job.kind, subject=job.subject)
    await db.execute(taken.values(claim=job.claim, leased_until=now + lease, asked_again=False))
    return job


def _held(job: Job) -> ColumnElement[bool]:
    return (jobs.c.kind == job.kind) & (jobs.c.subject == job.subject) & (jobs.c.claim == job.claim)


async def renew(db: Connection, job: Job, until: datetime) -> bool:
    """False once the job has been cancelled, or has passed to another process."""
    return bool((await db.execute(update(jobs).where(_held(job)).values(leased_until=until))).rowcount)


async def finish(db: Connection, job: Job, again: Reschedule | None) -> None:
    row = (await db.execute(select(jobs).where(_held(job)).with_for_update())).first()
    if not row:
        return
    if row.asked_again and (not again or row.due_at < again.at):
        again = Reschedule(row.due_at, row.priority)
    if not again:
        await db.execute(delete(jobs).where(_held(job)))
        return
    values = {"due_at": again.at, "priority": int(again.priority), "failures": again.failures}
    await db.execute(update(jobs).where(_held(job)).values(**values, claim=None, leased_until=None, asked_again=False))


async def overdue(db: Connection, kinds: Collection[str], before: datetime) -> int:
    query = select(func.count()).where(jobs.c.kind.in_([str(kind) for kind in kinds]), jobs.c.due_at < before)
    return int(await db.scalar(query) or 0)


async def failures(db: Connection, kind: JobKind, subject: int) -> int:
    return int(await db.scalar(select(jobs.c.failures).filter_by(kind=kind.value, subject=subject)) or 0)


async def syncs_awaited(db: Connection, guild_id: int, now: datetime) -> bool:
    joined = select(memberships.c.member_id).filter_by(guild_id=guild_id)
    query = select(jobs.c.subject).filter_by(kind=JobKind.SYNC.value, priority=int(Priority.AWAITED))
    return await db.scalar(query.where(jobs.c.subject.in_(joined), jobs.c.due_at <= now).limit(1)) is not None
