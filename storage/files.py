"""A SQLite database as a file: one process at a time, and copies that are safe to take."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from friendless.errors import FriendlessError
from storage.database import explained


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
            source.execute("VACUUM INTO ?", (str(partial),))
        partial.replace(copy)
    finally:
        partial.unlink(missing_ok=True)


def restore(copy: Path, file: Path, stamp: str) -> Path | None:
    """Returns where the database that was there has gone: it may be damaged, so it is moved aside unread."""
    with explained(), closing(sqlite3.connect(copy)) as source:
        if source.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise FriendlessError(f"{copy} is damaged, so nothing was restored.")
    incoming, kept = Path(f"{file}.incoming"), Path(f"{file}.{stamp}.replaced")
    backup(copy, incoming)
    for suffix in ("", "-wal", "-shm"):  # an old write-ahead log would be replayed into the restored file
        if Path(f"{file}{suffix}").exists():
            Path(f"{file}{suffix}").replace(f"{kept}{suffix}")
    incoming.replace(file)
    return kept if kept.exists() else None
