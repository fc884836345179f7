"""Who in a server has a game."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select

from storage.database import Connection, stream
from storage.guilds import board_members
from storage.schema import games, members
from storage.shelf import marked


class Owner(NamedTuple):
    member_id: int
    plays: int
    played_before: bool
    visible: bool  # others may look at their numbers
    game_id: int


async def owners(db: Connection, guild_id: int, game_ids: Collection[int] | None) -> list[Owner]:
    """Those on the server's boards. A copy that has not arrived, or is marked as not counted, is not on offer."""
    query = select(games.c.member_id, games.c.plays, marked(games, "played_before"), members.c.visible, games.c.game_id)
    query = query.join_from(games, members).where(games.c.member_id.in_(board_members(guild_id)))
    if game_ids is not None:
        query = query.where(games.c.game_id.in_(game_ids))
    return await stream(
        db, query.where(~games.c.preordered, ~marked(games, "not_counted")).order_by(games.c.member_id), Owner
    )


async def anyone_owns(db: Connection, guild_id: int) -> bool:
    query = select(games.c.game_id).where(games.c.member_id.in_(board_members(guild_id)))
    return await db.scalar(query.limit(1)) is not None
