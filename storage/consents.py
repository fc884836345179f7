"""What members have agreed to, so that a restore does not bring back what they have withdrawn since."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import false, select

from storage import guilds, members, personalise, schema
from storage.database import Connection, stream


class Choices(NamedTuple):
    nudge_weeks: int
    visible: bool
    personal_since: datetime | None
    ask_first: bool


@dataclass(frozen=True)
class Consents:
    choices: Mapping[int, Choices]  # by member
    boards: Collection[tuple[int, int]]  # (server, member)
    guilds: set[int]


async def read(db: Connection, member_columns: Collection[str]) -> Consents:
    """From a database of any format."""
    ask_first = schema.members.c.ask_first if "ask_first" in member_columns else false()
    query = select(*schema.members.c["member_id", "nudge_weeks", "visible", "personal_since"], ask_first)
    return Consents(
        dict(await stream(db, query, lambda member_id, *choices: (member_id, Choices(*choices)))),
        set(await stream(db, select(*schema.memberships.c["guild_id", "member_id"]), lambda *pair: pair)),
        set(await db.scalars(select(schema.guilds.c.guild_id))),
    )


async def keep_withdrawals(
    db: Connection, backup: Consents, newer: Consents, missed: Callable[[datetime], bool]
) -> int:
    """Returns how many members that changed. What the newer database `missed`, nobody can have withdrawn there."""
    changed = set()
    query = select(*schema.memberships.c["guild_id", "member_id", "joined_at"])
    for guild_id, member_id, joined_at in await stream(db, query, lambda *row: row):
        # A server that is gone altogether may be the very loss that the restore is for.
        if guild_id in newer.guilds and (guild_id, member_id) not in newer.boards and not missed(joined_at):
            await guilds.leave(db, guild_id, [member_id])
            changed.add(member_id)

    for member_id, choices in backup.choices.items():
        latest = newer.choices.get(member_id, choices)
        member = await members.get(db, member_id) if latest != choices else None
        if member and (withdrawn := _withdrawn(member, latest, missed)):
            await members.change(db, member_id, **withdrawn)
            if "personal_since" in withdrawn:
                await personalise.erase(db, member_id, keep_pins=True)
            changed.add(member_id)
    return len(changed)


def _withdrawn(member: members.Member, latest: Choices, missed: Callable[[datetime], bool]) -> members.Changes:
    changes: members.Changes = {}
    if member.nudge_weeks and not latest.nudge_weeks and not missed(member.nudges_since or member.active_at):
        changes["nudge_weeks"] = 0
    if member.personal_since and member.personal_since != latest.personal_since and not missed(member.personal_since):
        changes["personal_since"] = latest.personal_since  # switched off, or reset
    if member.visible and not latest.visible and not missed(member.active_at):
        changes["visible"] = False
    if latest.ask_first and not member.ask_first:
        changes["ask_first"] = True
    return changes
