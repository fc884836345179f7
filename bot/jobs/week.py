"""The weekly post: sync, close the week, send each message once."""

import logging
from datetime import datetime, timedelta
from functools import partial

import discord

from bot.app import App
from bot.jobs.old_posts import is_unmarked_copy
from bot.jobs.roster import check_whole_roster
from bot.jobs.send_once import Identity, find_sent, send
from bot.jobs.trouble import CannotLookBack, history_is_hidden, tell_organiser, trouble_of
from bot.services import week
from bot.services.guilds import report_trouble, set_presence, settings_of
from bot.services.personalise.learning import recount_order
from bot.services.statistics import year_for_post
from bot.services.week import LEAD_TIME
from bot.services.week_contents import contents
from bot.ui.statistics import with_year
from bot.ui.week import post_message
from friendless.wording import gettext
from storage import jobs, posts
from storage.guilds import Guild
from storage.jobs import Job, Reschedule
from storage.posts import Post

_WHILE_SYNCING = timedelta(minutes=1)
_WHILE_IN_TROUBLE = timedelta(hours=1)
_UNKNOWN_SERVER = 10004
log = logging.getLogger(__name__)


async def post_week(client: discord.Client, app: App, job: Job) -> Reschedule | None:
    guild, now = await settings_of(app, job.subject), app.now()
    if not guild.posting:
        return None
    moment = guild.weekly.latest(now + LEAD_TIME)
    upcoming = guild.weekly.after(moment) - LEAD_TIME
    try:
        if week.owed_week(guild, moment):
            if later := await _get_ready(client, app, guild, moment):
                return Reschedule(later)
            await week.close_week(app, guild.guild_id, moment)
        async with app.db.read() as db:
            unsent = [post for post in await posts.weekly(db, guild.guild_id) if not post.message_id]
        for post in reversed(unsent):
            await _send(client, app, guild, post)
    except (discord.HTTPException, CannotLookBack) as error:
        if isinstance(error, discord.NotFound) and error.code == _UNKNOWN_SERVER:
            await set_presence(app, guild.guild_id, False)
            return None
        if not (trouble := trouble_of(error)):
            raise
        await tell_organiser(client, app, guild, trouble)
        return Reschedule(min(now + _WHILE_IN_TROUBLE, upcoming))
    if guild.trouble and unsent:
        await report_trouble(app, guild.guild_id, None)
    return Reschedule(upcoming)


async def _get_ready(client: discord.Client, app: App, guild: Guild, moment: datetime) -> datetime | None:
    """When to look again, or None if the week can be closed now."""
    prepared_at = guild.prepared_at
    if not prepared_at or prepared_at < max(moment - LEAD_TIME, app.now() - 2 * LEAD_TIME):
        await check_whole_roster(client, app, guild.guild_id)
        await week.prepare(app, guild.guild_id)
        prepared_at = app.now()
    now = app.now()
    if now < moment:
        return moment
    async with app.db.read() as db:
        syncing = now < prepared_at + LEAD_TIME and await jobs.syncs_awaited(db, guild.guild_id, now)
    return now + _WHILE_SYNCING if syncing else None


async def _send(client: discord.Client, app: App, guild: Guild, post: Post) -> None:
    channel = client.get_partial_messageable(guild.channel_id or post.channel_id, guild_id=guild.guild_id)
    with_votes = bool(post.element) and app.config.learning != "off"
    reply = post_message(await contents(app, post), post.post_id, with_votes)
    server = client.get_guild(guild.guild_id)
    reply = with_year(reply, await year_for_post(app, guild, post, server.name if server else gettext("Our club")))
    message = None
    identity = Identity.of("post", guild.guild_id, post.week_end, post.element)
    if post.attempted_at and post.channel_id == channel.id:
        if history_is_hidden(client, channel.id):
            raise CannotLookBack
        message = await find_sent(client, channel, post.attempted_at, identity, partial(is_unmarked_copy, post))
    if not message:
        async with app.db.write() as db:
            await posts.change(db, post.post_id, attempted_at=app.now(), channel_id=channel.id)
        message = await send(app, channel, reply, identity, silent=not reply.controls)
    async with app.db.write() as db:
        await posts.change(db, post.post_id, message_id=message.id)
        if with_votes:
            await jobs.request(db, [recount_order(post, app.now())])  # which also seeds the reactions
    log.info("Posted %s for the week to %s in server %d", post.element or "a quiet week", post.week_end, guild.guild_id)
