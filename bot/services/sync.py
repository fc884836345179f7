"""Keeping linked members fresh, within one budget of requests."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from bot.app import App
from bot.services.accounts import require_bgg
from bot.services.reasons import Reason, Refused
from bot.services.shelf_updates import Snapshot, apply_snapshot
from friendless.days import DAY
from friendless.errors import FriendlessError, Unavailable
from friendless.plays import ledger
from friendless.shelf.games import Shelf
from storage import jobs, members, notices
from storage import shelf as shelves
from storage.jobs import Job, Kind, Priority, Reschedule
from storage.members import Member, Source
from storage.notices import Notice

ACTIVE = timedelta(days=14)
_JUST_FETCHED = timedelta(minutes=10)
_POLLS_EACH_SYNC = 40


async def refresh(app: App, member_id: int, on_start: Callable[[], Awaitable[None]]) -> None:
    """A person is waiting, so only recent plays are fetched. A failure is recorded, and shown with the report."""
    async with app.db.read() as db:
        member = await members.get(db, member_id)
    if not member or member.source != Source.BGG:
        raise Refused(Reason.NOT_LINKED)
    require_bgg(app)
    app.limits.bgg.spend(member_id, app.now())
    await on_start()
    shelf = await _sync(app, member, urgent=True, full=False)
    if shelf and member.full_log_at and app.now() - member.full_log_at > DAY:
        async with app.db.write() as db:
            logged = ledger.totals(await shelves.log(db, member_id))
            if any(game.plays != logged[game.id] for game in shelf.games):  # an old play was edited
                await members.change(db, member_id, full_log_at=None)
                await jobs.request(db, [jobs.order(Kind.SYNC, member_id, app.now(), member_id=member_id)])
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

    full = not member.full_log_at or now - member.full_log_at >= timedelta(days=config.full_sync_days)
    if not await _sync(app, member, urgent=False, full=full):
        pause = min(timedelta(minutes=15) * 2 ** min(job.failures, 12), rhythm)
        return Reschedule(app.now() + pause, priority, job.failures + 1)
    if job.priority == Priority.ACTIVE:
        await _fetch_polls(app, member.member_id)
    return Reschedule(app.now() + rhythm, priority)


async def _sync(app: App, member: Member, urgent: bool, full: bool) -> Shelf | None:
    """Store everything, or nothing but the reason why not."""
    try:
        delivery = await _fetch(app, member, urgent, full)
        started = delivery.taken_at
        async with app.db.write() as db:
            current = await members.get(db, member.member_id, lock=True)
            # Meanwhile they may have unlinked, or a later sync may have overtaken this one.
            if current and current.bgg_id == member.bgg_id and (current.log_at or started) <= started:
                await apply_snapshot(db, current, delivery, app.now())
    except FriendlessError as error:
        async with app.db.write() as db:
            current = await members.get(db, member.member_id, lock=True)
            if current and current.bgg_id == member.bgg_id:
                await members.change(db, member.member_id, sync_error=str(error))
        return None
    return delivery.shelf


async def _fetch(app: App, member: Member, urgent: bool, full: bool) -> Snapshot:
    bgg, name, started = require_bgg(app), member.bgg_name or "", app.now()
    if full and not member.log_at and member.updated_at and started - member.updated_at < _JUST_FETCHED:
        async with app.db.read() as db:  # by /link
            shelf = Shelf(tuple(await shelves.games(db, member.member_id)))
    else:
        shelf = await bgg.collection(name, urgent=urgent)
    since = member.log_at.date() - ledger.GRACE if member.log_at and not full else None
    if full or since:
        shelf = replace(shelf, plays=tuple(await bgg.plays(name, since, urgent=urgent)))
    return Snapshot(shelf, Source.BGG, started, member.bgg_id, since)


async def _fetch_polls(app: App, member_id: int) -> None:
    """Recommended player counts for `/tonight`, a few at a time and least played first. All members share them."""
    async with app.db.read() as db:
        wanted = await shelves.games_without_polls(db, member_id, _POLLS_EACH_SYNC)
    with suppress(Unavailable):  # the next sync asks again
        polls = await require_bgg(app).polls(wanted)
        async with app.db.write() as db:
            await shelves.save_polls(db, polls)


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
            await jobs.request(db, [jobs.order(Kind.SYNC, member_id, now, Priority.ACTIVE, member_id=member_id)])
        return await notices.take(db, member_id)
