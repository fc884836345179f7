"""PostgreSQL behind a real PgBouncer, as many providers offer it."""

import asyncio
import os
import shutil
import socket
import tempfile
from contextlib import suppress

import pytest
from sqlalchemy import make_url, select, text

from bot.demo.stage import open_stage
from friendless.errors import Unavailable
from storage import schema, state
from storage.database import BATCH, Database, put, stream
from storage.upgrade import upgrade
from tests.drills.processes import until
from tests.support import games, linked, points_of, say

PGBOUNCER = shutil.which("pgbouncer", path=os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"]))
pytestmark = [pytest.mark.long, pytest.mark.skipif(not PGBOUNCER, reason="install pgbouncer")]
SETTINGS = """
[databases]
* = host={url.host} port={url.port} user={url.username} {password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = {mode}
default_pool_size = {sessions}
server_round_robin = 1
"""


def listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@pytest.fixture(params=[("transaction", 3), ("session", 40)], ids=["transaction", "session"])
async def pooled_url(request, postgres_url):
    url, (mode, sessions) = make_url(postgres_url), request.param
    url = url.set(port=url.port or 5432)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    password = f"password={url.password}" if url.password else ""
    with tempfile.NamedTemporaryFile("w", buffering=1) as settings:
        settings.write(SETTINGS.format(url=url, password=password, port=port, mode=mode, sessions=sessions))
        not_as_root = ["--user", "nobody"] if os.geteuid() == 0 else []
        pool = await asyncio.create_subprocess_exec(PGBOUNCER, "--quiet", *not_as_root, settings.name)
        try:
            await until(lambda: listening(port), "PgBouncer", patience=20)
            yield url.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
        finally:
            pool.kill()
            await pool.wait()


async def test_many_transactions_share_a_few_sessions(pooled_url):
    async with Database(pooled_url) as database:
        await upgrade(database)
        async with database.write() as db:
            await put(db, schema.state, [{"name": f"row {number}", "value": b""} for number in range(BATCH + 1)])

        async def add_one():
            async with database.write() as db:
                await state.set_value(db, "count", await state.lock(db, "count", b"") + b"1")
            async with database.read() as db:
                return len(await stream(db, select(schema.state.c.name).filter_by(value=b""), str))

        assert await asyncio.gather(*(add_one() for _ in range(30))) == [BATCH + 1] * 30
        async with database.read() as db:
            assert await state.get(db, "count") == b"1" * 30
            assert await db.scalar(text("SELECT count(*) FROM pg_prepared_statements")) == 0


async def test_a_wait_for_a_lock_is_still_limited(pooled_url):
    lock = text("SELECT pg_advisory_xact_lock(1)")
    async with Database(pooled_url, lock_seconds=0.2) as database, database.write() as holder:
        await holder.execute(lock)
        with pytest.raises(Unavailable, match="locked"):
            async with database.write() as db:
                await db.execute(lock)


async def test_a_play_scores(pooled_url, workers):
    async with open_stage(workers, database_url=pooled_url) as stage:
        ann, _ = await linked(stage, "ann", games(0, 3))
        await say(stage, ann, "played", game="Game 1")
        assert await points_of(stage, ann) == 25.9
