"""A club's titles, indexed for search and kept between keystrokes."""

import asyncio
from collections.abc import Callable, Coroutine
from datetime import datetime
from functools import partial
from typing import Any

from bot.app import App, KeptTitles
from friendless.club.games import ClubGames
from friendless.club.identity import Mention, Place, respelt_ids
from friendless.days import DAY
from friendless.plays.evidence import GRACE
from friendless.shelf.search import TitleIndex
from storage import club_games, game_names, search
from storage.game_names import NameSource

_MOST_TITLES = 20_000  # the most widely owned and played
_MOST_CHANGES = 300  # beyond which the large index is built anew
_OPEN_TO_CHANGE = GRACE + DAY  # after which a logged title is there to stay


async def club_indexes(app: App, guild_id: int) -> list[TitleIndex]:
    """The large index outlasts plays, wishes and changes to a shelf. What those have brought is in a small one."""
    logged_after = app.now() - _OPEN_TO_CHANGE
    async with app.db.read() as db:
        version = (await search.edits_version(db, guild_id), await game_names.version(db, NameSource.CATALOGUE))
        shelves = await search.shelves_version(db, guild_id)
        passing = await search.passing_games(db, guild_id, logged_after)
    whole = partial(_whole, app, guild_id, shelves, logged_after)
    lasting = await _kept(app, (guild_id, True), version, whole)
    passing -= lasting.game_ids
    if not passing and shelves == lasting.shelves:
        return [lasting.index]
    changes = partial(_changes, app, guild_id, lasting, shelves, passing)
    newer = await _kept(app, (guild_id, False), (version, lasting.shelves, shelves, passing), changes)
    return [lasting.index.without(newer.game_ids), newer.index]


async def _kept(
    app: App, key: tuple[int, bool], version: object, build: Callable[[], Coroutine[Any, Any, KeptTitles]]
) -> KeptTitles:
    """Keystrokes that overlap wait for one build."""
    built_for, kept = app.cache.club_titles.get(key, (None, None))
    if not kept or built_for != version:
        kept = await app.single_flight.share(("titles", key, version), build)
        app.cache.club_titles[key] = (version, kept)
    return kept


async def _whole(app: App, guild_id: int, shelves: object, logged_after: datetime) -> KeptTitles:
    async with app.db.read() as db:
        spellings = await search.spellings(db, guild_id)
        club = await club_games.load(db, guild_id)

    def index() -> KeptTitles:
        game_ids = _lasting(club, logged_after)
        return KeptTitles(TitleIndex(club.searchable(game_ids)[:_MOST_TITLES]), game_ids, shelves, spellings)

    return await asyncio.to_thread(index)


async def _changes(
    app: App, guild_id: int, lasting: KeptTitles, shelves: object, passing: frozenset[int]
) -> KeptTitles:
    """Its `game_ids` are all that it speaks for, which includes those that have gone."""
    _, latest = app.cache.club_titles.get((guild_id, False), (None, lasting))
    async with app.db.read() as db:
        spellings = latest.spellings if shelves == latest.shelves else await search.spellings(db, guild_id)
        changed = await asyncio.to_thread(respelt_ids, lasting.spellings, spellings)
        club = await club_games.load(db, guild_id, changed | passing)
    if len(changed) > _MOST_CHANGES:
        app.cache.club_titles.pop((guild_id, True), None)

    def index() -> KeptTitles:
        game_ids = frozenset(changed | club.ids_of(*filter(club.mentions, club.all_ids)))
        return KeptTitles(TitleIndex(club.searchable(game_ids)[:_MOST_TITLES]), game_ids, shelves, spellings)

    return await asyncio.to_thread(index)


def _lasting(club: ClubGames, logged_after: datetime) -> frozenset[int]:
    def lasts(mention: Mention) -> bool:
        is_recent = mention.place == Place.TABLE and mention.since and mention.since > logged_after
        return mention.is_public and not is_recent

    return frozenset(game_id for game_id in club.all_ids if any(map(lasts, club.mentions(game_id))))
