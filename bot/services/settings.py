"""A member's own settings, and their place on a server's boards."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from bot.app import App
from bot.services.accounts import how_to_prove
from bot.services.nudges import next_nudge_at
from bot.services.shelf import with_shelf
from friendless.errors import FriendlessError
from friendless.report import parse_rate
from friendless.schedule import parse_zone
from storage import guilds, jobs, members
from storage.database import Connection
from storage.jobs import Kind
from storage.members import Member


@dataclass(frozen=True)
class Standing:
    """Where a member stands with one server's boards."""

    joined: bool
    proof_needed: str | None  # what to do, if they have joined but cannot appear yet


@dataclass(frozen=True)
class Settings:
    member: Member
    standing: Standing | None  # None outside a server
    next_nudge: datetime | None


async def standing(app: App, member_id: int, guild_id: int | None) -> Standing | None:
    async with app.db.read() as db:
        return await _standing(db, await with_shelf(db, member_id), guild_id)


async def _standing(db: Connection, member: Member, guild_id: int | None) -> Standing | None:
    if not guild_id:
        return None
    shown = (await guilds.joined_by(db, member.member_id)).get(guild_id)
    if shown is not False:
        return Standing(bool(shown), None)
    other_way = f", or {how_to_prove(member.member_id, member.bgg_id)}" if member.bgg_id else "."
    return Standing(True, f"This server asks for proof before you appear. Ask an organiser to /approve you{other_way}")


async def change_settings(
    app: App,
    member_id: int,
    guild_id: int | None,
    name: str,
    *,
    rate: str | None = None,
    expansions: bool | None = None,
    visible: bool | None = None,
    boards: bool | None = None,
    nudge_weeks: int | None = None,
    nudge_weekday: int | None = None,
    timezone: str | None = None,
) -> Settings:
    """None leaves a setting as it is."""
    now = app.now()
    asked: dict[str, Any] = {
        "rate": None if rate is None else parse_rate(rate),
        "expansions": expansions,
        "visible": visible,
        "nudge_weeks": nudge_weeks,
        "nudge_weekday": nudge_weekday,
        "timezone": None if timezone is None else parse_zone(timezone),
    }
    changes = {key: value for key, value in asked.items() if value is not None}
    async with app.db.write() as db:
        member = await with_shelf(db, member_id, lock=True)
        if nudge_weeks:
            changes |= {"nudges_since": now, "nudges_paused": False, "snoozed_until": None}
            changes.setdefault("timezone", member.timezone or (await guilds.get(db, guild_id or 0)).timezone)
        elif nudge_weekday is not None or timezone:
            changes["nudges_since"] = now
        await members.change(db, member_id, **changes)
        if boards is not None:
            if not guild_id:
                raise FriendlessError("Boards belong to a server, so join or leave them there.")
            await (
                guilds.join(db, guild_id, member_id, name, now) if boards else guilds.leave(db, guild_id, [member_id])
            )

        member = await with_shelf(db, member_id)
        next_nudge = await next_nudge_at(db, member)
        if next_nudge:
            await jobs.request(db, [jobs.order(Kind.NUDGE, member_id, next_nudge, member_id=member_id)])
        return Settings(member, await _standing(db, member, guild_id), next_nudge)
