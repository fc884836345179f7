"""Every name of a game, in any language, as the catalogue and BGG give them."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar

import sqlalchemy
from sqlalchemy import Table, func, select

from friendless.shelf.games import Title
from friendless.shelf.search import TitleIndex
from friendless.shelf.titles import typed_id
from storage import state
from storage.database import BATCH, Connection, Database, stream
from storage.schema import bgg_games, catalogue, game_names

MOST_OTHER_NAMES = 100_000  # of each source, in search
Collected = TypeVar("Collected")


class NameSource(StrEnum):
    """These are stored, so none may change."""

    CATALOGUE = "catalogue"
    BGG = "bgg"


def rows(source: NameSource, game_id: int, names: Iterable[str]) -> list[dict[str, Any]]:
    """Of names that differ only in case, accents or punctuation, the first is kept."""
    distinct: dict[int, str] = {}
    for name in names:
        distinct.setdefault(typed_id(name), name)
    return [
        {"game_id": game_id, "source": source.value, "title_id": title_id, "name": name}
        for title_id, name in distinct.items()
    ]


async def version(db: Connection, source: NameSource) -> bytes | None:
    """So that a running bot notices new names."""
    return await state.get(db, source.value)


async def note_change(db: Connection, source: NameSource) -> None:
    await state.set_value(db, source.value, secrets.token_bytes(8))


async def more_than(db: Connection, source: NameSource, names: int) -> bool:
    first = select(game_names.c.game_id).filter_by(source=source.value).limit(names + 1).subquery()
    return (await db.scalar(select(func.count()).select_from(first)) or 0) > names


def _games_of(source: NameSource) -> Table:
    return catalogue if source == NameSource.CATALOGUE else bgg_games


async def other_names(db: Connection, source: NameSource) -> dict[int, list[str]]:
    """By game, without its main name."""
    games = _games_of(source)
    query = select(*game_names.c["game_id", "name"]).join(games, games.c.game_id == game_names.c.game_id)
    query = query.where(game_names.c.source == source.value, game_names.c.name != games.c.name)
    found = defaultdict(list)
    await stream(db, query.limit(MOST_OTHER_NAMES), lambda game_id, name: found[game_id].append(name))
    return dict(found)


async def titles(db: Connection, source: NameSource, collect: Callable[[Iterator[Title]], Collected]) -> Collected:
    """The most popular first. `collect` is given them one by one, so that they need never all be in memory."""
    games = _games_of(source)
    query = select(*games.c["game_id", "name", "year", "expansion"]).where(games.c.name.is_not(None))
    query = query.order_by(games.c.get("place", games.c.game_id))

    def read(connection: sqlalchemy.Connection) -> Collected:
        with connection.execute(query, execution_options={"yield_per": BATCH}) as found:
            return collect(Title(game_id, name, year, expansion=bool(kind)) for game_id, name, year, kind in found)

    return await db.run_sync(read)


def index_at(database_url: str, source: NameSource) -> TitleIndex:
    """For a worker, which reads the titles itself: as objects, they would cost the bot several times the index."""

    async def build() -> TitleIndex:
        async with Database(database_url) as database, database.read() as db:
            others = await other_names(db, source)
            return await titles(db, source, partial(TitleIndex, other_names=others))

    return asyncio.run(build())
