"""Answering an interaction: acknowledge at once, show the result, or explain what went wrong."""

import logging
from contextlib import suppress
from typing import Any

import discord
from discord import Interaction, app_commands

from bot.services.reasons import Reason, Refused
from bot.ui.controls import Form
from bot.ui.refusals import refusal_message
from bot.ui.render import Logo, render, render_edit, render_form
from bot.ui.reply import Reply
from friendless.errors import FriendlessError

log = logging.getLogger(__name__)


async def defer(interaction: Interaction, share: bool = False) -> None:
    """The answer will be a new message."""
    interaction.extras["mode"] = "shared" if share else "private"
    await interaction.response.defer(ephemeral=not share, thinking=True)


async def defer_in_place(interaction: Interaction) -> None:
    """The answer will replace the message whose button was pressed."""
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


async def send_public(interaction: Interaction, reply: Reply) -> None:
    """A further message, for the whole channel."""
    await interaction.followup.send(**render(reply, logo_of(interaction)), ephemeral=False)


async def open_form(interaction: Interaction, form: Form) -> None:
    """This must be the first answer."""
    await interaction.response.send_modal(render_form(form))


async def explain(interaction: Interaction, error: Exception) -> None:
    """Always in private, even when the answer was to be shared."""
    cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
    if isinstance(cause, app_commands.MissingPermissions):
        cause = Refused(Reason.FOR_ORGANISERS)
    elif isinstance(cause, app_commands.TransformerError):
        cause = Refused(Reason.BAD_CHOICE)
    if not isinstance(cause, FriendlessError):
        log.error("%s failed", interaction.command.name if interaction.command else "A button", exc_info=cause)
        cause = Refused(Reason.OUR_BUG)

    try:
        await show_privately(interaction, refusal_message(cause))
    except discord.HTTPException as failure:
        log.warning("Could not tell a member about an error: HTTP %s, code %s", failure.status, failure.code)
