"""Reading all that a server knows of some games, for the one resolver. Nothing from another server is in it."""

import asyncio
from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from functools import partial
from typing import Any

from sqlalchemy import (
    Column,
    ColumnElement,
    Integer,
    Select,
    Table,
    Text,
    case,
    cast,
    false,
    func,
    null,
    or_,
    select,
    true,
)

from friendless.club.games import OF_ONE_COPY, ClubGames, Listing, joined_by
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

Rows = Callable[[Table], ColumnElement[bool]]


async def load(
    db: Connection,
    guild_id: int | None,
    only: Collection[int] | None = None,
    also: Collection[int] = (),
    offered: Iterable[Mention] = (),
) -> ClubGames:
    """The games with these ids, or all that the server knows. With no server there is no club.

    `also` are people whose own copies and logs will be asked about, on the boards or not. `offered` are games that
    are about to be stored.
    """
    asked, mentions = set(only or ()), set(offered)
    whole = only is None or len(asked) > BATCH
    edits = await game_edits.of_club(db, guild_id) if guild_id else []
    joined = joined_by(edits)
    if whole:
        mentions.update(await _mentions(db, guild_id, also, lambda _: true()))
    names: set[ListedName] = set()
    looked_up: set[int] = set()
    while new := await asyncio.to_thread(related_ids, asked, list(mentions), list(names), joined) - looked_up:
        names.update(await _listed_names(db, new))
        if not whole:
            mentions.update(await _mentions(db, guild_id, also, partial(_concerning, new, looked_up)))
        looked_up |= new
    listings = await _listings(db, [game_id for game_id in looked_up if is_bgg(game_id)])
    edits = [edit for edit in edits if edit.game_id in looked_up]
    return await asyncio.to_thread(ClubGames, mentions, listings, names, edits, asked)


def _concerning(ids: Collection[int], read_already: Collection[int], table: Table) -> ColumnElement[bool]:
    """Rows of these games, and of any whose title gives one of these ids."""
    by_title = [each for each in ids if not is_bgg(each)]
    title_columns = [column for column in table.c if "of" in column.info and by_title]
    found = or_(among(table.c.game_id, ids), *(among(column, by_title) for column in title_columns))
    return found & ~among(table.c.game_id, read_already) if read_already else found


async def _mentions(db: Connection, guild_id: int | None, also: Collection[int], which: Rows) -> list[Mention]:
    def of_people(table: Table, *said: Any, since: Any = None) -> Select[*tuple[Any, ...]]:
        """A row for each of `also`, and one for all the other clubmates who say the same."""
        theirs = among(table.c.member_id, also)
        in_club = table.c.member_id.in_(board_members(guild_id)) if guild_id else false()
        apart = case((theirs, table.c.member_id)).label("apart")
        who = func.aggregate_strings(cast(table.c.member_id, Text), ","), func.max(cast(in_club, Integer))
        query = select(apart, *who, null() if since is None else func.min(since), *said).select_from(table)
        columns = [each for each in said if isinstance(each, Column)]
        return query.where(which(table), in_club | theirs).group_by(*columns, "apart")

    def mention(place: Place, game: Game, who: str, in_club: int, since: datetime | None, knows: bool) -> Mention:
        first, *others = sorted(map(int, who.split(",")))
        return Mention(game, place, first, bool(in_club), since, knows and is_bgg(game.id), tuple(others))

    def on_shelf(_: object, who: str, in_club: int, since: datetime | None, knows: bool, *row: Any) -> Mention:
        return mention(Place.SHELF, game_of(*row), who, in_club, since, knows)

    def bare(place: Place, _: object, who: str, in_club: int, since: None, game_id: int, name: str) -> Mention:
        return mention(place, Game(game_id, name, 0), who, in_club, since, knows=False)

    arrival = (shelf_arrivals.c.member_id == games.c.member_id) & (shelf_arrivals.c.game_id == games.c.game_id)
    facts = game_columns(games, without=OF_ONE_COPY)
    shelves = of_people(games, members.c.expansions_known, *facts, since=shelf_arrivals.c.named_at)
    found = await stream(db, shelves.join(members).outerjoin(shelf_arrivals, arrival), on_shelf)
    for place, table in ((Place.WISH, wishes), (Place.LOG, titles)):
        found += await stream(db, of_people(table, *table.c["game_id", "name"]), partial(bare, place))
    return found + await _in_server(db, guild_id, which) if guild_id else found


async def _in_server(db: Connection, guild_id: int, which: Rows) -> list[Mention]:
    held = select(cupboard_games.c.removed_on.is_(None), *game_columns(cupboard_games))
    found = await stream(
        db,
        held.where(cupboard_games.c.guild_id == guild_id, which(cupboard_games)),
        lambda present, *row: Mention(game_of(*row), Place.CUPBOARD if present else Place.LEFT_CUPBOARD),
    )
    # Only the first table of each title is looked into, however many there are.
    named = (
        select(*logged_plays.c["game_id", "title_id", "title"]).filter_by(guild_id=guild_id).where(which(logged_plays))
    )
    each = named.distinct().subquery()
    first = select(logged_plays.c.made_at).filter_by(guild_id=guild_id, **dict(each.c.items()))
    since = first.where(COUNTS_FOR_CLUB).order_by(logged_plays.c.play_id).limit(1).scalar_subquery()
    logged = await stream(
        db,
        select(*each.c["game_id", "title"], since),
        lambda game_id, title, since: Mention(Game(game_id, title, 0), Place.TABLE, since=since),
    )
    return found + [mention for mention in logged if mention.since]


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
