"""The crash drill's restores: SIGKILL `friendless db restore` at a step, then run it again."""

import re
import shutil
import signal
import tempfile
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from storage import members, privacy
from storage.database import Database
from tests.drills.fake_discord import FakeDiscord
from tests.drills.processes import open_host
from tests.drills.scenarios import IMPORTING, make_old_database, rows

UNLINKED, NEWCOMER = IMPORTING[0], 99  # since the backup


class Restores:
    def __init__(self, launch, folder):
        self._launch, self._folder = launch, folder
        self._backup, self._live = folder / "backup.db", folder / "live.db"

    async def rehearse(self):
        now = datetime.now(UTC)
        await make_old_database(self._backup, now)
        shutil.copy(self._backup, self._live)
        async with Database(self._live) as database, database.write() as db:
            await privacy.forget(db, UNLINKED)
            await members.ensure(db, NEWCOMER, now)
        self._before = _people(self._live)
        self._after = self._before - {NEWCOMER}
        async with self._host() as host:
            self.steps = re.findall(r"^step \d+: (.*)", (await _restore(host, 0)).output, re.MULTILINE)
            assert _people(host.database_file) == self._after, "the restore did not do its work"

    async def faults_after_a_kill_at(self, step):
        async with self._host() as host:
            victim = await _restore(host, step)
            faults = [] if victim.exit_code == -signal.SIGKILL else [f"it ended by itself: {victim.output}"]
            if _people(host.database_file) not in (self._before, self._after):
                faults.append("the database is neither the old one nor the restored one")
            again = await host.run("db", "restore", "backup.db")
            if again.exit_code or _people(host.database_file) != self._after:
                faults.append(f"a second restore ended up different: {again.output}")
            if self._before not in [_people(kept) for kept in host.folder.glob("*.replaced")]:
                faults.append("the database that was replaced is lost")
            return faults

    @asynccontextmanager
    async def _host(self):
        async with open_host(self._launch, Path(tempfile.mkdtemp(dir=self._folder)), FakeDiscord()) as host:
            shutil.copy(self._live, host.database_file)
            shutil.copy(self._backup, host.folder / "backup.db")
            yield host


async def _restore(host, fatal_step):
    trigger = host.folder / "trigger"
    trigger.write_text(str(fatal_step))
    return await host.run("db", "restore", "backup.db", tripwire={"trigger": trigger, "files": True})


def _people(file):
    """None for a database that is missing or damaged."""
    if not file.exists() or rows(file, "PRAGMA integrity_check") != [("ok",)]:
        return None
    return {member_id for (member_id,) in rows(file, "SELECT member_id FROM members")}
