import asyncio
import gc
import logging
import os
import shutil
import uuid
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from hypothesis import settings
from sqlalchemy import make_url

from bot.demo.stage import open_stage
from bot.runtime.processes import EVERYDAY, Workers
from storage.database import Database
from storage.upgrade import upgrade
from tests import bystander
from tests.shortcuts import shortcuts
from tests.support import check_discord_limits

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# A PostgreSQL server on which tests may create databases. Without it they run on SQLite alone.
POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "launch" in item.fixturenames:  # a drill, with real processes
            item.add_marker("long")


def pytest_collection_finish():
    """Spare the garbage collector from walking through every imported module, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def no_host_settings(monkeypatch):
    for name in list(os.environ):
        if name.startswith("FRIENDLESS_") or name in ("DISCORD_TOKEN", "BGG_TOKEN"):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def workers():
    pool = Workers(1, replace(EVERYDAY, kept_up_to_megabytes=200))  # a new process would import matplotlib again
    yield pool
    asyncio.run(pool.close())


@pytest.fixture(scope="session")
def blank_sqlite(tmp_path_factory):
    file = tmp_path_factory.mktemp("blank") / "blank.db"

    async def migrate():
        async with Database(f"sqlite:///{file}") as database:
            await upgrade(database)

    asyncio.run(migrate())
    return file


@asynccontextmanager
async def new_postgres():
    import asyncpg

    name = f"test_{uuid.uuid4().hex}"
    server = await asyncpg.connect(POSTGRES)
    await server.execute(f"CREATE DATABASE {name}")
    try:
        yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    finally:
        await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await server.close()


@pytest.fixture
async def postgres_url():
    if not POSTGRES:
        pytest.skip("set TEST_POSTGRES_URL to test on PostgreSQL")
    async with new_postgres() as url:
        yield url


def pytest_generate_tests(metafunc):
    if (
        POSTGRES
        and metafunc.definition.get_closest_marker("both_databases")
        and "database_url" in metafunc.fixturenames
    ):
        metafunc.parametrize("database_url", ["sqlite", "postgres"], indirect=True)


@pytest.fixture
async def database_url(request, tmp_path, blank_sqlite):
    if getattr(request, "param", None) == "postgres":
        async with new_postgres() as url:
            yield url
    else:
        yield f"sqlite:///{shutil.copy(blank_sqlite, tmp_path / 'test.db')}"


@pytest.fixture
async def database(database_url):
    async with Database(database_url) as opened:
        await upgrade(opened)
        yield opened


@pytest.fixture
def with_shortcuts():
    with shortcuts():
        yield


@pytest.fixture
async def stage(request, workers, database_url, with_shortcuts, caplog):
    """The real bot in simcord, on Thursday 1 January 2026. `@pytest.mark.settings(key=value)` configures it.

    It closes the simulator's gaps: a logged error, or a message past a limit that it lets by, fails the test.
    So does changing or showing what belongs to the bystander.
    """
    marker = request.node.get_closest_marker("settings")
    with_bystander = not request.node.get_closest_marker("no_bystander")
    async with open_stage(workers, database_url=database_url, **(marker.kwargs if marker else {})) as opened:
        if with_bystander:
            await bystander.move_in(opened)
        yield opened
        check_discord_limits(opened.env.http_requests)
        if with_bystander:
            await bystander.check_untouched(opened)
    if not request.node.get_closest_marker("logs_errors"):
        errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
        assert not errors, "\n".join(map(logging.Formatter().format, errors))
