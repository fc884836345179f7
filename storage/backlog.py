"""The plays of a large import that are accepted, and not yet in their tables.

SQLite has one writer, and half a million rows would keep it for many seconds. So they are committed packed, together
with the rest of the import, and unpacked a part at a time. No row is in two parts, so their order does not matter.
"""

import json
import zlib
from collections.abc import Iterable, Sequence
from datetime import date
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import Date, Select, delete, select

from storage import differences, schema
from storage.database import Connection, put
from storage.differences import Columns, Difference
from storage.schema import backlog

ROWS = 1_000  # in a part
_LONG_TABLES = (schema.imported_plays, schema.play_details, schema.plays)


class Part(NamedTuple):
    first_game_id: int
    last_game_id: int
    content: bytes


def split(changes: Iterable[Difference]) -> tuple[list[Difference], list[Part]]:
    """What to write at once, and the parts for later."""
    at_once, parts = [], []
    for table, gone, written in changes:
        if table not in _LONG_TABLES or len(gone) + len(written) <= ROWS:
            at_once.append(Difference(table, gone, written))
            continue
        keys = [name for name in table.primary_key.columns.keys() if name != "member_id"]  # noqa: SIM118
        removed = {tuple(row[key] for key in keys) for row in gone}
        if removed:
            removed.difference_update(tuple(row[key] for key in keys) for row in written)
        parts += packed(table.name, "gone", (dict(zip(keys, key, strict=True)) for key in removed))
        parts += packed(table.name, "written", written)
    return at_once, parts


def packed(table: str, action: str, rows: Iterable[Columns]) -> list[Part]:
    """In order of game, so that few parts hold any one."""
    names: list[str] = []
    values = []
    for row in rows:
        names = names or ["game_id", *sorted(row.keys() - {"game_id"})]
        values.append(tuple(row[name] for name in names))
    values.sort(key=itemgetter(0))
    parts = []
    for start in range(0, len(values), ROWS):
        columns = dict(zip(names, zip(*values[start : start + ROWS], strict=True), strict=True))
        content = json.dumps([table, action, columns], default=date.isoformat)
        parts.append(Part(columns["game_id"][0], columns["game_id"][-1], zlib.compress(content.encode())))
    return parts


def _unpacked(content: bytes) -> Difference:
    name, action, columns = json.loads(zlib.decompress(content))
    table = schema.metadata.tables[name]
    for column, values in columns.items():
        if isinstance(table.c[column].type, Date):
            columns[column] = [value and date.fromisoformat(value) for value in values]
    rows: list[Columns] = [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
    return Difference(table, rows, []) if action == "gone" else Difference(table, [], rows)


async def keep(db: Connection, member_id: int, parts: Sequence[Part]) -> None:
    """The member must have no backlog."""
    await put(db, backlog, ({"member_id": member_id, "part": n, **part._asdict()} for n, part in enumerate(parts)))


def _parts_of(member_id: int) -> Select[int]:
    return select(backlog.c.part).filter_by(member_id=member_id).order_by(backlog.c.part)


async def next_part(db: Connection, member_id: int) -> int | None:
    part: int | None = await db.scalar(_parts_of(member_id).limit(1))
    return part


async def unpack(db: Connection, member_id: int, part: int) -> None:
    """Call with the member locked."""
    taken = delete(backlog).filter_by(member_id=member_id, part=part).returning(backlog.c.content)
    await differences.write(db, member_id, _unpacked((await db.execute(taken)).scalar_one()))


async def unpack_all(db: Connection, member_id: int, game_id: int | None = None) -> None:
    """With a game, only the parts that may have its rows. Call with the member locked."""
    query = _parts_of(member_id)
    if game_id is not None:
        query = query.where(backlog.c.first_game_id <= game_id, backlog.c.last_game_id >= game_id)
    for part in (await db.scalars(query)).all():
        await unpack(db, member_id, part)
