"""The titles that a search may offer. One that a member typed or uploaded stays within their own servers."""

from typing import Any

from sqlalchemy import CompoundSelect, Select, false, func, null, select, union_all

from friendless.shelf.games import Title
from storage.database import Connection, stream
from storage.played import COUNTS
from storage.schema import catalogue, cupboard_games, games, logged_plays, members, memberships, players, titles, wishes

_CLUB_TITLES = 20_000  # the most widely owned and played


def _owned() -> Select[Any]:
    return select(*games.c["game_id", "name", "year", "original_name", "expansion"])


def _bare(game_id: Any, name: Any) -> Select[*tuple[Any, ...]]:
    return select(game_id, name, null(), null(), false())


def _in_club(guild_id: int) -> CompoundSelect[Any]:
    """In its cupboard, owned or wished for by those who have joined its boards, or logged in it."""
    joined = select(memberships.c.member_id).filter_by(guild_id=guild_id)
    counted = select(players).where(players.c.play_id == logged_plays.c.play_id, COUNTS).exists()
    logged = _bare(logged_plays.c.game_id, logged_plays.c.title).where(logged_plays.c.guild_id == guild_id, counted)
    cupboard = select(*cupboard_games.c["game_id", "name", "year", "original_name", "expansion"])
    wanted = _bare(wishes.c.game_id, wishes.c.name).where(wishes.c.member_id.in_(joined))
    return union_all(
        cupboard.filter_by(guild_id=guild_id, removed_on=None),
        _owned().where(games.c.member_id.in_(joined)),
        logged,
        wanted,
    )


async def club_titles(db: Connection, guild_id: int) -> list[Title]:
    copies = _in_club(guild_id).subquery()
    facts = (func.min(copies.c.name), func.max(copies.c.year), func.max(copies.c.original_name))
    query = select(copies.c.game_id, *facts, copies.c.expansion).group_by(copies.c.game_id, copies.c.expansion)
    return await stream(db, query.order_by(func.count().desc(), func.min(copies.c.name)).limit(_CLUB_TITLES), Title)


async def club_version(db: Connection, guild_id: int) -> tuple[Any, ...]:
    """Changes whenever `club_titles` may have, and is quick to ask for."""
    shelves = select(
        func.count(), func.sum(members.c.revision + members.c.shelf_size), func.max(memberships.c.joined_at)
    )
    shelves = shelves.join_from(memberships, members).where(memberships.c.guild_id == guild_id)
    counted = select(func.count(), func.max(players.c.play_id)).join_from(logged_plays, players)
    counted = counted.where(logged_plays.c.guild_id == guild_id, COUNTS)
    cupboard = select(
        func.count(), func.sum(cupboard_games.c.game_id % 1_000_003), func.max(cupboard_games.c.changed_at)
    )
    cupboard = cupboard.where(cupboard_games.c.guild_id == guild_id, cupboard_games.c.removed_on.is_(None))
    wanted = select(func.count()).join_from(wishes, memberships, wishes.c.member_id == memberships.c.member_id)
    wanted = wanted.where(memberships.c.guild_id == guild_id)
    return tuple([(await db.execute(query)).one() for query in (shelves, counted, cupboard, wanted)])


async def title(db: Connection, game_id: int, member_id: int, guild_id: int | None, owned_only: bool) -> Title | None:
    places: list[Select[*tuple[Any, ...]]] = [_owned().filter_by(member_id=member_id, game_id=game_id)]
    if not owned_only:
        club = _in_club(guild_id or 0).subquery()
        places += [
            select(club).filter_by(game_id=game_id),
            select(*catalogue.c["game_id", "name", "year"], null(), catalogue.c.expansion).filter_by(game_id=game_id),
            _bare(titles.c.game_id, titles.c.name).filter_by(member_id=member_id, game_id=game_id),
        ]
    for query in places:
        if row := (await db.execute(query.limit(1))).first():
            return Title._make(row)
    return None
