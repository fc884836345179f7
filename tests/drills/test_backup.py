"""`friendless db backup` and `db restore`, beside a real bot."""

import asyncio
import shutil
import signal
from datetime import UTC, datetime
from itertools import count

from storage.database import Database
from storage.upgrade import upgrade
from tests.drills.clubs import MEMBERS, Club, found, make_posts_due
from tests.drills.processes import connected, until
from tests.drills.scenarios import rows
from tests.support import csv_file, games

SHELF = games(*range(200))


def shelf_sizes(file):
    return dict(
        rows(file, "SELECT member_id, count(game_id) FROM members LEFT JOIN games USING (member_id) GROUP BY 1")
    )


async def test_a_backup_taken_while_the_bot_writes_can_be_restored(host):
    async def import_for_ever():
        for member_id in count(1):
            answers = await host.discord.slash(Club(0), member_id, "import", file=csv_file(SHELF))
            await until(answers.copy, "the report", pause=0.002)

    def members():
        return sum(map(bool, shelf_sizes(host.database_file).values()))

    bot, backup = await connected(host), host.folder / "copy.db"
    importing = asyncio.create_task(import_for_ever())
    try:
        before = await until(members, "the first import")
        assert (await host.run("db", "backup", backup.name)).exit_code == 0
        saved = shelf_sizes(backup)
        await until(lambda: members() > len(saved), "an import after the backup")
    finally:
        importing.cancel()
    assert len(saved) >= before
    assert set(saved.values()) - {0} == {len(SHELF)}  # a member's row comes before their shelf

    refused = await host.run("db", "restore", backup.name)
    assert refused.exit_code == 1
    assert "Stop it first" in refused.output

    await bot.signal(signal.SIGKILL)  # which leaves a write-ahead log that must not reach the restored file
    assert (await host.run("db", "restore", backup.name)).exit_code == 0
    await connected(host)
    assert shelf_sizes(host.database_file) == saved
    [replaced] = host.folder.glob("*.replaced")
    assert len(shelf_sizes(replaced)) > len(saved)


async def test_a_new_folder_and_odd_names(host, blank_sqlite):
    shutil.copy(blank_sqlite, host.database_file)
    assert (await host.run("db", "backup", "backups/")).exit_code == 0
    [dated] = (host.folder / "backups").iterdir()
    assert dated.name.endswith(".backup")
    for name in ("why?.db", "new/100%25 #1.db", "file:x.db"):
        assert (await host.run("db", "backup", name)).exit_code == 0
        restored = await host.run("db", "restore", name)
        assert restored.exit_code == 0, restored.output


async def test_a_bad_backup_is_named_and_changes_nothing(host, blank_sqlite):
    whole = blank_sqlite.read_bytes()
    host.database_file.write_bytes(whole)
    for content in (whole[:10_000], whole[:8192] + b"\xff" * (len(whole) - 8192), b"name,plays\n" * 100, b""):
        (host.folder / "monday.db").write_bytes(content)
        refused = await host.run("db", "restore", "monday.db")
        [line] = refused.output.splitlines()
        assert (refused.exit_code, line.split()[0]) == (1, "monday.db")
    assert host.database_file.read_bytes() == whole


async def test_a_restore_posts_nothing_twice_and_warns_of_what_it_cannot_know(host):
    club, now = Club(0), datetime.now(UTC)
    async with Database(host.database_file) as database:
        await upgrade(database)
        async with database.write() as db:
            await found(db, club, now)
            await make_posts_due(db, [club], now)

    async def run_until_posted():
        bot, query = await connected(host), "SELECT 1 FROM jobs WHERE kind = 'post' AND due_at > date('now', '+3 days')"
        await until(lambda: rows(host.database_file, query), "the post to be done")
        await bot.signal(signal.SIGTERM)
        return "Posted" in bot.output

    await host.run("db", "backup", "before.db")
    assert await run_until_posted()
    host.database_file.unlink()
    restored = await host.run("db", "restore", "before.db")
    assert restored.exit_code == 0
    assert "Warning" in restored.output and f"{MEMBERS} members" in restored.output
    assert not await run_until_posted()
