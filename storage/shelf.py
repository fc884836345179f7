"""A member's games, their marks, and the names of the other games that they have played."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import fields
from datetime import datetime
from functools import lru_cache, partial
from typing import Any

from sqlalchemy import ColumnElement, Exists, Table, delete, literal, select, update

from friendless.shelf.games import Game, Marks, Title
from friendless.shelf.titles import typed_id
from storage import schema
from storage.database import Connection, among, put, stream
from storage.differences import Columns, Difference, difference

_VOTES = ("recommended_players", "best_players")
_VOTE_PLACES = [Game._fields.index(name) for name in _VOTES]
_COLUMN_NAMES = {field: "game_id" if field == "id" else field for field in Game._fields}


def game_columns(table: Table, without: Collection[str] = ()) -> list[Any]:
    """For `game_of`, from any table of games. What it has no column for is left blank."""
    blank = Game(0, "", 0)._replace(**dict.fromkeys(_VOTES, ""))  # type: ignore[arg-type]
    return [
        table.c[name] if name in table.c and name not in without else literal(value)
        for name, value in zip(_COLUMN_NAMES.values(), blank, strict=True)
    ]


def game_of(*row: Any) -> Game:
    values = list(row)
    for place in _VOTE_PLACES:
        values[place] = parse_counts(values[place])
    return Game._make(values)


def game_row(table: Table, game: Game) -> Columns:
    values = {name: value for name, value in zip(_COLUMN_NAMES.values(), game, strict=True) if name in table.c}
    return values | {name: counts_text(getattr(game, name)) for name in _VOTES}


async def games(db: Connection, member_id: int, only: int | None = None) -> list[Game]:
    query = select(*game_columns(schema.games)).where(schema.games.c.member_id == member_id)
    return await stream(db, query if only is None else query.where(schema.games.c.game_id == only), game_of)


def game_changes(old: Sequence[Game], new: Sequence[Game]) -> Difference:
    return difference(schema.games, old, new, partial(game_row, schema.games))


async def note_titles(db: Connection, member_id: int, named: Collection[int], now: datetime) -> None:
    """The shelf's titles have changed, and these games have new ones. A club settles a tie by the older name."""
    arrivals, members = schema.shelf_arrivals, schema.members
    renamed = update(arrivals).filter_by(member_id=member_id).where(among(arrivals.c.game_id, named))
    await db.execute(renamed.values(named_at=now))
    await db.execute(update(members).filter_by(member_id=member_id).values(shelf_revision=members.c.shelf_revision + 1))


async def has_games(db: Connection, member_id: int) -> bool:
    return await db.scalar(select(schema.games.c.game_id).filter_by(member_id=member_id).limit(1)) is not None


async def owned_titles(db: Connection, member_id: int) -> list[Title]:
    query = select(*(schema.games.c[_COLUMN_NAMES[name]] for name in Title._fields)).filter_by(member_id=member_id)
    return await stream(db, query.order_by(schema.games.c.name), Title)


async def other_titles(db: Connection, member_id: int) -> list[Title]:
    query = select(schema.titles.c.game_id, schema.titles.c.name).filter_by(member_id=member_id)
    return await stream(db, query.order_by(schema.titles.c.name), Title)


async def wanted_by_source(db: Connection, member_id: int) -> list[Title]:
    query = select(*schema.wishes.c["game_id", "name"]).filter_by(member_id=member_id, by_hand=False)
    return await stream(db, query, Title)


async def names(db: Connection, member_id: int, only: Collection[int] | None = None) -> dict[int, str]:
    """Of the games that the member owns or has played."""
    found: dict[int, str] = {}
    for table in (schema.titles, schema.games):
        query = select(table.c.game_id, table.c.name).filter_by(member_id=member_id)
        query = query if only is None else query.where(among(table.c.game_id, only))
        await stream(db, query, found.__setitem__)
    return found


async def title(db: Connection, member_id: int, game_id: int) -> str | None:
    return (await names(db, member_id, [game_id])).get(game_id)


async def remember_names(db: Connection, member_id: int, named: Mapping[int, str]) -> None:
    rows = ({"member_id": member_id, "game_id": game_id, "name": name} for game_id, name in named.items())
    await put(db, schema.titles, rows)


async def forget_name(db: Connection, member_id: int, *game_ids: int) -> None:
    """Of each of these games, unless the member has marked it, or matched a title to it."""
    theirs = delete(schema.titles).filter_by(member_id=member_id).where(among(schema.titles.c.game_id, game_ids))
    needed = [select(table.c.game_id).filter_by(member_id=member_id) for table in (schema.marks, schema.game_aliases)]
    await db.execute(theirs.where(*(schema.titles.c.game_id.not_in(each) for each in needed)))


async def forget_names(db: Connection, member_id: int, game_ids: Collection[int]) -> None:
    table = schema.titles
    if game_ids:
        await db.execute(delete(table).filter_by(member_id=member_id).where(among(table.c.game_id, game_ids)))


async def keep_removed(db: Connection, member_id: int, game: Game) -> None:
    content = json.dumps(game._asdict())
    await put(db, schema.removed_games, [{"member_id": member_id, "game_id": game.id, "content": content}])


