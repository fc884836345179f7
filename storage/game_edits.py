"""What a club has said about its games."""

import json
from collections.abc import Collection, Iterable

from sqlalchemy import delete, select

from friendless.club.games import Detail, Edit
from storage import guilds
from storage.database import Connection, among, put, stream
from storage.schema import game_edits


async def of_club(db: Connection, guild_id: int) -> list[Edit]:
    query = select(*game_edits.c[Edit._fields]).filter_by(guild_id=guild_id)
    return await stream(
        db, query, lambda game_id, detail, value, *rest: Edit(game_id, detail, json.loads(value), *rest)
    )


async def with_facts(db: Connection, guild_id: int) -> set[int]:
    """The games whose players or minutes the club has given."""
    query = select(game_edits.c.game_id).filter_by(guild_id=guild_id)
    return set(await db.scalars(query.where(game_edits.c.detail.in_([Detail.PLAYERS.value, Detail.MINUTES.value]))))


async def hidden(db: Connection, guild_id: int) -> set[int]:
    return set(await db.scalars(select(game_edits.c.game_id).filter_by(guild_id=guild_id, detail=Detail.HIDDEN.value)))


async def replace(db: Connection, guild_id: int, detail: str, game_ids: Collection[int], new: Iterable[Edit]) -> None:
    """All that was said of this detail under any of these ids."""
    old = delete(game_edits).filter_by(guild_id=guild_id, detail=str(detail))
    await db.execute(old.where(among(game_edits.c.game_id, game_ids)))
    rows = ({**edit._asdict(), "detail": str(detail), "value": json.dumps(edit.value)} for edit in new)
    await put(db, game_edits, ({"guild_id": guild_id, **row} for row in rows))
    await guilds.note_games_changed(db, guild_id)
