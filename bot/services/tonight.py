"""What to play tonight."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot.app import App
from bot.services.played import NewPlay
from bot.services.reasons import Reason, Refused
from friendless.club.tonight import Option, options
from friendless.schedule import local_day
from friendless.shelf.games import Title, counted
from storage import guilds, jobs, players, tonight
from storage import shelf as shelves
from storage.database import Connection
from storage.jobs import Job, Kind, Reschedule
from storage.players import State
from storage.tonight import Seat, Table

SEATS = 20
_OPEN_FOR = timedelta(days=2)


@dataclass(frozen=True)
class Evening:
    table: Table
    shelves: frozenset[int]  # whose were pooled
    options: Sequence[Option]
    played: frozenset[int]  # the games that have been logged from this table

    @property
    def players(self) -> int:
        return len(self.table.seats) + self.table.guests


async def open_table(
    app: App, guild_id: int, host_id: int, people: Mapping[int, str], minutes: int, guests: int
) -> Evening:
    """Being named is not consent: a named person's shelf is pooled only if they have joined these boards."""
    now = app.now()
    async with app.db.write() as db:
        await guilds.ensure(db, guild_id)
        table_id = await tonight.add(db, guild_id, minutes, guests, now)
        seats = [
            Seat(person, name, person == host_id or (await guilds.joined_by(db, person)).get(guild_id, False))
            for person, name in people.items()
        ]
        await tonight.sit(db, table_id, seats)
        await jobs.request(db, [jobs.order(Kind.CLEAR_TABLE, table_id, now + _OPEN_FOR, guild_id=guild_id)])
    return await evening(app, guild_id, table_id)


async def take_seat(app: App, guild_id: int, table_id: int, member_id: int, name: str, sitting: bool) -> Evening:
    async with app.db.write() as db:
        others = [seat for seat in (await _table(db, guild_id, table_id)).seats if seat.member_id != member_id]
        if not sitting:
            await tonight.stand(db, table_id, member_id)
        elif len(others) >= SEATS:
            raise Refused(Reason.TABLE_FULL, seats=SEATS)
        else:
            await tonight.sit(db, table_id, [Seat(member_id, name, True)])
    return await evening(app, guild_id, table_id)


async def _table(db: Connection, guild_id: int, table_id: int) -> Table:
    table = await tonight.get(db, guild_id, table_id)
    if not table:
        raise Refused(Reason.EVENING_OVER)
    return table


async def evening(app: App, guild_id: int, table_id: int) -> Evening:
    async with app.db.read() as db:
        table = await _table(db, guild_id, table_id)
        pooled = {
            seat.member_id: counted(
                await shelves.games(db, seat.member_id, True), await shelves.marks(db, seat.member_id)
            )
            for seat in table.seats
            if seat.shares_shelf
        }
    found = await asyncio.to_thread(options, pooled, len(table.seats) + table.guests, table.minutes)
    async with app.db.read() as db:
        logged = await players.from_origins(db, [_origin(table_id, option.game.id) for option in found])
    played = frozenset(play.game_id for play in logged if not play.in_state(State.DRAFT))
    return Evening(table, frozenset(owner for owner, games in pooled.items() if games), found, played)


def _origin(table_id: int, game_id: int) -> str:
    return f"table:{table_id}:{game_id}"


async def play_at(app: App, guild_id: int, table_id: int, member_id: int, game_id: int) -> NewPlay:
    """The play that We played this logs: everyone at the table, on the day on which it was opened."""
    async with app.db.read() as db:
        table, zone = await _table(db, guild_id, table_id), (await guilds.get(db, guild_id)).timezone
        people = {seat.member_id: seat.name for seat in table.seats}
        if member_id not in people:
            raise Refused(Reason.NOT_AT_THE_TABLE)
        names = [await shelves.title(db, seat.member_id, game_id) for seat in table.seats if seat.shares_shelf]
    name = next(filter(None, names), None)
    if not name:
        raise Refused(Reason.GAME_GONE)
    day, today = local_day(table.made_at, zone), local_day(app.now(), zone)
    return NewPlay(
        _origin(table_id, game_id), guild_id, member_id, people, Title(game_id, name), day, today, guests=table.guests
    )


async def clear_table(app: App, job: Job) -> Reschedule | None:
    async with app.db.write() as db:
        await tonight.forget(db, job.subject)
    return None
