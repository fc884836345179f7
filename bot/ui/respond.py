"""Answering an interaction: acknowledge at once, show the result, or explain what went wrong."""

import logging
from contextlib import suppress

import discord
from discord import Interaction, app_commands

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


async def show(interaction: Interaction, reply: Reply) -> discord.InteractionMessage:
    message = await interaction.edit_original_response(**reply.to_edit())
    interaction.extras.pop("mode", None)
    return message


async def progress(interaction: Interaction, text: str) -> None:
    with suppress(discord.HTTPException):  # not worth failing the work for
        await interaction.edit_original_response(content=text)


async def send_private(interaction: Interaction, reply: Reply) -> None:
    """A further, private message."""
    if interaction.response.is_done():
        await interaction.followup.send(**reply.to_send(), ephemeral=True)
    else:
        await interaction.response.send_message(**reply.to_send(), ephemeral=True)


async def explain(interaction: Interaction, error: Exception) -> None:
    """Always in private, even when the answer was to be shared."""
    cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
    if isinstance(cause, FriendlessError):
        text = str(cause)
    elif isinstance(cause, app_commands.MissingPermissions):
        text = "That is for organisers: it needs the Manage Server permission."
    elif isinstance(cause, app_commands.TransformerError):
        text = "I can't use that choice here. Please pick one from the list."
    else:
        log.error("%s failed", interaction.command.name if interaction.command else "A button", exc_info=cause)
        text = "Sorry, something went wrong on my side. It has been logged; /help says where to report it."

    mode = interaction.extras.get("mode")
    try:
        if mode == "shared":  # until the public answer is finished, a follow-up would become it
            await interaction.edit_original_response(content="…")
        await (show if mode == "private" else send_private)(interaction, Reply.plain(text))
        if mode == "shared":
            await interaction.delete_original_response()
    except discord.HTTPException as failure:
        log.warning("Could not tell a member about an error: HTTP %s, code %s", failure.status, failure.code)
