"""Nights, and who sits where."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, time
from typing import Any, TypedDict, Unpack

from sqlalchemy import ColumnElement, Row, delete, insert, select, update

from friendless.club.night_state import (
    Night,
    NightPlan,
    NightTable,
    Posted,
    Seat,
    TablePlay,
    TableSource,
    is_of_night,
    plays_of_tables,
)
from friendless.club.night_times import NightTimes
from friendless.club.pool import CUPBOARD
from friendless.club.seating.room import Table
from friendless.days import DAY
from friendless.schedule import local_day
from storage import guilds, jobs, night_schedule, played
from storage.database import Connection, put, stream
from storage.jobs import JobKind
from storage.schema import (
    night_tables,
    night_ticks,
    nights,
    plays,
    seats,
    set_aside,
    suggestions,
)


class Changes(TypedDict, total=False):
    day: date
    time_of_day: time | None
    place: str | None
    minutes: int
    guests: int
    scheduled_for: date
    separate: bool
    cancelled: bool
    page: int
    seated_revision: int
    channel_id: int | None
    message_id: int | None
    event_id: int | None
    event_is_current: bool
    reminded: bool
    changed_at: datetime | None
    morning_id: int


class TableChanges(TypedDict, total=False):
    game_id: int
    title: str
    member_id: int | None
    guests: int
    chairs: int
    kept: bool
    play_id: int
    not_played: bool


async def add(
    db: Connection,
    guild_id: int,
    plan: NightPlan,
    now: datetime,
    *,
    scheduled_for: date | None = None,
    separate: bool = False,
) -> int:
    row = insert(nights).values(
        guild_id=guild_id, made_at=now, scheduled_for=scheduled_for, separate=separate, **plan._asdict()
    )
    return int((await db.execute(row.returning(nights.c.night_id))).scalar_one())


async def get(db: Connection, guild_id: int, night_id: int, lock: bool = False) -> Night | None:
    query = select(nights).filter_by(guild_id=guild_id, night_id=night_id)
    row = (await db.execute(query.with_for_update(key_share=True) if lock else query)).first()
    if not row:
        return None
    guild = await guilds.get(db, guild_id)
    plan = NightPlan(**{name: getattr(row, name) for name in NightPlan._fields})
    plan = plan._replace(day=plan.day or local_day(row.made_at, guild.timezone))
    query = select(*seats.c[Seat._fields]).filter_by(night_id=night_id).order_by(seats.c.name, seats.c.member_id)
    everyone = [Seat(*seat) for seat in await db.execute(query)]

    query = select(night_tables).filter_by(night_id=night_id).order_by(night_tables.c.table_id)
    tables = [_table(each, everyone, row.made_at) for each in await db.execute(query)]
    found = await _plays(db, guild_id, NightTimes(plan.day, plan.time_of_day, guild.timezone), tables)
    logged = plays_of_tables(tables, found)
    tables = [replace(each, play=logged.get(each.table_id)) for each in tables]
    listed = [each for each in tables if each.source == TableSource.LIST and not each.play]
    tables = [each for each in tables if each not in listed and (each.is_over or each.table.size)]
    in_use, present = {each.table_id for each in tables}, {seat.member_id for seat in everyone}

    has_schedule = bool(row.scheduled_for or await night_schedule.get(db, guild_id))
    return Night(
        night_id=night_id,
        guild_id=guild_id,
        plan=plan,
        timezone=guild.timezone,
        made_at=row.made_at,
        scheduled_for=row.scheduled_for,
        may_post=has_schedule and not guild.removed_at,
        cancelled=row.cancelled,
        settled=row.settled,
        posted=Posted(**{name: getattr(row, name) for name in Posted._fields}),
        everyone=[seat if seat.table_id in in_use else seat.at(None) for seat in everyone],
        tables=tables,
        listed=listed,
        set_aside=frozenset(await db.scalars(select(set_aside.c.game_id).filter_by(night_id=night_id))),
        page=row.page,
        revision=row.revision,
        seated_revision=row.seated_revision,
        other_plays=[play for play in found if play not in logged.values() and len(play.names.keys() & present) > 1],
    )


def _table(row: Row[Any], everyone: Sequence[Seat], night_made_at: datetime) -> NightTable:
    seated = [seat for seat in everyone if seat.table_id == row.table_id and seat.is_coming]
    guests = row.guests + sum(seat.guests for seat in seated)
    table = Table(row.game_id, row.member_id or CUPBOARD, tuple(seat.member_id for seat in seated), guests)
    return NightTable(
        table_id=row.table_id,
        title=row.title,
        table=table,
        chairs=row.chairs or table.size,
        source=row.source,
        kept=row.kept,
        made_at=row.made_at or night_made_at,
        not_played=row.not_played,
        play_id=row.play_id,
    )


async def _plays(db: Connection, guild_id: int, times: NightTimes, tables: Sequence[NightTable]) -> list[TablePlay]:
    """Those that were logged in the server for the night, oldest first."""
    if not tables:
        return []
    logged = await played.logged_in(db, guild_id, since=times.starts_at - DAY)
    found = [TablePlay.of(each.play_id, each.origin, each.table) for each in reversed(logged) if each.table.present]
    return [play for play in found if any(each.owns(play) for each in tables) or is_of_night(play, times)]


async def guild_of(db: Connection, night_id: int) -> int | None:
    guild_id: int | None = await db.scalar(select(nights.c.guild_id).filter_by(night_id=night_id))
    return guild_id


async def from_day(db: Connection, guild_id: int, first: date) -> list[Night]:
    """The server's own night of each day from then on: none that someone has said is another."""
    return await _where(db, guild_id, ~nights.c.separate & (nights.c.day >= first))


