"""What every cog builds on."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import aiohttp
import discord
from discord import Interaction
from discord.app_commands import Choice
from discord.ext import commands

from bot.app import App
from bot.client import Friendless, invite_link
from bot.services import search
from bot.services.night import Presser
from bot.services.reasons import Address, Reason, Refused
from bot.services.search import Scope
from friendless.schedule import WEEKDAYS
from friendless.shelf.games import clean_title
from friendless.text import shorten
from friendless.zones import zone_choices

Action = TypeVar("Action", bound=Callable[..., Awaitable[None]])
WEEKDAY_CHOICES = [Choice(name=name, value=number) for number, name in enumerate(WEEKDAYS)]


def action(name: str) -> Callable[[Action], Action]:
    """Handle the buttons or menus made with this name. A menu's chosen values come as the last argument."""

    def mark(handler: Action) -> Action:
        vars(handler)["action_name"] = name
        return handler

    return mark


class Cog(commands.Cog):
    def __init__(self, client: Friendless) -> None:
        self.client, self.app = client, client.app
        for attribute, value in vars(type(self)).items():
            if name := getattr(value, "action_name", None):
                client.actions[name] = getattr(self, attribute)


def name_of(user: discord.abc.User) -> str:
    return clean_title(user.display_name)


def server_of(interaction: Interaction[Any]) -> discord.Guild:
    if not interaction.guild:
        raise Refused(Reason.ONLY_IN_A_SERVER)
    if interaction.guild.unavailable and not interaction.client.get_guild(interaction.guild.id):
        raise Refused(Reason.BOT_NOT_IN_SERVER, link=Address(invite_link(interaction.application_id)))
    return interaction.guild


def is_organiser(interaction: Interaction) -> bool:
    return bool(interaction.guild_id) and interaction.permissions.manage_guild


def presser_of(interaction: Interaction) -> Presser:
    user = interaction.user
    return Presser(server_of(interaction).id, user.id, name_of(user), is_organiser(interaction))


def require_organiser(interaction: Interaction) -> None:
    """For buttons, which Discord does not check."""
    if not is_organiser(interaction):
        raise Refused(Reason.FOR_ORGANISERS)


async def download(attachment: discord.Attachment) -> bytes:
    try:
        return await attachment.read()
    except (discord.HTTPException, aiohttp.ClientError, OSError):
        raise Refused(Reason.DOWNLOAD_FAILED) from None


async def game_choices(app: App, interaction: Interaction, typed: str, owned_only: bool = False) -> list[Choice[str]]:
    found = await search.suggest(app, Scope(interaction.user.id, interaction.guild_id, owned_only), typed)
    named = zip(search.labels([title._replace(name=shorten(title.name, 90)) for title in found]), found, strict=True)
    return [Choice(name=label, value=search.choice_value(title)) for label, title in named]


async def timezone_choices(interaction: Interaction[Any], typed: str) -> list[Choice[str]]:
    return [Choice(name=shorten(label, 100), value=zone) for label, zone in zone_choices(typed, 25)]
