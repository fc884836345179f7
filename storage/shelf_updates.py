"""An import or link that waits for a button, and what the last one replaced. A member has one of each at most."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Table, delete, select, update

from storage.database import Connection, put
from storage.schema import pending_updates, undos


class Kept(NamedTuple):
    ticket: int  # in the button, so that an older one does nothing
    made_at: datetime
    content: str


class _Slot:
    def __init__(self, table: Table) -> None:
        self._table = table

    async def keep(self, db: Connection, member_id: int, kept: Kept) -> None:
        await put(db, self._table, [{"member_id": member_id, **kept._asdict()}])

    async def get(self, db: Connection, member_id: int, made_after: datetime) -> Kept | None:
        query = select(*self._table.c[Kept._fields]).filter_by(member_id=member_id)
        row = (await db.execute(query.where(self._table.c.made_at > made_after))).first()
        return Kept(*row) if row else None

    async def ticket(self, db: Connection, member_id: int, made_after: datetime) -> int | None:
        query = select(self._table.c.ticket).filter_by(member_id=member_id)
        ticket: int | None = await db.scalar(query.where(self._table.c.made_at > made_after))
        return ticket

    async def reissue(self, db: Connection, member_id: int, ticket: int) -> None:
        await db.execute(update(self._table).filter_by(member_id=member_id).values(ticket=ticket))

    async def drop(self, db: Connection, member_id: int) -> None:
        await db.execute(delete(self._table).filter_by(member_id=member_id))

    async def prune(self, db: Connection, before: datetime) -> None:
        await db.execute(delete(self._table).where(self._table.c.made_at <= before))


pending, undo = _Slot(pending_updates), _Slot(undos)


async def set_redo(db: Connection, member_id: int, is_redo: bool) -> None:
    await db.execute(update(undos).filter_by(member_id=member_id).values(is_redo=is_redo))


async def is_redo(db: Connection, member_id: int) -> bool:
    return bool(await db.scalar(select(undos.c.is_redo).filter_by(member_id=member_id)))
