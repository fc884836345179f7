"""The life of one bot process, from its lock on the database to a clean stop."""

import asyncio
import gc
import logging
import platform
import signal
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress

import aiohttp
import discord
from discord.ext import tasks

from bot.app import App
from bot.client import Friendless
from bot.runtime import health, logins
from bot.runtime.config import Config, Tokens
from bot.runtime.logs import start_logging
from bot.runtime.version import version
from friendless.errors import FriendlessError, Unavailable
from storage import backups
from storage.database import Database
from storage.files import require_sqlite, sole_user
from storage.jobs import Shards
from storage.restore import note_birth
from storage.upgrade import stored_format, upgrade

GET_A_TOKEN = "Copy one from https://discord.com/developers/applications (your application, Bot, Reset Token)."
NO_TOKEN = f"Set DISCORD_TOKEN in the environment, or run friendless init. {GET_A_TOKEN}"
BAD_TOKEN = f"Discord rejected DISCORD_TOKEN. {GET_A_TOKEN}"
NO_DISCORD = "Discord cannot be reached. Check this machine's network, and https://discordstatus.com."
_TURNED_AWAY = (
    "Discord turned the bot away (HTTP {status}, code {code}). It may be blocking this machine's address, as happens "
    "on shared hosting, so try again in an hour. Check too that the application still exists, and any proxy."
)
_STOP_SECONDS = 5  # Docker kills a process that has not stopped after ten
_GATEWAY_REFUSALS = {  # by close code
    4004: BAD_TOKEN,
    4010: "Discord refused these shards. Check --shards and --shard-count.",
    4011: "The bot is in too many servers for its number of shards. Raise --shard-count, or leave it out.",
}
log = logging.getLogger(__name__)


async def serve(config: Config, tokens: Tokens, shards: Shards | None) -> None:
    if not tokens.discord_token:
        raise FriendlessError(NO_TOKEN)
    token = tokens.discord_token.get_secret_value()
    bgg_token = tokens.bgg_token.get_secret_value() if tokens.bgg_token else None
    app = App(config, discord.utils.utcnow, bgg_token)
    start_logging(config.log_level, [token, bgg_token, app.db.url.password and f":{app.db.url.password}@"])
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # we have no use for voice

    async with AsyncExitStack() as stack:
        stack.enter_context(sole_user(app.db.file))
        stack.push_async_callback(app.close)
        health.require_writable(config.health_file)
        health.record(config.health_file, ["still starting"])  # in place of any report that a killed bot left
        stack.callback(config.health_file.unlink, missing_ok=True)
        if app.db.file:
            backups.require_not_lost(app.db.file)
        await _prepare_database(config.database_url)
        await app.db.erase_traces()  # which a crash may have left
        client = await stack.enter_async_context(_Hosted(app, shards))
        gc.freeze()  # or each full collection holds up the event loop to look through every imported module
        running = asyncio.create_task(_connect(client, token))
        for stop_signal in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # Windows
                asyncio.get_running_loop().add_signal_handler(stop_signal, running.cancel)
        with suppress(asyncio.CancelledError):
            await running
        await client.finish_answers(_STOP_SECONDS)
    log.info("Stopped")


class _Hosted(Friendless):
    """The bot with what only a real host needs: a count of its logins, and backups."""

    _backup_fault: str | None = None

    async def setup_hook(self) -> None:
        log.info("Friendless %s, on Python %s", version(), platform.python_version())
        await super().setup_hook()
        if self.app.backup_days:
            self._back_up.start()

    @tasks.loop(hours=1)
    async def _back_up(self) -> None:
        await self.wait_until_ready()  # a machine that has just booted may not know the date yet
        file, today = self.app.db.file, self.app.now().date()
        assert file
        try:
            self.app.db.require_same_file()
            if made := await asyncio.to_thread(backups.back_up_daily, file, today, self.app.backup_days):
                log.info("Backed up the database to %s", made)
            self._backup_fault = None
        except Exception as error:  # or it would end the loop
            self._backup_fault = f"today's backup failed, and is tried each hour: {error}"
            log.error("Today's backup failed: %s", error, exc_info=not isinstance(error, FriendlessError | OSError))

    async def problems(self) -> list[str]:
        found = await super().problems()
        return [*found, self._backup_fault] if self._backup_fault else found

    async def close(self) -> None:
        self._back_up.cancel()
        await super().close()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        with suppress(Unavailable):
            await logins.count_login(self.app.db, self.app.now())
        await super().before_identify_hook(shard_id, initial=initial)


async def _prepare_database(address: str) -> None:
    async with Database(address, answer_seconds=None) as database:  # a migration may take long
        if database.file:
            require_sqlite()
        is_new = not await stored_format(database)
        await upgrade(database)
        if is_new:
            await note_birth(database, discord.utils.utcnow())


async def _connect(client: Friendless, token: str) -> None:
    if pause := await logins.seconds_to_wait(client.app.db, client.app.now()):
        log.warning("The bot keeps restarting. Waiting %.0f seconds, or Discord would reset its token", pause)
        health.record(client.app.config.health_file, ["waiting to log in, after many restarts"])
        await asyncio.sleep(pause)
    with discord_explained():
        await client.login(token)
        if not client.app.bgg:
            log.info("BGG_TOKEN is not set, so members use /import in place of /link")
        await client.connect()


@contextmanager
def discord_explained() -> Iterator[None]:
    """Turn a failure to log in, or to stay connected, into a line that says what to do."""
    try:
        yield
    except discord.LoginFailure:
        raise FriendlessError(BAD_TOKEN) from None
    except (aiohttp.ClientError, OSError, discord.DiscordServerError, discord.GatewayNotFound):
        raise Unavailable(NO_DISCORD) from None
    except discord.HTTPException as error:
        raise Unavailable(_TURNED_AWAY.format(status=error.status, code=error.code)) from None
    except discord.ConnectionClosed as error:
        unknown = f"Discord closed the connection with code {error.code}. Start the bot again."
        raise FriendlessError(_GATEWAY_REFUSALS.get(error.code, unknown)) from None
