"""Where a plan is worked out: under the write lock if it is small, and otherwise in a process of its own.

A large plan is made from one view of the database, and is stored only if the member's record is still as it was seen.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta

from bot.app import App
from bot.services import challenges, shelf_state
from bot.services.links import Link
from bot.services.reasons import Reason, Refused
from bot.services.shelf_plans import Plan, Result, Stored
from friendless.errors import Unavailable
from friendless.shelf.games import MANY_PLAYS
from storage import backlog, badges, jobs, members, plays
from storage import shelf as shelves
from storage.database import Connection, Database
from storage.jobs import Job, JobKind
from storage.members import Member
from storage.questions import QUESTION_KEPT, UNDO_KEPT, is_redo, pending, undo

_LONG_JSON = 300_000  # characters, which is about as many plays
_TRIES = 3  # before a member who keeps changing their record is made to wait for the lock
_TAKEN_OVER_AFTER = timedelta(seconds=30)
_BREATHER = 0.02  # seconds between parts: a command makes many queries, and each waits for the event loop

Planner = Callable[[Stored], Plan[Result]]  # it must be picklable


@asynccontextmanager
async def planned(
    app: App, member_id: int, planner: Planner[Result], brings_many: bool = False, if_gone: Reason = Reason.OVERTAKEN
) -> AsyncIterator[tuple[Connection, Member, Plan[Result]]]:
    """The transaction in which to store the plan, with the member locked."""
    now, tries = app.now(), _TRIES if brings_many or await _holds_many(app, member_id) else 0
    while True:
        seen, plan = None, None
        if tries:
            tries -= 1
            await write_backlog(app, member_id)
            seen, plan = await app.importer.run(_plan_apart, app.config.database_url, member_id, planner, now)
        async with app.db.write() as db:
            member = await members.get(db, member_id, lock=True)
            if not member:
                raise Refused(if_gone)
            if not plan or seen != await _version(db, member, now):
                if tries:
                    continue
                plan = await asyncio.to_thread(planner, await _stored(db, member, now))
            yield db, member, plan
            if plan.backlog:
                await backlog.keep(db, member_id, plan.backlog)
                order = jobs.order(JobKind.BACKLOG, member_id, app.now() + _TAKEN_OVER_AFTER, member_id=member_id)
                await jobs.request(db, [order])
        break
    if plan.backlog:
        with suppress(Unavailable):  # the import is safe, and the job will go on with it
            await write_backlog(app, member_id)
    app.wake()


async def _holds_many(app: App, member_id: int) -> bool:
    async with app.db.read() as db:
        kept = await pending.length(db, member_id) + await undo.length(db, member_id)
        has_backlog = await backlog.next_part(db, member_id) is not None
        return kept > _LONG_JSON or has_backlog or await plays.has_more_reports_than(db, member_id, MANY_PLAYS)


async def _stored(db: Connection, member: Member, now: datetime) -> Stored:
    member_id = member.member_id
    return Stored(
        await shelf_state.read(db, member),
        undo=await undo.get(db, member_id, now - UNDO_KEPT),
        is_redo=await is_redo(db, member_id),
        pending=await pending.get(db, member_id, now - QUESTION_KEPT),
    )


async def _version(db: Connection, member: Member, now: datetime) -> object:
    """Differs after any change that a plan depends on. Plays and games are covered by the two revisions."""
    member_id = member.member_id
    return (
        (member.revision, member.shelf_revision, member.ticket_used, Link.of(member)),
        await pending.ticket(db, member_id, now - QUESTION_KEPT),
        await shelves.marks(db, member_id),
        await shelves.aliases(db, member_id),
        await badges.progress(db, [member_id]),
        await badges.honours_of(db, [member_id]),
    )


def _plan_apart(
    address: str, member_id: int, planner: Planner[Result], now: datetime
) -> tuple[object, Plan[Result] | None]:
    """In a worker. Returns the version that the plan is for."""

    async def read() -> tuple[object, Stored | None]:
        async with Database(address) as database, database.read() as db:
            member = await members.get(db, member_id)
            if not member or await backlog.next_part(db, member_id) is not None:
                return None, None
            return await _version(db, member, now), await _stored(db, member, now)

    seen, stored = asyncio.run(read())
    return seen, _with_backlog(planner(stored)) if stored else None


def _with_backlog(plan: Plan[Result]) -> Plan[Result]:
    if not plan.change:
        return plan
    at_once, parts = backlog.split(plan.change.rows.rows)
    return replace(plan, change=replace(plan.change, rows=replace(plan.change.rows, rows=at_once)), backlog=parts)


async def write_backlog(app: App, member_id: int) -> None:
    """A part to each transaction, so that other writers get their turns."""
    while True:
        async with app.db.write() as db:
            await members.get(db, member_id, lock=True)
            part = await backlog.next_part(db, member_id)
            if part is None:
                await challenges.follow_plays(db, member_id, app.now())
                await jobs.cancel(db, JobKind.BACKLOG, member_id)
                return
            await backlog.unpack(db, member_id, part)
        await asyncio.sleep(_BREATHER)


async def finish_backlog(app: App, job: Job) -> None:
    await write_backlog(app, job.subject)
