"""`friendless db backup` and `db restore`, beside a real bot."""

import asyncio
import signal
from itertools import count

from tests.drills.clubs import Club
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
        return len(shelf_sizes(host.database_file))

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
    assert set(saved.values()) == {len(SHELF)}

    refused = await host.run("db", "restore", backup.name)
    assert refused.exit_code == 1
    assert "Stop it first" in refused.output

    await bot.signal(signal.SIGKILL)  # which leaves a write-ahead log that must not reach the restored file
    assert (await host.run("db", "restore", backup.name)).exit_code == 0
    await connected(host)
    assert shelf_sizes(host.database_file) == saved
    [replaced] = host.folder.glob("*.replaced")
    assert len(shelf_sizes(replaced)) > len(saved)
