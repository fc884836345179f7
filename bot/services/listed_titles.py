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
from storage.game_names import NameSource

TRY_AGAIN_AFTER = timedelta(hours=1)
_QUICK = 10_000  # names, which are indexed in about a tenth of a second
_PATIENCE_SECONDS = 20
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
        await asyncio.wait([rebuilding], timeout=_PATIENCE_SECONDS)
    return app.cache.listed_titles[source].index


async def warm_up(app: App) -> None:
    for source in NameSource:
        await index_of(app, source, wait=True)


async def _rebuild(app: App, source: NameSource, version: bytes | None, *, long: bool) -> None:
    held = app.cache.listed_titles[source]
    try:
        if long:  # not in an everyday worker, where charts would wait for it
            index = await app.trainer.run(game_names.index_at, app.config.database_url, source)
        else:
            async with app.db.read() as db:
                titles = await game_names.titles(db, source, list)
                other_names = await game_names.other_names(db, source)
            index = await asyncio.to_thread(TitleIndex, titles, other_names)
        app.cache.listed_titles[source] = ListedTitles(version, index)
        log.info("Indexed %d titles from the source %s", len(index), source)
    except Exception as error:
        unexpected = not isinstance(error, FriendlessError)
        log.warning("Search goes without the new %s titles for an hour: %s", source, error, exc_info=unexpected)
        app.cache.listed_titles[source] = replace(held, version=version, failed_at=app.now())
