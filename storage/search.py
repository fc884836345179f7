"""When a club's index of titles is out of date. Most of this is asked at each keystroke, so it must be quick."""

from datetime import datetime
from typing import Any

from sqlalchemy import func, select, union, union_all

from friendless.club.identity import Spellings
from storage.database import Connection, stream
from storage.guilds import board_members, on_boards
from storage.played import COUNTS_FOR_CLUB
from storage.schema import games, guilds, logged_plays, members, wishes


async def edits_version(db: Connection, guild_id: int) -> int | None:
    """Changes with the cupboard, and with the club's edits."""
    version: int | None = await db.scalar(select(guilds.c.games_revision).filter_by(guild_id=guild_id))
    return version


async def shelves_version(db: Connection, guild_id: int) -> tuple[Any, ...]:
    """Changes with the titles on the members' shelves, but not with a play."""
    people = on_boards(
        guild_id, func.count(), func.sum(members.c.member_id % 2**31), func.sum(members.c.shelf_revision)
    )
    return tuple((await db.execute(people)).one())


async def spellings(db: Connection, guild_id: int) -> Spellings:
    """On shelves and among wishes. This is asked only when a shelf has changed."""
    named = union_all(
        *(
            select(name.table.c.game_id, name).where(name.table.c.member_id.in_(board_members(guild_id)), name != "")
            for name in (games.c.name, games.c.original_name, wishes.c.name)
        )
    ).subquery()
    query = select(*named.c, func.count()).group_by(*named.c)
    return dict(await stream(db, query, lambda game_id, name, members: ((game_id, name), members)))


async def passing_games(db: Connection, guild_id: int, logged_after: datetime) -> frozenset[int]:
    """Those that were logged lately or wished for with a button, which the next press may take back."""
    logged = select(logged_plays.c.game_id).filter_by(guild_id=guild_id)
    wished = select(wishes.c.game_id).where(wishes.c.by_hand, wishes.c.member_id.in_(board_members(guild_id)))
    return frozenset(
        await db.scalars(union(logged.where(logged_plays.c.made_at > logged_after, COUNTS_FOR_CLUB), wished))
    )
