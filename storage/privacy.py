"""Everything held on one person, found by walking the schema so that no table is missed."""

from typing import Any

from sqlalchemy import delete, select

from storage.database import Connection, stream
from storage.schema import metadata

_PERSONAL = [table for table in metadata.sorted_tables if "member_id" in table.c]


async def export(db: Connection, member_id: int) -> dict[str, dict[str, Any]]:
    found = {}
    for table in _PERSONAL:
        if rows := await stream(db, select(table).filter_by(member_id=member_id), lambda *row: row):
            found[str(table.name)] = {"columns": [str(column.name) for column in table.c], "rows": rows}
    return found


async def forget(db: Connection, member_id: int) -> None:
    for table in _PERSONAL:
        await db.execute(delete(table).filter_by(member_id=member_id))
