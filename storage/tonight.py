"""The tables of `/tonight`, and who sits at them."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from storage.database import Connection, put
from storage.schema import seats, tables


class Seat(NamedTuple):
    member_id: int
    name: str
    shares_shelf: bool


class Table(NamedTuple):
    table_id: int
    minutes: int
    guests: int
    made_at: datetime
    seats: list[Seat]


async def add(db: Connection, guild_id: int, minutes: int, guests: int, now: datetime) -> int:
    row = insert(tables).values(guild_id=guild_id, minutes=minutes, guests=guests, made_at=now)
    return int((await db.execute(row.returning(tables.c.table_id))).scalar_one())


async def get(db: Connection, guild_id: int, table_id: int) -> Table | None:
    query = select(tables.c.minutes, tables.c.guests, tables.c.made_at).filter_by(guild_id=guild_id, table_id=table_id)
    row = (await db.execute(query)).first()
    people = await db.execute(select(*seats.c[Seat._fields]).filter_by(table_id=table_id).order_by(seats.c.name))
    return Table(table_id, row.minutes, row.guests, row.made_at, [Seat(*seat) for seat in people]) if row else None


async def sit(db: Connection, table_id: int, people: Iterable[Seat]) -> None:
    await put(db, seats, ({"table_id": table_id, **seat._asdict()} for seat in people))


async def stand(db: Connection, table_id: int, member_id: int) -> None:
    await db.execute(delete(seats).filter_by(table_id=table_id, member_id=member_id))


async def forget(db: Connection, table_id: int) -> None:
    await db.execute(delete(tables).filter_by(table_id=table_id))
