"""Bringing a play's public post in line with the play, wherever that was changed."""

import discord

from bot.app import App
from bot.services import played
from bot.ui.played import played_message, undone_message
from bot.ui.played.post import joined_message
from bot.ui.render import render_edit
from storage import played_posts
from storage.jobs import Job

_THREAD_ARCHIVED = 50083


async def follow_play(client: discord.Client, app: App, job: Job) -> None:
    async with app.db.read() as db:
        post = await played_posts.get(db, job.subject)
    if not post:
        return
    logged = await played.look(app, post.play_id)
    gone = joined_message() if post.joined else undone_message()
    reply = played_message(logged) if logged else gone
    message = client.get_partial_messageable(post.channel_id).get_partial_message(post.message_id)
    try:
        await message.edit(**render_edit(reply, app.bgg_logo))
    except discord.HTTPException as error:
        # Where we cannot reach it, the next press of one of its buttons brings it up to date.
        if not isinstance(error, discord.NotFound | discord.Forbidden) and error.code != _THREAD_ARCHIVED:
            raise
