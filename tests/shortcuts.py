"""Costs that tell a test nothing, taken out of the `stage` fixture. Storage's tests and the drills pay them all."""

import asyncio
from contextlib import contextmanager
from functools import cache
from unittest.mock import patch

import aiosqlite
import httpx
from sqlalchemy import Engine, event


class CompiledSql(dict):
    """SQLAlchemy's cache is keyed by an engine's own dialect, so each test would compile every statement again."""

    def get(self, key):
        dialect, *statement = key
        return super().get((dialect.name, *statement))

    def __setitem__(self, key, compiled):
        dialect, *statement = key
        super().__setitem__((dialect.name, *statement), compiled)


_compiled_sql = CompiledSql()
_certificates_read_once = cache(httpx.create_ssl_context)


def _prepare(connection):
    connection.execution_options(compiled_cache=_compiled_sql)
    if connection.dialect.name == "sqlite" and "unsynced" not in connection.info:
        connection.info["unsynced"] = connection.connection.cursor().execute("PRAGMA synchronous = OFF")


async def _execute_without_thread(connection, function, *args, **kwargs):
    """Changing threads four times a statement is half of a test's time. Other tasks still get a turn before each."""
    if function.__name__ in ("execute", "executemany"):
        await asyncio.sleep(0)
    return function(*args, **kwargs)


@contextmanager
def shortcuts():
    event.listen(Engine, "engine_connect", _prepare)
    try:
        with (
            patch.object(aiosqlite.Connection, "_execute", _execute_without_thread),
            patch("httpx._transports.default.create_ssl_context", _certificates_read_once),
        ):
            yield
    finally:
        event.remove(Engine, "engine_connect", _prepare)
