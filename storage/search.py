"""When a club's index of titles is out of date. Both questions are asked at each keystroke, so both are quick."""

from datetime import datetime
from typing import Any

from sqlalchemy import func, select, union

from storage.database import Connection
from storage.guilds import board_members, on_boards
from storage.played import COUNTS_FOR_CLUB
from storage.schema import guilds, logged_plays, members, wishes


async def club_version(db: Connection, guild_id: int) -> tuple[Any, ...]:
    """Changes with the titles on its shelves and in its cupboard, and with its edits, but not with a play."""
    people = on_boards(
        guild_id, func.count(), func.sum(members.c.member_id % 2**31), func.sum(members.c.shelf_revision)
    )
    own = select(guilds.c.games_revision).filter_by(guild_id=guild_id).correlate(None).scalar_subquery()
    return tuple((await db.execute(people.add_columns(own))).one())


async def passing_games(db: Connection, guild_id: int, logged_after: datetime) -> frozenset[int]:
    """Those that were logged lately or wished for with a button, which the next press may take back."""
    logged = select(logged_plays.c.game_id).filter_by(guild_id=guild_id)
    wished = select(wishes.c.game_id).where(wishes.c.by_hand, wishes.c.member_id.in_(board_members(guild_id)))
    return frozenset(
        await db.scalars(union(logged.where(logged_plays.c.made_at > logged_after, COUNTS_FOR_CLUB), wished))
    )
