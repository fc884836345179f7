import asyncio
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import make_url, text

from friendless.errors import FriendlessError, Unavailable
from storage.database import Database


async def answer(database, query="SELECT 1"):
    async with database.read() as db:
        return await db.scalar(text(query))


async def test_an_address_as_providers_write_it(postgres_url, tmp_path):
    (tmp_path / "root ca.pem").touch()
    options = (
        f"sslmode=disable&channel_binding=prefer&connect_timeout=5&sslrootcert={tmp_path}/root%20ca.pem"
        "&application_name=our%20club&pgbouncer=true&options=-c%20work_mem%3D5MB"
    )
    async with Database(f"{postgres_url}?{options}") as database:
        assert await answer(database, "SHOW application_name") == "our club"
        assert await answer(database, "SHOW work_mem") == "5MB"
        await database.erase_traces()


@pytest.mark.parametrize("option", ["sslmode=require", "ssl=require", "channel_binding=require", "sslrootcert=system"])
async def test_an_address_that_asks_for_tls_never_goes_without(postgres_url, option):
    async with Database(postgres_url) as plain:
        if await answer(plain, "SHOW ssl") == "on":
            pytest.skip("this needs a server with no TLS")
    async with Database(f"{postgres_url}?{option}") as database:
        with pytest.raises(Unavailable):
            await answer(database)


@pytest.mark.parametrize("option", ["connect_timeout=soon", "sslmode=yes", "sslrootcert=gone.pem", "schema=public"])
def test_a_bad_option_is_named(option):
    with pytest.raises(FriendlessError, match=f"^(?!.*hunter2).*{option.split('=')[0]}"):
        Database(f"postgres://a:hunter2@127.0.0.1/c?{option}")


@asynccontextmanager
async def relay(address):
    """Another address for the server, and an event that stops all traffic while it is clear."""
    url, flowing, tasks = make_url(address), asyncio.Event(), []

    async def carry(reader, writer):
        try:
            while data := await reader.read(65536):
                await flowing.wait()
                writer.write(data)
        finally:
            writer.close()

    async def accept(reader, writer):
        server_reader, server_writer = await asyncio.open_connection(url.host, url.port or 5432)
        tasks.extend(map(asyncio.create_task, [carry(reader, server_writer), carry(server_reader, writer)]))

    flowing.set()
    async with await asyncio.start_server(accept, "127.0.0.1", 0) as server:
        relayed = url.set(host="127.0.0.1", port=server.sockets[0].getsockname()[1], query={"connect_timeout": "1"})
        try:
            yield relayed.render_as_string(hide_password=False), flowing
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)


@pytest.mark.parametrize("when", ["idle", "statement", "commit"])
async def test_a_hung_server_is_given_up_on_and_used_again_later(postgres_url, when):
    async with relay(postgres_url) as (address, flowing), Database(address, answer_seconds=0.5) as database:

        async def transaction():
            hang_at("idle")
            async with database.write() as db:
                hang_at("statement")
                await db.execute(text("SELECT 1"))
                hang_at("commit")

        def hang_at(step):
            if step == when:
                flowing.clear()

        await answer(database)
        with pytest.raises(Unavailable, match="cannot be reached"):
            await asyncio.wait_for(transaction(), 30)
        flowing.set()
        assert await answer(database) == 1


async def test_long_work_is_not_cut_short(postgres_url, monkeypatch):
    monkeypatch.setattr("storage.postgres._PING_SECONDS", 0.5)
    async with Database(postgres_url, answer_seconds=None) as database:
        assert await answer(database, "SELECT 1 FROM pg_sleep(0.7)") == 1
    async with Database(postgres_url, answer_seconds=0.5) as database, database.write() as db:
        for _ in range(7):
            assert await db.scalar(text("SELECT 1 FROM pg_sleep(0.1)")) == 1
