"""What the statistics of plays are computed from, besides the club's tables."""

from datetime import date

from sqlalchemy import ColumnElement, select

from friendless.plays.details import PlayDetail
from friendless.plays.ledger import Log
from storage.database import Connection, stream
from storage.guilds import board_members
from storage.plays import day_of_log, log_entry, plays_of_its_own
from storage.schema import catalogue, games, play_details, plays


def base_game() -> ColumnElement[bool]:
    """A play is of an expansion if the player's own shelf says so, or the host's catalogue."""
    owned = select(games).where(
        games.c.member_id == plays.c.member_id, games.c.game_id == plays.c.game_id, games.c.expansion
    )
    listed = select(catalogue).where(catalogue.c.game_id == plays.c.game_id, catalogue.c.expansion)
    return ~owned.exists() & ~listed.exists()


async def member_log(db: Connection, member_id: int) -> Log:
    query = select(*plays.c["game_id", "day"], plays_of_its_own()).where(plays.c.member_id == member_id, base_game())
    return {key: times for key, times in await stream(db, query, log_entry) if times > 0}


async def lengths_on_boards(db: Connection, guild_id: int, first: date, last: date) -> list[PlayDetail]:
    """The minutes that members logged. Each is a source of their own, since they may have played together."""

    def detail(member_id: int, source: str, game_id: int, day: date, timed: int, minutes: int) -> PlayDetail:
        return PlayDetail(f"{member_id} {source}", game_id, day_of_log(day), timed=timed, minutes=minutes)

    query = select(*play_details.c["member_id", "source", "game_id", "day", "timed", "minutes"])
    query = query.where(play_details.c.member_id.in_(board_members(guild_id)), play_details.c.timed > 0)
    return await stream(db, query.where(play_details.c.day.between(first, last)), detail)
