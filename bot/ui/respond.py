"""Answering an interaction: acknowledge at once, show the result, or explain what went wrong."""

import logging
from contextlib import suppress
from dataclasses import replace
from typing import Any

import aiohttp
import discord
from discord import Interaction, app_commands

from bot.services.reasons import Reason, Refused
from bot.ui.controls import Form
from bot.ui.readers import for_member, is_on_a_post, may_post
from bot.ui.refusals import refusal_message
from bot.ui.render import Logo, render, render_edit, render_form
from bot.ui.reply import Reply
from friendless.errors import FriendlessError
from friendless.wording import gettext

_TOO_LATE = (10062, 10015, 50027)  # the three seconds for a first answer have passed, or the 15 minutes for the rest
_MESSAGE_DELETED = 10008
log = logging.getLogger(__name__)


def require_may_post(interaction: Interaction) -> None:
    """For a button whose whole purpose is to post, before it changes anything."""
    if not may_post(interaction):
        raise Refused(Reason.MAY_NOT_POST)


async def defer(interaction: Interaction, share: bool = False) -> None:
    """The answer will be a new message. It is shared only where the member may write."""
    share = share and may_post(interaction)
    interaction.extras.update(mode="shared" if share else "private", public=share)
    await interaction.response.defer(ephemeral=not share, thinking=True)


async def defer_in_place(interaction: Interaction) -> None:
    """The answer will replace the message whose button was pressed."""
    interaction.extras["public"] = is_on_a_post(interaction)
    await interaction.response.defer()


def logo_of(interaction: Interaction[Any]) -> Logo | None:
    logo: Logo | None = interaction.client.app.bgg_logo
    return logo


async def show(interaction: Interaction, reply: Reply) -> discord.InteractionMessage:
    message = await interaction.edit_original_response(**render_edit(reply, logo_of(interaction)))
    interaction.extras.pop("mode", None)
    return message


async def progress(interaction: Interaction, reply: Reply) -> None:
    """Show a passing state in a private message. The answer, or an error, will take its place."""
    with suppress(discord.HTTPException):  # not worth failing the work for
        await show(interaction, reply)
        interaction.extras["mode"] = "private"


async def send_private(interaction: Interaction, reply: Reply) -> None:
    """A further, private message."""
    if interaction.response.is_done():
        await interaction.followup.send(**render(reply, logo_of(interaction)), ephemeral=True)
    else:
        await interaction.response.send_message(**render(reply, logo_of(interaction)), ephemeral=True)


async def show_privately(interaction: Interaction, reply: Reply) -> None:
    """Even when the answer was to be shared, or to replace a public message."""
    mode = interaction.extras.pop("mode", None)
    if mode == "shared":  # until the public answer is finished, a follow-up would become it
        await interaction.edit_original_response(**render_edit(Reply.plain("…"), None))
    await (show if mode == "private" else send_private)(interaction, reply)
    if mode == "shared":
        await interaction.delete_original_response()


async def send_public(interaction: Interaction, reply: Reply) -> discord.WebhookMessage:
    """A further message, for the whole channel. Where the member may not write, only they see it."""
    if not may_post(interaction):
        with for_member(interaction):
            only_you = gettext("Only you see this, since you can't write in this channel.")
        reply = replace(reply, small_print=[*reply.small_print, only_you])
    parts = render(reply, logo_of(interaction))
    message: discord.WebhookMessage = await interaction.followup.send(
        **parts, ephemeral=not may_post(interaction), wait=True
    )
    return message


async def open_form(interaction: Interaction, form: Form) -> None:
    """This must be the first answer."""
    await interaction.response.send_modal(render_form(form))


def came_too_late(error: BaseException | None) -> bool:
    return isinstance(error, discord.HTTPException) and error.code in _TOO_LATE


async def explain(interaction: Interaction, error: Exception) -> None:
    """Always in private, even when the answer was to be shared."""
    cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
    asked = interaction.command.name if interaction.command else "A button"
    if came_too_late(cause):
        log.warning("%s was answered too late for Discord. This machine or its network may be overloaded", asked)
        return
    if isinstance(cause, app_commands.MissingPermissions):
        cause = Refused(Reason.FOR_ORGANISERS)
    elif isinstance(cause, app_commands.TransformerError):
        cause = Refused(Reason.BAD_CHOICE)
    elif isinstance(cause, discord.NotFound) and cause.code == _MESSAGE_DELETED:
        interaction.extras.pop("mode", None)  # there is no placeholder to fill
        cause = Refused(Reason.REPLY_DELETED)
    elif isinstance(cause, discord.HTTPException) and cause.status >= 500:
        log.warning("%s met a fault at Discord: HTTP %s", asked, cause.status)
        cause = Refused(Reason.DISCORD_FAILED)
    elif not isinstance(cause, FriendlessError):
        log.error("%s failed", asked, exc_info=cause)
        cause = Refused(Reason.OUR_BUG)

    try:
        with for_member(interaction):
            await show_privately(interaction, refusal_message(cause))
    except (discord.HTTPException, aiohttp.ClientError) as failure:
        log.warning("Could not tell a member about an error: %s", getattr(failure, "code", type(failure).__name__))
