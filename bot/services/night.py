"""Opening a night, and what its buttons change. `night_seating.py` works out what to play."""

from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager
from datetime import date, timedelta
from enum import Enum, auto

from bot.app import App
from bot.services.played import NewPlay
from bot.services.reasons import Reason, Refused
from friendless.club.night import coming_day
from friendless.schedule import local_day
from friendless.shelf.games import Title
from storage import club_games, guilds, jobs, played
from storage import night as nights
from storage.database import Connection
from storage.jobs import Job, JobKind, Reschedule
from storage.night import Night, NightPlan, NightTable, Seat

SEATS = 60
SUGGESTIONS_REST = timedelta(days=13)
_OPEN_FOR = timedelta(days=2)  # after its day


class NightReason(Enum):
    NOT_A_COMING_DAY = auto()
    LEAST_IS_TOO_LONG = auto()
    TOO_MANY_PEOPLE = auto()
    NOT_YET = auto()
    JOIN_FIRST = auto()
    TABLES_CHANGED = auto()
    NOT_YOUR_TABLE = auto()
    THEIR_GAME = auto()
    TABLES_ARE_KEPT = auto()
    LOG_IT_FIRST = auto()
    GAME_IS_LENT = auto()


async def today_in(app: App, guild_id: int) -> date:
    async with app.db.read() as db:
        return local_day(app.now(), (await guilds.get(db, guild_id)).timezone)


async def day_of(app: App, guild_id: int, typed: str | None) -> date:
    day = coming_day(typed or "", await today_in(app, guild_id))
    if not day:
        raise Refused(NightReason.NOT_A_COMING_DAY, typed=typed or "")
    return day


async def open_night(app: App, guild_id: int, host_id: int, people: Mapping[int, str], plan: NightPlan) -> int:
    """Being named is not consent: a named person's shelf is pooled only if they have joined these boards."""
    if plan.min_minutes > plan.minutes:
        raise Refused(NightReason.LEAST_IS_TOO_LONG, least=plan.min_minutes, minutes=plan.minutes)
    if len(people) + plan.guests > SEATS:
        raise Refused(NightReason.TOO_MANY_PEOPLE, seats=SEATS)
    now = app.now()
    over_at = now + (plan.day - await today_in(app, guild_id)) + _OPEN_FOR
    async with app.db.write() as db:
        await guilds.ensure(db, guild_id)
        night_id = await nights.add(db, guild_id, plan, now)
        seats = [
            Seat(person, name, person == host_id or (await guilds.joined_by(db, person)).get(guild_id, False))
            for person, name in people.items()
        ]
        await nights.sit(db, night_id, seats)
        await jobs.request(db, [jobs.order(JobKind.CLEAR_NIGHT, night_id, over_at, guild_id=guild_id)])
    return night_id


async def require(db: Connection, guild_id: int, night_id: int, lock: bool = False) -> Night:
    night = await nights.get(db, guild_id, night_id, lock)
    if not night:
        raise Refused(Reason.EVENING_OVER)
    return night


async def night_of(app: App, guild_id: int, night_id: int) -> Night:
    async with app.db.read() as db:
        return await require(db, guild_id, night_id)


@asynccontextmanager
async def _changing(app: App, guild_id: int, night_id: int, by: int | None) -> AsyncIterator[tuple[Connection, Night]]:
    """A change after which the room is seated again. `by` must be someone who is coming."""
    async with app.db.write() as db:
        night = await require(db, guild_id, night_id, lock=True)
        if by and by not in night.names:
            raise Refused(NightReason.JOIN_FIRST)
        yield db, night
        await nights.note_change(db, night_id)


async def _under_way(db: Connection, night: Night, today: date) -> list[NightTable]:
    """The tables that may be in the middle of their game."""
    finished = await finished_tables(db, night)
    begun = night.tables if today >= night.plan.day else ()
    return [each for each in begun if each.kept and each.table.people and each not in finished]


async def take_seat(app: App, guild_id: int, night_id: int, member_id: int, name: str, sitting: bool) -> None:
    today = await today_in(app, guild_id)
    async with _changing(app, guild_id, night_id, None) as (db, night):
        if not sitting:
            if brought := [
                each.table for each in await _under_way(db, night, today) if each.table.bringer == member_id
            ]:
                playing = any(member_id in table.people for table in brought)
                raise Refused(NightReason.LOG_IT_FIRST if playing else NightReason.GAME_IS_LENT)
            await nights.stand(db, night_id, member_id)
        elif member_id not in night.names and night.players >= SEATS:
            raise Refused(Reason.TABLE_FULL, seats=SEATS)
        else:
            await nights.sit(db, night_id, [Seat(member_id, name, True)])
        if not night.tables:  # the list of games starts afresh
            await nights.turn_to(db, night_id, 1)


async def turn_to(app: App, guild_id: int, night_id: int, page: int) -> None:
    async with app.db.write() as db:
        await require(db, guild_id, night_id)
        await nights.turn_to(db, night_id, page)


