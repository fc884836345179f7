"""Nudges and cheers by DM."""

import discord

from bot.app import App
from bot.jobs.send_once import CLOSED_DMS, dm_channel, find_sent, has_control, nonce
from bot.services.nudge_outcomes import cheer_text, leave_cheer
from bot.services.nudges import NothingToSuggest, dms_closed, make_nudge, next_nudge_at, pause_if_ignored, rhythm_of
from bot.ui.controls import control_id
from bot.ui.nudges import cheer_message, nudge_message
from friendless.errors import NoShelf
from storage import members, nudges
from storage.jobs import Job, Reschedule
from storage.members import Member


async def send_nudge(client: discord.Client, app: App, job: Job) -> Reschedule | None:
    async with app.db.read() as db:
        member = await members.get(db, job.subject)
    if not member or not member.nudged:
        return None
    try:
        return await _send_if_due(client, app, member)
    except (NothingToSuggest, NoShelf):
        return Reschedule(rhythm_of(member).after(app.now(), member.nudge_weeks))
    except discord.HTTPException as error:
        if error.code not in CLOSED_DMS:
            raise
    async with app.db.write() as db:
        await dms_closed(db, member.member_id)
        if (last := await nudges.last_dm(db, member.member_id)) and not last.message_id:
            await nudges.drop(db, last.nudge_id)
    return None


async def _send_if_due(client: discord.Client, app: App, member: Member) -> Reschedule | None:
    await _settle_last_attempt(client, app, member.member_id)
    async with app.db.read() as db:
        due = await next_nudge_at(db, member)
    if due and app.now() < due:
        return Reschedule(due)
    if not due or await pause_if_ignored(app, member):
        return None
    channel = await dm_channel(client, member.member_id)
    nudged = await make_nudge(app, member.member_id, None, by_dm=True)
    message = await channel.send(**nudge_message(nudged).to_send(), nonce=nonce("nudge", member.member_id, due))
    async with app.db.write() as db:
        await nudges.change(db, nudged.nudge.nudge_id, message_id=message.id)
        due = await next_nudge_at(db, member)
    return Reschedule(due) if due else None


async def _settle_last_attempt(client: discord.Client, app: App, member_id: int) -> None:
    """A nudge with no message on record either went out just before a crash, or never did."""
    async with app.db.read() as db:
        last = await nudges.last_dm(db, member_id)
    if not last or last.message_id or last.answer:
        return
    marker, channel = control_id("nudge", last.nudge_id, "in"), await dm_channel(client, member_id)
    sent = await find_sent(client, channel, last.made_at, lambda message: has_control(message, marker))
    async with app.db.write() as db:
        await (nudges.change(db, last.nudge_id, message_id=sent.id) if sent else nudges.drop(db, last.nudge_id))


async def send_cheer(client: discord.Client, app: App, job: Job) -> Reschedule | None:
    async with app.db.read() as db:
        nudge = await nudges.get(db, job.subject)
        if not nudge or not nudge.worked_at:
            return None
        member, text = await members.get(db, nudge.member_id), await cheer_text(db, nudge)
    closed = False
    if member and member.nudged:
        try:
            channel, marker = await dm_channel(client, nudge.member_id), control_id("nudge", nudge.nudge_id, "enough")
            if not await find_sent(client, channel, nudge.worked_at, lambda message: has_control(message, marker)):
                await channel.send(
                    **cheer_message(text, nudge.nudge_id).to_send(), nonce=nonce("cheer", nudge.nudge_id)
                )
            return None
        except discord.HTTPException as error:
            if not (closed := error.code in CLOSED_DMS):
                raise
    async with app.db.write() as db:
        await leave_cheer(db, nudge)
        if closed:
            await dms_closed(db, nudge.member_id)
    return None
