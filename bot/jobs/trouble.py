"""What keeps our posts out of a channel until an organiser mends it."""

import logging

import discord

from bot.app import App
from bot.jobs.send_once import Identity, dm_channel, send
from bot.services import languages
from bot.services.guilds import report_trouble
from bot.ui.notices import notices_message
from bot.ui.reply import Reply
from friendless.wording import speaking
from storage import notices
from storage.guilds import Guild
from storage.notices import Code, Notice

_CLOSED_THREAD = (50083, 160005)  # archived, locked
log = logging.getLogger(__name__)


class CannotLookBack(Exception):
    """Without Read Message History, Discord answers as if the channel were empty."""


def history_is_hidden(client: discord.Client, channel_id: int) -> bool:
    channel = client.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel | discord.Thread) or not channel.guild.me:
        return False
    permissions = channel.permissions_for(channel.guild.me)
    return permissions.view_channel and not permissions.read_message_history


def trouble_of(error: discord.HTTPException | CannotLookBack) -> Code | None:
    """What an organiser can mend."""
    if isinstance(error, CannotLookBack):
        return Code.NO_HISTORY
    if isinstance(error, discord.NotFound):
        return Code.CHANNEL_GONE
    return Code.NO_PERMISSION if isinstance(error, discord.Forbidden) or error.code in _CLOSED_THREAD else None


async def notice_dm(app: App, member_id: int, notice: Notice) -> Reply:
    """In the member's own language, though the job is the server's."""
    with speaking(await languages.of_member(app, member_id)):
        return notices_message([notice])


async def tell_organiser(client: discord.Client, app: App, guild: Guild, trouble: Code) -> None:
    organiser_id = await report_trouble(app, guild.guild_id, trouble.value)
    if not guild.trouble:
        log.warning("The post of server %d cannot go out: %s", guild.guild_id, trouble)
    if organiser_id:
        server = client.get_guild(guild.guild_id)
        notice = Notice(trouble, server.name if server else "")
        try:
            channel = await dm_channel(client, organiser_id)
            await send(app, channel, await notice_dm(app, organiser_id, notice), Identity.of(notice, app.now()))
        except discord.HTTPException:
            async with app.db.write() as db:
                await notices.leave(db, organiser_id, notice)
