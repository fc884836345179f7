"""Nudges: making one, answering one, and when the next is due."""

import asyncio
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.app import App
from bot.services.personalise import picks
from bot.services.personalise.picks import Highlight
from bot.services.reasons import Reason, Refused
from bot.services.shelf import load_shelf
from friendless.club.challenges import Standing
from friendless.days import WEEK
from friendless.nudges import PATIENCE, Suggestion, choose, explain
from friendless.plays import ledger
from friendless.schedule import Weekly
from storage import members, notices, nudges, personalise, plays
from storage import shelf as shelves
from storage.database import Connection
from storage.members import Member
from storage.notices import Code, Notice
from storage.nudges import Nudge

HOUR = 18
SNOOZE = timedelta(days=30)
KEPT = timedelta(days=730)
_RESTED_AFTER = 10  # nudges, before a game comes up again while there are others


@dataclass(frozen=True)
class Nudged:
    nudge: Nudge
    suggestion: Suggestion
    highlight: Highlight | None
    challenge: Standing | None


async def make_nudge(
    app: App, member_id: int, guild_id: int | None, by_dm: bool = False, another: bool = False
) -> Nudged:
    now = app.now()
    async with app.db.read() as db:
        shelf, log = await load_shelf(db, member_id, guild_id), await plays.log(db, member_id)
        earlier = await nudges.recent(db, member_id, _RESTED_AFTER)
        challenge = await picks.challenge_to_show(app, db, member_id, guild_id)
    recent, controls = [each.game_id for each in earlier], [each.control_id for each in earlier if each.control_id]
    just_seen = recent[0] if earlier and another else None

    def suggest() -> tuple[Suggestion, int | None] | None:
        last_played = ledger.last_played(log)
        drawn = choose(
            shelf.games,
            shelf.marks,
            last_played,
            recent,
            now.date(),
            app.random,
            controls=controls,
            just_seen=just_seen,
            preferred=challenge.challenge.chosen if challenge else (),
        )
        return drawn and (explain(drawn.sent, shelf.counted), drawn.control)

    found = await asyncio.to_thread(suggest)
    if not found:
        if by_dm:
            await _skip_a_turn(app, shelf.member)
        raise Refused(Reason.NOTHING_TO_SUGGEST)
    suggestion, control_id = found
    # A DM may go unread, so its showing counts only once a button is pressed.
    highlight = await picks.highlight(app, shelf.member, guild_id, seen=not by_dm)
    async with app.db.write() as db:
        showing_id = highlight.showing_id if highlight else None
        nudge = await nudges.add(db, member_id, suggestion.game.id, now, by_dm, showing_id, control_id)
    return Nudged(nudge, suggestion, highlight, challenge)


async def _skip_a_turn(app: App, member: Member) -> None:
    """The next nudge comes in the week after `nudges_since`."""
    async with app.db.write() as db:
        await members.change(db, member.member_id, nudges_since=app.now() + (member.nudge_weeks - 1) * WEEK)


async def answer(app: App, member_id: int, nudge_id: int, reply: str) -> tuple[Member, str | None]:
    """`reply` is in, played, another, snooze, never, stop or (on a cheer) enough.

    Returns the member as they were, and the game's title.
    """
    async with app.db.write() as db:
        member, nudge = await members.get(db, member_id, lock=True), await nudges.get(db, nudge_id)
        if not member or not nudge or nudge.member_id != member_id:
            raise Refused(Reason.NUDGE_GONE)
        if nudge.answer != "never":  # Another follows it, and must not take it back
            await nudges.change(db, nudge_id, answer=reply)
        if nudge.showing_id:
            await personalise.change_showing(db, member_id, nudge.showing_id)
        if reply == "never":
            await shelves.set_mark(db, member_id, nudge.game_id, "never_nudge", True)
        elif reply == "snooze":
            await members.change(db, member_id, snoozed_until=app.now() + SNOOZE)
        elif reply in ("stop", "enough"):
            await members.change(db, member_id, nudge_weeks=0)
        return member, await shelves.title(db, member_id, nudge.game_id)


async def game_of(app: App, member_id: int, nudge_id: int) -> int:
    """For We played this, which is an answer too."""
    await answer(app, member_id, nudge_id, "played")
    async with app.db.read() as db:
        nudge = await nudges.get(db, nudge_id)
    if not nudge:
        raise Refused(Reason.NUDGE_GONE)
    return nudge.game_id


def rhythm_of(member: Member) -> Weekly:
    return Weekly(member.nudge_weekday, HOUR, member.timezone or "UTC")


async def next_nudge_at(db: Connection, member: Member) -> datetime | None:
    if not (member.nudged and member.nudges_since):
        return None
    rhythm = rhythm_of(member)
    due = rhythm.after(max(member.nudges_since, member.snoozed_until or member.nudges_since))
    if last := await nudges.last_dm(db, member.member_id):
        # A catch-up that came late in the week stands in for the next one too.
        due = max(due, rhythm.after(last.made_at + timedelta(days=3), member.nudge_weeks))
    return due


async def pause_if_ignored(app: App, member: Member) -> bool:
    async with app.db.write() as db:
        latest = await nudges.recent(db, member.member_id, PATIENCE, by_dm=True)
        since = member.nudges_since or app.now()
        if sum(not (each.answer or each.worked_at) and each.made_at > since for each in latest) < PATIENCE:
            return False
        await members.change(db, member.member_id, nudges_paused=True)
        await notices.leave(db, member.member_id, Notice(Code.NUDGES_PAUSED))
    return True


async def dms_closed(db: Connection, member_id: int) -> None:
    await members.change(db, member_id, nudge_weeks=0)
    await notices.leave(db, member_id, Notice(Code.DMS_CLOSED))
