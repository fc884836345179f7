"""How one member's logged plays ended for them, in whichever server."""

from typing import NamedTuple

from sqlalchemy import func, select

from friendless.played.own_results import OwnPlay
from friendless.played.table import Ending
from storage import played
from storage.database import Connection
from storage.schema import logged_plays, players


class OwnRecord(NamedTuple):
    wins: int
    lowest: float | None  # of their scores
    highest: float | None


async def record_at(db: Connection, member_id: int, game_id: int) -> OwnRecord:
    won = players.c.won | (logged_plays.c.ending == Ending.WON_TOGETHER.value)
    query = select(func.count().filter(won), func.min(players.c.score), func.max(players.c.score))
    query = query.join_from(players, logged_plays).where(players.c.member_id == member_id, players.c.game_id == game_id)
    return OwnRecord._make((await db.execute(query.where(played.COUNTS))).one())


async def own_plays(db: Connection, member_id: int) -> list[OwnPlay]:
    """Oldest first."""
    found = []
    for play in reversed(await played.counted(db, member_id)):
        table, result = play.table, play.table.result
        if seat := table.seat(member_id):
            day, times, _ = table.when_for(seat)
            own = (member_id in result.winners, result.scores.get(member_id))
            found.append(OwnPlay(play.entries[member_id].game_id, day, times, table.size, table.ending, *own))
    return found
