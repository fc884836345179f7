"""Moving everything from one database to another."""

from sqlalchemy import delete, func, insert, select

from friendless.errors import FriendlessError
from storage.database import BATCH, Database
from storage.schema import metadata, state


async def copy(source: Database, target: Database) -> dict[str, int]:
    """Both must be at the current format. All or nothing; returns the rows copied from each table."""
    copied = {}
    async with source.read() as old, target.write() as new:
        for table in metadata.sorted_tables:
            if table is not state and await new.scalar(select(select(table).exists())):
                raise FriendlessError("The target database already holds data, so nothing was copied.")
        await new.execute(delete(state))
        for table in metadata.sorted_tables:
            copied[table.name] = 0
            async with old.stream(select(table)) as result:
                async for rows in result.mappings().partitions(BATCH):
                    await new.execute(insert(table), [dict(row) for row in rows])
                    copied[table.name] += len(rows)
            if not target.file and (serial := table.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(table.name, serial.name)
                await new.execute(select(func.setval(sequence, func.coalesce(func.max(serial), 0) + 1, False)))
    return copied
