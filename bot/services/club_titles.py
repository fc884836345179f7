"""A club's titles, indexed for search and kept between keystrokes."""

import asyncio
from collections.abc import Collection
from datetime import datetime
from functools import partial

from bot.app import App, KeptTitles
from friendless.club.games import ClubGames
from friendless.club.identity import Mention, Place
from friendless.days import DAY
from friendless.plays.evidence import GRACE
from friendless.shelf.search import TitleIndex
from storage import club_games, game_names, search
from storage.game_names import NameSource

_MOST_TITLES = 20_000  # the most widely owned and played
_OPEN_TO_CHANGE = GRACE + DAY  # after which a logged title is there to stay


async def club_indexes(app: App, guild_id: int) -> list[TitleIndex]:
    """The large index outlasts every play. Titles that only a recent play or a wish has brought are in a small one."""
    logged_after = app.now() - _OPEN_TO_CHANGE
    async with app.db.read() as db:
        version = (*await search.club_version(db, guild_id), await game_names.version(db, NameSource.CATALOGUE))
        passing = await search.passing_games(db, guild_id, logged_after)
    lasting = await _kept(app, guild_id, version, None, logged_after)
    others = passing - lasting.game_ids
    if not others:
        return [lasting.index]
    return [lasting.index, (await _kept(app, guild_id, (version, others), others, logged_after)).index]


async def _kept(
    app: App, guild_id: int, version: object, only: Collection[int] | None, logged_after: datetime
) -> KeptTitles:
    """Keystrokes that overlap wait for one build."""
    key = (guild_id, only is None)
    kept = app.cache.club_titles.get(key)
    if not kept or kept.version != version:
        build = partial(_build, app, guild_id, version, only, logged_after)
        kept = app.cache.club_titles[key] = await app.single_flight.share(("titles", key, version), build)
    return kept


async def _build(
    app: App, guild_id: int, version: object, only: Collection[int] | None, logged_after: datetime
) -> KeptTitles:
    async with app.db.read() as db:
        club = await club_games.load(db, guild_id, only)

    def index() -> KeptTitles:
        game_ids = only or _lasting(club, logged_after)
        return KeptTitles(version, TitleIndex(club.searchable(game_ids)[:_MOST_TITLES]), frozenset(game_ids))

    return await asyncio.to_thread(index)


def _lasting(club: ClubGames, logged_after: datetime) -> set[int]:
    def lasts(mention: Mention) -> bool:
        is_recent = mention.place == Place.TABLE and mention.since and mention.since > logged_after
        return mention.is_public and not is_recent

    return {game_id for game_id in club.all_ids if any(map(lasts, club.mentions(game_id)))}
