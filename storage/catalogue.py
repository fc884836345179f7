"""The host's list of BGG's games."""

import secrets
from collections.abc import Sequence

from sqlalchemy import delete, null, select

from friendless.shelf.games import Title
from friendless.shelf.titles import typed_id
from storage import state
from storage.database import Connection, Database, put, stream
from storage.schema import catalogue, game_names

_VERSION = "catalogue"


async def replace(db: Connection, titles: Sequence[Title]) -> None:
    await db.execute(delete(catalogue))
    rows = (
        {"place": place, "game_id": each.id, "name": each.name, "year": each.year, "expansion": each.expansion}
        for place, each in enumerate(titles)
    )
    await put(db, catalogue, rows)
    await db.execute(delete(game_names).filter_by(source="catalogue"))
    names = (
        {"game_id": each.id, "source": "catalogue", "title_id": typed_id(each.name), "name": each.name}
        for each in titles
    )
    await put(db, game_names, names)
    await state.set_value(db, _VERSION, secrets.token_bytes(8))


async def version(db: Connection) -> bytes | None:
    """So that a running bot notices a new catalogue."""
    return await state.get(db, _VERSION)


async def titles_at(database_url: str) -> list[Title]:
    query = select(*catalogue.c["game_id", "name", "year"], null(), catalogue.c.expansion).order_by(catalogue.c.place)
    async with Database(database_url) as database, database.read() as db:
        return await stream(db, query, Title)
