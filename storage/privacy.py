"""Everything held on one person, found by walking the schema so that no table is missed."""

from typing import Any

from sqlalchemy import delete, select

from storage import players, schema
from storage.database import Connection, stream
from storage.schema import metadata

_PERSONAL = [table for table in metadata.sorted_tables if "member_id" in table.c]


async def export(db: Connection, member_id: int) -> dict[str, dict[str, Any]]:
    found = {}
    for table in _PERSONAL:
        if rows := await stream(db, select(table).filter_by(member_id=member_id), lambda *row: row):
            found[str(table.name)] = {"columns": [str(column.name) for column in table.c], "rows": rows}
    # The plays that they were at, without the other players.
    at = select(schema.players.c.play_id).filter_by(member_id=member_id)
    columns = schema.logged_plays.c["play_id", "guild_id", "game_id", "title", "guests", "made_at"]
    if rows := await stream(db, select(*columns).where(schema.logged_plays.c.play_id.in_(at)), lambda *row: row):
        found["logged_plays"] = {"columns": [str(column.name) for column in columns], "rows": rows}
    return found


async def forget(db: Connection, member_id: int) -> None:
    for table in _PERSONAL:
        await db.execute(delete(table).filter_by(member_id=member_id))
    await players.forget_empty(db)
