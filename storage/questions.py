"""A change that waits for Replace, and what the last one replaced. A member or a cupboard has one of each at most."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Table, delete, func, select, update

from storage.database import Connection, put
from storage.schema import cupboard_undos, cupboard_uploads, pending_updates, undos

QUESTION_KEPT = timedelta(days=1)
UNDO_KEPT = timedelta(days=30)


class Kept(NamedTuple):
    ticket: int  # in the button, so that an older one does nothing
    made_at: datetime
    content: str  # JSON


class Slot:
    """The owner is the table's key: a member, or a server."""

    def __init__(self, table: Table, kept_for: timedelta) -> None:
        self._table, self._kept_for = table, kept_for
        [self._owner] = table.primary_key

    async def keep(self, db: Connection, owner_id: int, kept: Kept) -> None:
        await put(db, self._table, [{self._owner.name: owner_id, **kept._asdict()}])

    async def get(self, db: Connection, owner_id: int, made_after: datetime) -> Kept | None:
        query = select(*self._table.c[Kept._fields]).where(self._owner == owner_id)
        row = (await db.execute(query.where(self._table.c.made_at > made_after))).first()
        return Kept(*row) if row else None

    async def content(self, db: Connection, owner_id: int, ticket: int, now: datetime) -> str | None:
        """For a button. None if it has lapsed, or something newer has taken its place."""
        kept = await self.get(db, owner_id, now - self._kept_for)
        return kept.content if kept and kept.ticket == ticket else None

    async def ticket(self, db: Connection, owner_id: int, made_after: datetime) -> int | None:
        query = select(self._table.c.ticket).where(self._owner == owner_id)
        ticket: int | None = await db.scalar(query.where(self._table.c.made_at > made_after))
        return ticket

    async def length(self, db: Connection, owner_id: int) -> int:
        return await db.scalar(select(func.length(self._table.c.content)).where(self._owner == owner_id)) or 0

    async def reissue(self, db: Connection, owner_id: int, ticket: int) -> None:
        await db.execute(update(self._table).where(self._owner == owner_id).values(ticket=ticket))

    async def drop(self, db: Connection, owner_id: int) -> None:
        await db.execute(delete(self._table).where(self._owner == owner_id))

    async def prune(self, db: Connection, now: datetime) -> None:
        await db.execute(delete(self._table).where(self._table.c.made_at <= now - self._kept_for))


pending, undo = Slot(pending_updates, QUESTION_KEPT), Slot(undos, UNDO_KEPT)
cupboard_pending, cupboard_undo = Slot(cupboard_uploads, QUESTION_KEPT), Slot(cupboard_undos, UNDO_KEPT)


async def prune(db: Connection, now: datetime) -> None:
    for slot in (pending, undo, cupboard_pending, cupboard_undo):
        await slot.prune(db, now)


async def set_redo(db: Connection, member_id: int, is_redo: bool) -> None:
    await db.execute(update(undos).filter_by(member_id=member_id).values(is_redo=is_redo))


async def is_redo(db: Connection, member_id: int) -> bool:
    return bool(await db.scalar(select(undos.c.is_redo).filter_by(member_id=member_id)))
