"""A server and a member that no test touches, with the games that tests use, in every table that has an owner.

A statement that forgets its owner changes their rows, or shows their names, and so fails the test.
The rows are made from the schema: a new table needs a line here only if a made-up value will not do.
"""

import json
from datetime import UTC, date, datetime, time
from functools import cache
from unittest.mock import patch

from sqlalchemy import false, or_, select

from friendless.shelf.titles import typed_id
from storage import schema

NAME = "Bystander"
OWNERS = {"member_id": 700_000_000_000_000_001, "guild_id": 700_000_000_000_000_002}

_TYPED = ("Game 1", "Harbour Lights", "Isle Traders", "Go", "Patience", "Kites", "Granny's quiz", "A typed title")
_GAMES = {number: f"{NAME}'s game {number}" for number in (1, 2, 3, 4, 5, 6, 10, 11, 13, 20)}
_GAMES |= {typed_id(title): title for title in _TYPED}

_NOW = datetime(2026, 1, 1, tzinfo=UTC)  # when the stage opens
_NEVER = datetime(2100, 1, 1, tzinfo=UTC)  # for what would otherwise fall due, or be tidied away
_BY_TYPE = {int: 1, float: 1.0, bool: False, bytes: b"", date: _NOW.date(), datetime: _NOW, time: time(19)}
_BY_COLUMN = {**OWNERS, "min_players": 9, "max_players": 9, "minutes": 999}
_BY_COLUMN |= {"recommended_players": "", "best_players": ""}
_BY_TABLE = {
    "members": {"source": "counts"},
    "games": {"plays": 0},
    "wishes": {"by_hand": True},
    "players": {"answer": "yes", "counts": True, "logger": True, "won": True, "earns_points": True},
    "history_files": {"state": "added", "made_at": _NEVER},
    "history_people": {"consent": "yes", "claims": "[]"},
    "player_names": {"made_at": _NEVER},
    "play_posts": {"play_id": -1},
    "game_edits": {"detail": "name", "value": f'"{NAME}\'s name for it"'},
    "seats": {"answer": "coming"},
    "night_tables": {"source": "solver"},
    "marks": {"mark": "never_nudge"},
    "challenges": {"kind": "ten_by_ten", "finished_at": _NOW},
    "jobs": {"kind": "nudge", "subject": OWNERS["member_id"], "due_at": _NEVER},
    "occasions": {"day": _NEVER.date()},
    "standings": {"week_end": _NEVER.date()},
    "showings": {"shown_at": _NEVER},
    **{table: {"made_at": _NEVER} for table in ("pending_updates", "undos", "cupboard_uploads", "cupboard_undos")},
    **{table: {"made_at": _NEVER} for table in ("nudges", "posts")},
}
_REWRITTEN_FOR_EVERYONE = {"tastes"}  # by each training


def _conditions(table):
    """A row is theirs if it names one of them, or hangs from a row that does."""
    if named := [table.c[column] == owner for column, owner in OWNERS.items() if column in table.c]:
        return named
    return [
        key.parent.in_(select(key.column).where(or_(*conditions)))
        for key in table.foreign_keys
        if (conditions := _conditions(key.column.table))
    ]


def is_theirs(table):
    return or_(false(), *_conditions(table))


def _value(column, number, game_id):
    given = _BY_COLUMN | {"game_id": game_id, "typed_id": game_id - 1} | _BY_TABLE.get(column.table.name, {})
    if column.name in given:
        return given[column.name]
    for key in column.foreign_keys:
        return _rows(key.column.table)[(number - 1) % len(_rows(key.column.table))][key.column.name]
    if column is column.table.autoincrement_column:
        return -number  # leaves the sequence alone
    if title := column.info.get("of"):
        named = _value(column.table.c[title], number, game_id)
        return named and typed_id(named)
    if column.nullable:
        return None
    if column.default is not None:
        return column.default.arg
    if column.name in ("name", "title") and "game_id" in column.table.c:
        return _GAMES[game_id]
    kind = getattr(column.type, "impl", column.type).python_type
    return f"{NAME} {number}" if kind is str else _BY_TYPE[kind]


@cache
def _rows(table):
    """One for each game, or just one if the table is not about games."""
    game_ids = list(_GAMES) if "game_id" in table.c else [1]
    return [
        {column.name: _value(column, number, game_id) for column in table.c}
        for number, game_id in enumerate(game_ids, 1)
    ]


_QUERIES = {
    table: select(table).where(is_theirs(table)) for table in schema.metadata.sorted_tables if _conditions(table)
}


async def move_in(stage):
    # Discord must know both, or the bot would find itself removed from the server, and the member gone from it.
    with patch.object(stage.env.backend, "snowflake", lambda: OWNERS["member_id"]):
        user = stage.env.create_user(f"{NAME} 1")
    stage.env.create_guild(f"{NAME}'s club", id=OWNERS["guild_id"]).add_member(user)
    await stage.env.settle()
    async with stage.app.db.write() as db:
        for table in _QUERIES:
            await db.execute(table.insert(), _rows(table))


async def check_untouched(stage):
    async with stage.app.db.read() as db:
        for table, query in _QUERIES.items():
            if table.name not in _REWRITTEN_FOR_EVERYONE:
                found, made = set(await db.execute(query)), {tuple(row.values()) for row in _rows(table)}
                assert found == made, f"a bystander's rows in {table.name} were changed"
    for request in stage.env.http_requests:
        sent = json.dumps(request.json, default=str)
        assert NAME not in sent and str(OWNERS["member_id"]) not in sent, f"a bystander was shown: {sent}"
