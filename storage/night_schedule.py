"""A server's regular night, and how its nights have gone."""

from dataclasses import asdict, fields
from datetime import date
from typing import NamedTuple

from sqlalchemy import delete, select

from friendless.club.night_times import Schedule
from storage.database import Connection, put
from storage.schema import night_records, night_schedules


class NightRecord(NamedTuple):
    day: date
    signed_up: int
    played: int  # members at a logged table
    seated_tables: int
    logged_tables: int


async def get(db: Connection, guild_id: int) -> Schedule | None:
    query = select(*(night_schedules.c[each.name] for each in fields(Schedule))).filter_by(guild_id=guild_id)
    row = (await db.execute(query)).mappings().first()
    return Schedule(**row) if row else None


async def save(db: Connection, guild_id: int, schedule: Schedule) -> None:
    await put(db, night_schedules, [{"guild_id": guild_id, **asdict(schedule)}])


async def remove(db: Connection, guild_id: int) -> None:
    await db.execute(delete(night_schedules).filter_by(guild_id=guild_id))


async def save_record(db: Connection, guild_id: int, record: NightRecord) -> None:
    await put(db, night_records, [{"guild_id": guild_id, **record._asdict()}])


async def records(db: Connection, guild_id: int, first: date, last: date) -> list[NightRecord]:
    """Oldest first."""
    query = select(*night_records.c[NightRecord._fields]).filter_by(guild_id=guild_id)
    rows = await db.execute(query.where(night_records.c.day.between(first, last)).order_by(night_records.c.day))
    return [NightRecord(*row) for row in rows]


async def prune_records(db: Connection, guild_id: int, before: date) -> None:
    await db.execute(delete(night_records).filter_by(guild_id=guild_id).where(night_records.c.day < before))
