"""What a night's jobs do to the database. `bot/jobs/night.py` does the rest, on Discord."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.app import App
from bot.services.night import SUGGESTIONS_REST, scheduled_night
from friendless.club.night_state import Answer, Night
from friendless.days import DAY
from friendless.schedule import local_day
from storage import guilds, night_schedule
from storage import night as nights
from storage.database import Connection
from storage.night_schedule import NightRecord

EMPTY_NIGHTS = 2  # running, after which the nights pause
RECORDS_KEPT = timedelta(days=365)
_ASKS_FOR = DAY  # after which the morning's question is too late


class NextNight(NamedTuple):
    look_again_at: datetime | None
    should_pause: bool = False


async def open_next(app: App, guild_id: int) -> NextNight:
    """Make the schedule's next night, if its time has come."""
    now = app.now()
    async with app.db.write() as db:
        guild, schedule = await guilds.get(db, guild_id, lock=True), await night_schedule.get(db, guild_id)
        if not schedule or schedule.paused:
            return NextNight(None)
        if guild.removed_at:
            return NextNight(now + DAY)
        made = await nights.scheduled(db, guild_id)
        for night in made:  # its own job may be no further on than this one
            await _record(db, night, now)
        days = {night.scheduled_for for night in made}
        times = next(each for each in schedule.coming(now, guild.timezone) if each.day not in days)
        if now < times.opens_at:
            return NextNight(times.opens_at)
        latest = (await night_schedule.records(db, guild_id, schedule.since, times.day))[-EMPTY_NIGHTS:]
        if len(latest) == EMPTY_NIGHTS and not any(each.signed_up or each.played for each in latest):
            return NextNight(None, should_pause=True)
        await scheduled_night(db, guild_id, schedule, times.day, now)
    return NextNight(now)


async def pause(app: App, guild_id: int) -> None:
    async with app.db.write() as db:
        await guilds.get(db, guild_id, lock=True)
        if schedule := await night_schedule.get(db, guild_id):
            await night_schedule.save(db, guild_id, replace(schedule, paused=True))


async def tidy_night(app: App, night_id: int) -> Night | None:
    """Keep its numbers up to date, and forget it once its time is up. Returns it if it is still there."""
    now = app.now()
    async with app.db.write() as db:
        guild_id = await nights.guild_of(db, night_id)
        night = await nights.get(db, guild_id, night_id, lock=True) if guild_id else None
        if not night:
            return None
        await _record(db, night, now)
        if now < night.gone_at:
            return night
        today = local_day(now, night.timezone)
        await nights.forget(db, night_id)
        await nights.prune_suggestions(db, night.guild_id, today - SUGGESTIONS_REST - DAY)
        await night_schedule.prune_records(db, night.guild_id, today - RECORDS_KEPT)
    return None


async def _record(db: Connection, night: Night, now: datetime) -> None:
    if night.scheduled_for and night.posted.message_id and night.is_over(now) and not night.cancelled:
        record = NightRecord(
            day=night.scheduled_for,
            signed_up=sum(seat.answer in (Answer.COMING, Answer.NO_SHOW) for seat in night.everyone),
            played=len({member_id for play in night.plays for member_id in play.names}),
            seated_tables=len(night.tables),
            logged_tables=sum(bool(each.play) for each in night.tables),
        )
        await night_schedule.save_record(db, night.guild_id, record)


def owes_message(night: Night, now: datetime) -> bool:
    is_time = night.times.opens_at <= now < night.times.starts_at
    return is_time and _is_on(night) and bool(night.scheduled_for) and not night.posted.message_id


def reminds(night: Night) -> bool:
    return night.may_post and night.plan.time_of_day is not None and night.made_at < night.times.seats_at


def owes_reminder(night: Night, now: datetime) -> bool:
    is_time = night.times.seats_at <= now < night.times.starts_at
    return is_time and _is_on(night) and reminds(night) and bool(night.posted.message_id) and not night.posted.reminded


def owes_question(night: Night, now: datetime) -> bool:
    """After a night of `/tonight`'s, only if a table has been left unlogged."""
    is_time = night.times.morning_at <= now < night.times.morning_at + _ASKS_FOR
    is_news = night.tables if night.scheduled_for else night.unlogged
    return is_time and _is_on(night) and bool(is_news and night.posted.message_id) and not night.posted.morning_id


def _is_on(night: Night) -> bool:
    return night.may_post and not night.cancelled


async def settle(app: App, night: Night) -> None:
    """The tables are about to be told to people, or played at."""
    async with app.db.write() as db:
        await nights.settle(db, night.night_id)
        await nights.note_change(db, night.night_id)  # so that a solve that is under way does not undo them


async def note_told(app: App, night: Night) -> None:
    """Unless it has changed again meanwhile."""
    async with app.db.write() as db:
        latest = await nights.get(db, night.guild_id, night.night_id, lock=True)
        if latest and (latest.plan, latest.cancelled) == (night.plan, night.cancelled):
            await nights.change(db, night.night_id, changed_at=None)


async def note_event(app: App, night: Night, event_id: int | None) -> None:
    async with app.db.write() as db:
        latest = await nights.get(db, night.guild_id, night.night_id, lock=True)
        is_current = bool(latest and (latest.plan, latest.cancelled) == (night.plan, night.cancelled))
        await nights.change(db, night.night_id, event_id=event_id, event_is_current=is_current)
