"""A night's jobs: open the next one, and bring Discord up to date with one that is open.

Before each message, the channel is searched from the moment at which it fell due. So it goes out once even if the
database has forgotten it, after a crash or a restore.
"""

from dataclasses import replace
from datetime import datetime, timedelta

import discord

from bot.app import App
from bot.jobs import night_event
from bot.jobs.send_once import Identity, dm_channel, find_sent, send
from bot.jobs.trouble import CannotLookBack, history_is_hidden, notice_dm, tell_organiser, trouble_of
from bot.services import night_steps
from bot.services.guilds import report_trouble, settings_of
from bot.services.night import ask_for_redraw, next_step_at, night_of, note_message
from bot.services.night_seating import seated_night
from bot.ui.night.message import night_message
from bot.ui.night.posts import change_message, morning_message, outdated_reminder, reminder_message
from bot.ui.night.wording import marker_of
from bot.ui.render import render_edit
from bot.ui.reply import Reply
from friendless.club.night_state import Night
from friendless.days import DAY, WEEK
from storage import guilds, notices
from storage import night as nights
from storage.jobs import Job, Reschedule
from storage.notices import Code, Notice

_WHILE_IN_TROUBLE = timedelta(hours=1)


async def open_next_night(client: discord.Client, app: App, job: Job) -> Reschedule | None:
    look_again_at, should_pause = await night_steps.open_next(app, job.subject)
    if should_pause:
        await _tell_of_pause(client, app, job.subject)
        await night_steps.pause(app, job.subject)
    return Reschedule(look_again_at) if look_again_at else None


async def _tell_of_pause(client: discord.Client, app: App, guild_id: int) -> None:
    async with app.db.read() as db:
        organiser_id = await guilds.organiser(db, guild_id)
    if not organiser_id:
        return
    server, identity = client.get_guild(guild_id), Identity.of("nights paused", guild_id)
    notice = Notice(Code.NIGHTS_PAUSED, server.name if server else "")
    try:
        channel = await dm_channel(client, organiser_id)
        if not await find_sent(client, channel, app.now() - WEEK, identity):
            await send(app, channel, await notice_dm(app, organiser_id, notice), identity)
    except discord.HTTPException:
        async with app.db.write() as db:
            await notices.leave(db, organiser_id, notice)


async def run_night(client: discord.Client, app: App, job: Job) -> Reschedule | None:
    now, night = app.now(), await night_steps.tidy_night(app, job.subject)
    if not night:
        return None
    guild = await settings_of(app, night.guild_id)
    if guild.removed_at:
        return Reschedule(next_step_at(night, now))
    try:
        if night_steps.owes_message(night, now) and guild.channel_id:
            await _open(client, app, night, guild.channel_id)
            if guild.trouble:
                await report_trouble(app, guild.guild_id, None)
        elif night.posted.message_id:
            await _carry_on(client, app, night, now)
    except (discord.HTTPException, CannotLookBack) as error:
        if not (trouble := trouble_of(error)):
            raise
        if night.scheduled_for:
            await tell_organiser(client, app, guild, trouble)
        return Reschedule(min(now + _WHILE_IN_TROUBLE, next_step_at(night, now)))
    night = await night_of(app, night.guild_id, night.night_id)
    await night_event.mirror(client, app, night)
    return Reschedule(next_step_at(night, now))


async def _open(client: discord.Client, app: App, night: Night, channel_id: int) -> None:
    reply = night_message(await seated_night(app, night.guild_id, night.night_id))
    due_at = min(night.times.opens_at, night.made_at)
    message = await _send_once(client, app, night, channel_id, reply, _identity(night, "night"), due_at)
    async with app.db.write() as db:  # this message says all that a reminder or word of a change would
        await nights.change(db, night.night_id, reminded=app.now() >= night.times.seats_at, changed_at=None)
    await note_message(app, night, channel_id, message.id)
    await ask_for_redraw(app, night.guild_id, night.night_id)  # it may have been found, and be out of date


