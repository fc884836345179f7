"""What the statistics of plays are computed from."""

from datetime import date

from sqlalchemy import ColumnElement, func, select

from friendless.plays.ledger import Log
from storage.database import Connection, stream
from storage.guilds import board_members
from storage.played import tables
from storage.plays import log_entry
from storage.schema import catalogue, cupboard_games, games, members, players, plays
from storage.shelf import names_on


def base_game() -> ColumnElement[bool]:
    """A play is of an expansion if the player's own shelf says so, or the host's catalogue."""
    owned = select(games).where(
        games.c.member_id == plays.c.member_id, games.c.game_id == plays.c.game_id, games.c.expansion
    )
    listed = select(catalogue).where(catalogue.c.game_id == plays.c.game_id, catalogue.c.expansion)
    return ~owned.exists() & ~listed.exists()


async def member_log(db: Connection, member_id: int) -> Log:
    query = select(*plays.c["game_id", "day", "quantity"]).where(plays.c.member_id == member_id, base_game())
    return dict(await stream(db, query, log_entry))


async def most_by_one_member(db: Connection, guild_id: int) -> Log:
    """For each game and day, the most plays that any member of the boards has."""
    query = select(plays.c.game_id, plays.c.day, func.max(plays.c.quantity))
    query = query.where(plays.c.member_id.in_(board_members(guild_id)), base_game())
    return dict(await stream(db, query.group_by(plays.c.game_id, plays.c.day), log_entry))


async def logged_tables(db: Connection, guild_id: int, since: date = date.min) -> Log:
    """The plays that members of the boards have logged, each once however many of them were at it."""
    each = tables(players.c.game_id, players.c.member_id.in_(board_members(guild_id)), players.c.day >= since)
    query = select(each.c.game_id, each.c.day, func.sum(each.c.times)).group_by(each.c.game_id, each.c.day)
    return dict(await stream(db, query, lambda game_id, day, times: ((game_id, day), int(times))))


async def club_names(db: Connection, guild_id: int) -> dict[int, str]:
    return await names_on(db, board_members(guild_id))


async def club_lengths(db: Connection, guild_id: int) -> dict[int, int]:
    """Each game's minutes, as the server's cupboard or its members' shelves give them."""
    found: dict[int, int] = {}
    held = (
        (games, games.c.member_id.in_(board_members(guild_id))),
        (cupboard_games, cupboard_games.c.guild_id == guild_id),
    )
    for table, here in held:
        query = select(table.c.game_id, func.max(table.c.minutes)).where(here, table.c.minutes > 0)
        await stream(db, query.group_by(table.c.game_id), found.__setitem__)
    return found


async def club_players(db: Connection, guild_id: int, first: date, last: date) -> int:
    played = select(plays).where(plays.c.member_id == members.c.member_id, plays.c.day.between(first, last))
    query = board_members(guild_id).where(played.exists()).subquery()
    return int(await db.scalar(select(func.count()).select_from(query)) or 0)


async def who_has_plays(db: Connection, guild_id: int, most: int) -> list[tuple[int, bool]]:
    """Some members of the boards, each with whether clubmates may see their numbers."""
    played = select(plays).where(plays.c.member_id == members.c.member_id)
    query = board_members(guild_id).add_columns(members.c.visible).where(played.exists())
    return await stream(db, query.limit(most), lambda *row: row)
