"""A member's games, their marks, and the names of the other games that they have played."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import fields
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Exists, Select, Table, delete, func, select, update

from friendless.shelf.games import Game, Marks, Title
from storage import schema
from storage.database import Connection, among, put, stream
from storage.differences import Columns, Difference, difference

PLAYER_VOTES = ("recommended_players", "best_players")
_COLUMNS = {name: schema.games.c["game_id" if name == "id" else name] for name in Game._fields}
_VOTE_PLACES = [Game._fields.index(name) for name in PLAYER_VOTES]


async def games(db: Connection, member_id: int, with_polls: bool = False, only: int | None = None) -> list[Game]:
    table, polls = schema.games, schema.bgg_games
    columns: dict[str, Any] = dict(_COLUMNS)
    if with_polls:
        columns |= {name: func.coalesce(func.nullif(polls.c[name], ""), table.c[name]) for name in PLAYER_VOTES}
        columns["weight"] = func.coalesce(polls.c.weight, table.c.weight)
    query = select(*columns.values()).select_from(table).where(table.c.member_id == member_id)
    if with_polls:
        query = query.outerjoin(polls, polls.c.game_id == table.c.game_id)
    return await stream(db, query if only is None else query.where(table.c.game_id == only), _game)


def _game(*row: Any) -> Game:
    values = list(row)
    for place in _VOTE_PLACES:
        values[place] = parse_counts(values[place])
    return Game._make(values)


def game_changes(old: Sequence[Game], new: Sequence[Game]) -> Difference:
    def row(game: Game) -> Columns:
        values = {_COLUMNS[name].name: value for name, value in game._asdict().items()}
        return values | {name: counts_text(values[name]) for name in PLAYER_VOTES}

    return difference(schema.games, old, new, row)


async def box_facts(
    db: Connection, game_ids: Collection[int], guild_id: int | None, member_id: int | None = None
) -> dict[int, dict[str, Any]]:
    """Player counts, length and box art of BGG's games, from linked shelves and from clubmates'.

    A stranger's file can say anything. The clubs are this server, and those that this member has joined.
    """
    joined = schema.memberships
    clubs = select(joined.c.guild_id).filter_by(member_id=member_id)
    clubmates = select(joined.c.member_id).where((joined.c.guild_id == guild_id) | joined.c.guild_id.in_(clubs))
    table, names = schema.games, ("min_players", "max_players", "minutes", "image", "weight")
    query = select(table.c.game_id, *(func.max(table.c[name]) for name in names)).group_by(table.c.game_id)
    query = query.join_from(table, schema.members)
    query = query.where(schema.members.c.bgg_id.is_not(None) | table.c.member_id.in_(clubmates))
    query = query.where(among(table.c.game_id, [game_id for game_id in game_ids if game_id > 0]))
    return dict(await stream(db, query, lambda game_id, *facts: (game_id, dict(zip(names, facts, strict=True)))))


async def has_games(db: Connection, member_id: int) -> bool:
    return await db.scalar(select(schema.games.c.game_id).filter_by(member_id=member_id).limit(1)) is not None


async def owned_titles(db: Connection, member_id: int) -> list[Title]:
    query = select(*(_COLUMNS[name] for name in Title._fields)).filter_by(member_id=member_id)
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


async def names_on(db: Connection, people: Select[Any], only: Collection[int] | None = None) -> dict[int, str]:
    """Of the games that any of these people owns or has played."""
    found: dict[int, str] = {}
    for table in (schema.titles, schema.games):
        query = select(table.c.game_id, func.min(table.c.name)).where(table.c.member_id.in_(people))
        query = query if only is None else query.where(among(table.c.game_id, only))
        await stream(db, query.group_by(table.c.game_id), found.__setitem__)
    return found


async def title(db: Connection, member_id: int, game_id: int) -> str | None:
    return (await names(db, member_id, [game_id])).get(game_id)


async def remember_names(db: Connection, member_id: int, named: Mapping[int, str]) -> None:
    rows = ({"member_id": member_id, "game_id": game_id, "name": name} for game_id, name in named.items())
    await put(db, schema.titles, rows)


async def rename(db: Connection, member_id: int, title: Title) -> None:
    await remember_names(db, member_id, {title.id: title.name})
    await db.execute(update(schema.games).filter_by(member_id=member_id, game_id=title.id).values(name=title.name))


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
    await db.execute(delete(schema.titles).filter_by(member_id=member_id).where(among(schema.titles.c.game_id, found)))
    logged = update(schema.players).filter_by(member_id=member_id)
    for typed_id in await db.scalars(select(schema.players.c.game_id).filter_by(member_id=member_id).distinct()):
        if typed_id in found:
            await db.execute(logged.filter_by(game_id=typed_id).values(game_id=found[typed_id]))
    for table in (schema.shelf_arrivals, schema.kept_games, schema.wishes):
        typed = (table.c.member_id == member_id) & among(table.c.game_id, found)
        old = (await db.execute(select(table).where(typed))).mappings().all()
        await db.execute(delete(table).where(typed))
        for row in old:  # one at a time, since two titles may turn out to be one game
            await put(db, table, [{**row, "game_id": found[row["game_id"]]}])
    for column in schema.nudges.c["game_id", "control_id"]:
        theirs = schema.nudges.c.member_id == member_id
        for typed_id in (await db.scalars(select(column).where(theirs, among(column, found)).distinct())).all():
            await db.execute(update(schema.nudges).where(theirs, column == typed_id).values({column: found[typed_id]}))


def counts_text(counts: Iterable[int]) -> str:
    return " ".join(map(str, counts))


@lru_cache(maxsize=512)
def parse_counts(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))
