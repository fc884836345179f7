"""A SQLite database as a file: one process at a time, and copies that are safe to take."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from friendless.errors import FriendlessError
from storage.database import explained


def require_sqlite() -> None:
    if sqlite3.sqlite_version_info < (3, 35):  # for RETURNING
        raise FriendlessError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Friendless needs 3.35 or later. "
            "Install it with uv tool install --managed-python, or use Docker."
        )


@contextmanager
def sole_user(file: Path | None) -> Iterator[None]:
    """Hold a SQLite file against other Friendless processes. PostgreSQL (None) is made for sharing."""
    if file is None:
        yield
        return
    lock = FileLock(f"{file.resolve()}.lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise FriendlessError(
            f"Another Friendless process is using {file}. Stop it first; to run several at once, use PostgreSQL."
        ) from None
    try:
        yield
    finally:
        lock.release()


def backup(file: Path, copy: Path) -> None:
    """A consistent copy, even while the bot writes. It takes its name only once it is whole."""
    partial = copy.with_name(copy.name + ".partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with explained(), closing(sqlite3.connect(file)) as source:
            source.execute("VACUUM INTO ?", (str(partial.absolute()),))
        partial.replace(copy)
    finally:
        partial.unlink(missing_ok=True)


def require_whole(file: Path) -> None:
    try:
        with closing(sqlite3.connect(file)) as connection:
            if connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",):
                return
    except sqlite3.OperationalError as error:
        raise FriendlessError(f"{file} cannot be read: {error}.") from None
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        pass
    raise FriendlessError(f"{file} is damaged, or is not a database. Nothing was changed; try another backup.")


def copy_unread(file: Path, copy: Path) -> None:
    """A database that nothing is using, and its log, byte for byte: it may be damaged."""
    for suffix in ("", "-wal"):
        if Path(f"{file}{suffix}").exists():
            Path(f"{copy}{suffix}").touch(mode=0o600)
            shutil.copyfile(f"{file}{suffix}", f"{copy}{suffix}")


def swap_in(incoming: Path, file: Path, stamp: str) -> Path | None:
    """Returns where the old database is kept. A crash at any point leaves the old one or the new one in place."""
    names = (Path(f"{file}.{stamp}{f'-{number}' if number else ''}.replaced") for number in count())
    kept = next(name for name in names if not name.exists())
    if file.exists():
        copy_unread(file, kept)
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(file)) as old:
            old.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # so that it is whole without its log
    for suffix in ("-wal", "-shm"):  # an old write-ahead log would be replayed into the restored file
        Path(f"{file}{suffix}").unlink(missing_ok=True)
    incoming.replace(file)
    return kept if kept.exists() else None
