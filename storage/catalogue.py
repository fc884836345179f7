"""The host's list of BGG's games. What each source gave can be read back, so that the other can be loaded alone."""

import json
import zlib
from collections.abc import Iterable, Sequence

from sqlalchemy import delete, null, select

from friendless.shelf.catalogue import UNRANKED, CatalogueEntry, WikidataGame, combine
from friendless.shelf.games import MAX_ID, Title
from storage import game_names, schema, state
from storage.database import Connection, Database, batches, put, stream
from storage.game_names import NameSource
from storage.schema import catalogue

_WIKIDATA = "wikidata"  # the latest fetch, whole


async def load(
    database: Database, ranked: Sequence[Title] | None = None, wikidata: Sequence[WikidataGame] | None = None
) -> None:
    """Replaces what is given, and keeps the other.

    It writes a range of ids at a time, so that a running bot is not locked out. Cut short, it leaves each game whole.
    """
    async with database.read() as db:
        ranked = await _ranked(db) if ranked is None else ranked
        wikidata = await _wikidata(db) if wikidata is None else wikidata
    done_up_to = 0
    for batch in batches(combine(ranked, wikidata)):
        await _replace_range(database, done_up_to + 1, batch[-1].title.id, batch)
        done_up_to = batch[-1].title.id
    await _replace_range(database, done_up_to + 1, MAX_ID, [])
    async with database.write() as db:
        await state.set_value(db, _WIKIDATA, zlib.compress(json.dumps(wikidata).encode()))
        await game_names.note_change(db, NameSource.CATALOGUE)


async def _replace_range(database: Database, first_id: int, last_id: int, entries: Iterable[CatalogueEntry]) -> None:
    games, names = [], []
    for title, place, details in entries:
        games.append(
            {
                "game_id": title.id,
                "place": place,
                "name": title.name,
                "year": title.year,
                "expansion": title.expansion,
                "min_players": details.min_players,
                "max_players": details.max_players,
                "minutes": details.minutes,
            }
        )
        names += game_names.rows(NameSource.CATALOGUE, title.id, [title.name, *details.names])
    old_names = delete(schema.game_names).filter_by(source=NameSource.CATALOGUE.value)
    async with database.write() as db:
        await db.execute(delete(catalogue).where(catalogue.c.game_id.between(first_id, last_id)))
        await db.execute(old_names.where(schema.game_names.c.game_id.between(first_id, last_id)))
        await put(db, catalogue, games)
        await put(db, schema.game_names, names)


async def _ranked(db: Connection) -> list[Title]:
    query = select(*catalogue.c["game_id", "name", "year"], null(), catalogue.c.expansion)
    return await stream(db, query.where(catalogue.c.place < UNRANKED).order_by(catalogue.c.place), Title)


async def _wikidata(db: Connection) -> list[WikidataGame]:
    stored = await state.get(db, _WIKIDATA)
    return [WikidataGame(*fields) for fields in json.loads(zlib.decompress(stored))] if stored else []
