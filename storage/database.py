"""Connections and transactions, on SQLite or PostgreSQL."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Iterator, Mapping
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, Self, TypeVar

from sqlalchemy import URL, ColumnElement, Executable, Table, bindparam, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from friendless.errors import FriendlessError, Unavailable
from friendless.wording import N_, Deferred
from storage.postgres import postgres_engine

Connection = AsyncConnection
Item = TypeVar("Item")
log = logging.getLogger(__name__)

BATCH = 2_000  # rows handled between two turns of the event loop
_READERS_SECONDS = 1
_FULL = N_("The bot's disk is full, so nothing was changed. Please tell its host.")
_LOCKED = N_("The database is locked by another program, so nothing was changed. Please try again in a minute.")
_DOWN = N_("The database cannot be reached just now. Please try again in a minute, or tell the bot's host.")
_DAMAGED = N_(
    "The database file is damaged, or is not a database. The bot's host should restore a backup: friendless db restore"
)
_GONE = N_("The database file has been deleted, moved or replaced while in use. Please tell the bot's host.")
_SQLITE_FAULTS = {
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: N_("The bot cannot write to its disk, which may be full. Please tell its host."),
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_READONLY: N_("The database file is read-only. The bot's host should check its permissions."),
    sqlite3.SQLITE_CANTOPEN: N_("The database file cannot be opened. Check that its folder exists and is writable."),
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}
_POSTGRES_FAULTS = {  # by SQLSTATE prefix
    "53100": _FULL,
    "55P03": _LOCKED,
    "08": _DOWN,
    "53": _DOWN,
    "57P": _DOWN,
    "28": N_("PostgreSQL refused the user or password in database_url."),
    "3D": N_("PostgreSQL has no database of the name in database_url."),
}


class Database:
    def __init__(self, address: str | Path, lock_seconds: float = 10, answer_seconds: float | None = 60) -> None:
        """A path is a SQLite file. PostgreSQL gets `answer_seconds` for each statement; None is for long work."""
        self.url = _with_driver(address)
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        self._traces_left = False
        self._opened: os.stat_result | None = None
        self._loss_logged = False
        if file := self.file:
            # SQLite has one writer at a time, so ours queue for one connection while readers go ahead.
            self._writer = _sqlite_engine(self.url, "BEGIN IMMEDIATE", 1, lock_seconds)
            self._reader = _sqlite_engine(self.url, "BEGIN", 4, lock_seconds)
            # Only on writing: a file that we merely look at may turn out to be another program's.
            event.listen(self._writer.sync_engine, "connect", lambda *_: _make_private(file))
        else:
            self._writer = postgres_engine(self.url, lock_seconds, answer_seconds)
            self._reader = self._writer.execution_options(isolation_level="REPEATABLE READ")

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Connection]:
        """One consistent view of the database."""
        self.require_same_file()
        with explained():
            async with self._reader.connect() as connection:
                self.require_same_file()
                yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Connection]:
        """One transaction. Never nest two, and never wait on the network inside one."""
        self.require_same_file()
        with explained():
            async with self._writer.begin() as connection:
                yield connection
                self.require_same_file()
        if self.file and self._traces_left:
            await self._empty_log(self.file, 0)

    def require_same_file(self) -> None:
        """SQLite goes on writing to a file that has lost its name, and a new connection would make an empty one."""
        if not self.file:
            return
        try:
            found = self.file.stat()
        except OSError:
            found = None
        self._opened = self._opened or found
        if self._opened and not (found and os.path.samestat(found, self._opened)):
            if not self._loss_logged:
                log.error("%s has gone. Put it back, or stop the bot and use friendless db restore", self.file)
                self._loss_logged = True
            raise Unavailable(Deferred(_GONE))
        self._loss_logged = False

    async def erase_traces(self) -> None:
        """Call after the transaction that deleted someone: SQLite's write-ahead log still holds their rows.

        It waits a moment for open readers. If one outlasts that, the log is emptied after a later transaction.
        """
        if self.file:
            self._traces_left = True
            await self._empty_log(self.file, _READERS_SECONDS)

    async def _empty_log(self, file: Path, patience: float) -> None:
        try:
            self.require_same_file()
            with explained():
                async with self._writer.connect():  # held, so that our own writers queue instead of timing out
                    self._traces_left = not await asyncio.to_thread(_truncate_log, file, patience)
        except Unavailable:
            pass  # logged, and tried again; the transaction before it has succeeded

    async def check_integrity(self) -> None:
        if self.file:
            async with self.read() as db:
                if (await db.exec_driver_sql("PRAGMA quick_check(1)")).scalar() != "ok":
                    raise Unavailable(Deferred(_DAMAGED))

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()
        self._opened = None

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
        raise Unavailable(Deferred(message)) from error


def _with_driver(address: str | Path) -> URL:
    if isinstance(address, Path):
        return URL.create("sqlite+aiosqlite", database=str(address))
    drivers = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
    try:
        url = make_url(address)
        if url.database in (None, "", ":memory:"):
            raise ValueError
        return url.set(drivername=drivers[url.get_backend_name()])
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

    @event.listens_for(engine.sync_engine, "do_connect")
    def create(*_: object) -> None:
        with suppress(OSError):  # it exists, or SQLite is about to say what is wrong
            Path(url.database or "").touch(mode=0o600, exist_ok=False)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        cursor.execute("PRAGMA foreign_keys = ON")
        cursor.execute("PRAGMA secure_delete = ON")  # what a member deletes must not linger in free pages
        cursor.close()

    event.listen(engine.sync_engine, "begin", lambda connection: connection.exec_driver_sql(begin))
    return engine


def _truncate_log(file: Path, patience: float) -> bool:
    """False if a reader was still using the log."""
    with closing(sqlite3.connect(file, timeout=patience)) as connection:
        busy, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy


def _make_private(file: Path) -> None:
    """SQLite gives a new log the mode of its database, so this is needed once."""
    for path in (Path(f"{file.resolve()}{suffix}") for suffix in ("", "-wal", "-shm")):
        try:
            path.chmod(path.stat().st_mode & 0o700)
        except FileNotFoundError:
            pass
        except OSError as error:
            log.warning("Other users of this machine may be able to read %s: %s", path, error.strerror)


def insert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can take ON CONFLICT."""
    return postgresql.insert(table) if connection.dialect.name == "postgresql" else sqlite.insert(table)


async def put(connection: Connection, table: Table, rows: Iterable[Mapping[str, Any]]) -> None:
    """Insert the rows, overwriting the given columns of any whose primary key is taken."""
    statement, keys = insert(connection, table), table.primary_key.columns.keys()
    for batch in batches(rows):
        derived = [column.name for column in table.c if column.info.get("of") in batch[0]]
        changes = {name: statement.excluded[name] for name in (*batch[0], *derived) if name not in keys}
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
    return column.in_(bindparam(None, list(ids), type_=column.type, expanding=True, literal_execute=len(ids) > BATCH))


async def stream(connection: Connection, query: Executable, build: Callable[..., Item]) -> list[Item]:
    """`build(*row)` for each row of what may be a long result, without holding up the event loop."""
    items: list[Item] = []
    async with connection.stream(query, execution_options={"yield_per": BATCH}) as result:
        async for rows in result.partitions():
            items += [build(*row) for row in rows]
    return items
