"""The nights of `/tonight`, and who sits where. A night is stored as a row of `tables`."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from friendless.club.offers import CUPBOARD
from friendless.club.seating.room import Table
from friendless.schedule import local_day
from storage import guilds
from storage.database import Connection, put
from storage.schema import seats, set_aside, sittings, suggestions, tables


class Plan(NamedTuple):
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


class Sitting(NamedTuple):
    sitting_id: int
    title: str
    table: Table
    kept: bool  # it stays as it is when others come and go


@dataclass(frozen=True)
class Night:
    table_id: int
    guild_id: int
    plan: Plan
    seats: Sequence[Seat]
    sittings: Sequence[Sitting]  # none while everyone is at one table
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


async def add(db: Connection, guild_id: int, plan: Plan, now: datetime) -> int:
    row = insert(tables).values(guild_id=guild_id, made_at=now, **plan._asdict())
    return int((await db.execute(row.returning(tables.c.table_id))).scalar_one())


async def get(db: Connection, guild_id: int, table_id: int, lock: bool = False) -> Night | None:
    query = select(tables).filter_by(guild_id=guild_id, table_id=table_id)
    row = (await db.execute(query.with_for_update(key_share=True) if lock else query)).first()
    if not row:
        return None
    day = row.day or local_day(row.made_at, (await guilds.get(db, guild_id)).timezone)
    people = (await db.execute(select(seats).filter_by(table_id=table_id).order_by(seats.c.name))).all()
    found = []
    for each in await db.execute(select(sittings).filter_by(table_id=table_id).order_by(sittings.c.sitting_id)):
        seated = tuple(seat.member_id for seat in people if seat.sitting_id == each.sitting_id)
        table = Table(each.game_id, each.member_id or CUPBOARD, seated, each.guests)
        found.append(Sitting(each.sitting_id, each.title, table, each.kept))
    return Night(
        table_id,
        guild_id,
        Plan(day, row.minutes, row.guests, row.min_minutes, row.weight, row.one_table),
        [Seat(seat.member_id, seat.name, seat.shares_shelf) for seat in people],
        found,
        frozenset(await db.scalars(select(set_aside.c.game_id).filter_by(table_id=table_id))),
        row.page,
        row.revision,
        row.seated_revision,
    )


async def sit(db: Connection, table_id: int, people: Iterable[Seat]) -> None:
    await put(db, seats, ({"table_id": table_id, **seat._asdict()} for seat in people))


async def stand(db: Connection, table_id: int, member_id: int) -> None:
    await db.execute(delete(seats).filter_by(table_id=table_id, member_id=member_id))


async def turn_to(db: Connection, table_id: int, page: int) -> None:
    await db.execute(update(tables).filter_by(table_id=table_id).values(page=page))


async def note_change(db: Connection, table_id: int) -> None:
    await db.execute(update(tables).filter_by(table_id=table_id).values(revision=tables.c.revision + 1))


async def note_departure(db: Connection, member_id: int) -> None:
    theirs = tables.c.table_id.in_(select(seats.c.table_id).filter_by(member_id=member_id))
    await db.execute(update(tables).where(theirs).values(revision=tables.c.revision + 1))


async def put_aside(db: Connection, table_id: int, game_ids: Iterable[int]) -> None:
    await put(db, set_aside, ({"table_id": table_id, "game_id": game_id} for game_id in set(game_ids)))


async def bring_back(db: Connection, table_id: int) -> None:
    await db.execute(delete(set_aside).filter_by(table_id=table_id))


async def keep(db: Connection, table_id: int) -> None:
    await db.execute(update(sittings).filter_by(table_id=table_id).values(kept=True))


async def clear_sittings(db: Connection, sitting_ids: Collection[int]) -> None:
    await db.execute(delete(sittings).where(sittings.c.sitting_id.in_(sitting_ids)))


async def save_seating(db: Connection, night: Night, wanted: Sequence[Table], titles: Mapping[int, str]) -> None:
    """A table that has not changed keeps its id, and so its button. So does a kept one that has gained a player."""
    new, table_id = list(wanted), night.table_id

    def goes_on(sitting: Sitting, table: Table) -> bool:
        before, after = set(sitting.table.people), set(table.people)
        same_game = table._replace(people=()) == sitting.table._replace(people=())
        return same_game and (before <= after if sitting.kept else before == after)

    async def seat(people: Sequence[int], sitting_id: int | None) -> None:
        seated = update(seats).filter_by(table_id=table_id).where(seats.c.member_id.in_(people))
        await db.execute(seated.values(sitting_id=sitting_id))

    for sitting in night.sittings:
        if table := next((table for table in new if goes_on(sitting, table)), None):
            new.remove(table)
            await seat(table.people, sitting.sitting_id)
        else:
            await clear_sittings(db, [sitting.sitting_id])
    for game_id, bringer, people, guests in new:
        row = insert(sittings).values(
            table_id=table_id,
            game_id=game_id,
            title=titles[game_id],
            member_id=bringer or None,
            guests=guests,
            kept=False,
        )
        await seat(people, await db.scalar(row.returning(sittings.c.sitting_id)))
    await db.execute(update(tables).filter_by(table_id=table_id).values(seated_revision=night.revision))


async def suggested(db: Connection, guild_id: int, first: date, last: date) -> frozenset[int]:
    query = select(suggestions.c.game_id).filter_by(guild_id=guild_id).where(suggestions.c.day.between(first, last))
    return frozenset(await db.scalars(query))


async def save_suggestions(db: Connection, night: Night, game_ids: Iterable[int]) -> None:
    key = {"guild_id": night.guild_id, "table_id": night.table_id}
    await db.execute(delete(suggestions).filter_by(**key))
    await put(db, suggestions, ({**key, "game_id": game_id, "day": night.plan.day} for game_id in set(game_ids)))


async def forget(db: Connection, table_id: int, suggestions_before: date) -> None:
    await db.execute(delete(tables).filter_by(table_id=table_id))
    await db.execute(delete(suggestions).where(suggestions.c.day < suggestions_before))