async def removed_games(db: Connection, member_id: int) -> dict[int, Game]:
    def game(game_id: int, content: str) -> tuple[int, Game]:
        stored = json.loads(content)
        return game_id, Game(**stored | {"id": game_id} | {name: tuple(stored[name]) for name in _VOTES})

    query = select(*schema.removed_games.c["game_id", "content"]).filter_by(member_id=member_id)
    return dict(await stream(db, query, game))


async def rename(db: Connection, member_id: int, title: Title, now: datetime) -> None:
    await remember_names(db, member_id, {title.id: title.name})
    owned = update(schema.games).filter_by(member_id=member_id, game_id=title.id)
    await db.execute(owned.values(name=title.name, title_id=typed_id(title.name)))
    await note_titles(db, member_id, [title.id], now)


async def marks(db: Connection, member_id: int) -> Marks:
    found: dict[str, set[int]] = defaultdict(set)
    query = select(schema.marks.c.mark, schema.marks.c.game_id).filter_by(member_id=member_id)
    await stream(db, query, lambda mark, game_id: found[mark].add(game_id))
    return Marks(**{kind.name: frozenset(found[kind.name]) for kind in fields(Marks)})


def marked(table: Table, *kinds: str) -> Exists:
    """Whether the member of a row of `table` has given its game any of these marks."""
    same = schema.marks.c.member_id == table.c.member_id, schema.marks.c.game_id == table.c.game_id
    return select(schema.marks).where(*same, schema.marks.c.mark.in_(kinds)).exists()


def suggestible() -> ColumnElement[bool]:
    """Whether a row of `games` is one that `friendless.shelf.suggestions.to_play` gives."""
    game = schema.games.c
    return ~(game.expansion | game.preordered | game.for_trade | marked(schema.games, "not_counted", "never_nudge"))


def awaits_first_play() -> ColumnElement[bool]:
    """Whether a row of `games` is unplayed, and may be suggested."""
    return (schema.games.c.plays == 0) & ~marked(schema.games, "played_before") & suggestible()


def mark_changes(old: Marks, new: Marks) -> Difference:
    def pairs(marks: Marks) -> list[tuple[str, int]]:
        return [(kind.name, game_id) for kind in fields(Marks) for game_id in getattr(marks, kind.name)]

    return difference(
        schema.marks, pairs(old), pairs(new), lambda pair: dict(zip(("mark", "game_id"), pair, strict=True))
    )


async def set_mark(db: Connection, member_id: int, game_id: int, mark: str, on: bool) -> None:
    """`mark` names a field of `Marks`."""
    row = {"member_id": member_id, "game_id": game_id, "mark": mark}
    if on:
        await put(db, schema.marks, [row])
    else:
        await db.execute(delete(schema.marks).filter_by(**row))


async def aliases(db: Connection, member_id: int) -> dict[int, int]:
    query = select(*schema.game_aliases.c["typed_id", "game_id"]).filter_by(member_id=member_id)
    return dict(await stream(db, query, lambda typed_id, game_id: (typed_id, game_id)))


async def save_aliases(db: Connection, member_id: int, found: Mapping[int, int]) -> None:
    """All that the ledger does not hold follows at once; the ledger brings the rest in line."""
    if not found:
        return
    rows = ({"member_id": member_id, "typed_id": typed_id, "game_id": game_id} for typed_id, game_id in found.items())
    await put(db, schema.game_aliases, rows)
    await forget_names(db, member_id, found)
    await move_games(db, member_id, found)


async def drop_aliases(db: Connection, member_id: int, typed_ids: Collection[int]) -> None:
    table = schema.game_aliases
    if typed_ids:
        await db.execute(delete(table).filter_by(member_id=member_id).where(among(table.c.typed_id, typed_ids)))


async def move_games(db: Connection, member_id: int, found: Mapping[int, int]) -> None:
    """Give each game's new id to the member's rows outside the ledger."""
    if not found:
        return
    logged = update(schema.players).filter_by(member_id=member_id)
    for old_id in await db.scalars(select(schema.players.c.game_id).filter_by(member_id=member_id).distinct()):
        if old_id in found:
            await db.execute(logged.filter_by(game_id=old_id).values(game_id=found[old_id]))
    for table in (schema.shelf_arrivals, schema.kept_games, schema.wishes, schema.removed_games):
        typed = (table.c.member_id == member_id) & among(table.c.game_id, found)
        old = (await db.execute(select(table).where(typed))).mappings().all()
        await db.execute(delete(table).where(typed))
        for row in old:  # one at a time, since two titles may turn out to be one game
            await put(db, table, [{**row, "game_id": found[row["game_id"]]}])
    for column in schema.nudges.c["game_id", "control_id"]:
        theirs = schema.nudges.c.member_id == member_id
        for old_id in (await db.scalars(select(column).where(theirs, among(column, found)).distinct())).all():
            await db.execute(update(schema.nudges).where(theirs, column == old_id).values({column: found[old_id]}))


def counts_text(counts: Iterable[int]) -> str:
    return " ".join(map(str, counts))


@lru_cache(maxsize=512)
def parse_counts(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))
