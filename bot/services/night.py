"""Opening a night with `/tonight`, and signing up for one. Its other modules build on `changing`."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from datetime import date, datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple

from bot.app import App
from bot.services.reasons import Refused
from friendless.club.night_state import Answer, Night, NightPlan, NightTable, Seat
from friendless.club.night_times import NightTimes, Schedule, coming_day, time_alone
from friendless.schedule import local_day
from friendless.shelf.games import clean_title
from friendless.typed_day import TypedDay
from storage import club_games, guilds, night_schedule
from storage import night as nights
from storage.database import Connection

SEATS = 60
OWN_GUESTS = 3  # who sit with their member
SUGGESTIONS_REST = timedelta(days=13)
PLACE_LENGTH = 100  # as Discord allows an event's


class NightReason(Enum):
    GONE = auto()
    OVER = auto()
    CANCELLED = auto()
    NO_NIGHT = auto()
    NOT_A_COMING_DAY = auto()
    NOT_A_TIME = auto()
    NOT_A_SCHEDULE = auto()
    PLACE_NEEDS_A_NIGHT = auto()
    LEAST_IS_TOO_LONG = auto()
    TOO_MANY_PEOPLE = auto()
    NOT_YET = auto()
    JOIN_FIRST = auto()
    TABLES_CHANGED = auto()
    TABLE_IS_FULL = auto()
    CHAIRS_ARE_TAKEN = auto()
    NO_ROOM_FOR_GUESTS = auto()
    NOT_YOUR_TABLE = auto()
    NOT_YOUR_OFFER = auto()
    ON_A_TABLE_ALREADY = auto()
    ONE_TABLE = auto()
    THEIR_GAME = auto()
    TABLES_ARE_KEPT = auto()
    LOG_IT_FIRST = auto()
    GAME_IS_LENT = auto()
    LOGGED_ALREADY = auto()
    NOBODY_TICKED = auto()
    NOT_TICKED = auto()
    NO_PLAY_OF_YOURS = auto()


class Presser(NamedTuple):
    """Whoever has typed the command or pressed the button."""

    guild_id: int
    member_id: int
    name: str
    is_organiser: bool = False


class Opened(NamedTuple):
    night_id: int
    existing: Night | None  # the day's own night. The new one is then not shown, unless they say that it is another


async def today_in(app: App, guild_id: int) -> date:
    async with app.db.read() as db:
        return local_day(app.now(), (await guilds.get(db, guild_id)).timezone)


def when_of(day: str | None, time: str | None, today: date) -> TypedDay:
    """`day` may hold a time too."""
    found = coming_day(day or "", today)
    if not found:
        raise Refused(NightReason.NOT_A_COMING_DAY, typed=day or "")
    if not time:
        return found
    if (time_of_day := time_alone(time, today)) is None:
        raise Refused(NightReason.NOT_A_TIME, typed=time)
    return TypedDay(found.day, time_of_day)


def place_of(typed: str | None) -> str | None:
    return clean_title(typed)[:PLACE_LENGTH] if typed and typed.strip() else None


async def open_night(app: App, host: Presser, others: Mapping[int, str], plan: NightPlan) -> Opened:
    guild_id, now, people = host.guild_id, app.now(), {**others, host.member_id: host.name}
    if plan.min_minutes > plan.minutes:
        raise Refused(NightReason.LEAST_IS_TOO_LONG, least=plan.min_minutes, minutes=plan.minutes)
    if len(people) + plan.guests > SEATS:
        raise Refused(NightReason.TOO_MANY_PEOPLE, seats=SEATS)
    async with app.db.write() as db:
        guild, schedule = await guilds.locked(db, guild_id), await night_schedule.get(db, guild_id)
        if schedule and not schedule.paused and schedule.falls_on(plan.day):
            times = NightTimes(plan.day, schedule.time_of_day, guild.timezone)
            if times.starts_at > now:
                await scheduled_night(db, guild_id, schedule, plan.day, now)
        same_day = [each for each in await nights.from_day(db, guild_id, plan.day) if each.plan.day == plan.day]
        existing = next((each for each in same_day if not each.cancelled), None)
        night_id = await nights.add(db, guild_id, plan, now, separate=bool(existing))
        seats = [await named_seat(db, guild_id, person, name) for person, name in others.items()]
        seats = [seat for seat in seats if seat.member_id != host.member_id]
        await nights.save_seats(db, night_id, [*seats, Seat(host.member_id, host.name, shares_shelf=True, host=True)])
        await nights.ask_for_job(db, guild_id, night_id, next_step_at(await require(db, guild_id, night_id), now))
    return Opened(night_id, existing)


async def named_seat(db: Connection, guild_id: int, member_id: int, name: str) -> Seat:
    """Being named is not consent: their shelf is pooled only if they have joined these boards."""
    return Seat(member_id, name, shares_shelf=(await guilds.joined_by(db, member_id)).get(guild_id, False))


async def scheduled_night(db: Connection, guild_id: int, schedule: Schedule, day: date, now: datetime) -> Night:
    """Made now if need be, though its message waits for its time. Call it with the server locked."""
    for night in await nights.scheduled(db, guild_id):
        if night.scheduled_for == day:
            return night
    plan = NightPlan(day, schedule.minutes, time_of_day=schedule.time_of_day, place=schedule.place)
    channel_id = (await guilds.get(db, guild_id)).channel_id
    typed = [each for each in await nights.from_day(db, guild_id, day) if _is_club_night(each, plan, channel_id)]
    if early := next(iter(typed), None):
        night_id = early.night_id  # opened with `/tonight` before there was a schedule: its sign-ups carry over
        await nights.change(
            db, night_id, scheduled_for=day, time_of_day=plan.time_of_day, place=plan.place, minutes=plan.minutes
        )
    else:
        night_id = await nights.add(db, guild_id, plan, now, scheduled_for=day)
    await nights.ask_for_job(db, guild_id, night_id, now)
    return await require(db, guild_id, night_id)


def _is_club_night(typed: Night, club: NightPlan, channel_id: int | None) -> bool:
    """And not some friends' own, which must keep its time and place."""
    plan = typed.plan
    agrees = plan.day == club.day and plan.time_of_day in (None, club.time_of_day) and plan.place in (None, club.place)
    is_free = not (typed.scheduled_for or typed.cancelled or plan.one_table)
    return agrees and is_free and typed.posted.channel_id in (None, channel_id)


