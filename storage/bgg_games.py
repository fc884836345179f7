"""What BGG's API says of each game. All servers share it."""

from collections.abc import Collection, Iterable
from datetime import datetime

from sqlalchemy import delete, func, literal_column, select, union_all

from friendless.shelf.catalogue import BggGame
from friendless.shelf.games import MAX_ID
from storage import game_names, schema
from storage.database import Connection, among, insert, put
from storage.game_names import NameSource
from storage.schema import bgg_games, cupboard_games, games, logged_plays, wishes
from storage.shelf import counts_text

# What a club shares goes before what waits on one shelf, so that nobody's huge file holds up the rest.
_WEIGHTS = ((cupboard_games, 10), (logged_plays, 10), (wishes, 2), (games, 1))


async def due(db: Connection, fetched_before: datetime, most: int) -> list[int]:
    """Games in use that have never been fetched, the most used first, and then those fetched long ago."""
    whole = bgg_games.c.expands.is_not(None)  # older formats kept only the votes and the weight
    fresh = select(bgg_games.c.game_id).where(whole, bgg_games.c.fetched_at >= fetched_before)
    uses = union_all(
        *(
            select(table.c.game_id, (func.count() * literal_column(str(weight))).label("weight"))
            .where(table.c.game_id.between(1, MAX_ID))
            .group_by(table.c.game_id)
            for table, weight in _WEIGHTS
        )
    ).subquery()
    query = select(uses.c.game_id).outerjoin(bgg_games, bgg_games.c.game_id == uses.c.game_id)
    query = query.where(uses.c.game_id.not_in(fresh)).group_by(uses.c.game_id, bgg_games.c.fetched_at)
    order = (bgg_games.c.fetched_at.is_not(None), func.sum(uses.c.weight).desc(), uses.c.game_id)
    return list(await db.scalars(query.order_by(*order).limit(most)))


async def save(db: Connection, found: Collection[BggGame], now: datetime) -> None:
    rows = [
        {
            "game_id": game.id,
            "name": game.name,
            "year": game.year,
            "min_players": game.min_players,
            "max_players": game.max_players,
            "minutes": game.minutes,
            "recommended_players": counts_text(game.recommended_players),
            "best_players": counts_text(game.best_players),
            "weight": game.weight,
            "image": game.image,
            "expansion": game.expansion,
            "expands": counts_text(expands),
            "fetched_at": now,
        }
        for game, _, expands in found
    ]
    await put(db, bgg_games, rows)
    old_names = delete(schema.game_names).filter_by(source=NameSource.BGG.value)
    await db.execute(old_names.where(among(schema.game_names.c.game_id, [each.game.id for each in found])))
    for game, other_names, _ in found:
        await put(db, schema.game_names, game_names.rows(NameSource.BGG, game.id, [game.name, *other_names]))
    if found:
        await game_names.note_change(db, NameSource.BGG)


async def note_missing(db: Connection, game_ids: Iterable[int], now: datetime) -> None:
    """BGG left these out of its answer. What it said before stays, and they are not asked about for a while."""
    blank = {"recommended_players": "", "best_players": "", "expands": "", "fetched_at": now}
    asked = {"fetched_at": now, "expands": func.coalesce(bgg_games.c.expands, "")}
    for game_id in game_ids:
        row = insert(db, bgg_games).values(game_id=game_id, **blank)
        await db.execute(row.on_conflict_do_update(index_elements=["game_id"], set_=asked))
