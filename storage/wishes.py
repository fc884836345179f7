"""The games that members would like to play, whether or not they own them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

from sqlalchemy import Select, delete, func, null, select, union

from friendless.club.games import ClubGames
from friendless.shelf.games import Title
from storage.database import Connection, among, put, stream
from storage.schema import games, plays, wishes

People = Collection[int] | Select[Any]


async def fans(db: Connection, people: People, club: ClubGames, by_hand: bool = False) -> dict[int, set[int]]:
    """Which of these people want to play each of the games in `club`; with `by_hand`, only by a press of the button.

    Such a wish ends with a play of the game. Its row stays, so that it comes back if the play is undone.
    """
    game_ids = club.all_ids
    wished = select(*wishes.c["member_id", "game_id", "since"])
    wished = wished.where(wishes.c.member_id.in_(people), among(wishes.c.game_id, game_ids))
    marked = select(*games.c["member_id", "game_id"], null())
    marked = marked.where(games.c.want_to_play, games.c.member_id.in_(people), among(games.c.game_id, game_ids))
    rows = await stream(db, wished.where(wishes.c.by_hand) if by_hand else union(wished, marked), lambda *row: row)

    last_played: dict[tuple[int, int], date] = {}
    if hopeful := {member_id for member_id, _, since in rows if since}:
        wanted = club.ids_of(*{game_id for _, game_id, since in rows if since})
        query = select(*plays.c["member_id", "game_id"], func.max(plays.c.day).label("day"))
        query = query.where(among(plays.c.member_id, hopeful), among(plays.c.game_id, wanted))
        for row in await db.execute(query.group_by(*plays.c["member_id", "game_id"]).order_by("day")):
            last_played[row.member_id, club.id_of(row.game_id)] = row.day
    found: dict[int, set[int]] = defaultdict(set)
    for member_id, game_id, since in rows:
        if not since or last_played.get((member_id, club.id_of(game_id)), date.min) < since:
            found[club.id_of(game_id)].add(member_id)
    return dict(found)


async def game_ids(db: Connection, people: People) -> list[int]:
    """Of the games that any of these people has wished for, in order. Some of those wishes may have ended."""
    wished = select(wishes.c.game_id).where(wishes.c.member_id.in_(people))
    marked = select(games.c.game_id).where(games.c.member_id.in_(people), games.c.want_to_play)
    return sorted(await db.scalars(union(wished, marked)))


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


async def take_back(db: Connection, member_id: int, game_ids: Collection[int]) -> None:
    await db.execute(
        delete(wishes).filter_by(member_id=member_id, by_hand=True).where(among(wishes.c.game_id, game_ids))
    )
