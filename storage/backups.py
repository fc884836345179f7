"""The daily copies of a SQLite file, in a folder beside it. Every call here blocks."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from friendless.errors import FriendlessError
from storage.files import backup


def folder_of(file: Path) -> Path:
    return file.with_name(f"{file.name}.backups")


def daily_copies(file: Path) -> dict[date, Path]:
    """Oldest first. Anything else in the folder is the host's own."""
    found = {}
    for copy in sorted(folder_of(file).glob("????-??-??.backup")):
        with suppress(ValueError):
            found[date.fromisoformat(copy.stem)] = copy
    return found


def back_up_daily(file: Path, today: date, kept_days: int) -> Path | None:
    """Make today's copy, unless it is there. Older ones go only once it is, so a fault never leaves us with none."""
    made = None
    if today not in daily_copies(file):
        folder_of(file).mkdir(mode=0o700, exist_ok=True)
        for cut_short in folder_of(file).glob("????-??-??.backup.partial"):
            cut_short.unlink()
        made = folder_of(file) / f"{today}.backup"
        backup(file, made)
    for day, copy in daily_copies(file).items():
        if not 0 <= (today - day).days < kept_days:
            copy.unlink()
    return made


def require_not_lost(file: Path) -> None:
    """A start with an empty database would, within days, push out the copies of the real one."""
    if (not file.exists() or not file.stat().st_size) and (copies := daily_copies(file)):
        raise FriendlessError(
            f"{file} is gone or empty, but it has backups. Put it back, or run: friendless db restore "
            f"{copies[max(copies)]}\nTo start afresh instead, move {folder_of(file)} away."
        )
