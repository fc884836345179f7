"""How one member's plays ended for them: in whichever server, or by their own files and link."""

import asyncio

from sqlalchemy import func, select

from friendless.played.own_results import OwnPlay, OwnRecord, own_record, with_imported
from friendless.played.table import Ending
from friendless.plays.details import GameDay
from friendless.plays.ledger import Log
from storage import played, plays
from storage.database import Connection
from storage.schema import logged_plays, players


async def record_at(db: Connection, member_id: int, log: Log) -> OwnRecord:
    """`log` has the member's plays of the game, under each id that they have for it."""
    game_ids, place = {game_id for game_id, _ in log}, players.c["game_id", "day"]
    won = players.c.won | (logged_plays.c.ending == Ending.WON_TOGETHER.value)
    query = select(*place, func.count().filter(won), func.min(players.c.score), func.max(players.c.score))
    query = query.join_from(players, logged_plays).where(
        players.c.member_id == member_id, players.c.game_id.in_(game_ids)
    )
    days = await db.execute(query.where(played.COUNTS).group_by(*place))
    logged: dict[GameDay, OwnRecord] = {(game_id, day): OwnRecord(*record) for game_id, day, *record in days}
    details = [detail for game_id in game_ids for detail in await plays.details(db, member_id, game_id)]
    return own_record(logged, details, log)


async def own_plays(db: Connection, member_id: int) -> list[OwnPlay]:
    found = []
    for play in reversed(await played.counted(db, member_id)):
        table, result = play.table, play.table.result
        if seat := table.seat(member_id):
            day, times, _ = table.when_for(seat)
            own = (member_id in result.winners, result.scores.get(member_id))
            found.append(OwnPlay(play.entries[member_id].game_id, day, times, table.size, table.ending, *own))
    return await asyncio.to_thread(with_imported, found, await plays.details(db, member_id))
