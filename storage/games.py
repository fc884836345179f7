"""What a server knows of one game."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import select

from friendless.club.champion import Result
from storage.database import Connection, stream
from storage.guilds import board_members
from storage.played import COUNTS
from storage.schema import games, logged_plays, members, players
from storage.shelf import marked


class Owner(NamedTuple):
    member_id: int
    plays: int
    played_before: bool
    visible: bool  # others may look at their numbers


async def owners(db: Connection, guild_id: int, game_ids: Collection[int]) -> list[Owner]:
    """Those on the server's boards. A copy that has not arrived, or is marked as not counted, is not on offer."""
    query = select(games.c.member_id, games.c.plays, marked(games, "played_before"), members.c.visible)
    query = query.join_from(games, members).where(
        games.c.game_id.in_(game_ids), games.c.member_id.in_(board_members(guild_id))
    )
    return await stream(
        db, query.where(~games.c.preordered, ~marked(games, "not_counted")).order_by(games.c.member_id), Owner
    )


async def results(db: Connection, guild_id: int, game_id: int) -> list[Result]:
    """Of the plays that were logged in the server, for those on its boards. Oldest first."""
    query = select(*players.c[Result._fields]).join_from(players, logged_plays)
    query = query.where(logged_plays.c.guild_id == guild_id, players.c.game_id == game_id, COUNTS)
    query = query.where(players.c.member_id.in_(board_members(guild_id)))
    return await stream(db, query.order_by(players.c.day, players.c.play_id), Result)
