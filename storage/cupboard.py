"""A server's cupboard."""

import asyncio
from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime
from typing import Any

from sqlalchemy import delete, select

from friendless.club.cupboard import Cupboard, Holding
from friendless.club.games import ClubGames
from friendless.club.identity import Mention, Place
from friendless.shelf.games import Game
from storage import club_games, club_tables, guilds, played
from storage.database import Connection, among, put, stream
from storage.played import COUNTS
from storage.schema import cupboard_games, players
from storage.shelf import game_columns, game_of, game_row


async def holdings(db: Connection, guild_id: int, only: Collection[int] | None = None) -> list[Holding]:
    """With the games that have left."""

    def holding(
        copies: int, added_on: date, removed_on: date | None, by_hand: bool, before: bool, *game: Any
    ) -> Holding:
        return Holding(game_of(*game), copies, added_on, removed_on, by_hand, before)

    query = select(*cupboard_games.c[Holding._fields[1:]], *game_columns(cupboard_games))
    query = query.where(cupboard_games.c.guild_id == guild_id).order_by(cupboard_games.c.name)
    return await stream(db, query if only is None else query.where(among(cupboard_games.c.game_id, only)), holding)


async def load(db: Connection, guild_id: int, offered: Sequence[Game] = ()) -> Cupboard:
    """All of it. `offered` games, which may be about to go in, are resolved with it."""
    held = await holdings(db, guild_id)
    if not held and not offered:
        return Cupboard(ClubGames())
    mentions = [Mention(game, Place.CUPBOARD) for game in offered]
    club = await club_games.load(db, guild_id, [each.game.id for each in held], offered=mentions)
    whole = await _with_plays(db, guild_id, club, held)
    await asyncio.to_thread(lambda: whole.priors)  # which would otherwise be worked out on the event loop
    return whole


async def part(db: Connection, guild_id: int, club: ClubGames) -> Cupboard:
    """As much of it as is among these games."""
    return await _with_plays(db, guild_id, club, await holdings(db, guild_id, club.all_ids))


async def _with_plays(db: Connection, guild_id: int, club: ClubGames, held: Sequence[Holding]) -> Cupboard:
    tables = await club_tables.logged_here(db, guild_id, club, [each.game.id for each in held]) if held else []
    return await asyncio.to_thread(Cupboard, club, held, tables)


async def games(db: Connection, guild_id: int) -> list[Game]:
    """Each game once, with the cupboard's plays."""
    return (await load(db, guild_id)).games


async def priors_of(
    db: Connection, guild_id: int, member_id: int, first: date, last: date
) -> dict[tuple[int, date], int]:
    """The cupboard's earlier plays, for each game and day on which the member played it in this server."""
    query = select(*players.c["game_id", "day", "play_id"]).filter_by(member_id=member_id)
    seats = (await db.execute(query.where(COUNTS, players.c.day.between(first, last)))).all()
    priors = (await load(db, guild_id)).priors if seats else {}
    return {(game_id, day): priors[play_id] for game_id, day, play_id in seats if play_id in priors}


async def keep_places(db: Connection, guild_id: int, club: ClubGames, changing: int, by: int) -> None:
    """Call before a member changes a table, so that others' later plays of these games can earn no less for it."""
    held = await part(db, guild_id, club)
    places = {
        table.play_id: place
        for game_id in {club.id_of(each.game.id) for each in held.holdings}
        for table, place in held.places(game_id)
        if table.play_id and table.play_id > changing and place != table.kept_place
    }
    await played.keep_places(db, places, of_others_than=by)


async def save(
    db: Connection, guild_id: int, saved: Iterable[Holding], now: datetime, forgotten: Collection[int] = ()
) -> None:
    def row(holding: Holding) -> dict[str, Any]:
        own = {name: getattr(holding, name) for name in Holding._fields[1:]}
        return {"guild_id": guild_id, **game_row(cupboard_games, holding.game), **own, "changed_at": now}

    gone = delete(cupboard_games).filter_by(guild_id=guild_id)
    await db.execute(gone.where(among(cupboard_games.c.game_id, forgotten)))
    await put(db, cupboard_games, map(row, saved))
    await guilds.note_games_changed(db, guild_id)
