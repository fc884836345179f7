"""Plays from a file, a link, a DM or another server, which an organiser has struck from their own server."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from sqlalchemy import ColumnElement, Table, delete, select

from storage.database import Connection, among, put, stream
from storage.schema import plays, struck_plays


def is_struck(guild_id: int, ledger: Table) -> ColumnElement[bool]:
    """Of a row of `plays` or `credits`."""
    same = [struck_plays.c[name] == ledger.c[name] for name in ("member_id", "day", "game_id")]
    return select(struck_plays).where(struck_plays.c.guild_id == guild_id, *same).correlate(ledger).exists()


class Entry(NamedTuple):
    day: date
    game_id: int
    struck: bool


async def entries(db: Connection, guild_id: int, member_id: int, first: date) -> list[Entry]:
    """The member's games and days from the first on, newest first."""
    query = select(*plays.c["day", "game_id"], is_struck(guild_id, plays))
    query = query.where(plays.c.member_id == member_id, plays.c.day >= first)
    return await stream(db, query.order_by(plays.c.day.desc(), plays.c.game_id), Entry)


async def strike(db: Connection, guild_id: int, member_id: int, day: date, game_ids: Collection[int]) -> None:
    place = {"guild_id": guild_id, "member_id": member_id, "day": day}
    await put(db, struck_plays, ({**place, "game_id": game_id} for game_id in game_ids))


async def restore(db: Connection, guild_id: int, member_id: int, day: date, game_ids: Collection[int]) -> None:
    query = delete(struck_plays).filter_by(guild_id=guild_id, member_id=member_id, day=day)
    await db.execute(query.where(among(struck_plays.c.game_id, game_ids)))
