"""What members have said about their sheets' columns, and the titles against which a column of ids is checked."""

from collections.abc import Collection, Mapping
from datetime import datetime

from sqlalchemy import delete, select

from friendless.shelf.titles import typed_id
from storage.database import Connection, put
from storage.schema import game_names, games, sheet_choices

_KEPT = 100  # for each member


async def choices(db: Connection, member_id: int) -> dict[str, str]:
    """As JSON, by the signature of the headings."""
    query = select(sheet_choices.c.signature, sheet_choices.c.content).filter_by(member_id=member_id)
    return {row.signature: row.content for row in await db.execute(query)}


async def remember(db: Connection, member_id: int, chosen: Mapping[str, str], now: datetime) -> None:
    rows = [{"member_id": member_id, "signature": key, "content": text, "made_at": now} for key, text in chosen.items()]
    await put(db, sheet_choices, rows)
    latest = select(sheet_choices.c.signature).filter_by(member_id=member_id).order_by(sheet_choices.c.made_at.desc())
    old = sheet_choices.c.signature.not_in(latest.limit(_KEPT))
    await db.execute(delete(sheet_choices).filter_by(member_id=member_id).where(old))


async def known_names(db: Connection, member_id: int, claimed: Collection[tuple[str, int]]) -> list[tuple[int, str]]:
    """BGG's games with any of these titles or ids, in the host's lists or on the member's shelf."""
    title_ids, game_ids = [typed_id(title) for title, _ in claimed], [game_id for _, game_id in claimed]
    found = []
    for table, whose in ((game_names, ()), (games, (games.c.member_id == member_id,))):
        query = select(*table.c["game_id", "name"]).where(table.c.game_id > 0, *whose)
        wanted = table.c.game_id.in_(game_ids) | table.c.title_id.in_(title_ids)
        found += [(row.game_id, row.name) for row in await db.execute(query.where(wanted))]
    return found