async def _carry_on(client: discord.Client, app: App, night: Night, now: datetime) -> None:
    guild_id, night_id, channel_id = night.guild_id, night.night_id, night.posted.channel_id or 0
    night = (await seated_night(app, guild_id, night_id)).night
    is_starting = night.plan.time_of_day is not None and night.has_begun(now)
    if night.unlogged and not night.settled and (night_steps.owes_reminder(night, now) or is_starting):
        await night_steps.settle(app, night)
        night = (await seated_night(app, guild_id, night_id)).night

    async def draw() -> None:
        reply = night_message(await seated_night(app, guild_id, night_id))
        await _edit(client, app, night, night.posted.message_id, reply)

    await app.redraws.run(night_id, draw)

    if changed_at := night.posted.changed_at:
        if night.to_remind and (night.may_post or night.scheduled_for) and not night.is_over(now):
            identity = _identity(night, "change", changed_at.isoformat(), night.plan, night.cancelled)
            await _send_once(client, app, night, channel_id, change_message(night), identity, changed_at)
        await _correct_reminder(client, app, night, changed_at)
        await night_steps.note_told(app, night)
    if night_steps.owes_reminder(night, now):
        if night.seats or night.to_remind:
            reply, identity = reminder_message(night), _identity(night, "reminder", night.plan.day)
            await _send_once(client, app, night, channel_id, reply, identity, night.times.seats_at)
        async with app.db.write() as db:
            await nights.change(db, night_id, reminded=True)
    if night_steps.owes_question(night, now):
        reply, identity = morning_message(night), _identity(night, "morning")
        message = await _send_once(client, app, night, channel_id, reply, identity, night.times.morning_at)
        async with app.db.write() as db:
            await nights.change(db, night_id, morning_id=message.id)
    elif night.posted.morning_id:
        await _edit(client, app, night, night.posted.morning_id, morning_message(night))


async def _correct_reminder(client: discord.Client, app: App, night: Night, changed_at: datetime) -> None:
    """One that has gone out must not go on naming the old time, or a night that is off."""
    channel_id = night.posted.channel_id or 0
    if not (night.may_post or night.scheduled_for) or history_is_hidden(client, channel_id):
        return
    is_on = night.posted.reminded and not night.cancelled and night.plan.time_of_day is not None
    reply = reminder_message(night) if is_on else outdated_reminder(night)
    identity = replace(_identity(night, "reminder"), marker=marker_of(night, "reminder"))
    channel = client.get_partial_messageable(channel_id, guild_id=night.guild_id)
    if found := await find_sent(client, channel, changed_at - DAY, identity):
        await _edit(client, app, night, found.id, reply)


def _identity(night: Night, *what: object) -> Identity:
    """A scheduled night that is made again after a restore has a new id, but the same day."""
    return Identity.of("night", night.guild_id, night.scheduled_for or night.night_id, *what)


async def _send_once(
    client: discord.Client,
    app: App,
    night: Night,
    channel_id: int,
    reply: Reply,
    identity: Identity,
    due_at: datetime,
) -> discord.Message:
    if history_is_hidden(client, channel_id):
        raise CannotLookBack
    channel = client.get_partial_messageable(channel_id, guild_id=night.guild_id)
    identity = replace(identity, marker=reply.marker or identity.marker)
    found = await find_sent(client, channel, due_at, identity)
    return found or await send(app, channel, reply, identity)


async def _edit(client: discord.Client, app: App, night: Night, message_id: int | None, reply: Reply) -> None:
    """A message that has been deleted, or that we can no longer reach, is left at that."""
    if not (night.posted.channel_id and message_id):
        return
    channel = client.get_partial_messageable(night.posted.channel_id, guild_id=night.guild_id)
    try:
        await channel.get_partial_message(message_id).edit(**render_edit(reply, app.bgg_logo))
    except discord.HTTPException as error:
        if not trouble_of(error):
            raise
