"""Writing only the rows that differ: most syncs change one or two of thousands."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from sqlalchemy import Table, bindparam, delete

from storage.database import Connection, batches, put
from storage.schema import metadata

Item = TypeVar("Item", bound=Hashable)
Columns = Mapping[str, Any]


class _RowsOf(Generic[Item]):
    """Each is made when it is needed, since a long history as dictionaries would take hundreds of megabytes."""

    def __init__(self, items: Collection[Item], columns: Callable[[Item], Columns]) -> None:
        self._items, self._columns = items, columns

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Columns]:
        return map(self._columns, self._items)


Rows = list[Columns] | _RowsOf[Any]


class Difference(NamedTuple):
    table: Table
    gone: Rows
    written: Rows

    def __reduce__(self) -> tuple[Any, ...]:
        """A table that was pickled would come back as a copy of the whole schema."""
        return _of_table_named, (self.table.name, list(self.gone), list(self.written))


def _of_table_named(name: str, gone: list[Columns], written: list[Columns]) -> Difference:
    return Difference(metadata.tables[name], gone, written)


def difference(
    table: Table, old: Collection[Item], new: Collection[Item], columns: Callable[[Item], Columns]
) -> Difference:
    """`columns` gives an item's row, but for the member."""
    before, after = set(old), set(new)
    written = [item for item in new if item not in before]
    return Difference(table, _RowsOf(list(before - after), columns), _RowsOf(written, columns))


async def write(db: Connection, member_id: int, changed: Difference) -> None:
    table, keys = changed.table, changed.table.primary_key.columns.keys()
    removal = delete(table).where(*(table.c[key] == bindparam(key) for key in keys))
    for batch in batches({"member_id": member_id, **row} for row in changed.gone):
        await db.execute(removal, [{key: row[key] for key in keys} for row in batch])
    await put(db, table, ({"member_id": member_id, **row} for row in changed.written))
