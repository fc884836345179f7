"""Keeping linked members fresh, within one budget of requests."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import datetime, timedelta

from bot.app import App
from bot.services import bgg_token, shelf_state
from bot.services.accounts import require_bgg
from bot.services.members import today_for
from bot.services.reasons import Reason, Refused
from bot.sources.bgg.client import BggFailed, Fault, UnknownUser
from friendless.days import DAY
from friendless.errors import FriendlessError
from friendless.plays.evidence import GRACE, ReportKind, Source
from friendless.plays.receive import Snapshot
from friendless.plays.record import Record
from friendless.plays.updates import Update
from friendless.shelf.games import Shelf, counted
from storage import jobs, members, notices, plays
from storage.jobs import Job, JobKind, Priority, Reschedule
from storage.members import Member
from storage.notices import Code, Notice

ACTIVE = timedelta(days=14)
_JUST_FETCHED = timedelta(minutes=10)


async def refresh(app: App, member_id: int, on_start: Callable[[], Awaitable[None]]) -> None:
    """A person is waiting, so only recent plays are fetched. A failure is recorded, and shown with the report."""
    async with app.db.read() as db:
        member = await members.get(db, member_id)
    require_bgg(app)
    if not member or member.source != Source.BGG:
        raise Refused(Reason.NOT_LINKED)
    app.limits.bgg.spend(member_id, app.now())
    await on_start()
    snapshot = await _sync(app, member, urgent=True, full=False)
    if snapshot and member.full_log_at and app.now() - member.full_log_at > DAY:
        async with app.db.write() as db:
            dated: Counter[int] = Counter()
            for report in await plays.reports(db, member_id):
                if (report.source, report.kind) == (Source.BGG, ReportKind.DATED):
                    dated[report.game_id] += report.quantity
            if any(game.plays != dated[game.id] for game in snapshot.shelf.games):  # an old play was edited
                await members.change(db, member_id, full_log_at=None)
                await jobs.request(db, [jobs.order(JobKind.SYNC, member_id, app.now(), member_id=member_id)])
    app.wake()


async def scheduled_sync(app: App, job: Job) -> Reschedule | None:
    async with app.db.read() as db:
        member = await members.get(db, job.subject)
    if not member or member.source != Source.BGG:
        return None
    now, config = app.now(), app.config
    active = now - member.active_at < ACTIVE or member.nudged
    priority = Priority.ACTIVE if active else Priority.IDLE
    rhythm = timedelta(hours=config.sync_hours) if active else timedelta(days=config.idle_sync_days)
    if not app.bgg:
        return Reschedule(now + rhythm, priority)
    if resumes := await bgg_token.paused_until(app):
        return Reschedule(resumes, priority, job.failures)

    full = not member.full_log_at or now - member.full_log_at >= timedelta(days=config.full_sync_days)
    if not await _sync(app, member, urgent=False, full=full):
        if resumes := await bgg_token.paused_until(app):
            return Reschedule(resumes, priority, job.failures)
        pause = min(timedelta(minutes=15) * 2 ** min(job.failures, 12), rhythm)
        return Reschedule(app.now() + pause, priority, job.failures + 1)
    return Reschedule(app.now() + rhythm, priority)


async def _sync(app: App, member: Member, urgent: bool, full: bool) -> Snapshot | None:
    """Store everything, or nothing but the reason why not."""
    started = app.now()
    try:
        async with bgg_token.watched(app):
            snapshot = await _fetch(app, member, urgent, full)
        if not await _store(app, member, snapshot, started, confirmed=not snapshot.shelf.counts_known):
            # A name can pass to a stranger, and only the profile has the id. So it is asked for when there is news.
            profile = await require_bgg(app).profile(member.bgg_name or "", urgent=urgent)
            if profile.bgg_id != member.bgg_id:
                raise BggFailed(Fault.OTHER_PERSON)
            await _store(app, member, snapshot, started, confirmed=True)
    except FriendlessError as error:
        async with app.db.write() as db:
            current = await members.get(db, member.member_id, lock=True)
            if current and current.bgg_id == member.bgg_id:
                await members.change(db, member.member_id, sync_error=_fault_of(error).value)
        return None
    return snapshot


def _fault_of(error: FriendlessError) -> Fault:
    if isinstance(error, BggFailed):
        return error.fault
    return Fault.NO_SUCH_USER if isinstance(error, UnknownUser) else Fault.OTHER


async def _store(app: App, member: Member, snapshot: Snapshot, started: datetime, confirmed: bool) -> bool:
    """False if the snapshot has news, and the account is not yet confirmed to be the same one."""
    member_id, now = member.member_id, app.now()
    async with app.db.write() as db:
        current = await members.get(db, member_id, lock=True)
        # Meanwhile they may have unlinked or undone something, or a later sync may have overtaken this one.
        if not current or (current.bgg_id, current.ticket_used) != (member.bgg_id, member.ticket_used):
            return True
        if current.log_at and current.log_at > started:
            return True
        old, update = await shelf_state.read(db, current), Update(snapshot.today, snapshot)
        if snapshot.shelf.counts_known and counted(old.record.ledger.games) and not counted(snapshot.shelf.games):
            raise BggFailed(Fault.EMPTY_SHELF)
        new = await asyncio.to_thread(lambda: old.matched(update).after(update, now))
        if not confirmed and await asyncio.to_thread(_has_news, old.record, new.record):
            return False
        await shelf_state.save(db, current, old, new, now)
        await members.change(db, member_id, updated_at=now, sync_error=None)
        if snapshot.shelf.plays is not None:
            await members.change(
                db, member_id, log_at=started, full_log_at=current.full_log_at if snapshot.since else started
            )
    return True


def _has_news(old: Record, new: Record) -> bool:
    same_games = {game.id for game in old.ledger.games} == {game.id for game in new.ledger.games}
    return not same_games or set(old.evidence.reports) != set(new.evidence.reports)


async def _fetch(app: App, member: Member, urgent: bool, full: bool) -> Snapshot:
    bgg, name = require_bgg(app), member.bgg_name or ""
    if full and not member.log_at and member.updated_at and app.now() - member.updated_at < _JUST_FETCHED:
        shelf = Shelf((), counts_known=False)  # /link has just stored the collection
    else:
        shelf = await bgg.collection(name, urgent=urgent)
    since = member.log_at.date() - GRACE if member.log_at and not full else None
    if full or since:
        log = await bgg.plays(name, since, urgent=urgent)
        shelf = replace(shelf, plays=log.plays, titles=log.titles)
    return Snapshot(shelf, Source.BGG, await today_for(app, member.member_id, None), member.bgg_id, since)


async def note_activity(app: App, member_id: int) -> list[Notice]:
    """After any command: put the member among the active ones, and return what waits to be told to them."""
    now = app.now()
    async with app.db.read() as db:
        member = await members.get(db, member_id)
        if not member or (now - member.active_at < DAY and not await notices.waiting(db, member_id)):
            return []
    async with app.db.write() as db:
        await members.change(db, member_id, active_at=now)
        if member.source == Source.BGG and now - member.active_at >= ACTIVE:
            await jobs.request(db, [jobs.order(JobKind.SYNC, member_id, now, Priority.ACTIVE, member_id=member_id)])
        waiting = await notices.take(db, member_id)
    # The command that has just ended may be the one that put the time zone right.
    return [each for each in waiting if each.code != Code.ZONE_REVERSED or each.detail == member.timezone]
