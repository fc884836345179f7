"""What an organiser does: set the regular night, and change, cancel or fill one."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, time
from itertools import islice
from typing import NamedTuple

from bot.app import App
from bot.services.night import (
    SEATS,
    NightReason,
    Presser,
    changing,
    named_seat,
    place_of,
    require,
    scheduled_night,
    take_off,
    when_of,
)
from bot.services.reasons import Reason, Refused
from friendless.club.night_state import Answer, Night
from friendless.club.night_times import NightTimes, Schedule, read_schedule
from friendless.day_words import means_off
from friendless.schedule import local_day
from friendless.typed_day import TypedDay
from storage import guilds, jobs, night_schedule
from storage import night as nights
from storage.database import Connection
from storage.jobs import JobKind

_NIGHTS_LISTED = 8


class ComingNight(NamedTuple):
    scheduled_for: date
    times: NightTimes
    cancelled: bool
    is_posted: bool = False


class Calendar(NamedTuple):
    schedule: Schedule
    timezone: str
    coming: Sequence[ComingNight]
    now: datetime


async def calendar_of(app: App, guild_id: int) -> Calendar | None:
    now = app.now()
    async with app.db.read() as db:
        guild, schedule = await guilds.get(db, guild_id), await night_schedule.get(db, guild_id)
        made = await nights.scheduled(db, guild_id)
    if not schedule:
        return None
    days = islice(schedule.coming(now, guild.timezone), _NIGHTS_LISTED)
    coming = {times.day: ComingNight(times.day, times, cancelled=False) for times in days}
    for night in made:
        if night.scheduled_for and night.is_over(now):
            coming.pop(night.scheduled_for, None)
        elif night.scheduled_for:
            is_posted = bool(night.posted.message_id)
            coming[night.scheduled_for] = ComingNight(night.scheduled_for, night.times, night.cancelled, is_posted)
    return Calendar(schedule, guild.timezone, sorted(coming.values())[:_NIGHTS_LISTED], now)


async def read_setup(
    app: App, guild_id: int, timezone: str | None, *, night: str | None, place: str | None, minutes: int | None
) -> Schedule | None:
    """The schedule that these options ask for, or None for no night. It changes nothing, so a slip loses nothing."""
    now = app.now()
    async with app.db.read() as db:
        schedule = await night_schedule.get(db, guild_id)
        timezone = timezone or (await guilds.get(db, guild_id)).timezone
    if night is not None:
        schedule = None if means_off(night) else _typed_schedule(night, schedule, now, timezone)
    elif not schedule and (place or minutes):
        raise Refused(NightReason.PLACE_NEEDS_A_NIGHT)
    if schedule and place is not None:
        schedule = replace(schedule, place=None if means_off(place) else place_of(place))
    return schedule and replace(schedule, minutes=minutes or schedule.minutes)


def _typed_schedule(typed: str, old: Schedule | None, now: datetime, timezone: str) -> Schedule:
    try:
        found = read_schedule(typed, now, timezone)
    except ValueError:
        raise Refused(NightReason.NOT_A_SCHEDULE, typed=typed) from None
    new = Schedule(found.first_day, found.time_of_day, found.weeks, since=local_day(now, timezone))
    if not old:
        return new
    if (old.weeks, old.first_day.weekday()) == (new.weeks, new.first_day.weekday()) and not found.names_a_date:
        new = replace(new, first_day=old.first_day)  # a new time does not swap the weeks
    return replace(new, place=old.place, minutes=old.minutes)


async def set_schedule(app: App, guild_id: int, new: Schedule | None) -> None:
    """The nights that are open already follow it. Call it after any `/setup`, which may have changed the time zone."""
    now = app.now()
    async with app.db.write() as db:
        guild, old = await guilds.locked(db, guild_id), await night_schedule.get(db, guild_id)
        if new:
            await night_schedule.save(db, guild_id, new)
            await jobs.request(db, [jobs.order(JobKind.NEXT_NIGHT, guild_id, now, guild_id=guild_id)])
        else:
            await night_schedule.remove(db, guild_id)
        made = await nights.scheduled(db, guild_id)
        taken = {night.scheduled_for for night in made}
        for night in made:
            if not night.has_begun(now):
                await _follow(db, night, old, new, taken, guild.timezone, now)
            await nights.change(db, night.night_id, event_is_current=False)
            await nights.ask_for_job(db, guild_id, night.night_id, now)
    app.wake()


async def _follow(
    db: Connection,
    night: Night,
    old: Schedule | None,
    new: Schedule | None,
    taken: set[date | None],
    timezone: str,
    now: datetime,
) -> None:
    if new == old:
        return
    if new and night.scheduled_for and new.falls_on(night.scheduled_for):
        if not old:  # the nights were turned off, and are on again
            await _set_cancelled(db, night, now, cancelled=False)
        time_of_day = night.plan.time_of_day if old and old.time_of_day == new.time_of_day else new.time_of_day
        place = night.plan.place if (old.place if old else None) == new.place else new.place
        await _move(db, night, night.plan.day, time_of_day, place, now)
        await nights.change(db, night.night_id, minutes=new.minutes)
        return
    day = new and next(new.coming(now, timezone)).day
    if not (night.posted.message_id or night.everyone):
        await nights.forget(db, night.night_id)
        taken.discard(night.scheduled_for)
    elif new and day and day not in taken and not (night.cancelled and old):
        taken.add(day)
        await _move(db, night, day, new.time_of_day, new.place, now)
        await nights.change(db, night.night_id, scheduled_for=day, minutes=new.minutes, cancelled=False)
    else:
        await _set_cancelled(db, night, now, cancelled=True)


async def resume(app: App, guild_id: int) -> None:
    async with app.db.read() as db:
        schedule, guild = await night_schedule.get(db, guild_id), await guilds.get(db, guild_id)
    if schedule:
        await set_schedule(app, guild_id, replace(schedule, paused=False, since=local_day(app.now(), guild.timezone)))


async def night_on(app: App, guild_id: int, day: date) -> Night:
    """One of the schedule's, which can be changed or skipped before its message is out."""
    async with app.db.write() as db:
        await guilds.locked(db, guild_id)
        schedule, made = await night_schedule.get(db, guild_id), await nights.scheduled(db, guild_id)
        is_made = any(night.scheduled_for == day for night in made)
        if not schedule or not (is_made or (schedule.falls_on(day) and day >= app.now().date())):
            raise Refused(NightReason.GONE)
        return await scheduled_night(db, guild_id, schedule, day, app.now())


