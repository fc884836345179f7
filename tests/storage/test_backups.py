from datetime import date, timedelta

import pytest

from friendless.errors import FriendlessError, Unavailable
from storage import backups, state
from storage.database import Database
from storage.upgrade import require_current

FIRST = date(2026, 3, 1)


def names(file):
    return sorted(path.name for path in backups.folder_of(file).iterdir())


async def test_one_private_copy_a_day_is_kept_for_a_week(database):
    for days in range(10):
        async with database.write() as db:
            await state.set_value(db, "day", bytes([days]))
        assert backups.back_up_daily(database.file, FIRST + timedelta(days), 7)
        assert not backups.back_up_daily(database.file, FIRST + timedelta(days), 7)
    assert names(database.file) == [f"2026-03-{day:02}.backup" for day in range(4, 11)]
    oldest = backups.daily_copies(database.file)[date(2026, 3, 4)]
    assert oldest.stat().st_mode & 0o077 == oldest.parent.stat().st_mode & 0o077 == 0
    async with Database(oldest) as copy, copy.read() as db:
        assert await state.get(db, "day") == bytes([3])


async def test_the_hosts_own_files_stay_and_a_wrong_clocks_do_not(database):
    backups.back_up_daily(database.file, date(2036, 1, 1), 7)
    for name in ("before the move.backup", "2026-13-01.backup", "2026-02-01.backup.partial"):
        (backups.folder_of(database.file) / name).touch()
    backups.back_up_daily(database.file, FIRST, 7)
    assert names(database.file) == ["2026-03-01.backup", "2026-13-01.backup", "before the move.backup"]


async def test_a_damaged_or_lost_database_never_pushes_out_its_copies(database):
    backups.back_up_daily(database.file, FIRST, 7)
    await database.close()
    backups.require_not_lost(database.file)
    database.file.write_bytes(b"not a database" * 100)
    with pytest.raises(Unavailable, match="damaged"):
        backups.back_up_daily(database.file, FIRST + timedelta(30), 7)
    assert names(database.file) == ["2026-03-01.backup"]
    database.file.write_bytes(b"")
    with pytest.raises(FriendlessError, match=r"db restore .*2026-03-01"):
        backups.require_not_lost(database.file)


async def test_loading_a_catalogue_puts_no_empty_database_in_place_of_a_lost_one(database):
    backups.back_up_daily(database.file, FIRST, 7)
    await database.close()
    database.file.unlink()
    with pytest.raises(FriendlessError, match="has backups"):
        await require_current(database)
    assert not database.file.exists()