async def scheduled(db: Connection, guild_id: int) -> list[Night]:
    return await _where(db, guild_id, nights.c.scheduled_for.is_not(None))


async def _where(db: Connection, guild_id: int, condition: ColumnElement[bool]) -> list[Night]:
    query = select(nights.c.night_id).filter_by(guild_id=guild_id).where(condition)
    found = [await get(db, guild_id, night_id) for night_id in (await db.scalars(query)).all()]
    return sorted(filter(None, found), key=lambda night: (night.plan.day, not night.scheduled_for, night.night_id))


async def change(db: Connection, night_id: int, **values: Unpack[Changes]) -> None:
    await db.execute(update(nights).filter_by(night_id=night_id).values(values))


async def note_change(db: Connection, night_id: int) -> None:
    await db.execute(update(nights).filter_by(night_id=night_id).values(revision=nights.c.revision + 1))


async def ask_for_job(db: Connection, guild_id: int, night_id: int, due_at: datetime) -> None:
    """The job brings Discord up to date with the night."""
    await jobs.request(db, [jobs.order(JobKind.NIGHT, night_id, due_at, guild_id=guild_id)])


async def note_play(db: Connection, guild_id: int, now: datetime) -> None:
    """A play in the server was logged or changed, which a night's message may have to show."""
    has_tables = select(night_tables).where(night_tables.c.night_id == nights.c.night_id).exists()
    query = select(nights.c.night_id).filter_by(guild_id=guild_id).where(nights.c.day <= now.date() + DAY, has_tables)
    for night_id in (await db.scalars(query)).all():
        await ask_for_job(db, guild_id, night_id, now)


async def ask_to_redraw_all(db: Connection, guild_id: int, now: datetime) -> None:
    """After a change that any night's message may show, such as a game's name or the server's language."""
    query = select(nights.c.night_id).filter_by(guild_id=guild_id).where(nights.c.message_id.is_not(None))
    for night_id in (await db.scalars(query)).all():
        await ask_for_job(db, guild_id, night_id, now)


async def note_departure(db: Connection, member_id: int, now: datetime) -> None:
    """Before someone's rows are deleted, so that their name leaves each night's message too."""
    theirs = nights.c.night_id.in_(select(seats.c.night_id).filter_by(member_id=member_id))
    changed = update(nights).where(theirs).values(revision=nights.c.revision + 1)
    for guild_id, night_id in (await db.execute(changed.returning(nights.c.guild_id, nights.c.night_id))).all():
        await ask_for_job(db, guild_id, night_id, now)
    over = night_tables.c.play_id.is_not(None) | night_tables.c.not_played  # these need their game no longer
    await db.execute(update(night_tables).filter_by(member_id=member_id).where(over).values(member_id=None))


async def save_seats(db: Connection, night_id: int, people: Iterable[Seat]) -> None:
    rows = ({"night_id": night_id, **seat._asdict(), "answer": str(seat.answer)} for seat in people)
    await put(db, seats, rows)


