"""Challenges, and the plays that count toward them."""

from collections import Counter
from collections.abc import Collection, Mapping
from datetime import date, datetime
from typing import Any

from sqlalchemy import ColumnElement, Select, delete, func, insert, select, update

from friendless.club.challenges import Challenge
from friendless.plays.ledger import Log, totals
from friendless.plays.review import club_log
from storage.database import Connection, among, put, stream
from storage.guilds import board_members
from storage.played import COUNTS
from storage.schema import (
    challenge_games,
    challenges,
    game_aliases,
    games,
    members,
    players,
    plays,
)
from storage.shelf import marked, names_on, suggestible
from storage.statistics import base_game, logged_tables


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


def _people(challenge: Challenge) -> Select[Any]:
    if challenge.member_id:
        return select(members.c.member_id).filter_by(member_id=challenge.member_id)
    return board_members(challenge.guild_id or 0)


def _in_period(challenge: Challenge, today: date) -> ColumnElement[bool]:
    return plays.c.member_id.in_(_people(challenge)) & plays.c.day.between(challenge.first, min(challenge.last, today))


async def plays_in(db: Connection, challenge: Challenge, today: date) -> Counter[int]:
    """Of base games, counted as the statistics count them."""
    people = _people(challenge)
    expansions = select(games.c.game_id).where(games.c.member_id.in_(people), games.c.expansion)
    days = select(*plays.c["game_id", "day"], func.max(plays.c.quantity)).group_by(plays.c.game_id, plays.c.day)
    days = days.where(_in_period(challenge, today), base_game(), plays.c.game_id.not_in(expansions))
    log: Log = dict(
        await stream(db, days.order_by(plays.c.game_id), lambda game_id, day, times: ((game_id, day), times))
    )
    if challenge.guild_id:
        log = club_log(log, await logged_tables(db, challenge.guild_id, challenge.first))
    return totals(log)


async def aliases(db: Connection, challenge: Challenge) -> list[tuple[int, int]]:
    """Each chosen game that was typed, with any game that it has turned out to be."""
    query = select(*game_aliases.c["typed_id", "game_id"]).where(game_aliases.c.member_id.in_(_people(challenge)))
    return await stream(db, query.where(game_aliases.c.typed_id.in_(challenge.chosen)).distinct(), lambda *row: row)


async def players_at(db: Connection, challenge: Challenge, play_ids: Collection[int]) -> list[int]:
    query = select(players.c.member_id).where(players.c.member_id.in_(_people(challenge)), COUNTS)
    return sorted(await db.scalars(query.where(among(players.c.play_id, play_ids)).distinct()))


async def players_of(db: Connection, challenge: Challenge, game_ids: Collection[int], today: date) -> list[int]:
    query = select(plays.c.member_id).where(_in_period(challenge, today), among(plays.c.game_id, game_ids))
    return sorted(await db.scalars(query.distinct()))


async def names(db: Connection, challenge: Challenge, game_ids: Collection[int]) -> dict[int, str]:
    return await names_on(db, _people(challenge), game_ids)


async def unplayed_in_club(db: Connection, challenge: Challenge, most: int) -> dict[int, str]:
    """Games of which some member's copy is unplayed; those that wait on the most shelves come first."""
    query = select(games.c.game_id, func.min(games.c.name)).group_by(games.c.game_id)
    query = query.where(games.c.member_id.in_(_people(challenge)), games.c.plays == 0, suggestible())
    query = query.where(~marked(games, "played_before"))
    return dict(
        await stream(db, query.order_by(func.count().desc(), func.min(games.c.name)).limit(most), lambda *row: row)
    )
