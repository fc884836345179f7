"""Nudges and cheers by DM."""

from dataclasses import replace
from functools import partial

import discord

from bot.app import App
from bot.jobs.send_once import CLOSED_DMS, Identity, dm_channel, find_sent, has_control, send
from bot.services.nudge_outcomes import cheer_for
from bot.services.nudges import dms_closed, make_nudge, next_nudge_at, pause_if_ignored, rhythm_of
from bot.services.reasons import Refused
from bot.ui.controls import control_id
from bot.ui.nudges import cheer_message, nudge_message
from storage import members, notices, nudges
from storage.jobs import Job, Reschedule
from storage.members import Member


async def send_nudge(client: discord.Client, app: App, job: Job) -> Reschedule | None:
    async with app.db.read() as db:
        member = await members.get(db, job.subject)
    if not member or not member.nudged:
        return None
    try:
        return await _send_if_due(client, app, member)
    except Refused:  # there is nothing to suggest just now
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
    # A try that left no trace is made again under a new id, so the nonce goes by when the nudge was due.
    identity = replace(_identity("nudge", nudged.nudge), nonce=Identity.of("nudge", member.member_id, due).nonce)
    message = await send(app, channel, nudge_message(nudged), identity)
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
    old_button, channel = control_id("nudge", last.nudge_id, "in"), await dm_channel(client, member_id)
    sent = await find_sent(client, channel, last.made_at, _identity("nudge", last), partial(has_control, old_button))
    async with app.db.write() as db:
        await (nudges.change(db, last.nudge_id, message_id=sent.id) if sent else nudges.drop(db, last.nudge_id))


async def send_cheer(client: discord.Client, app: App, job: Job) -> Reschedule | None:
    async with app.db.read() as db:
        nudge = await nudges.get(db, job.subject)
        if not nudge or not nudge.worked_at:
            return None
        member, cheer = await members.get(db, nudge.member_id), await cheer_for(db, nudge)
    closed = False
    if member and member.nudged:
        try:
            channel, identity = await dm_channel(client, nudge.member_id), _identity("cheer", nudge)
            unmarked = partial(has_control, control_id("nudge", nudge.nudge_id, "enough"))
            if not await find_sent(client, channel, nudge.worked_at, identity, unmarked):
                await send(app, channel, cheer_message(cheer, nudge.nudge_id), identity)
            return None
        except discord.HTTPException as error:
            if not (closed := error.code in CLOSED_DMS):
                raise
    async with app.db.write() as db:
        await notices.leave(db, nudge.member_id, cheer)
        if closed:
            await dms_closed(db, nudge.member_id)
    return None


def _identity(kind: str, nudge: nudges.Nudge) -> Identity:
    return Identity.of(kind, nudge.nudge_id)
