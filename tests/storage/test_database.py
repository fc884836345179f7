import asyncio
import sqlite3
import subprocess
from contextlib import closing
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import text

from friendless.errors import FriendlessError, Unavailable
from storage import jobs, members, privacy, schema, state
from storage.database import Database
from storage.jobs import JobKind, Priority, Reschedule, Shards
from storage.upgrade import upgrade
from tests.support import csv_file, games, rows_of, say, text_of

NOW = datetime(2026, 6, 1, 12, tzinfo=UTC)
LEASE = timedelta(minutes=2)
both = pytest.mark.both_databases


@both
async def test_concurrent_changes_are_all_kept(database):
    async def look():
        async with database.write() as db:
            member = await members.ensure(db, 2**63 - 1, NOW.astimezone(ZoneInfo("Asia/Tokyo")))
            await members.change(db, member.member_id, board_views=member.board_views + 1)

    await asyncio.gather(*(look() for _ in range(100)))
    [member] = await rows_of(database, schema.members)
    assert (member.board_views, member.active_at) == (100, NOW)


async def test_a_full_disk_is_named_and_keeps_the_old_shelf(stage):
    ann = stage.member("ann")
    await say(stage, ann, "import", file=csv_file(games(4)))
    async with stage.app.db.write() as db:
        await db.execute(text("PRAGMA max_page_count = 1"))  # SQLite then fails just as it does on a full disk
    assert "disk is full" in text_of(await say(stage, ann, "import", file=csv_file(games(*[9] * 3000))))
    assert "Friendless score 4" in text_of(await say(stage, ann, "friendless"))


async def test_a_locked_database_is_named_and_can_still_be_read(database, database_url):
    with closing(sqlite3.connect(database.file)) as other:
        other.execute("BEGIN IMMEDIATE")
        async with Database(database_url, lock_seconds=0.05) as impatient:
            with pytest.raises(Unavailable, match="locked by another program"):
                async with impatient.write() as db:
                    await members.ensure(db, 1, NOW)
            assert await rows_of(impatient, schema.members) == []


@pytest.mark.parametrize("address", ["club.db", "mysql://a:hunter2@b/c", "sqlite://", "postgresql://a:hunter2@b:x/c"])
def test_a_bad_address_is_not_quoted(address):
    with pytest.raises(FriendlessError, match=r"^(?!.*hunter2).*must look like"):
        Database(address)


async def ask(database, *orders):
    async with database.write() as db:
        await jobs.request(db, orders)


async def claim(database, now=NOW, shards=None):
    async with database.write() as db:
        return await jobs.claim(db, [JobKind.POST], now, LEASE, shards or Shards())


async def finish(database, job, again=None):
    async with database.write() as db:
        await jobs.finish(db, job, again)


@both
async def test_each_due_job_goes_to_one_claimant(database):
    await ask(database, *(jobs.order(JobKind.POST, n, NOW + timedelta(seconds=n - 19)) for n in range(25)))
    claimed = await asyncio.gather(*(claim(database) for _ in range(30)))
    assert sorted(job.subject for job in claimed if job) == list(range(20))


@both
async def test_active_work_goes_before_older_idle_work(database):
    await ask(
        database,
        jobs.order(JobKind.POST, 1, NOW - LEASE, Priority.IDLE),
        jobs.order(JobKind.POST, 2, NOW, Priority.ACTIVE),
    )
    assert (await claim(database)).subject == 2


@both
async def test_a_lapsed_lease_passes_on_and_its_old_holder_has_no_say(database):
    await ask(database, jobs.order(JobKind.POST, 1, NOW))
    first = await claim(database)
    assert await claim(database, NOW + LEASE / 2) is None
    second = await claim(database, NOW + LEASE)
    await finish(database, first)
    assert len(await rows_of(database, schema.jobs)) == 1
    await finish(database, second)
    assert await rows_of(database, schema.jobs) == []


@both
async def test_a_request_during_a_run_is_not_lost(database):
    await ask(database, jobs.order(JobKind.POST, 1, NOW))
    job = await claim(database)
    await ask(database, jobs.order(JobKind.POST, 1, NOW + LEASE))
    await finish(database, job, Reschedule(NOW + timedelta(days=7)))
    assert [row.due_at for row in await rows_of(database, schema.jobs)] == [NOW + LEASE]


@both
async def test_a_servers_work_belongs_to_its_shard_until_it_is_left_waiting(database):
    guild_id = (300_000_000_001 << 22) + 12345  # shard 1 of 3
    async with database.write() as db:
        await db.execute(schema.guilds.insert().values(guild_id=guild_id))
    await ask(database, jobs.order(JobKind.POST, guild_id, NOW, guild_id=guild_id))
    assert await claim(database, shards=Shards((0, 2), 3)) is None
    assert await claim(database, shards=Shards((1,), 3))
    assert await claim(database, NOW + LEASE, Shards((0, 2), 3))


def readable(database):
    # In another process: closing a database's file here would drop this process's locks on it.
    return subprocess.check_output(["cat", *database.file.parent.glob(f"{database.file.name}*")])


@pytest.mark.parametrize("reader_stays", [False, True])
async def test_a_deleted_member_is_left_in_no_file(database, monkeypatch, reader_stays):
    async with database.write() as db:
        await members.ensure(db, 1, NOW)
        await members.change(db, 1, bgg_name="Quillfeather")
    with closing(sqlite3.connect(database.file)) as reader:
        reader.executescript("BEGIN; SELECT * FROM members")
        async with database.write() as db:
            await privacy.forget(db, 1)
        assert b"Quillfeather" in readable(database)
        if reader_stays:
            monkeypatch.setattr("storage.database._READERS_SECONDS", 0.01)
            await database.erase_traces()
            reader.rollback()
            await ask(database, jobs.order(JobKind.TIDY, 0, NOW))
        else:
            asyncio.get_running_loop().call_later(0.05, reader.rollback)
            await database.erase_traces()
        assert b"Quillfeather" not in readable(database)


@pytest.mark.parametrize("existing", [False, True])
async def test_only_the_owner_can_read_the_files(tmp_path, existing):
    file = tmp_path / "club.db"
    async with Database(file) as first, Database(file) as second:
        await upgrade(first)
        await ask(first, jobs.order(JobKind.TIDY, 0, NOW))
        if existing:
            for path in tmp_path.iterdir():
                path.chmod(0o644)
            await second.erase_traces()
        modes = {path.name: path.stat().st_mode & 0o777 for path in tmp_path.iterdir()}
    assert modes == {"club.db": 0o600, "club.db-wal": 0o600, "club.db-shm": 0o600}


@pytest.mark.parametrize("replaced", [False, True])
async def test_a_file_that_goes_while_in_use_takes_no_more_writes_and_is_not_made_again(database, replaced):
    async with database.write() as db:
        await state.set_value(db, "kept", b"1")
    moved = database.file.rename(database.file.with_name("moved.db"))
    if replaced:
        database.file.touch()
    for transaction in (database.read, database.write):
        with pytest.raises(Unavailable, match="deleted, moved or replaced"):
            async with transaction():
                pass
    await database.erase_traces()
    assert database.file.exists() == replaced
    moved.replace(database.file)
    async with database.read() as db:
        assert await state.get(db, "kept") == b"1"
