"""The nights of `/tonight`, and who sits where."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from friendless.club.pool import CUPBOARD
from friendless.club.seating.room import Table
from friendless.schedule import local_day
from storage import guilds
from storage.database import Connection, put
from storage.schema import night_tables, nights, seats, set_aside, suggestions


class NightPlan(NamedTuple):
    """What the night was opened with."""

    day: date
    minutes: int
    guests: int = 0
    min_minutes: int = 0
    weight: str | None = None
    one_table: bool = False


class Seat(NamedTuple):
    member_id: int
    name: str
    shares_shelf: bool


class NightTable(NamedTuple):
    table_id: int
    title: str
    table: Table
    kept: bool  # it stays as it is when others come and go


@dataclass(frozen=True)
class Night:
    night_id: int
    guild_id: int
    plan: NightPlan
    seats: Sequence[Seat]
    tables: Sequence[NightTable]  # none while everyone is at one table
    set_aside: frozenset[int]
    page: int
    revision: int
    seated_revision: int

    @property
    def names(self) -> dict[int, str]:
        return {seat.member_id: seat.name for seat in self.seats}

    @property
    def players(self) -> int:
        return len(self.seats) + self.plan.guests


async def add(db: Connection, guild_id: int, plan: NightPlan, now: datetime) -> int:
    row = insert(nights).values(guild_id=guild_id, made_at=now, **plan._asdict())
    return int((await db.execute(row.returning(nights.c.night_id))).scalar_one())


async def get(db: Connection, guild_id: int, night_id: int, lock: bool = False) -> Night | None:
    query = select(nights).filter_by(guild_id=guild_id, night_id=night_id)
    row = (await db.execute(query.with_for_update(key_share=True) if lock else query)).first()
    if not row:
        return None
    day = row.day or local_day(row.made_at, (await guilds.get(db, guild_id)).timezone)
    people = (await db.execute(select(seats).filter_by(night_id=night_id).order_by(seats.c.name))).all()
    found = []
    for each in await db.execute(select(night_tables).filter_by(night_id=night_id).order_by(night_tables.c.table_id)):
        seated = tuple(seat.member_id for seat in people if seat.table_id == each.table_id)
        table = Table(each.game_id, each.member_id or CUPBOARD, seated, each.guests)
        found.append(NightTable(each.table_id, each.title, table, each.kept))
    return Night(
        night_id,
        guild_id,
        NightPlan(day, row.minutes, row.guests, row.min_minutes, row.weight, row.one_table),
        [Seat(seat.member_id, seat.name, seat.shares_shelf) for seat in people],
        found,
        frozenset(await db.scalars(select(set_aside.c.game_id).filter_by(night_id=night_id))),
        row.page,
        row.revision,
        row.seated_revision,
    )


async def sit(db: Connection, night_id: int, people: Iterable[Seat]) -> None:
    await put(db, seats, ({"night_id": night_id, **seat._asdict()} for seat in people))


async def stand(db: Connection, night_id: int, member_id: int) -> None:
    await db.execute(delete(seats).filter_by(night_id=night_id, member_id=member_id))


async def turn_to(db: Connection, night_id: int, page: int) -> None:
    await db.execute(update(nights).filter_by(night_id=night_id).values(page=page))


async def note_change(db: Connection, night_id: int) -> None:
    await db.execute(update(nights).filter_by(night_id=night_id).values(revision=nights.c.revision + 1))


async def note_departure(db: Connection, member_id: int) -> None:
    theirs = nights.c.night_id.in_(select(seats.c.night_id).filter_by(member_id=member_id))
    await db.execute(update(nights).where(theirs).values(revision=nights.c.revision + 1))


async def put_aside(db: Connection, night_id: int, game_ids: Iterable[int]) -> None:
    await put(db, set_aside, ({"night_id": night_id, "game_id": game_id} for game_id in set(game_ids)))


async def bring_back(db: Connection, night_id: int) -> None:
    await db.execute(delete(set_aside).filter_by(night_id=night_id))


async def keep(db: Connection, night_id: int) -> None:
    await db.execute(update(night_tables).filter_by(night_id=night_id).values(kept=True))


async def clear_tables(db: Connection, table_ids: Collection[int]) -> None:
    await db.execute(delete(night_tables).where(night_tables.c.table_id.in_(table_ids)))


async def save_seating(db: Connection, night: Night, wanted: Sequence[Table], titles: Mapping[int, str]) -> None:
    """A table that has not changed keeps its id, and so its button. So does a kept one that has gained a player."""
    new, night_id = list(wanted), night.night_id

    def goes_on(sitting: NightTable, table: Table) -> bool:
        before, after = set(sitting.table.people), set(table.people)
        same_game = table._replace(people=()) == sitting.table._replace(people=())
        return same_game and (before <= after if sitting.kept else before == after)

    async def seat(people: Sequence[int], table_id: int | None) -> None:
        seated = update(seats).filter_by(night_id=night_id).where(seats.c.member_id.in_(people))
        await db.execute(seated.values(table_id=table_id))

    for sitting in night.tables:
        if table := next((table for table in new if goes_on(sitting, table)), None):
            new.remove(table)
            await seat(table.people, sitting.table_id)
        else:
            await clear_tables(db, [sitting.table_id])
    for game_id, bringer, people, guests in new:
        row = insert(night_tables).values(
            night_id=night_id,
            game_id=game_id,
            title=titles[game_id],
            member_id=bringer or None,
            guests=guests,
            kept=False,
        )
        await seat(people, await db.scalar(row.returning(night_tables.c.table_id)))
    await db.execute(update(nights).filter_by(night_id=night_id).values(seated_revision=night.revision))


async def suggested(db: Connection, guild_id: int, first: date, last: date) -> frozenset[int]:
    query = select(suggestions.c.game_id).filter_by(guild_id=guild_id).where(suggestions.c.day.between(first, last))
    return frozenset(await db.scalars(query))


async def save_suggestions(db: Connection, night: Night, game_ids: Iterable[int]) -> None:
    key = {"guild_id": night.guild_id, "night_id": night.night_id}
    await db.execute(delete(suggestions).filter_by(**key))
    await put(db, suggestions, ({**key, "game_id": game_id, "day": night.plan.day} for game_id in set(game_ids)))


async def forget(db: Connection, night_id: int, suggestions_before: date) -> None:
    await db.execute(delete(nights).filter_by(night_id=night_id))
    await db.execute(delete(suggestions).where(suggestions.c.day < suggestions_before))
