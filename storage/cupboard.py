"""A server's cupboard, and the plays that were logged in that server."""

import asyncio
from collections.abc import Collection, Iterable
from datetime import date, datetime
from typing import Any

from sqlalchemy import case, delete, func, select

from friendless.club.cupboard import Cupboard, Holding, TablePlay
from friendless.shelf.games import Game
from storage.database import Connection, among, put, stream
from storage.played import COUNTS, tables
from storage.schema import cupboard_games, cupboard_uploads, logged_plays, players
from storage.shelf import PLAYER_VOTES, counts_text, parse_counts

_FACTS = [name for name in Game._fields if name in cupboard_games.c]


async def games(db: Connection, guild_id: int) -> list[Game]:
    """Each game once, with the cupboard's plays."""
    cupboard = await load(db, guild_id)
    return await asyncio.to_thread(lambda: cupboard.games)


async def copies(db: Connection, guild_id: int) -> dict[int, int]:
    query = select(*cupboard_games.c["game_id", "copies"]).filter_by(guild_id=guild_id, removed_on=None)
    return dict(await stream(db, query, lambda game_id, number: (game_id, number)))


async def load(db: Connection, guild_id: int, since: date = date.max) -> Cupboard:
    """Two queries at most. Plays before `since` are only added up, so they have no `priors`."""
    query = select(*cupboard_games.c["copies", "added_on", "removed_on", "game_id", *_FACTS])
    holdings = await stream(db, query.filter_by(guild_id=guild_id).order_by(cupboard_games.c.name), _holding)
    return Cupboard(holdings, await _tables(db, guild_id, since) if holdings else ())


def _holding(number: int, added_on: date, removed_on: date | None, game_id: int, *values: Any) -> Holding:
    facts = dict(zip(_FACTS, values, strict=True))
    facts |= {name: parse_counts(facts[name]) for name in PLAYER_VOTES}
    return Holding(Game(game_id, **facts), number, added_on, removed_on)


async def _tables(db: Connection, guild_id: int, since: date) -> list[TablePlay]:
    logged = tables(logged_plays.c.game_id, logged_plays.c.guild_id == guild_id)
    play_id = case((logged.c.day >= since, logged.c.play_id), else_=0).label("play_id")
    each = select(play_id, *logged.c["day", "game_id", "title", "times"]).subquery()
    keys = each.c["play_id", "game_id", "title"]
    return await stream(db, select(func.min(each.c.day), *keys, func.sum(each.c.times)).group_by(*keys), TablePlay)


async def priors_of(
    db: Connection, guild_id: int, member_id: int, first: date, last: date
) -> dict[tuple[int, date], int]:
    """The cupboard's earlier plays, for each game and day on which the member played it in this server."""
    cupboard = await load(db, guild_id, first)
    priors = await asyncio.to_thread(lambda: cupboard.priors)
    query = select(*players.c["game_id", "day", "play_id"]).filter_by(member_id=member_id)
    rows = await db.execute(query.where(COUNTS, players.c.day.between(first, last)))
    return {(game_id, day): priors[play_id] for game_id, day, play_id in rows if play_id in priors}


async def save(db: Connection, guild_id: int, holdings: Iterable[Holding], now: datetime) -> None:
    def row(holding: Holding) -> dict[str, Any]:
        game, number, added_on, removed_on = holding
        facts = {name: getattr(game, name) for name in _FACTS}
        facts |= {name: counts_text(facts[name]) for name in PLAYER_VOTES}
        dates = {"added_on": added_on, "removed_on": removed_on, "changed_at": now}
        return {"guild_id": guild_id, "game_id": game.id, "copies": number, **facts, **dates}

    await put(db, cupboard_games, map(row, holdings))


async def forget(db: Connection, guild_id: int, game_ids: Collection[int]) -> None:
    await db.execute(
        delete(cupboard_games).filter_by(guild_id=guild_id).where(among(cupboard_games.c.game_id, game_ids))
    )


async def hold_upload(db: Connection, guild_id: int, ticket: int, content: str, now: datetime) -> None:
    await put(db, cupboard_uploads, [{"guild_id": guild_id, "ticket": ticket, "made_at": now, "content": content}])


async def held_upload(db: Connection, guild_id: int, ticket: int) -> str | None:
    query = select(cupboard_uploads.c.content).filter_by(guild_id=guild_id, ticket=ticket)
    content: str | None = await db.scalar(query)
    return content


async def drop_upload(db: Connection, guild_id: int, ticket: int | None = None) -> None:
    statement = delete(cupboard_uploads).filter_by(guild_id=guild_id)
    await db.execute(statement.filter_by(ticket=ticket) if ticket else statement)
