"""Where each logged play was posted."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, select, update

from storage.database import Connection, among, put
from storage.jobs import JobKind, order, request
from storage.schema import jobs, logged_plays, play_posts

_LATEST = 100  # of a game's posts follow a change of its name


class PlayPost(NamedTuple):
    play_id: int
    guild_id: int
    channel_id: int
    message_id: int
    joined: bool = False  # its play was made one with another


async def get(db: Connection, play_id: int) -> PlayPost | None:
    row = (await db.execute(select(*play_posts.c[PlayPost._fields]).filter_by(play_id=play_id))).first()
    return PlayPost._make(row) if row else None


async def save(db: Connection, post: PlayPost) -> None:
    await put(db, play_posts, [post._asdict()])


async def note_joined(db: Connection, play_id: int) -> None:
    await db.execute(update(play_posts).filter_by(play_id=play_id).values(joined=True))


async def have_follow(db: Connection, play_ids: Collection[int], now: datetime) -> None:
    """Have the posts of these plays, if they have any, brought up to date."""
    posts = await db.execute(select(*play_posts.c["play_id", "guild_id"]).where(among(play_posts.c.play_id, play_ids)))
    await request(db, [order(JobKind.PLAY_POST, play_id, now, guild_id=guild_id) for play_id, guild_id in posts])


async def have_follow_name(db: Connection, guild_id: int, game_ids: Collection[int], now: datetime) -> None:
    query = select(logged_plays.c.play_id).filter_by(guild_id=guild_id).where(among(logged_plays.c.game_id, game_ids))
    query = query.join(play_posts, play_posts.c.play_id == logged_plays.c.play_id)
    await have_follow(db, list(await db.scalars(query.order_by(logged_plays.c.play_id.desc()).limit(_LATEST))), now)


async def prune(db: Connection) -> None:
    """Those whose play has gone, unless they have yet to say so."""
    exists = select(logged_plays).where(logged_plays.c.play_id == play_posts.c.play_id).exists()
    due = select(jobs.c.subject).filter_by(kind=JobKind.PLAY_POST.value)
    await db.execute(delete(play_posts).where(~exists, play_posts.c.play_id.not_in(due)))
