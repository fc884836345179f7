"""Connecting to PostgreSQL: addresses as providers write them, and a time-out for a server that hangs."""

import asyncio
import logging
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, Connection, event, exc
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from friendless.errors import FriendlessError

log = logging.getLogger(__name__)

_PING_SECONDS = 5
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
# SQLAlchemy passes each option of an address as a keyword, but asyncpg reads these only from an address.
_FOR_ASYNCPG = {
    *_FILES,
    *("sslmode", "sslpassword", "sslnegotiation", "ssl_min_protocol_version", "ssl_max_protocol_version"),
    *("application_name", "options", "passfile", "service", "target_session_attrs", "krbsrvname", "gsslib"),
}
_FOR_SQLALCHEMY = {"host", "port", "user", "password", "database", "command_timeout", "prepared_statement_cache_size"}
# Behind a pool such as PgBouncer, each transaction may meet another session, which has not prepared our statements.
_NO_NAMED_STATEMENTS = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}


def postgres_engine(url: URL, lock_seconds: float, answer_seconds: float | None) -> AsyncEngine:
    arguments = _connect_arguments(url) | _NO_NAMED_STATEMENTS
    try:
        engine = create_async_engine(
            url.difference_update_query(url.query.keys() - _FOR_SQLALCHEMY),
            pool_size=10,
            hide_parameters=True,
            connect_args=arguments,
        )
    except ModuleNotFoundError:
        raise FriendlessError("PostgreSQL needs the postgres extra: install Friendless with [postgres].") from None
    _watch(engine, answer_seconds)

    @event.listens_for(engine.sync_engine, "begin")
    def limit_waits(connection: Connection) -> None:
        """In each transaction that writes: PgBouncer refuses the setting at start-up, and shares sessions."""
        if "isolation_level" not in connection.get_execution_options():
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = {lock_seconds * 1000:.0f}")

    return engine


def _connect_arguments(url: URL) -> dict[str, Any]:
    options = {"sslmode" if key == "ssl" else key: values[-1] for key, values in url.normalized_query.items()}
    options.pop("pgbouncer", None)  # some providers add it, and we always allow for one
    seconds = options.pop("connect_timeout", "10")
    if not seconds.isdecimal():
        raise FriendlessError("In the database address, connect_timeout must be a whole number of seconds.")
    arguments: dict[str, Any] = {"timeout": int(seconds) or None}
    if options.pop("channel_binding", None) == "require":
        options.setdefault("sslmode", "verify-full" if "sslrootcert" in options else "require")
        if options["sslmode"] != "verify-full":
            log.warning("The driver has no channel_binding. To be sure of the server, use sslmode=verify-full.")
    if options.get("sslrootcert") == "system":
        del options["sslrootcert"]
        arguments["ssl"] = True  # checks the server against the system's authorities
    if unknown := sorted(options.keys() - _FOR_ASYNCPG - _FOR_SQLALCHEMY):
        raise FriendlessError(f"Remove {unknown[0]} from the database address: Friendless does not know that option.")
    if options.get("sslmode", "prefer") not in _SSL_MODES:
        raise FriendlessError(f"In the database address, sslmode must be one of {', '.join(_SSL_MODES)}.")
    for key in _FILES:
        if key in options and not Path(options[key]).is_file():
            raise FriendlessError(f"The database address has {key}={options[key]}, but there is no such file.")
    query = urlencode({key: value for key, value in options.items() if key in _FOR_ASYNCPG})
    return arguments | {"dsn": f"postgresql://?{query}"}


def _watch(engine: AsyncEngine, answer_seconds: float | None) -> None:
    """Cut a connection that stays silent while in use, which fails whatever waits on it.

    asyncpg's command_timeout will not do: it asks the hung server to cancel, and then waits for the answer to that.
    """

    def allow(seconds: float | None, connection: Any, info: dict[Any, Any]) -> None:
        if timer := info.pop("timer", None):
            timer.cancel()
        if seconds and connection:
            info["timer"] = asyncio.get_running_loop().call_later(seconds, connection.driver_connection.terminate)

    @event.listens_for(engine.sync_engine, "connect", insert=True)
    @event.listens_for(engine.sync_engine, "close")
    def opening_or_closing(connection: Any, record: Any) -> None:
        allow(_PING_SECONDS, connection, record.info)

    @event.listens_for(engine.sync_engine, "checkout")
    def ping(connection: Any, record: Any, _: object) -> None:
        allow(min(_PING_SECONDS, answer_seconds or _PING_SECONDS), connection, record.info)
        try:
            engine.dialect.do_ping(connection)
        except Exception as error:
            raise exc.DisconnectionError from error  # the pool then tries a new connection
        allow(answer_seconds, connection, record.info)

    @event.listens_for(engine.sync_engine, "before_cursor_execute")
    def executing(connection: Connection, *_: object) -> None:
        allow(answer_seconds, connection.connection.dbapi_connection, connection.info)

    @event.listens_for(engine.sync_engine, "checkin")
    def resting(connection: Any, record: Any) -> None:
        allow(None, connection, record.info)
