"""Logging a night's table. Signing up is not being there, so its people are ticked first."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from bot.app import App
from bot.services import played
from bot.services.night import NightReason, Presser, as_shown, changing, named_seat, remember_plays, require
from bot.services.night_tables import bringer_of
from bot.services.played import NewPlay
from bot.services.reasons import Reason, Refused
from friendless.club.night_state import Answer, Night, NightTable, Seat, TableSource
from friendless.club.pool import CUPBOARD
from friendless.club.seating.room import Table
from friendless.played.table import MAX_PEOPLE
from friendless.schedule import local_day
from friendless.shelf.games import Title
from storage import club_games
from storage import night as nights
from storage.database import Connection


@dataclass(frozen=True)
class Ticks:
    """The play that a table would log now."""

    night: Night
    table: NightTable
    people: Mapping[int, str]
    guests: int

    @property
    def fingerprint(self) -> int:
        """For the button, so that nobody logs other people or another game than they were shown."""
        return zlib.crc32(repr((self.table.table.game_id, sorted(self.people))).encode())


def _seated(night: Night, table: NightTable) -> dict[int, str]:
    if table in night.listed:
        return night.names
    return {seat.member_id: seat.name for seat in night.seats_at(table)}


async def _ticks(db: Connection, night: Night, presser: Presser, table_id: int, now: datetime) -> Ticks:
    table = night.table(table_id)
    if night.cancelled:
        raise Refused(NightReason.CANCELLED)
    if not table:
        raise Refused(NightReason.TABLES_CHANGED)
    added, unticked = await nights.ticks(db, table_id)
    seated = _seated(night, table)
    has_only_guests = not seated and presser.member_id in night.names
    if not (presser.is_organiser or presser.member_id in {*seated, *added} or has_only_guests or table.play):
        raise Refused(NightReason.NOT_YOUR_TABLE)
    _require_day(night, now)
    people = {member_id: name for member_id, name in seated.items() if member_id not in unticked} | added
    loose = night.plan.guests if table in night.listed else night.loose_guests(table.table)
    return Ticks(night, table, people, loose + sum(seat.guests for seat in night.everyone if seat.member_id in people))


def _require_day(night: Night, now: datetime) -> None:
    if local_day(now, night.timezone) < night.plan.day:
        raise Refused(NightReason.NOT_YET)


async def ticks_of(app: App, presser: Presser, night_id: int, table_id: int) -> Ticks:
    async with app.db.read() as db:
        night = await as_shown(db, await require(db, presser.guild_id, night_id))
        return await _ticks(db, night, presser, table_id, app.now())


async def listed_table(app: App, presser: Presser, night_id: int, game_id: int) -> int:
    """The table for a game in a single table's list. Whoever presses second gets the same one."""
    async with changing(app, presser.guild_id, night_id, even_afterwards=True) as (db, night):
        if presser.member_id not in night.names and not presser.is_organiser:
            raise Refused(NightReason.JOIN_FIRST)
        _require_day(night, app.now())
        for each in (*night.listed, *night.tables):
            if each.source == TableSource.LIST and each.table.game_id == game_id:
                return each.table_id
        if night.unlogged:
            raise Refused(NightReason.TABLES_CHANGED)
        if not (name := await _given_name(db, night, game_id)):
            raise Refused(Reason.GAME_GONE)
        table_id = await nights.add_table(db, night, Table(game_id, CUPBOARD, ()), name, 0, TableSource.LIST, app.now())
        await nights.link_old_play(db, night_id, table_id, game_id)
        return table_id


async def _given_name(db: Connection, night: Night, game_id: int) -> str | None:
    """None for a title that was only typed into an offer."""
    sharing = [seat.member_id for seat in night.seats if seat.shares_shelf]
    club = await club_games.load(db, night.guild_id, only=[game_id], also=sharing)
    return club.given_name(game_id) if club.mentions(game_id) else None


async def _unlogged(db: Connection, night: Night, presser: Presser, table_id: int, now: datetime) -> Ticks:
    ticks = await _ticks(db, night, presser, table_id, now)
    if ticks.table.play:
        raise Refused(NightReason.LOGGED_ALREADY)
    return ticks


