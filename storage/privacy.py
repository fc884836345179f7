"""Everything held on one person, found by walking the schema so that no table is missed."""

from typing import Any

from sqlalchemy import case, delete, select

from friendless.played.table import Answer
from storage import club_history, played, schema
from storage.database import Connection, stream
from storage.schema import metadata

_PERSONAL = [table for table in metadata.sorted_tables if "member_id" in table.c]
# Programs read the export, so what has since been renamed keeps the name that it was released with.
_RELEASED_TABLES = {"night_tables": "sittings"}
_RELEASED_COLUMNS = {"earns_points": "scores", "night_id": "table_id", "table_id": "sitting_id"}
_SEAT_STATE = case(
    (schema.players.c.counts, "counted"),
    (schema.players.c.answer == Answer.NO.value, "declined"),
    (schema.logged_plays.c.draft, "draft"),
    (schema.players.c.answer == Answer.WAITING.value, "asked"),
    (schema.logged_plays.c.struck, "struck"),
    else_="resting",
).label("state")


async def export(db: Connection, member_id: int) -> dict[str, dict[str, Any]]:
    queries = {str(table.name): select(table).filter_by(member_id=member_id) for table in _PERSONAL}
    queries["players"] = queries["players"].add_columns(_SEAT_STATE).join(schema.logged_plays)
    matched = schema.player_names.c["guild_id", "member_id", "name", "made_at"]  # without who said so
    queries["player_names"] = select(*matched).filter_by(member_id=member_id)
    # The plays that they were at, without the other players.
    at = select(schema.players.c.play_id).filter_by(member_id=member_id)
    columns = schema.logged_plays.c["play_id", "guild_id", "game_id", "title", "guests", "size", "ending", "made_at"]
    queries["logged_plays"] = select(*columns).where(schema.logged_plays.c.play_id.in_(at))
    own = select(schema.challenges.c.challenge_id).filter_by(member_id=member_id)
    queries["challenge_games"] = select(schema.challenge_games).where(schema.challenge_games.c.challenge_id.in_(own))

    found = {}
    for name, query in queries.items():
        if rows := await stream(db, query, lambda *row: row):
            keys = [_RELEASED_COLUMNS.get(column.name, str(column.name)) for column in query.selected_columns]
            found[_RELEASED_TABLES.get(name, name)] = {"columns": keys, "rows": rows}
    return found


async def forget(db: Connection, member_id: int) -> None:
    await club_history.forget_offers(db, club_history.of_sender(member_id))
    for table in _PERSONAL:
        await db.execute(delete(table).filter_by(member_id=member_id))
    await played.forget_empty(db)
