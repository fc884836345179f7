"""The real bot inside simcord, with the clock and the worker in our hands."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractContextManager, asynccontextmanager
from datetime import date, datetime, timedelta
from typing import Any
from unittest.mock import patch

import discord
import simcord
from simcord import interactions

from bot.app import App
from bot.client import Friendless
from bot.demo.fake_bgg import TOKEN, FakeBgg
from bot.runtime.config import Config
from bot.runtime.processes import Workers
from bot.services import guilds
from bot.services.week import LEAD_TIME
from storage.upgrade import upgrade


class Stage:
    """One server with one channel. simcord's loops are too slow to tick through weeks, so `work` stands in."""

    env: simcord.Env
    guild: simcord.GuildHandle
    channel: simcord.ChannelHandle

    def __init__(self, bgg: FakeBgg, workers: Workers, bgg_token: str | None, settings: dict[str, Any]) -> None:
        self.bgg, self._workers, self._bgg_token, self._settings = bgg, workers, bgg_token, settings
        self.client = self._new_client()
        self.discord_languages: dict[int, str] = {}  # by the id of a member or a server; for the rest, `language`
        self.language = "en-US"

    @property
    def app(self) -> App:
        return self.client.app

    @property
    def today(self) -> date:
        return self.env.now().date()

    def _new_client(self) -> Friendless:
        # Unvalidated, so that the host's own FRIENDLESS_ variables cannot point a demo at a real database.
        config = Config.model_construct(**{"bgg_url": self.bgg.url, "bgg_interval_seconds": 0, **self._settings})
        client = Friendless(App(config, lambda: self.env.now(), self._bgg_token, self._workers), polling=False)
        # simcord allows a start only five seconds, so the work that falls due waits for `begin_work`.
        client.app.wake = lambda: None
        return client

    def member(self, name: str, organiser: bool = False) -> simcord.MemberActor:
        manage = discord.Permissions(manage_guild=True)
        roles = [self.guild.create_role("Organiser", permissions=manage)] if organiser else []
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    async def work(self) -> None:
        """Run every job that is due."""
        await self.client.runner.drain()
        await self.in_turn(self.env.settle)

    async def in_turn(self, operation: Callable[[], Awaitable[object]]) -> None:
        """The simulator does one thing at a time, and the demo's page may be in the middle of another."""
        while True:
            try:
                await operation()
                return
            except simcord.SetupError as error:
                if "overlaps" not in str(error):
                    raise
            await asyncio.sleep(0.05)

    async def go_to(self, moment: datetime) -> None:
        await self.in_turn(lambda: self.env.advance_time(max((moment - self.env.now()).total_seconds(), 0)))
        await self.work()

    async def wait(self, **span: float) -> None:
        await self.go_to(self.env.now() + timedelta(**span))

    async def next_post(self) -> None:
        """Go to the moment of this server's next weekly post, by way of the syncs before it."""
        moment = (await guilds.settings_of(self.app, self.guild.id)).weekly.after(self.env.now())
        await self.go_to(moment - LEAD_TIME)
        await self.go_to(moment)

    async def restart(self, downtime: timedelta = timedelta(0), **settings: Any) -> None:
        await self.stop()
        await self.env.advance_time(downtime.total_seconds())
        self._bgg_token = settings.pop("bgg_token", self._bgg_token)
        self._settings |= settings
        self.client = self._new_client()
        await self.env.restart_bot(self.client)
        await self.begin_work()

    async def begin_work(self) -> None:
        self.app.wake = self.client.runner.wake
        await self.work()

    async def stop(self) -> None:
        await self.client.runner.stop()
        await self.app.close()


def _with_languages(stage: Stage) -> AbstractContextManager[object]:
    """simcord says that everyone's Discord is in English."""
    english = interactions.base_payload

    def base_payload(backend: Any, **asked: Any) -> Any:
        record, payload = english(backend, **asked)
        if backend is stage.env.backend:
            payload["locale"] = stage.discord_languages.get(asked["user_id"], stage.language)
            if asked["guild_id"]:
                payload["guild_locale"] = stage.discord_languages.get(asked["guild_id"], stage.language)
        return record, payload

    return patch.object(interactions, "base_payload", base_payload)


@asynccontextmanager
async def open_stage(workers: Workers, bgg_token: str | None = TOKEN, **settings: Any) -> AsyncIterator[Stage]:
    """`settings` are keys of the config, and must include `database_url`."""
    async with FakeBgg().running() as bgg:
        stage = Stage(bgg, workers, bgg_token, settings)
        try:
            await upgrade(stage.app.db)
            # The simulator also records the errors that the bot answers kindly, so the log is what to check.
            # It waits in real time for any sleep that is shorter than `settle_timeout`, so that must stay short.
            stage.env = simcord.Env(stage.client, shard_count=1, settle_timeout=30, check_errors=False)
            await stage.env.start()
            try:
                stage.guild = stage.env.create_guild("Sample Club")
                stage.channel = stage.guild.create_text_channel("games")
                await stage.begin_work()
                with _with_languages(stage):
                    yield stage
            finally:
                await stage.client.runner.stop()
                await stage.env.shutdown()
        finally:
            await stage.app.close()