async def tick(app: App, presser: Presser, night_id: int, table_id: int, ticked: Mapping[int, str]) -> None:
    async with changing(app, presser.guild_id, night_id, even_afterwards=True) as (db, night):
        ticks = await _unlogged(db, night, presser, table_id, app.now())
        out_of_sight = dict(list(ticks.people.items())[MAX_PEOPLE:])
        people, seated = {**ticked, **out_of_sight}, _seated(night, ticks.table)
        added = {member_id: name for member_id, name in people.items() if member_id not in seated}
        await nights.save_ticks(db, table_id, added, {who: name for who, name in seated.items() if who not in people})
        await nights.change_table(db, table_id, kept=True)


async def change_game(app: App, presser: Presser, night_id: int, table_id: int, title: Title) -> None:
    async with changing(app, presser.guild_id, night_id, even_afterwards=True) as (db, night):
        await _unlogged(db, night, presser, table_id, app.now())
        bringer, game = await bringer_of(db, night, presser.member_id, title)
        owner = None if bringer == CUPBOARD else presser.member_id
        await nights.change_table(
            db, table_id, game_id=game.id, title=game.name, member_id=owner, kept=True, not_played=False
        )


async def say_not_played(app: App, presser: Presser, night_id: int, table_id: int) -> None:
    """The table can still be logged afterwards, should this have been a slip."""
    async with changing(app, presser.guild_id, night_id, even_afterwards=True) as (db, night):
        await _unlogged(db, night, presser, table_id, app.now())
        await nights.change_table(db, table_id, not_played=True)


async def log_table(
    app: App, presser: Presser, night_id: int, table_id: int, fingerprint: int, guests: int | None
) -> played.Outcome | Ticks:
    """Gives the ticks back if they are no longer those that were shown. `guests` replaces the table's own number."""
    now = app.now()
    async with changing(app, presser.guild_id, night_id, even_afterwards=True) as (db, night):
        ticks = await _ticks(db, night, presser, table_id, now)
        if ticks.table.play or ticks.fingerprint != fingerprint:
            return ticks
        if not ticks.people:
            raise Refused(NightReason.NOBODY_TICKED)
        may_log = presser.member_id in ticks.people or presser.is_organiser
        if not may_log:  # they have unticked themselves, so the table no longer names them
            own = [seat for seat in night.seats_at(ticks.table) if seat.member_id == presser.member_id]
            await nights.save_seats(db, night_id, map(_as_no_show, own))
            await nights.ask_for_job(db, night.guild_id, night_id, now)
        await nights.keep(db, night_id)  # the games have begun
        game_id = ticks.table.table.game_id
        game = Title(game_id, await _given_name(db, night, game_id) or ticks.table.title)
    if not may_log:
        app.wake()
        raise Refused(NightReason.NOT_TICKED)
    new = NewPlay(
        origin=ticks.table.origin,
        guild_id=night.guild_id,
        logger_id=presser.member_id,
        people=ticks.people,
        game=game,
        day=night.plan.day,
        today=local_day(now, night.timezone),
        guests=ticks.guests if guests is None else guests,
        organiser=presser.is_organiser,
    )
    outcome = await played.log_play(app, new)
    async with changing(app, presser.guild_id, night_id, even_afterwards=True) as (db, night):
        await _seat_as_ticked(db, night, ticks)
        await remember_plays(db, await require(db, night.guild_id, night_id))
    return outcome


def _as_no_show(seat: Seat) -> Seat:
    return seat.at(None)._replace(answer=Answer.NO_SHOW)


async def _seat_as_ticked(db: Connection, night: Night, ticks: Ticks) -> None:
    """A walk-in joins the night, and a no-show is not seated again unless they turn up."""
    table, seats = ticks.table, []
    if not night.table(table.table_id):
        return
    for member_id, name in ticks.people.items():
        seat = night.seat_of(member_id) or await named_seat(db, night.guild_id, member_id, name)
        if seat.answer == Answer.NO_SHOW:
            seat = seat._replace(answer=Answer.COMING)
        elif member_id not in night.names:
            seat = seat._replace(answer=Answer.WALK_IN)
        seats.append(seat.at(table.table_id))
    unticked = _seated(ticks.night, table).keys() - ticks.people.keys()
    seats += [_as_no_show(seat) for seat in night.seats if seat.member_id in unticked]
    await nights.save_seats(db, night.night_id, seats)
    await nights.change_table(db, table.table_id, not_played=False)
    if table.source == TableSource.LIST:
        await nights.change_table(db, table.table_id, guests=night.plan.guests)


async def play_of(app: App, play_id: int) -> played.Logged:
    logged = await played.look(app, play_id)
    if not logged:
        raise Refused(Reason.PLAY_GONE)
    return logged
