"""Our public messages, and the anonymous totals of the reactions to them."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import TypedDict, Unpack

from sqlalchemy import ColumnElement, delete, func, insert, select, update

from friendless.personalise.elements import Tally
from friendless.schedule import Period
from storage.database import Connection
from storage.schema import posts


@dataclass(frozen=True)
class Post:
    post_id: int
    guild_id: int
    channel_id: int
    element: str | None
    week_start: date | None
    week_end: date | None
    made_at: datetime
    attempted_at: datetime | None
    message_id: int | None
    likes: int
    dislikes: int

    @property
    def week(self) -> Period:
        if not (self.week_start and self.week_end):
            raise ValueError("a shared reply belongs to no week")
        return Period(self.week_start, self.week_end, self.week_start)


class Columns(TypedDict, total=False):
    guild_id: int
    channel_id: int
    element: str | None
    week_start: date
    week_end: date
    made_at: datetime
    attempted_at: datetime
    message_id: int
    likes: int
    dislikes: int


async def add(db: Connection, **values: Unpack[Columns]) -> None:
    await db.execute(insert(posts).values(values))


async def change(db: Connection, post_id: int, **values: Unpack[Columns]) -> None:
    await db.execute(update(posts).filter_by(post_id=post_id).values(values))


async def get(db: Connection, **key: int) -> Post | None:
    """By `post_id` or by `message_id`."""
    row = (await db.execute(select(posts).filter_by(**key))).mappings().first()
    return Post(**row) if row else None


async def weekly(db: Connection, guild_id: int, most: int = 60) -> list[Post]:
    """The messages of the latest weekly posts, newest first."""
    return await _where(db, (posts.c.guild_id == guild_id) & posts.c.week_end.is_not(None), most)


async def sent_since(db: Connection, since: datetime) -> list[Post]:
    return await _where(db, (posts.c.made_at >= since) & posts.c.message_id.is_not(None) & posts.c.element.is_not(None))


async def drop_unsent(db: Connection, guild_id: int) -> None:
    await db.execute(delete(posts).filter_by(guild_id=guild_id, message_id=None))


async def prune(db: Connection, guild_id: int, before: datetime) -> None:
    await db.execute(delete(posts).filter_by(guild_id=guild_id).where(posts.c.made_at < before))


async def tallies(db: Connection, guild_id: int | None) -> dict[str, Tally]:
    """For one server, or for all."""
    query = select(posts.c.element, func.count(), func.sum(posts.c.likes), func.sum(posts.c.dislikes))
    query = query.where(posts.c.element.is_not(None), posts.c.message_id.is_not(None)).group_by(posts.c.element)
    rows = await db.execute(query.where(posts.c.guild_id == guild_id) if guild_id else query)
    return {element: Tally(*totals) for element, *totals in rows}


async def _where(db: Connection, condition: ColumnElement[bool], most: int | None = None) -> list[Post]:
    query = select(posts).where(condition).order_by(posts.c.post_id.desc()).limit(most)
    return [Post(**row) for row in (await db.execute(query)).mappings()]