async def set_aside(
    app: App, guild_id: int, night_id: int, member_id: int, game_id: int, organiser: bool = False
) -> None:
    today = await today_in(app, guild_id)
    async with _changing(app, guild_id, night_id, None if organiser else member_id) as (db, night):
        finished, under_way = await finished_tables(db, night), await _under_way(db, night, today)
        at_it = [each for each in night.tables if each.table.game_id == game_id and each not in finished]
        theirs = [
            each
            for each in at_it
            if organiser or each not in under_way or member_id in (each.table.bringer, *each.table.people)
        ]
        if at_it and not theirs:
            raise Refused(NightReason.THEIR_GAME)
        await nights.put_aside(db, night_id, [game_id])
        await nights.clear_tables(db, [each.table_id for each in theirs])


async def bring_back(app: App, guild_id: int, night_id: int, member_id: int) -> None:
    async with _changing(app, guild_id, night_id, member_id) as (db, _):
        await nights.bring_back(db, night_id)


async def keep_tables(app: App, guild_id: int, night_id: int, member_id: int) -> None:
    async with _changing(app, guild_id, night_id, member_id) as (db, _):
        await nights.keep(db, night_id)


async def seat_again(
    app: App, guild_id: int, night_id: int, member_id: int, finished_only: bool, organiser: bool = False
) -> None:
    """Those who have logged their game get another. Without `finished_only`, every table is given up."""
    today = await today_in(app, guild_id)
    async with _changing(app, guild_id, night_id, None if organiser else member_id) as (db, night):
        if not (finished_only or organiser) and await _under_way(db, night, today):
            raise Refused(NightReason.TABLES_ARE_KEPT)
        finished = await finished_tables(db, night)
        await nights.put_aside(db, night_id, [sitting.table.game_id for sitting in finished])
        await nights.clear_tables(db, [each.table_id for each in (finished if finished_only else night.tables)])


async def _logged(db: Connection, origins: Collection[str]) -> set[str]:
    return {play.origin for play in await played.from_origins(db, origins) if not play.table.draft}


async def played_games(db: Connection, night: Night, game_ids: Collection[int]) -> frozenset[int]:
    """Which of these a single table has logged."""
    origins = {_origin(night, game_id): game_id for game_id in game_ids}
    return frozenset(origins[origin] for origin in await _logged(db, list(origins)))


async def finished_tables(db: Connection, night: Night) -> list[NightTable]:
    logged = await _logged(db, [_table_origin(sitting) for sitting in night.tables])
    return [sitting for sitting in night.tables if _table_origin(sitting) in logged]


def _origin(night: Night, game_id: int) -> str:
    return f"table:{night.night_id}:{game_id}"


def _table_origin(sitting: NightTable) -> str:
    return f"sitting:{sitting.table_id}"


async def _begun(app: App, guild_id: int, night_id: int, member_id: int) -> tuple[Night, date]:
    night, today = await night_of(app, guild_id, night_id), await today_in(app, guild_id)
    if member_id not in night.names:
        raise Refused(Reason.NOT_AT_THE_TABLE)
    if today < night.plan.day:
        raise Refused(NightReason.NOT_YET)
    return night, today


async def play_at(app: App, guild_id: int, night_id: int, member_id: int, game_id: int) -> NewPlay:
    """The play that We played this logs at a single table: everyone there, on the night's own day."""
    night, today = await _begun(app, guild_id, night_id, member_id)
    if night.tables:
        raise Refused(NightReason.TABLES_CHANGED)
    async with app.db.read() as db:
        sharing = [seat.member_id for seat in night.seats if seat.shares_shelf]
        club = await club_games.load(db, guild_id, [game_id], also=sharing)
    if not club.mentions(game_id):
        raise Refused(Reason.GAME_GONE)
    game, plan = Title(game_id, club.given_name(game_id)), night.plan
    return NewPlay(_origin(night, game_id), guild_id, member_id, night.names, game, plan.day, today, guests=plan.guests)


async def play_at_table(app: App, guild_id: int, night_id: int, member_id: int, table_id: int) -> NewPlay:
    """The same for one table of several. The games have begun, so from now on every table is kept."""
    _, today = await _begun(app, guild_id, night_id, member_id)
    async with _changing(app, guild_id, night_id, member_id) as (db, night):
        sitting = next((each for each in night.tables if each.table_id == table_id), None)
        if not sitting:
            raise Refused(NightReason.TABLES_CHANGED)
        if member_id not in sitting.table.people:
            raise Refused(NightReason.NOT_YOUR_TABLE)
        await nights.keep(db, night_id)
    table, day = sitting.table, night.plan.day
    people, game = {person: night.names[person] for person in table.people}, Title(table.game_id, sitting.title)
    return NewPlay(_table_origin(sitting), guild_id, member_id, people, game, day, today, guests=table.guests)


async def clear_night(app: App, job: Job) -> Reschedule | None:
    async with app.db.write() as db:
        await nights.forget(db, job.subject, app.now().date() - SUGGESTIONS_REST - _OPEN_FOR)
    return None
