"""Challenges, and the plays that count toward them."""

from collections import Counter
from collections.abc import Collection, Mapping
from datetime import date, datetime
from typing import Any

from sqlalchemy import ColumnElement, Select, delete, func, insert, select, update

from friendless.club.challenges import Challenge
from storage.database import Connection, among, put, stream
from storage.guilds import JOINED, ON_BOARDS
from storage.schema import challenge_games, challenges, games, guilds, members, plays, titles


async def add(db: Connection, new: Challenge) -> int:
    values = {name: getattr(new, name) for name in ("kind", "whose", "member_id", "guild_id", "first", "last")}
    return int((await db.execute(insert(challenges).values(values).returning(challenges.c.challenge_id))).scalar_one())


async def choose(db: Connection, challenge_id: int, named: Mapping[int, str]) -> None:
    rows = ({"challenge_id": challenge_id, "game_id": game_id, "name": name} for game_id, name in named.items())
    await put(db, challenge_games, rows)


async def chosen_names(db: Connection, challenge_id: int) -> dict[int, str]:
    query = select(*challenge_games.c["game_id", "name"]).filter_by(challenge_id=challenge_id)
    return dict(await stream(db, query.order_by(challenge_games.c.name), lambda game_id, name: (game_id, name)))


async def get(db: Connection, challenge_id: int) -> Challenge | None:
    return next(iter(await _where(db, challenges.c.challenge_id == challenge_id)), None)


async def of_member(db: Connection, member_id: int, ending_from: date) -> list[Challenge]:
    return await _where(db, (challenges.c.member_id == member_id) & (challenges.c.last >= ending_from))


async def of_guild(db: Connection, guild_id: int, ending_from: date) -> list[Challenge]:
    return await _where(db, (challenges.c.guild_id == guild_id) & (challenges.c.last >= ending_from))


async def _where(db: Connection, condition: ColumnElement[bool]) -> list[Challenge]:
    """The one that ends soonest comes first."""
    query = select(challenges).where(condition).order_by(challenges.c.last, challenges.c.challenge_id)
    rows = (await db.execute(query)).mappings().all()
    return [Challenge(**row, chosen=tuple(await chosen_names(db, row["challenge_id"]))) for row in rows]


async def set_finished(db: Connection, challenge_id: int, finished_at: datetime | None) -> None:
    await db.execute(update(challenges).filter_by(challenge_id=challenge_id).values(finished_at=finished_at))


async def drop(db: Connection, challenge_id: int) -> None:
    await db.execute(delete(challenges).filter_by(challenge_id=challenge_id))


def _people(challenge: Challenge) -> Select[Any]:
    if challenge.member_id:
        return select(members.c.member_id).filter_by(member_id=challenge.member_id)
    return select(members.c.member_id).select_from(JOINED).where(guilds.c.guild_id == challenge.guild_id, ON_BOARDS)


def _in_period(challenge: Challenge, today: date) -> ColumnElement[bool]:
    return plays.c.member_id.in_(_people(challenge)) & plays.c.day.between(challenge.first, min(challenge.last, today))


async def plays_in(db: Connection, challenge: Challenge, today: date) -> Counter[int]:
    """Of base games. Where several people played one game on one day, the most that any of them did."""
    expansions = select(games.c.game_id).where(games.c.member_id.in_(_people(challenge)), games.c.expansion)
    days = select(plays.c.game_id, func.max(plays.c.quantity).label("quantity")).group_by(plays.c.game_id, plays.c.day)
    each = days.where(_in_period(challenge, today), plays.c.game_id.not_in(expansions)).subquery()
    query = select(each.c.game_id, func.sum(each.c.quantity)).group_by(each.c.game_id).order_by(each.c.game_id)
    return Counter(dict(await stream(db, query, lambda game_id, times: (game_id, int(times)))))


async def players_of(db: Connection, challenge: Challenge, game_ids: Collection[int], today: date) -> list[int]:
    query = select(plays.c.member_id).where(_in_period(challenge, today), among(plays.c.game_id, game_ids))
    return sorted(await db.scalars(query.distinct()))


async def names(db: Connection, challenge: Challenge, game_ids: Collection[int]) -> dict[int, str]:
    found: dict[int, str] = {}
    for table in (titles, games):
        query = select(table.c.game_id, func.min(table.c.name)).where(table.c.member_id.in_(_people(challenge)))
        await stream(db, query.where(among(table.c.game_id, game_ids)).group_by(table.c.game_id), found.__setitem__)
    return found


async def unplayed_in_club(db: Connection, challenge: Challenge, most: int) -> dict[int, str]:
    """Games of which some member's copy is unplayed; those that wait on the most shelves come first."""
    query = select(games.c.game_id, func.min(games.c.name)).group_by(games.c.game_id)
    query = query.where(games.c.member_id.in_(_people(challenge)), games.c.plays == 0, ~games.c.expansion)
    return dict(
        await stream(db, query.order_by(func.count().desc(), func.min(games.c.name)).limit(most), lambda *row: row)
    )
