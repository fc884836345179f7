"""The indexes of the catalogue's titles and of BGG's. All servers share them. Search does without one that fails."""

import asyncio
import logging
from dataclasses import replace
from datetime import timedelta
from functools import partial

from bot.app import App, ListedTitles
from friendless.errors import FriendlessError
from friendless.shelf.search import TitleIndex
from storage import game_names
from storage.database import Database
from storage.game_names import NameSource

MOST_OTHER_NAMES = 100_000  # of each source
TRY_AGAIN_AFTER = timedelta(hours=1)
_QUICK = 10_000  # names, which are indexed in about a tenth of a second
log = logging.getLogger(__name__)


async def index_of(app: App, source: NameSource, *, wait: bool) -> TitleIndex:
    """Without `wait`, the earlier index serves while a long list is indexed: autocomplete has only three seconds."""
    held = app.cache.listed_titles[source]
    async with app.db.read() as db:
        version = await game_names.version(db, source)
        if held.version == version and not (held.failed_at and app.now() - held.failed_at > TRY_AGAIN_AFTER):
            return held.index
        long = await game_names.more_than(db, source, _QUICK)
    rebuilding = app.single_flight.start(source, partial(_rebuild, app, source, version, long=long))
    if wait or not long:
        await asyncio.shield(rebuilding)
    return app.cache.listed_titles[source].index


async def warm_up(app: App) -> None:
    for source in NameSource:
        await index_of(app, source, wait=True)


async def _rebuild(app: App, source: NameSource, version: bytes | None, *, long: bool) -> None:
    held = app.cache.listed_titles[source]
    try:
        if long:  # not in an everyday worker, where charts would wait for it
            index = await app.trainer.run(_build_in_worker, app.config.database_url, source)
        else:
            async with app.db.read() as db:
                titles = await game_names.titles(db, source, list)
                other_names = await game_names.other_names(db, source, MOST_OTHER_NAMES)
            index = await asyncio.to_thread(TitleIndex, titles, other_names)
        app.cache.listed_titles[source] = ListedTitles(version, index)
    except Exception as error:
        unexpected = not isinstance(error, FriendlessError)
        log.warning("Search goes without the new %s titles for an hour: %s", source, error, exc_info=unexpected)
        app.cache.listed_titles[source] = replace(held, version=version, failed_at=app.now())


def _build_in_worker(database_url: str, source: NameSource) -> TitleIndex:
    """The worker reads the titles itself: as objects, they would cost the bot several times the index."""

    async def build() -> TitleIndex:
        async with Database(database_url) as database, database.read() as db:
            other_names = await game_names.other_names(db, source, MOST_OTHER_NAMES)
            return await game_names.titles(db, source, partial(TitleIndex, other_names=other_names))

    return asyncio.run(build())