def next_step_at(night: Night, now: datetime) -> datetime:
    times = night.times
    steps = (times.opens_at, times.seats_at, times.starts_at, times.morning_at)
    return min((moment for moment in steps if moment > now), default=night.gone_at)


async def require(db: Connection, guild_id: int, night_id: int, lock: bool = False) -> Night:
    night = await nights.get(db, guild_id, night_id, lock)
    if not night:
        raise Refused(NightReason.GONE)
    return night


async def as_shown(db: Connection, night: Night) -> Night:
    """With the club's own names for its games."""
    game_ids = {each.table.game_id for each in (*night.tables, *night.listed)} | {each.game_id for each in night.plays}
    return night.under_names_of(await club_games.load(db, night.guild_id, game_ids)) if game_ids else night


async def night_of(app: App, guild_id: int, night_id: int) -> Night:
    async with app.db.read() as db:
        return await as_shown(db, await require(db, guild_id, night_id))


async def presser_in_dm(app: App, member_id: int, night_id: int) -> Presser:
    """A DM has no server, so there only someone who is signed up can reach a night."""
    async with app.db.read() as db:
        guild_id = await nights.guild_of(db, night_id)
        seat = (await require(db, guild_id, night_id)).seat_of(member_id) if guild_id else None
    if not (guild_id and seat):
        raise Refused(NightReason.GONE)
    return Presser(guild_id, member_id, seat.name)


@asynccontextmanager
async def changing(
    app: App, guild_id: int, night_id: int, *, even_afterwards: bool = False
) -> AsyncIterator[tuple[Connection, Night]]:
    """A change after which the room is seated again."""
    async with app.db.write() as db:
        night = await require(db, guild_id, night_id, lock=True)
        if night.cancelled:
            raise Refused(NightReason.CANCELLED)
        if night.is_over(app.now()) and not even_afterwards:
            raise Refused(NightReason.OVER)
        await remember_plays(db, night)
        yield db, night
        await nights.note_change(db, night_id)


async def remember_plays(db: Connection, night: Night) -> None:
    """A play is matched to its table by their people, who are about to move on."""
    for each in night.tables:
        if each.play and each.play.play_id != each.play_id:
            await nights.change_table(db, each.table_id, play_id=each.play.play_id)


