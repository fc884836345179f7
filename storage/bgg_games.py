"""What BGG's voters say of each game. All members share it."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from sqlalchemy import select

from storage.database import Connection, put
from storage.schema import bgg_games, games
from storage.shelf import counts_text


async def due(db: Connection, member_id: int, fetched_before: datetime, most: int) -> list[int]:
    """The member's games with no poll, least played first, and then those with an old one."""
    query = select(games.c.game_id).outerjoin(bgg_games, bgg_games.c.game_id == games.c.game_id)
    query = query.where(games.c.member_id == member_id, games.c.game_id > 0, ~games.c.expansion)
    query = query.where(bgg_games.c.fetched_at.is_(None) | (bgg_games.c.fetched_at < fetched_before))
    order = (bgg_games.c.game_id.is_not(None), games.c.plays, games.c.game_id)
    return list(await db.scalars(query.order_by(*order).limit(most)))


async def save(
    db: Connection, votes: Mapping[int, tuple[Iterable[int], Iterable[int], float | None]], now: datetime
) -> None:
    rows = [
        {
            "game_id": game_id,
            "recommended_players": counts_text(recommended),
            "best_players": counts_text(best),
            "weight": weight,
            "fetched_at": now,
        }
        for game_id, (recommended, best, weight) in sorted(votes.items())
    ]
    await put(db, bgg_games, rows)
