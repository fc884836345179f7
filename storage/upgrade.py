"""Bringing a database to this release's format."""

import asyncio
import logging
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import sqlalchemy

from friendless.errors import FriendlessError
from storage.backups import require_not_lost
from storage.database import Database, explained
from storage.files import backup

MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x467269656E64
log = logging.getLogger(__name__)


def _formats() -> list[str]:
    """Newest first. Each migration's file is named after its format."""
    return sorted((file.stem.partition("_")[0] for file in MIGRATIONS.glob("versions/*.py")), reverse=True)


async def stored_format(database: Database) -> str | None:
    """None for an empty database. Only reads, and refuses what is not ours to open."""
    async with database.read() as db:
        tables = await db.run_sync(lambda connection: sqlalchemy.inspect(connection).get_table_names())
        version = sqlalchemy.text("SELECT version_num FROM alembic_version")
        found: str | None = await db.scalar(version) if "alembic_version" in tables else None
    if found and found not in _formats():
        raise FriendlessError(
            f"This database is from a newer release of Friendless (format {found}), and was left untouched. "
            "Upgrade Friendless, or restore an older backup."
        )
    if tables and not found:
        raise FriendlessError("This database holds another program's tables. Point database_url at an empty one.")
    return found


async def upgrade(database: Database) -> None:
    found, newest = await stored_format(database), _formats()[0]
    if database.file:
        if found and found != newest:
            copy = database.file.with_name(f"{database.file.name}.format-{found}.backup")
            await asyncio.to_thread(backup, database.file, copy)
            log.info("Backed up the database to %s before migrating it", copy)
        await asyncio.to_thread(_use_write_ahead_log, database.file)
    if found != newest:
        if database.file:
            await asyncio.to_thread(_migrate_file, database.file)
        else:
            async with database.write() as db:
                await db.execute(sqlalchemy.text("SET LOCAL lock_timeout = 0"))  # several processes may start at once
                await db.execute(sqlalchemy.select(sqlalchemy.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
                await db.run_sync(_migrate)
        if found:
            log.info("The database is now at format %s", newest)


async def require_current(database: Database) -> None:
    """For commands that may run beside the bot. They set up an empty database, but migrate none under it."""
    if database.file:
        require_not_lost(database.file)
    found = await stored_format(database)
    if found and found != _formats()[0]:
        raise FriendlessError("This database is from an earlier release. Start this one once, to upgrade it.")
    await upgrade(database)


def _use_write_ahead_log(file: Path) -> None:
    with explained(), closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")


def _migrate_file(file: Path) -> None:
    """SQLite alters a table by dropping it for a copy, which with foreign keys on would empty all that hang from it.

    They cannot be switched inside a transaction, so this connection of its own never has them on.
    """
    connect = partial(sqlite3.connect, file, timeout=10, isolation_level=None)
    engine = sqlalchemy.create_engine("sqlite://", creator=connect)
    try:
        with explained(), engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("PRAGMA secure_delete = ON")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            _migrate(connection)
            if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise FriendlessError(
                    f"The upgrade would leave stray rows in “{orphan.table}”, so nothing was changed."
                )
            connection.commit()
    finally:
        engine.dispose()


def _migrate(connection: sqlalchemy.Connection) -> None:
    from alembic import command  # here, since it would stay in the memory of every bot that has nothing to migrate
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