async def note_message(app: App, night: Night, channel_id: int, message_id: int) -> None:
    """From now on its job keeps that message up to date."""
    async with app.db.write() as db:
        await require(db, night.guild_id, night.night_id, lock=True)
        await nights.change(db, night.night_id, channel_id=channel_id, message_id=message_id, event_is_current=False)
        await nights.ask_for_job(db, night.guild_id, night.night_id, next_step_at(night, app.now()))


async def ask_for_redraw(app: App, guild_id: int, night_id: int) -> None:
    async with app.db.write() as db:
        await nights.ask_for_job(db, guild_id, night_id, app.now())
    app.wake()


def require_coming(night: Night, presser: Presser) -> None:
    if presser.member_id not in night.names and not presser.is_organiser:
        raise Refused(NightReason.JOIN_FIRST)


def coming_seat(night: Night, presser: Presser) -> Seat:
    """Their seat once they have said that they will come."""
    seat = night.seat_of(presser.member_id) or Seat(presser.member_id, presser.name, shares_shelf=True)
    if seat.member_id not in night.names and night.players + 1 + seat.guests > SEATS:
        raise Refused(NightReason.TOO_MANY_PEOPLE, seats=SEATS)
    return seat._replace(name=presser.name, shares_shelf=True, answer=Answer.COMING)


async def join(app: App, presser: Presser, night_id: int) -> None:
    async with changing(app, presser.guild_id, night_id) as (db, night):
        await nights.save_seats(db, night_id, [coming_seat(night, presser)])
        await nights.change(db, night_id, page=1)  # a list of games starts afresh


async def leave(app: App, presser: Presser, night_id: int, *, maybe: bool = False) -> None:
    member_id = presser.member_id
    async with changing(app, presser.guild_id, night_id) as (db, night):
        if brought := [each.table for each in night.under_way(app.now()) if each.table.bringer == member_id]:
            playing = any(member_id in table.people for table in brought)
            raise Refused(NightReason.LOG_IT_FIRST if playing else NightReason.GAME_IS_LENT)
        seat = night.seat_of(member_id) or Seat(member_id, presser.name, shares_shelf=False)
        await take_off(db, night, member_id)
        if maybe:
            if len(night.maybes) >= SEATS and seat.answer != Answer.MAYBE:
                raise Refused(NightReason.TOO_MANY_PEOPLE, seats=SEATS)
            await nights.save_seats(db, night_id, [seat.at(None)._replace(answer=Answer.MAYBE)])


async def offers_that_need(app: App, presser: Presser, night_id: int) -> list[NightTable]:
    """Those whose game they bring, and at which others sit. If one may be under way, `leave` refuses instead."""
    night = await night_of(app, presser.guild_id, night_id)
    brought = [each for each in night.unlogged if each.table.bringer == presser.member_id]
    if night.cancelled or any(each in night.under_way(app.now()) for each in brought):
        return []
    return [each for each in brought if each.is_offer and set(each.table.people) - {presser.member_id}]


async def take_off(db: Connection, night: Night, member_id: int) -> None:
    """The tables whose game they bring go with them."""
    await nights.clear_tables(db, [each for each in night.unlogged if each.table.bringer == member_id])
    await nights.remove_seat(db, night.night_id, member_id)
    await nights.change(db, night.night_id, page=1)


async def set_guests(app: App, presser: Presser, night_id: int, guests: int) -> None:
    async with changing(app, presser.guild_id, night_id) as (db, night):
        seat = night.seat_of(presser.member_id) or coming_seat(night, presser)
        more, table = guests - seat.guests, night.table_of(presser.member_id)
        if night.players + more + (seat.member_id not in night.names) > SEATS and more > 0:
            raise Refused(NightReason.TOO_MANY_PEOPLE, seats=SEATS)
        if table and not table.is_over and more > table.free_chairs:
            if seat.chose:
                raise Refused(NightReason.NO_ROOM_FOR_GUESTS)
            seat = seat.at(None)
        await nights.save_seats(db, night_id, [seat._replace(guests=guests)])


async def set_reminder(app: App, presser: Presser, night_id: int, *, wanted: bool) -> None:
    """Someone who has not answered yet is put down as a maybe."""
    async with changing(app, presser.guild_id, night_id) as (db, night):
        seat = night.seat_of(presser.member_id)
        if not seat and wanted:
            if len(night.maybes) >= SEATS:
                raise Refused(NightReason.TOO_MANY_PEOPLE, seats=SEATS)
            seat = Seat(presser.member_id, presser.name, shares_shelf=False, answer=Answer.MAYBE)
        if seat:
            await nights.save_seats(db, night_id, [seat._replace(remind=wanted)])
