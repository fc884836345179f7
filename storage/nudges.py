"""Nudges, and what became of them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import TypedDict, Unpack

from sqlalchemy import delete, insert, select, update

from storage.database import Connection
from storage.guilds import board_members
from storage.schema import games, members, nudges
from storage.shelf import awaits_first_play


@dataclass(frozen=True)
class Nudge:
    nudge_id: int
    member_id: int
    game_id: int
    made_at: datetime
    by_dm: bool
    message_id: int | None  # of the DM, once it is known to have gone
    showing_id: int | None
    answer: str | None
    worked_at: datetime | None
    control_id: int | None  # the game that the coin passed over


class Changes(TypedDict, total=False):
    message_id: int
    answer: str
    worked_at: datetime | None


async def add(
    db: Connection,
    member_id: int,
    game_id: int,
    now: datetime,
    by_dm: bool,
    showing_id: int | None,
    control_id: int | None = None,
) -> Nudge:
    row = insert(nudges).values(
        member_id=member_id, game_id=game_id, made_at=now, by_dm=by_dm, showing_id=showing_id, control_id=control_id
    )
    return Nudge(**(await db.execute(row.returning(nudges))).mappings().one())


async def get(db: Connection, nudge_id: int) -> Nudge | None:
    row = (await db.execute(select(nudges).filter_by(nudge_id=nudge_id))).mappings().first()
    return Nudge(**row) if row else None


async def change(db: Connection, nudge_id: int, **values: Unpack[Changes]) -> None:
    await db.execute(update(nudges).filter_by(nudge_id=nudge_id).values(values))


async def drop(db: Connection, nudge_id: int) -> None:
    await db.execute(delete(nudges).filter_by(nudge_id=nudge_id))


async def prune(db: Connection, before: datetime) -> None:
    await db.execute(delete(nudges).where(nudges.c.made_at < before))


async def recent(db: Connection, member_id: int, most: int, **only: bool) -> list[Nudge]:
    """Newest first."""
    query = select(nudges).filter_by(member_id=member_id, **only).order_by(nudges.c.nudge_id.desc()).limit(most)
    return [Nudge(**row) for row in (await db.execute(query)).mappings()]


async def last_dm(db: Connection, member_id: int) -> Nudge | None:
    return next(iter(await recent(db, member_id, 1, by_dm=True)), None)


async def with_unplayed_games(db: Connection, guild_id: int) -> list[int]:
    """The members of the boards who have a game that waits for its first play."""
    waiting = select(games.c.game_id).where(games.c.member_id == members.c.member_id, awaits_first_play()).exists()
    return sorted(await db.scalars(board_members(guild_id).where(waiting)))


async def unplayed_games(db: Connection, member_ids: Collection[int]) -> list[int]:
    query = select(games.c.game_id).where(games.c.member_id.in_(member_ids), awaits_first_play())
    return sorted(await db.scalars(query.distinct()))
