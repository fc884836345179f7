"""The Discord client: it loads the cogs, routes clicks, and keeps the job runner turning."""

import asyncio
import hashlib
import json
import logging
import pkgutil
import re
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime, timedelta
from importlib import import_module
from typing import Any, Self

import discord
from discord import Interaction, app_commands
from discord.ext import commands, tasks
from discord.http import Route

from bot.app import App, Cache, Limits
from bot.jobs.lanes import lanes
from bot.jobs.runner import Runner
from bot.runtime import health
from bot.services import guilds, housekeeping
from bot.services.reasons import Reason, Refused
from bot.services.sync import note_activity
from bot.ui import controls
from bot.ui.guilds import PERMISSIONS
from bot.ui.notices import notices_message
from bot.ui.readers import note_languages, speak_to_member
from bot.ui.respond import came_too_late, explain, send_private
from bot.ui.translator import Translator
from friendless.errors import FriendlessError, Unavailable
from friendless.typed_day import load_day_words
from friendless.wording import load_languages
from friendless.zones import load_zones
from storage import clock, jobs, state
from storage.jobs import JobKind, Shards

OVERDUE = timedelta(minutes=30)
CLOCK_REPORTED = timedelta(hours=1)
_APOLOGY_SECONDS = 2
log = logging.getLogger(__name__)


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(create_events=True, **dict.fromkeys(PERMISSIONS, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


class Friendless(commands.AutoShardedBot):
    def __init__(self, app: App, shards: Shards | None = None, polling: bool = True) -> None:
        """With no `shards`, this process takes as many as Discord recommends. Simulators do their own polling."""
        sharding: dict[str, Any] = {"shard_ids": list(shards.ids), "shard_count": shards.count} if shards else {}
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, guild_reactions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            **sharding,
        )
        self.app, self.own_shards = app, shards or Shards()
        self.actions: dict[str, Callable[..., Awaitable[None]]] = {}
        self.runner = Runner(app, self.own_shards, lanes(self, app))
        app.wake = self.wake_jobs
        self._polling = tasks.loop(seconds=app.config.poll_seconds)(self.poll) if polling else None
        self._connected_shards: set[int] = set()
        self._answering: dict[asyncio.Task[Any], Interaction | None] = {}  # with what each owes an answer to
        self._of_old_sessions: dict[int, discord.Guild] = {}
        self._polled_at: datetime | None = None
        self._sync_fault: str | None = None

    async def setup_hook(self) -> None:
        for load in (load_languages, load_day_words, load_zones):
            await asyncio.to_thread(load)
        await self.tree.set_translator(Translator())
        for module in pkgutil.iter_modules(import_module("cogs").__path__):
            await import_module(f"cogs.{module.name}").setup(self)
        self.add_dynamic_items(Pressed)
        if 0 in self.own_shards.ids:
            await self._try_to_sync_commands()
        log.info("Invite the bot with %s", invite_link(self.application_id or 0))
        if self._polling:
            self._polling.start()

    async def _try_to_sync_commands(self) -> None:
        """A refusal is no reason to stop: the commands that Discord has still work, and so do posts."""
        try:
            await self.sync_commands()
        except discord.HTTPException as error:
            if error.status >= 500:
                raise
            self._sync_fault = f"Discord refused the list of commands (HTTP {error.status}, code {error.code})"
            said = " ".join(error.text.split())[:500]
            log.error("%s, and keeps any that it had. The next start tries again. It said: %s", self._sync_fault, said)

    async def sync_commands(self) -> None:
        """Only when our list or Discord's has changed: Discord limits how often commands may be made."""
        async with self.app.db.read() as db:
            synced = await state.get(db, "commands")
        if synced and synced == await self._digest_of_commands():
            return
        log.info("Synced %d commands with Discord", len(await self.tree.sync()))
        digest = await self._digest_of_commands()
        async with self.app.db.write() as db:
            await state.set_value(db, "commands", digest)

    async def _digest_of_commands(self) -> bytes:
        """Discord rewords what it is sent, so each list is compared with its own earlier self."""
        ours = [await command.get_translated_payload(self.tree, Translator()) for command in self.tree.get_commands()]
        # discord.py's own call leaves the translations out.
        route = Route("GET", "/applications/{application_id}/commands", application_id=self.application_id or 0)
        held = await self.http.request(route, params={"with_localizations": "true"})
        theirs = sorted(held, key=lambda each: each["name"])
        return hashlib.sha256(json.dumps([self.application_id, ours, theirs], sort_keys=True).encode()).digest()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        self._of_old_sessions |= {guild.id: guild for guild in self.guilds if guild.shard_id == shard_id}
        await super().before_identify_hook(shard_id, initial=initial)

    def server_ids(self) -> set[int]:
        """A new session replaces each server that we are still in, but discord.py keeps the others too."""
        self._of_old_sessions = {key: old for key, old in self._of_old_sessions.items() if old is self.get_guild(key)}
        return {guild.id for guild in self.guilds} - self._of_old_sessions.keys()

    def wake_jobs(self) -> None:
        """Not before the gateway is ready: until then, every server and channel would seem to be gone."""
        if self.is_ready():
            self.runner.wake()

    async def poll(self) -> None:
        self.app.held_files.drop_old()
        self.wake_jobs()
        try:
            with suppress(Unavailable):  # which `problems` reports
                await self._mind_the_clock()
            await asyncio.to_thread(health.record, self.app.config.health_file, await self.problems())
        except Exception:  # an error here would end the loop, and all scheduled work with it
            log.exception("Could not record the bot's health")

    async def _mind_the_clock(self) -> None:
        last, self._polled_at = self._polled_at, self.app.now()
        if last and self._polled_at < last - timedelta(minutes=1):
            self.app.limits, self.app.cache = Limits(), Cache(self.app.now)
        if self.is_ready():  # a machine that has just booted may not know the time yet
            await housekeeping.mend_clock(self.app)

    async def problems(self) -> list[str]:
        found = [self._sync_fault] if self._sync_fault else []
        if not self.is_ready() or self._connected_shards != set(self.shard_ids or range(self.shard_count or 1)):
            found.append("not connected to Discord's gateway")
        try:
            async with self.app.db.read() as db:
                if late := await jobs.overdue(db, [JobKind.POST, JobKind.NUDGE], self.app.now() - OVERDUE):
                    found.append(f"posts or nudges more than half an hour overdue: {late}")
                if (mended := await clock.mended_at(db)) and self.app.now() - mended < CLOCK_REPORTED:
                    found.append("this machine's clock has been ahead. The schedule is mended; check its time service")
        except Unavailable as error:
            found.append(str(error))
        return found

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        if isinstance(error := sys.exception(), Unavailable):
            log.warning("%s was cut short: %s", event_method, error)
        else:
            await super().on_error(event_method, *args, **kwargs)

    async def on_shard_ready(self, shard_id: int) -> None:
        self._connected_shards.add(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._connected_shards.add(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected_shards.discard(shard_id)

    async def on_interaction(self, interaction: Interaction) -> None:
        """A form comes back with the id that it was given, and what was typed into its fields."""
        if interaction.type is discord.InteractionType.modal_submit:
            form: Any = interaction.data
            await self.act(
                interaction, form["custom_id"], *(each["component"].get("value") or "" for each in form["components"])
            )

    async def act(self, interaction: Interaction, control_id: str, *entered: object) -> None:
        """Answer a button, menu or form."""
        self.note_answering(interaction)
        await speak_to_member(interaction)
        try:
            self.app.limits.replies.spend(interaction.user.id, self.app.now())
            await self.run_action(interaction, control_id, *entered)
        except Exception as error:
            await explain(interaction, error)
        await self._note_what_was_seen(interaction)

    async def run_action(self, interaction: Interaction, control_id: str, *entered: object) -> None:
        """Run the cog's method that the id names."""
        _, action, *words = control_id.split("|")
        arguments = [int(word) if re.fullmatch(r"-?\d+", word) else word for word in words]
        await self.actions[action](interaction, *arguments, *entered)

    async def _note_what_was_seen(self, interaction: Interaction) -> None:
        await note_languages(interaction)
        if interaction.guild and interaction.guild.unavailable and not self.get_guild(interaction.guild.id):
            with suppress(Unavailable):
                await guilds.note_commands_only(self.app, interaction.guild.id)

    async def on_app_command_completion(self, interaction: Interaction, command: object) -> None:
        """Pass on what could not be said by DM."""
        self.note_answering()
        await self._note_what_was_seen(interaction)
        if interaction.extras.get("expired"):
            return
        with suppress(Unavailable, discord.HTTPException):
            if notices := await note_activity(self.app, interaction.user.id):
                await send_private(interaction, notices_message(notices))

    def note_answering(self, interaction: Interaction | None = None) -> None:
        if (task := asyncio.current_task()) and task not in self._answering:
            self._answering[task] = interaction
            task.add_done_callback(self._answering.pop)

    async def finish_answers(self, seconds: float) -> None:
        """Before a stop, so that no reply is cut off halfway. Whoever must wait longer is asked to try again."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self._answering:
                    await asyncio.wait(self._answering)
        unfinished = dict(self._answering)
        for task in unfinished:
            task.cancel()
        waiting = [each for each in unfinished.values() if each and not each.extras.get("expired")]
        with suppress(TimeoutError):
            async with asyncio.timeout(_APOLOGY_SECONDS):
                await asyncio.gather(*unfinished, return_exceptions=True)
                await asyncio.gather(*(explain(each, Refused(Reason.STOPPING)) for each in waiting))

    async def close(self) -> None:
        if self._polling:
            self._polling.cancel()
        await self.runner.stop()
        await super().close()


def _is_our_bug(record: logging.LogRecord) -> bool:
    """discord.py logs any error in an autocomplete itself, with a traceback, and calls no handler."""
    error = record.exc_info[1] if record.exc_info else None
    if came_too_late(error):
        log.warning("Suggestions came too late for Discord. This machine or its network may be overloaded")
    return not (came_too_late(error) or isinstance(error, Unavailable))


logging.getLogger(app_commands.tree.__name__).addFilter(_is_our_bug)


class Tree(app_commands.CommandTree[Friendless]):
    async def interaction_check(self, interaction: Interaction[Friendless], /) -> bool:
        suggesting = interaction.type is discord.InteractionType.autocomplete
        self.client.note_answering(None if suggesting else interaction)
        await speak_to_member(interaction)
        if suggesting:
            return True
        try:
            self.client.app.limits.replies.spend(interaction.user.id, self.client.app.now())
        except FriendlessError as error:
            await explain(interaction, error)
            return False
        return True

    async def on_error(self, interaction: Interaction[Friendless], error: app_commands.AppCommandError, /) -> None:
        await explain(interaction, error)
        await self.client.on_app_command_completion(interaction, interaction.command)


class Pressed(discord.ui.DynamicItem[discord.ui.Item[Any]], template=controls.PATTERN):
    """Any of our buttons or menus, on a message of any age."""

    @classmethod
    async def from_custom_id(
        cls, interaction: Interaction[Any], item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: Interaction[Any]) -> None:
        chosen = [self.item.values] if isinstance(self.item, discord.ui.Select | discord.ui.UserSelect) else []
        await interaction.client.act(interaction, self.custom_id, *chosen)
