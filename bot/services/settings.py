"""A member's own settings, and their place on a server's leaderboards."""

from dataclasses import dataclass
from datetime import datetime

from bot.app import App
from bot.services.links import proof_code
from bot.services.members import member_of
from bot.services.nudges import next_nudge_at
from bot.services.reasons import Reason, Refused
from friendless.shelf.report import parse_rate
from friendless.wording import known_language
from friendless.zones import parse_zone
from storage import guilds, jobs, members
from storage import shelf as shelves
from storage.database import Connection
from storage.jobs import JobKind
from storage.members import Member
from storage.questions import UNDO_KEPT, is_redo, undo


@dataclass(frozen=True)
class Membership:
    """Where a member stands with one server's leaderboards."""

    joined: bool
    proof_needed: bool = False  # they have joined, but cannot appear yet
    proof_code: str | None = None  # for the profile of their linked account


@dataclass(frozen=True)
class Settings:
    member: Member
    membership: Membership | None  # None outside a server
    next_nudge: datetime | None
    undo_ticket: int | None  # of the latest import or link
    is_redo: bool
    has_games_to_suggest: bool  # by DM: a shelf of their own, or a club whose leaderboards they have joined


async def membership(app: App, member_id: int, guild_id: int | None) -> Membership | None:
    member = await member_of(app, member_id)
    async with app.db.read() as db:
        return await _membership(app, db, member, guild_id)


async def _membership(app: App, db: Connection, member: Member, guild_id: int | None) -> Membership | None:
    if not guild_id:
        return None
    shown = (await guilds.joined_by(db, member.member_id)).get(guild_id)
    if shown is not False:
        return Membership(bool(shown))
    return Membership(True, True, proof_code(member.member_id, member.bgg_id) if app.bgg and member.bgg_id else None)


async def change_settings(
    app: App,
    member_id: int,
    guild_id: int | None,
    name: str,
    *,
    rate: str | None = None,
    expansions: bool | None = None,
    visible: bool | None = None,
    ask_first: bool | None = None,
    boards: bool | None = None,
    nudge_weeks: int | None = None,
    nudge_weekday: int | None = None,
    timezone: str | None = None,
    language: str | None = None,
) -> Settings:
    """None leaves a setting as it is. A `language` that is not one of ours leaves the choice to Discord."""
    now = app.now()
    changes: members.Changes = {}
    if rate is not None:
        changes["rate"] = parse_rate(rate)
    if timezone is not None:
        changes["timezone"] = parse_zone(timezone)
    if language is not None:
        changes["language"] = known_language(language)
    if expansions is not None:
        changes["expansions"] = expansions
    if visible is not None:
        changes["visible"] = visible
    if ask_first is not None:
        changes["ask_first"] = ask_first
    if nudge_weeks is not None:
        changes["nudge_weeks"] = nudge_weeks
    if nudge_weekday is not None:
        changes["nudge_weekday"] = nudge_weekday
    async with app.db.write() as db:
        member = await members.ensure(db, member_id, now)
        if nudge_weeks:
            changes |= {"nudges_since": now, "nudges_paused": False, "snoozed_until": None}
            changes.setdefault("timezone", member.timezone or (await guilds.get(db, guild_id or 0)).timezone)
        elif nudge_weekday is not None or timezone:
            changes["nudges_since"] = now
        await members.change(db, member_id, **changes)
        if boards is not None:
            if not guild_id:
                raise Refused(Reason.BOARDS_NEED_A_SERVER)
            if boards:
                await guilds.join(db, guild_id, member_id, name, now)
            else:
                await guilds.leave(db, guild_id, [member_id])

        member = await members.ensure(db, member_id, now)
        next_nudge = await next_nudge_at(db, member)
        if next_nudge:
            await jobs.request(db, [jobs.order(JobKind.NUDGE, member_id, next_nudge, member_id=member_id)])
        undo_ticket = await undo.ticket(db, member_id, now - UNDO_KEPT)
        has_games = await shelves.has_games(db, member_id) or bool(await guilds.joined_by(db, member_id))
        membership = await _membership(app, db, member, guild_id)
        return Settings(member, membership, next_nudge, undo_ticket, await is_redo(db, member_id), has_games)
