"""A worker that is cut off from the database must stop before another takes its job."""

import asyncio
from datetime import UTC, datetime
from functools import partial

from bot.app import App
from bot.jobs.runner import Lane, Runner
from bot.runtime.config import Config
from friendless.errors import Unavailable
from storage import jobs
from storage.jobs import JobKind, Shards
from tests.drills.processes import until


async def test_work_ends_when_its_lease_cannot_be_renewed(database, database_url, workers, monkeypatch):
    def unreachable():
        raise Unavailable("The database is down.")

    async def cut_off_and_carry_on(job):
        monkeypatch.setattr(app.db, "write", unreachable)
        try:
            await asyncio.Event().wait()
        finally:
            ended.append(job)

    app, ended = App(Config(database_url=database_url, lease_seconds=1), partial(datetime.now, UTC), None, workers), []
    async with database.write() as db:
        await jobs.request(db, [jobs.order(JobKind.TRAIN, 0, app.now())])
    runner = Runner(app, Shards(), [Lane({JobKind.TRAIN: cut_off_and_carry_on}, slots=1)])
    try:
        runner.wake()
        await until(ended.copy, "the work to be ended", patience=15)
    finally:
        await runner.stop()
        await app.close()
    async with database.read() as db:
        assert await jobs.overdue(db, [JobKind.TRAIN], app.now()) == 1  # still there for another worker
