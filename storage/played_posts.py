"""Where each logged play was posted."""

from typing import NamedTuple

from sqlalchemy import delete, select

from storage.database import Connection, put
from storage.jobs import JobKind
from storage.schema import jobs, logged_plays, play_posts


class PlayPost(NamedTuple):
    play_id: int
    guild_id: int
    channel_id: int
    message_id: int


async def get(db: Connection, play_id: int) -> PlayPost | None:
    row = (await db.execute(select(*play_posts.c[PlayPost._fields]).filter_by(play_id=play_id))).first()
    return PlayPost._make(row) if row else None


async def save(db: Connection, post: PlayPost) -> None:
    await put(db, play_posts, [post._asdict()])


async def prune(db: Connection) -> None:
    """Those whose play has gone, unless they have yet to say so."""
    exists = select(logged_plays).where(logged_plays.c.play_id == play_posts.c.play_id).exists()
    due = select(jobs.c.subject).filter_by(kind=JobKind.PLAY_POST.value)
    await db.execute(delete(play_posts).where(~exists, play_posts.c.play_id.not_in(due)))
