"""The games that members would like to play, whether or not they own them."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

from sqlalchemy import Select, delete, func, select, union

from friendless.club.wishes import Wish
from friendless.shelf.games import Title
from storage.database import Connection, put, stream
from storage.guilds import board_members
from storage.schema import game_aliases, games, plays, wishes

_KNOWN_AS = (
    select(game_aliases.c.game_id)
    .where(game_aliases.c.member_id == wishes.c.member_id, game_aliases.c.typed_id == wishes.c.game_id)
    .correlate(wishes)
    .scalar_subquery()
)
# A fulfilled wish keeps its row, so that it comes back if the play is undone.
_OPEN = ~(
    select(plays)
    .where(plays.c.member_id == wishes.c.member_id, plays.c.game_id == func.coalesce(_KNOWN_AS, wishes.c.game_id))
    .where(plays.c.day >= wishes.c.since)
    .exists()
)


async def of_people(
    db: Connection, people: Collection[int] | Select[Any], only: Collection[int] | None = None
) -> list[Wish]:
    """Of any game, or `only` of some."""
    queries = []
    for table, conditions in ((wishes, [_OPEN]), (games, [games.c.want_to_play])):
        query = select(*table.c["member_id", "game_id", "name"]).where(table.c.member_id.in_(people), *conditions)
        queries.append(query if only is None else query.where(table.c.game_id.in_(only)))
    return await stream(db, union(*queries), Wish)


async def games_of(db: Connection, people: Select[Any]) -> list[Title]:
    """The games that any of these people wants to play, in a fixed order."""
    both = union(
        select(*wishes.c["game_id", "name"]).where(wishes.c.member_id.in_(people), _OPEN),
        select(*games.c["game_id", "name"]).where(games.c.member_id.in_(people), games.c.want_to_play),
    ).subquery()
    query = select(both.c.game_id, func.min(both.c.name)).group_by(both.c.game_id).order_by(both.c.game_id)
    return await stream(db, query, Title)


async def replace_from_source(db: Connection, member_id: int, titles: Sequence[Title]) -> None:
    """After a sync or an import. Wishes that were made with a button stay."""
    await db.execute(delete(wishes).filter_by(member_id=member_id, by_hand=False))
    names = {title.id: title.name for title in titles}
    rows = (
        {"member_id": member_id, "game_id": game_id, "by_hand": False, "name": name} for game_id, name in names.items()
    )
    await put(db, wishes, rows)


async def add_by_hand(db: Connection, member_id: int, title: Title, since: date) -> None:
    key = {"member_id": member_id, "game_id": title.id, "by_hand": True}
    await put(db, wishes, [{**key, "name": title.name, "since": since}])


async def take_back(db: Connection, member_id: int, game_id: int) -> None:
    await db.execute(delete(wishes).filter_by(member_id=member_id, game_id=game_id, by_hand=True))


async def made_by_hand(db: Connection, member_id: int, game_id: int) -> bool:
    query = select(wishes.c.game_id).filter_by(member_id=member_id, game_id=game_id, by_hand=True)
    return await db.scalar(query.where(_OPEN)) is not None


async def title(db: Connection, game_id: int, member_id: int, guild_id: int | None) -> Title | None:
    """Of a game that the member, or someone on their club's boards, wants to play."""
    theirs = (wishes.c.member_id == member_id) | wishes.c.member_id.in_(board_members(guild_id or 0))
    name = await db.scalar(select(wishes.c.name).filter_by(game_id=game_id).where(theirs).limit(1))
    return Title(game_id, name) if name else None
