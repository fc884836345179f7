"""Reading all that a server knows of some games, for the one resolver. Nothing from another server is in it."""

import asyncio
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Select, Table, func, null, or_, select, true

from friendless.club.games import ClubGames, Listing, joined_by
from friendless.club.identity import ListedName, Mention, Place, related_ids
from friendless.shelf.games import Game
from friendless.shelf.titles import is_bgg
from storage import game_edits
from storage.database import BATCH, Connection, among, stream
from storage.guilds import board_members
from storage.played import COUNTS_FOR_CLUB
from storage.schema import (
    bgg_games,
    catalogue,
    cupboard_games,
    game_names,
    games,
    logged_plays,
    members,
    shelf_arrivals,
    titles,
    wishes,
)
from storage.shelf import game_columns, game_of, parse_counts


async def load(
    db: Connection,
    guild_id: int | None,
    only: Collection[int] | None = None,
    also: Collection[int] = (),
    offered: Iterable[Mention] = (),
) -> ClubGames:
    """The games with these ids, or all that the server knows. With no server there is no club.

    `also` are people whose own games should be found, though they may not be on the boards. `offered` are games that
    are about to be stored.
    """
    asked, mentions = set(only or ()), set(offered)
    whole = only is None or len(asked) > BATCH
    edits = await game_edits.of_club(db, guild_id) if guild_id else []
    joined = joined_by(edits)
    if whole:
        mentions.update(await _mentions(db, guild_id, also, None))
    names: set[ListedName] = set()
    looked_up: set[int] = set()
    while new := await asyncio.to_thread(related_ids, asked, list(mentions), list(names), joined) - looked_up:
        looked_up |= new
        names.update(await _listed_names(db, new))
        if not whole:
            mentions.update(await _mentions(db, guild_id, also, new))
    listings = await _listings(db, [game_id for game_id in looked_up if is_bgg(game_id)])
    edits = [edit for edit in edits if edit.game_id in looked_up]
    return await asyncio.to_thread(ClubGames, mentions, listings, names, edits, asked)


def _concerning(table: Table, ids: Collection[int] | None) -> ColumnElement[bool]:
    """Rows of these games, and of any whose title gives one of these ids."""
    if ids is None:
        return true()
    by_title = [each for each in ids if not is_bgg(each)]
    title_columns = [column for column in table.c if "of" in column.info and by_title]
    return or_(among(table.c.game_id, ids), *(among(column, by_title) for column in title_columns))


async def _mentions(
    db: Connection, guild_id: int | None, also: Collection[int], ids: Collection[int] | None
) -> list[Mention]:
    def of_people(table: Table, *columns: Any) -> Select[*tuple[Any, ...]]:
        theirs = among(table.c.member_id, also)
        in_club = table.c.member_id.in_(board_members(guild_id)) if guild_id else ~true()
        return select(table.c.member_id, in_club, *columns).where(_concerning(table, ids), in_club | theirs)

    def on_shelf(member_id: int, in_club: bool, since: datetime | None, knows: bool, *row: Any) -> Mention:
        game = game_of(*row)
        return Mention(game, Place.SHELF, member_id, bool(in_club), since, knows and is_bgg(game.id))

    def bare(member_id: int, in_club: bool, place: int, game_id: int, name: str) -> Mention:
        return Mention(Game(game_id, name, 0), Place(place), member_id, bool(in_club))

    arrival = (shelf_arrivals.c.member_id == games.c.member_id) & (shelf_arrivals.c.game_id == games.c.game_id)
    shelves = of_people(games, shelf_arrivals.c.named_at, members.c.expansions_known, *game_columns(games))
    found = await stream(db, shelves.join_from(games, members).outerjoin(shelf_arrivals, arrival), on_shelf)
    wished = of_people(wishes, int(Place.WISH), *wishes.c["game_id", "name"])
    played = of_people(titles, int(Place.LOG), *titles.c["game_id", "name"])
    found += await stream(db, wished.union_all(played), bare)
    return found + await _in_server(db, guild_id, ids) if guild_id else found


async def _in_server(db: Connection, guild_id: int, ids: Collection[int] | None) -> list[Mention]:
    held = select(cupboard_games.c.removed_on.is_(None), *game_columns(cupboard_games))
    found = await stream(
        db,
        held.where(cupboard_games.c.guild_id == guild_id, _concerning(cupboard_games, ids)),
        lambda present, *row: Mention(game_of(*row), Place.CUPBOARD if present else Place.LEFT_CUPBOARD),
    )
    logged = select(*logged_plays.c["game_id", "title"], func.min(logged_plays.c.made_at))
    logged = logged.where(logged_plays.c.guild_id == guild_id, _concerning(logged_plays, ids), COUNTS_FOR_CLUB)
    return found + await stream(
        db,
        logged.group_by(*logged_plays.c["game_id", "title"]),
        lambda game_id, title, since: Mention(Game(game_id, title, 0), Place.TABLE, since=since),
    )


async def _listed_names(db: Connection, ids: Collection[int]) -> list[ListedName]:
    query = (
        select(*game_names.c["game_id", "title_id"], func.coalesce(bgg_games.c.year, catalogue.c.year))
        .outerjoin(bgg_games, bgg_games.c.game_id == game_names.c.game_id)
        .outerjoin(catalogue, catalogue.c.game_id == game_names.c.game_id)
    )
    return await stream(
        db, query.where(among(game_names.c.game_id, ids) | among(game_names.c.title_id, ids)), ListedName
    )


async def _listings(db: Connection, game_ids: Collection[int]) -> list[Listing]:
    """BGG's before the catalogue's."""
    found: list[Listing] = []
    for table, expands in ((bgg_games, bgg_games.c.expands), (catalogue, null())) if game_ids else ():
        query = select(expands, *game_columns(table)).where(among(table.c.game_id, game_ids))
        found += await stream(db, query, lambda bases, *row: Listing(game_of(*row), parse_counts(bases or "")))
    return found
