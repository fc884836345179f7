"""Single named values."""

from sqlalchemy import delete, select, update

from storage.database import Connection, insert, put
from storage.schema import state


async def get(db: Connection, name: str) -> bytes | None:
    value: bytes | None = await db.scalar(select(state.c.value).filter_by(name=name))
    return value


async def lock(db: Connection, name: str, initial: bytes) -> bytes:
    """The value, held against other processes until the transaction ends."""
    await db.execute(insert(db, state).values(name=name, value=initial).on_conflict_do_nothing())
    touch = update(state).filter_by(name=name).values(value=state.c.value).returning(state.c.value)
    return bytes((await db.execute(touch)).scalar_one())


async def set_value(db: Connection, name: str, value: bytes) -> None:
    await put(db, state, [{"name": name, "value": value}])


async def forget(db: Connection, name: str) -> None:
    await db.execute(delete(state).filter_by(name=name))
