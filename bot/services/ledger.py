"""Storing a member's rebuilt record, with all that follows from it."""

import asyncio
from collections.abc import Callable
from datetime import datetime

from bot.services.nudge_outcomes import follow_credits
from friendless import metrics
from friendless.days import DaySet
from friendless.plays.record import Record, settle
from storage import differences, members, plays
from storage import shelf as shelves
from storage.database import Connection
from storage.members import Member


async def save(db: Connection, member: Member, old: Record, new: Record, now: datetime) -> None:
    """Call with the member locked."""
    await save_rows(db, member, old, new, now)
    counts = new.history.plays
    await members.change(
        db,
        member.member_id,
        shelf_size=len(counts),
        cfm=metrics.cfm(counts),
        friendless=metrics.friendless(counts),
        play_days=DaySet.of(credit.day for credit in new.ledger.credits if credit.owned).to_bytes(),
        revision=new.evidence.revision,
    )
    owned = {game.id for game in new.ledger.games}
    leaving = {game.id: game.name for game in old.ledger.games if game.plays and game.id not in owned}
    await shelves.remember_names(db, member.member_id, leaving)


async def save_rows(db: Connection, member: Member, old: Record, new: Record, now: datetime) -> None:
    """Also for one game's part of a record."""
    for difference in await asyncio.to_thread(plays.changes, old, new):
        await differences.write(db, member.member_id, difference)
    await follow_credits(db, member, old.ledger.credits, new.ledger.credits, now)


async def change(db: Connection, member: Member, now: datetime, edit: Callable[[Record], Record]) -> Record:
    """Edit the member's evidence or marks, and bring everything else in line. Call with the member locked."""
    old = await plays.record(db, member)

    def rebuilt() -> Record:
        edited = edit(old)
        return settle(edited, edited.evidence, edited.marks, now)

    new = await asyncio.to_thread(rebuilt)
    await save(db, member, old, new, now)
    return new


async def recompute(db: Connection, member: Member, now: datetime) -> Record:
    """After a change to the stored marks, or to plays that were logged here."""
    return await change(db, member, now, lambda record: record)
