"""Recounting the reactions on one of our messages."""

from collections import defaultdict
from contextlib import suppress
from datetime import timedelta

import discord

from bot.app import App
from bot.services.personalise.learning import record_reactions
from friendless.personalise.elements import DISLIKE, LIKE
from storage import posts
from storage.jobs import Job, Reschedule

_SEEDED_WITHIN = timedelta(hours=1)  # later on, missing seeds were cleared by a moderator


async def recount(client: discord.Client, app: App, job: Job) -> Reschedule | None:
    async with app.db.read() as db:
        post = await posts.get(db, post_id=job.subject)
    if not post or not post.message_id or app.config.learning == "off":
        return None
    people = defaultdict(list)
    try:
        message = await client.get_partial_messageable(post.channel_id).fetch_message(post.message_id)
        for reaction in message.reactions:
            kinds = {
                discord.ReactionType.normal: reaction.count - reaction.burst_count - reaction.me,
                discord.ReactionType.burst: reaction.burst_count,
            }
            for kind in (kind for kind, others in kinds.items() if others > 0):
                async for user in reaction.users(type=kind):
                    if not user.bot:
                        people[user.id].append(str(reaction.emoji))
    except (discord.NotFound, discord.Forbidden):
        return None  # the last count stands
    await record_reactions(app, post, people)

    if app.now() - (post.attempted_at or post.made_at) < _SEEDED_WITHIN:
        seeded = {str(reaction.emoji) for reaction in message.reactions if reaction.me}
        with suppress(discord.NotFound, discord.Forbidden):
            for emoji in (LIKE, DISLIKE):
                if emoji not in seeded:
                    await message.add_reaction(emoji)
    return None
