"""Connections and transactions, on SQLite or PostgreSQL."""

import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, Self, TypeVar

from sqlalchemy import URL, ColumnElement, Executable, Table, bindparam, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from friendless.errors import FriendlessError, Unavailable

Connection = AsyncConnection
Item = TypeVar("Item")
log = logging.getLogger(__name__)

BATCH = 2_000  # rows handled between two turns of the event loop
_FULL = "The bot's disk is full, so nothing was changed. Please tell its host."
_LOCKED = "The database is locked by another program, so nothing was changed. Please try again in a minute."
_DOWN = "The database cannot be reached just now. Please try again in a minute, or tell the bot's host."
_DAMAGED = "The database file is damaged, or is not a database. The bot's host should restore a backup."
_SQLITE_FAULTS = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: "The bot cannot write to its disk, which may be full. Please tell its host.",
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_READONLY: "The database file is read-only. The bot's host should check its permissions.",
    sqlite3.SQLITE_CANTOPEN: "The database file cannot be opened. Check that its folder exists and is writable.",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}
_POSTGRES_FAULTS = {  # by SQLSTATE prefix
    "53100": _FULL,
    "55P03": _LOCKED,
    "08": _DOWN,
    "53": _DOWN,
    "57P": _DOWN,
    "28": "PostgreSQL refused the user or password in database_url.",
    "3D": "PostgreSQL has no database of the name in database_url.",
}


class Database:
    def __init__(self, address: str, lock_seconds: float = 10) -> None:
        self.url = _with_driver(address)
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        if self.file:
            # SQLite has one writer at a time, so ours queue for one connection while readers go ahead.
            self._writer = _sqlite_engine(self.url, "BEGIN IMMEDIATE", 1, lock_seconds)
            self._reader = _sqlite_engine(self.url, "BEGIN", 4, lock_seconds)
        else:
            self._writer = _postgres_engine(self.url, lock_seconds)
            self._reader = self._writer.execution_options(isolation_level="REPEATABLE READ")

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Connection]:
        """One consistent view of the database."""
        with explained():
            async with self._reader.connect() as connection:
                yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Connection]:
        """One transaction. Never nest two, and never wait on the network inside one."""
        with explained():
            async with self._writer.begin() as connection:
                yield connection

    async def check_integrity(self) -> None:
        if self.file:
            async with self.read() as db:
                if (await db.exec_driver_sql("PRAGMA quick_check(1)")).scalar() != "ok":
                    raise Unavailable(_DAMAGED)

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()


@contextmanager
def explained() -> Iterator[None]:
    """Turn the faults of a disk or a server, as opposed to our own bugs, into words."""
    try:
        yield
    except Exception as error:
        cause = getattr(error, "orig", None) or error
        state = getattr(cause, "sqlstate", None) or ""
        message = _SQLITE_FAULTS.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF) or next(
            (text for prefix, text in _POSTGRES_FAULTS.items() if state.startswith(prefix)), None
        )
        if isinstance(error, OSError | exc.TimeoutError) or getattr(error, "connection_invalidated", False):
            message = _DOWN
        if not message:
            raise
        log.warning("Database fault: %s", cause)
        raise Unavailable(message) from error


def _with_driver(address: str) -> URL:
    drivers = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
    try:
        url = make_url(address)
        if url.database in (None, "", ":memory:"):
            raise ValueError
        query = {"ssl" if key == "sslmode" else key: value for key, value in url.query.items()}  # asyncpg's name for it
        return url.set(drivername=drivers[url.get_backend_name()], query=query)
    except (exc.ArgumentError, KeyError, ValueError):
        raise FriendlessError(
            "A database address must look like sqlite:///friendless.db or postgresql://user:password@host/name."
        ) from None


def _sqlite_engine(url: URL, begin: str, connections: int, lock_seconds: float) -> AsyncEngine:
    engine = create_async_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        pool_timeout=120,
        hide_parameters=True,
        connect_args={"timeout": lock_seconds, "isolation_level": None},
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        cursor.execute("PRAGMA foreign_keys = ON")
        cursor.execute("PRAGMA secure_delete = ON")  # what a member deletes must not linger in free pages
        cursor.close()

    event.listen(engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


def _postgres_engine(url: URL, lock_seconds: float) -> AsyncEngine:
    settings = {"server_settings": {"lock_timeout": f"{lock_seconds * 1000:.0f}"}, "timeout": 10}
    try:
        return create_async_engine(url, pool_size=10, pool_pre_ping=True, hide_parameters=True, connect_args=settings)
    except ModuleNotFoundError:
        raise FriendlessError("PostgreSQL needs the postgres extra: install Friendless with [postgres].") from None


def insert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can take ON CONFLICT."""
    return postgresql.insert(table) if connection.dialect.name == "postgresql" else sqlite.insert(table)


async def put(connection: Connection, table: Table, rows: Iterable[Mapping[str, Any]]) -> None:
    """Insert the rows, overwriting the given columns of any whose primary key is taken."""
    statement, keys = insert(connection, table), table.primary_key.columns.keys()
    for batch in batches(rows):
        changes = {name: statement.excluded[name] for name in batch[0] if name not in keys}
        upsert = (
            statement.on_conflict_do_update(index_elements=keys, set_=changes)
            if changes
            else statement.on_conflict_do_nothing()
        )
        await connection.execute(upsert, batch)


def batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, BATCH)):
        yield batch


def among(column: ColumnElement[int], ids: Collection[int]) -> ColumnElement[bool]:
    """IN, for any number of ids. A long list is written out, since databases limit a query's parameters."""
    return column.in_(bindparam(None, list(ids), expanding=True, literal_execute=len(ids) > BATCH))


async def stream(connection: Connection, query: Executable, build: Callable[..., Item]) -> list[Item]:
    """`build(*row)` for each row of what may be a long result, without holding up the event loop."""
    items: list[Item] = []
    async with connection.stream(query, execution_options={"yield_per": BATCH}) as result:
        async for rows in result.partitions():
            items += [build(*row) for row in rows]
    return items
