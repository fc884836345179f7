"""Members and their settings."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import TypedDict, Unpack

from sqlalchemy import select, update

from storage.database import Connection, among, insert
from storage.schema import members


@dataclass(frozen=True)
class Member:
    member_id: int
    active_at: datetime
    created_at: datetime | None
    source: str | None
    bgg_id: int | None
    bgg_name: str | None
    verified: bool
    updated_at: datetime | None
    log_at: datetime | None  # the last look at the plays; empty until this source's first
    full_log_at: datetime | None
    sync_error: str | None  # a code; format 0001 stored a sentence
    expansions_known: bool
    revision: int
    shelf_revision: int
    ticket_issued: int | None
    ticket_used: int | None
    shelf_size: int
    cfm: float
    friendless: int
    play_days: bytes
    rate: float
    expansions: bool
    visible: bool
    ask_first: bool  # before a play that names them counts
    timezone: str | None
    language: str | None  # their own choice, over Discord's
    seen_language: str | None
    points_explained: bool  # they have been told what points and badges are
    nudge_weeks: int  # between nudges; 0 is off
    nudge_weekday: int
    nudges_since: datetime | None
    nudges_paused: bool
    snoozed_until: datetime | None
    personal_since: datetime | None  # empty while personal picks are off
    tastes_reset_at: datetime | None
    board_views: int
    badge_views: int

    @property
    def nudged(self) -> bool:
        """Whether we may DM them."""
        return self.nudge_weeks > 0 and not self.nudges_paused


class Changes(TypedDict, total=False):
    """The fields of `Member` that can be changed."""

    active_at: datetime
    source: str | None
    bgg_id: int | None
    bgg_name: str | None
    verified: bool
    updated_at: datetime | None
    log_at: datetime | None
    full_log_at: datetime | None
    sync_error: str | None
    expansions_known: bool
    revision: int
    ticket_issued: int | None
    ticket_used: int | None
    shelf_size: int
    cfm: float
    friendless: int
    play_days: bytes
    rate: float
    expansions: bool
    visible: bool
    ask_first: bool
    timezone: str | None
    language: str | None
    seen_language: str | None
    points_explained: bool
    nudge_weeks: int
    nudge_weekday: int
    nudges_since: datetime | None
    nudges_paused: bool
    snoozed_until: datetime | None
    personal_since: datetime | None
    tastes_reset_at: datetime | None
    board_views: int
    badge_views: int


async def get(db: Connection, member_id: int, lock: bool = False) -> Member | None:
    """`lock` makes other writers of this member wait for the end of the transaction."""
    query = select(members).where(members.c.member_id == member_id)
    row = (await db.execute(query.with_for_update(key_share=True) if lock else query)).mappings().first()
    return Member(**row) if row else None


async def ensure(db: Connection, member_id: int, now: datetime) -> Member:
    """The member, locked, and created if new."""
    row = insert(db, members).values(member_id=member_id, active_at=now, created_at=now)
    await db.execute(row.on_conflict_do_nothing())
    member = await get(db, member_id, lock=True)
    return member or await ensure(db, member_id, now)  # deleted in between


async def lock_all(db: Connection, member_ids: Collection[int]) -> None:
    """In order, so that two callers cannot each wait for the other."""
    query = select(members.c.member_id).where(among(members.c.member_id, member_ids)).order_by(members.c.member_id)
    await db.execute(query.with_for_update(key_share=True))


async def change(db: Connection, member_id: int, **values: Unpack[Changes]) -> None:
    if values:
        await db.execute(update(members).where(members.c.member_id == member_id).values(values))


async def holder_of(db: Connection, bgg_id: int) -> Member | None:
    row = (await db.execute(select(members).where(members.c.bgg_id == bgg_id))).mappings().first()
    return Member(**row) if row else None
