"""Telling Discord of a play that has been logged or changed. Several cogs end this way."""

import logging
from collections.abc import Iterable
from contextlib import suppress

import aiohttp
import discord
from discord import Interaction

from bot.app import App
from bot.cog import is_organiser, name_of
from bot.outcomes import invite
from bot.services import played
from bot.services.played import Logged, first_points
from bot.services.reasons import Reason, Refused
from bot.ui.played import mention_message, played_message
from bot.ui.played.first_points import explanation, explanation_message
from bot.ui.played.post import unposted_message
from bot.ui.readers import for_channel, for_member, is_on_a_post, may_post
from bot.ui.reply import Reply
from bot.ui.respond import defer, defer_in_place, send_private, send_public, show
from friendless.played.table import Actor

DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
log = logging.getLogger(__name__)


def actor_of(interaction: Interaction) -> Actor:
    return Actor(interaction.user.id, interaction.guild_id, is_organiser(interaction))


def people_of(users: Iterable[discord.abc.User]) -> dict[int, str]:
    people = {}
    for user in users:
        if user.bot:
            raise Refused(Reason.NO_BOTS)
        people[user.id] = name_of(user)
    return people


async def defer_privately(interaction: Interaction) -> None:
    """A private message is changed in place. A button on a post is answered with a new one."""
    await (defer if is_on_a_post(interaction) else defer_in_place)(interaction)


async def post(app: App, interaction: Interaction, logged: Logged, *, as_the_answer: bool = False) -> bool:
    """Post a play that is stored. If Discord fails, whoever logged it still learns that it is. Returns if it went."""
    with (for_channel if may_post(interaction) else for_member)(interaction):
        reply, message = played_message(logged), None
    if as_the_answer:
        with suppress(*DISCORD_FAULTS):
            message = await show(interaction, reply)
    try:
        sent = message or await send_public(interaction, reply)
    except DISCORD_FAULTS as error:
        log.warning("Could not post a logged play: %s", type(error).__name__)
        await _tell_unposted(app, interaction, logged)
        return False
    if may_post(interaction):
        await played.note_post(app, logged, sent.channel.id, sent.id)
    return may_post(interaction)


async def _tell_unposted(app: App, interaction: Interaction, logged: Logged) -> None:
    try:
        await send_private(interaction, unposted_message(logged))
    except DISCORD_FAULTS:
        await played.tell_later(app, interaction.user.id, logged)


async def show_explained(app: App, interaction: Interaction, reply: Reply) -> None:
    """Show a play. In private, it also says what points and badges are, if the member has yet to be told."""
    earned = None if interaction.extras.get("public") else await first_points.unexplained(app, interaction.user.id)
    await show(interaction, reply.item(explanation(earned)) if earned else reply)
    if earned:
        await first_points.note_explained(app, interaction.user.id)


async def explain_points(app: App, interaction: Interaction) -> None:
    """In a private message of its own, if the member has yet to be told."""
    if interaction.extras.get("mode") == "shared":  # a follow-up would become the unfinished public answer
        return
    if earned := await first_points.unexplained(app, interaction.user.id):
        await send_private(interaction, explanation_message(earned))
        await first_points.note_explained(app, interaction.user.id)


async def follow_up(app: App, interaction: Interaction, logged: Logged) -> None:
    """Offer the leaderboards with someone's first play, explain it, and mention those who must now press That's me.

    A mention notifies only in a new message, so it cannot be part of a deferred answer.
    """
    member_id = interaction.user.id
    with suppress(*DISCORD_FAULTS):  # the play is stored, and an apology would say otherwise
        if logged.newly_counts_for(member_id) and await played.is_newcomer(app, member_id):
            await invite(app, interaction)
        if logged.newly_counts_for(member_id):
            await explain_points(app, interaction)
        here = interaction.guild_id and interaction.guild_id == logged.table.guild_id
        if logged.to_mention and here and may_post(interaction):
            with for_channel(interaction):
                mention = mention_message(logged.play.play_id, logged.to_mention)
            await send_public(interaction, mention)
