"""Games, plays, credits and marks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from datetime import date
from functools import lru_cache
from typing import Any

from sqlalchemy import Table, bindparam, delete, func, select

from friendless.plays.ledger import Credit, Log
from friendless.shelf.games import Game, Marks
from storage import schema
from storage.database import Connection, batches, put, stream

_UNDATED = date(1000, 1, 1)  # a key cannot be NULL; the readers treat any year before 1900 as no date


@dataclass(frozen=True)
class StoredShelf:
    games: Sequence[Game]
    log: Log
    credits: Sequence[Credit]


EMPTY = StoredShelf((), {}, ())
Rows = dict[tuple[Any, ...], tuple[Any, ...]]  # primary key after the member: the other columns
Changes = list[tuple[Table, list[tuple[Any, ...]], list[tuple[Any, ...]]]]  # keys to delete, rows to write


async def games(db: Connection, member_id: int, with_polls: bool = False) -> list[Game]:
    table, polls = schema.games, schema.polls
    query = select(*table.c[1:]).where(table.c.member_id == member_id)
    if with_polls:
        votes = [func.coalesce(polls.c[column.name], column) for column in table.c[-2:]]
        query = query.with_only_columns(*table.c[1:-2], *votes).outerjoin(polls, polls.c.game_id == table.c.game_id)
    return await stream(
        db, query, lambda *row: Game._make((*row[:-2], _counts(row[-2]), _counts(row[-1]), None, None, None))
    )


async def titles(db: Connection, member_id: int) -> list[tuple[int, str]]:
    table = schema.games
    return await stream(db, select(table.c.game_id, table.c.name).where(table.c.member_id == member_id), lambda *r: r)


async def title(db: Connection, member_id: int, game_id: int) -> str | None:
    table = schema.games
    name: str | None = await db.scalar(select(table.c.name).filter_by(member_id=member_id, game_id=game_id))
    return name


async def log(db: Connection, member_id: int) -> Log:
    query = select(*schema.plays.c[1:]).filter_by(member_id=member_id)
    return dict(await stream(db, query, lambda game, day, plays: ((game, None if day == _UNDATED else day), plays)))


async def credits(db: Connection, member_id: int, first: date = date.min, last: date = date.max) -> list[Credit]:
    table = schema.credits
    query = select(*table.c[Credit._fields]).where(table.c.member_id == member_id, table.c.day.between(first, last))
    return await stream(db, query, Credit)


async def stored_shelf(db: Connection, member_id: int) -> StoredShelf:
    return StoredShelf(await games(db, member_id), await log(db, member_id), await credits(db, member_id))


def changes(old: StoredShelf, new: StoredShelf) -> Changes:
    """Only what differs is written: most syncs change a row or two of thousands."""
    return [
        (table, list(before.keys() - after.keys()), [key + row for key, row in after.items() if before.get(key) != row])
        for table, before, after in zip(
            (schema.games, schema.plays, schema.credits), _rows(old), _rows(new), strict=True
        )
    ]


async def save(db: Connection, member_id: int, changed: Changes) -> None:
    for table, gone, written in changed:
        names = table.c.keys()
        removal = delete(table).where(*(column == bindparam(column.name) for column in table.primary_key))
        for batch in batches(gone):
            await db.execute(removal, [dict(zip(names, (member_id, *key), strict=False)) for key in batch])
        await put(db, table, (dict(zip(names, (member_id, *row), strict=True)) for row in written))


async def clear(db: Connection, member_id: int) -> None:
    for table in (schema.games, schema.plays, schema.credits, schema.badges, schema.honours, schema.standings):
        await db.execute(delete(table).filter_by(member_id=member_id))


async def marks(db: Connection, member_id: int) -> Marks:
    rows = (await db.execute(select(schema.marks.c.mark, schema.marks.c.game_id).filter_by(member_id=member_id))).all()
    return Marks(*(frozenset(game for mark, game in rows if mark == kind.name) for kind in fields(Marks)))


async def set_mark(db: Connection, member_id: int, game_id: int, mark: str, on: bool) -> None:
    """`mark` names a field of `Marks`."""
    row = {"member_id": member_id, "game_id": game_id, "mark": mark}
    if on:
        await put(db, schema.marks, [row])
    else:
        await db.execute(delete(schema.marks).filter_by(**row))


async def games_without_polls(db: Connection, member_id: int, most: int) -> list[int]:
    table = schema.games
    polled = select(schema.polls).where(schema.polls.c.game_id == table.c.game_id).exists()
    query = select(table.c.game_id).where(table.c.member_id == member_id, ~table.c.expansion, ~polled)
    return list(await db.scalars(query.order_by(table.c.plays, table.c.game_id).limit(most)))


async def save_polls(db: Connection, votes: Mapping[int, tuple[Iterable[int], Iterable[int]]]) -> None:
    rows = [
        {"game_id": game_id, "recommended_players": _text(recommended), "best_players": _text(best)}
        for game_id, (recommended, best) in sorted(votes.items())
    ]
    await put(db, schema.polls, rows)


def _rows(held: StoredShelf) -> tuple[Rows, Rows, Rows]:
    return (
        {game[:1]: (*game[1:12], _text(game.recommended_players), _text(game.best_players)) for game in held.games},
        {(game_id, day or _UNDATED): (quantity,) for (game_id, day), quantity in held.log.items()},
        {(credit.day, credit.game_id): (credit.prior, credit.owned) for credit in held.credits},
    )


def _text(counts: Iterable[int]) -> str:
    return " ".join(map(str, counts))


@lru_cache(maxsize=512)
def _counts(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))