def is_in_charge(night: Night, presser: Presser) -> bool:
    """Whoever typed `/tonight` is that night's organiser too."""
    seat = night.seat_of(presser.member_id)
    return presser.is_organiser or bool(seat and seat.host and not night.scheduled_for)


def require_in_charge(night: Night, presser: Presser) -> None:
    if not is_in_charge(night, presser):
        raise Refused(Reason.FOR_ORGANISERS)


async def add_people(app: App, presser: Presser, night_id: int, people: Mapping[int, str]) -> None:
    async with changing(app, presser.guild_id, night_id) as (db, night):
        require_in_charge(night, presser)
        seats = []
        for member_id, name in people.items():
            seat = night.seat_of(member_id) or await named_seat(db, night.guild_id, member_id, name)
            if member_id not in night.names:
                seats.append(seat._replace(answer=Answer.COMING))
        if night.players + sum(1 + seat.guests for seat in seats) > SEATS:
            raise Refused(NightReason.TOO_MANY_PEOPLE, seats=SEATS)
        await nights.save_seats(db, night_id, seats)


async def remove_people(app: App, presser: Presser, night_id: int, member_ids: Collection[int]) -> None:
    async with changing(app, presser.guild_id, night_id) as (db, night):
        require_in_charge(night, presser)
        for member_id in member_ids:
            await take_off(db, night, member_id)


async def move(app: App, presser: Presser, night_id: int, day: str, time_of_day: str, place: str) -> None:
    """As typed. A blank day stays as it is."""
    now = app.now()
    async with changing(app, presser.guild_id, night_id) as (db, night):
        require_in_charge(night, presser)
        today = local_day(now, night.timezone)
        is_same_day = day.strip() in ("", night.plan.day.isoformat())
        when = when_of(None if is_same_day else day, time_of_day, today)
        if is_same_day:
            when = TypedDay(night.plan.day, when.time_of_day)
        if when.time_of_day is None and night.scheduled_for:
            raise Refused(NightReason.NOT_A_TIME, typed=time_of_day)
        await _move(db, night, when.day, when.time_of_day, place_of(place), now)


async def _move(
    db: Connection, night: Night, day: date, time_of_day: time | None, place: str | None, now: datetime
) -> None:
    plan = night.plan
    if (day, time_of_day, place) != (plan.day, plan.time_of_day, plan.place):
        reminded = night.posted.reminded and day == plan.day
        await nights.change(db, night.night_id, day=day, time_of_day=time_of_day, place=place, reminded=reminded)
        await _tell(db, night, now)


async def cancel(app: App, presser: Presser, night_id: int, *, cancelled: bool) -> None:
    """Sign-ups are kept, so that it can be taken back."""
    async with app.db.write() as db:
        night = await require(db, presser.guild_id, night_id, lock=True)
        require_in_charge(night, presser)
        if night.is_over(app.now()):
            raise Refused(NightReason.OVER)
        await _set_cancelled(db, night, app.now(), cancelled=cancelled)


async def _set_cancelled(db: Connection, night: Night, now: datetime, *, cancelled: bool) -> None:
    if cancelled != night.cancelled:
        await nights.change(db, night.night_id, cancelled=cancelled)
        await _tell(db, night, now)


async def _tell(db: Connection, night: Night, now: datetime) -> None:
    await nights.change(db, night.night_id, changed_at=now, event_is_current=False)
    await nights.note_change(db, night.night_id)
    await nights.ask_for_job(db, night.guild_id, night.night_id, now)