async def place(db: Connection, night_id: int, member_ids: Collection[int], table_id: int | None) -> None:
    """At a table that they did not choose, or at none."""
    moved = update(seats).filter_by(night_id=night_id).where(seats.c.member_id.in_(member_ids))
    await db.execute(moved.values(table_id=table_id, chose=False, offered=False, teaches=False))


async def remove_seat(db: Connection, night_id: int, member_id: int) -> None:
    await db.execute(delete(seats).filter_by(night_id=night_id, member_id=member_id))


async def put_aside(db: Connection, night_id: int, game_ids: Iterable[int]) -> None:
    await put(db, set_aside, ({"night_id": night_id, "game_id": game_id} for game_id in set(game_ids)))


async def bring_back(db: Connection, night_id: int) -> None:
    await db.execute(delete(set_aside).filter_by(night_id=night_id))


async def keep(db: Connection, night_id: int) -> None:
    await db.execute(update(night_tables).filter_by(night_id=night_id).values(kept=True))


async def settle(db: Connection, night_id: int) -> None:
    await keep(db, night_id)
    await db.execute(update(nights).filter_by(night_id=night_id).values(settled=True))


async def add_table(
    db: Connection, night: Night, table: Table, title: str, chairs: int, source: TableSource, now: datetime
) -> int:
    """With nobody at it yet but the night's own guests."""
    row = insert(night_tables).values(
        night_id=night.night_id,
        game_id=table.game_id,
        title=title,
        member_id=table.bringer or None,
        guests=night.loose_guests(table),
        chairs=chairs,
        source=source.value,
        kept=night.settled,
        made_at=now,
    )
    return int((await db.execute(row.returning(night_tables.c.table_id))).scalar_one())


async def change_table(db: Connection, table_id: int, **values: Unpack[TableChanges]) -> None:
    await db.execute(update(night_tables).filter_by(table_id=table_id).values(values))


async def link_old_play(db: Connection, night_id: int, table_id: int, game_id: int) -> None:
    """An earlier release logged a game from the list with no table, and under this origin."""
    for play in await played.from_origins(db, [f"table:{night_id}:{game_id}"]):
        await change_table(db, table_id, play_id=play.play_id)


async def clear_tables(db: Connection, tables: Iterable[NightTable]) -> None:
    await db.execute(delete(night_tables).where(night_tables.c.table_id.in_([each.table_id for each in tables])))


async def ticks(db: Connection, table_id: int) -> tuple[dict[int, str], set[int]]:
    """Who has been added to a table's play, by name, and who has been unticked."""
    rows = (await db.execute(select(night_ticks).filter_by(table_id=table_id))).all()
    return {row.member_id: row.name for row in rows if row.ticked}, {row.member_id for row in rows if not row.ticked}


async def save_ticks(db: Connection, table_id: int, added: Mapping[int, str], unticked: Mapping[int, str]) -> None:
    await db.execute(delete(night_ticks).filter_by(table_id=table_id))
    rows = (
        {"table_id": table_id, "member_id": member_id, "name": name, "ticked": member_id in added}
        for member_id, name in {**added, **unticked}.items()
    )
    await put(db, night_ticks, rows)


async def games_played(db: Connection, member_ids: Collection[int]) -> list[tuple[int, int]]:
    """Each member and game with a play on record."""
    query = select(plays.c.member_id, plays.c.game_id).where(plays.c.member_id.in_(member_ids)).distinct()
    return await stream(db, query, lambda member_id, game_id: (member_id, game_id))


async def suggested(db: Connection, guild_id: int, first: date, last: date) -> frozenset[int]:
    query = select(suggestions.c.game_id).filter_by(guild_id=guild_id).where(suggestions.c.day.between(first, last))
    return frozenset(await db.scalars(query))


async def save_suggestions(db: Connection, night: Night, game_ids: Iterable[int]) -> None:
    key = {"guild_id": night.guild_id, "night_id": night.night_id}
    await db.execute(delete(suggestions).filter_by(**key))
    await put(db, suggestions, ({**key, "game_id": game_id, "day": night.plan.day} for game_id in set(game_ids)))


async def prune_suggestions(db: Connection, guild_id: int, before: date) -> None:
    await db.execute(delete(suggestions).filter_by(guild_id=guild_id).where(suggestions.c.day < before))


async def forget(db: Connection, night_id: int) -> None:
    await db.execute(delete(nights).filter_by(night_id=night_id))
