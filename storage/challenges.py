"""Challenges, and the plays that count toward them."""

from collections import Counter
from collections.abc import Mapping
from datetime import date, datetime

from sqlalchemy import ColumnElement, delete, func, insert, select, update

from friendless.club.challenges import Challenge
from storage.database import Connection, put, stream
from storage.guilds import board_members
from storage.schema import (
    challenge_games,
    challenges,
    games,
    plays,
)
from storage.shelf import marked, suggestible
from storage.statistics import base_game


async def add(db: Connection, new: Challenge) -> int:
    values = {name: getattr(new, name) for name in ("kind", "whose", "member_id", "guild_id", "first", "last")}
    return int((await db.execute(insert(challenges).values(values).returning(challenges.c.challenge_id))).scalar_one())


async def choose(db: Connection, challenge_id: int, named: Mapping[int, str]) -> None:
    rows = ({"challenge_id": challenge_id, "game_id": game_id, "name": name} for game_id, name in named.items())
    await put(db, challenge_games, rows)


async def unchoose(db: Connection, challenge_id: int, game_id: int) -> None:
    await db.execute(delete(challenge_games).filter_by(challenge_id=challenge_id, game_id=game_id))


async def chosen_names(db: Connection, challenge_id: int) -> dict[int, str]:
    query = select(*challenge_games.c["game_id", "name"]).filter_by(challenge_id=challenge_id)
    return dict(await stream(db, query.order_by(challenge_games.c.name), lambda game_id, name: (game_id, name)))


async def get(db: Connection, challenge_id: int) -> Challenge | None:
    return next(iter(await _where(db, challenges.c.challenge_id == challenge_id)), None)


async def of_member(db: Connection, member_id: int, ending_from: date) -> list[Challenge]:
    return await _where(db, (challenges.c.member_id == member_id) & (challenges.c.last >= ending_from))


async def of_guild(db: Connection, guild_id: int, ending_from: date) -> list[Challenge]:
    return await _where(db, (challenges.c.guild_id == guild_id) & (challenges.c.last >= ending_from))


async def guilds_with_open(db: Connection, ending_from: date) -> list[int]:
    query = select(challenges.c.guild_id).filter_by(finished_at=None, member_id=None)
    return sorted(await db.scalars(query.where(challenges.c.last >= ending_from).distinct()))


async def _where(db: Connection, condition: ColumnElement[bool]) -> list[Challenge]:
    """The one that ends soonest comes first."""
    query = select(challenges).where(condition).order_by(challenges.c.last, challenges.c.challenge_id)
    rows = (await db.execute(query)).mappings().all()
    return [Challenge(**row, chosen=tuple(await chosen_names(db, row["challenge_id"]))) for row in rows]


async def set_finished(db: Connection, challenge_id: int, finished_at: datetime | None) -> None:
    await db.execute(update(challenges).filter_by(challenge_id=challenge_id).values(finished_at=finished_at))


async def drop(db: Connection, challenge_id: int) -> None:
    await db.execute(delete(challenges).filter_by(challenge_id=challenge_id))


async def own_plays(db: Connection, member_id: int, first: date, last: date) -> Counter[int]:
    """Of base games, counted as the statistics count them."""
    query = select(plays.c.game_id, func.sum(plays.c.quantity)).group_by(plays.c.game_id).order_by(plays.c.game_id)
    query = query.where(plays.c.member_id == member_id, plays.c.day.between(first, last), base_game())
    return Counter(dict(await stream(db, query, lambda game_id, times: (game_id, int(times)))))


async def unplayed_in_club(db: Connection, guild_id: int, most: int) -> list[int]:
    """Games of which some member's copy is unplayed; those that wait on the most shelves come first."""
    query = select(games.c.game_id).group_by(games.c.game_id)
    query = query.where(games.c.member_id.in_(board_members(guild_id)), games.c.plays == 0, suggestible())
    query = query.where(~marked(games, "played_before"))
    return list(await db.scalars(query.order_by(func.count().desc(), func.min(games.c.name)).limit(most)))
