"""The languages of a member and of a server."""

from typing import NamedTuple

from sqlalchemy import select

from storage.database import Connection
from storage.schema import guilds, members


class Stored(NamedTuple):
    chosen: str | None
    seen: str | None  # in Discord


async def of_member(db: Connection, member_id: int) -> Stored | None:
    row = (await db.execute(select(*members.c["language", "seen_language"]).filter_by(member_id=member_id))).first()
    return Stored(*row) if row else None


async def of_server(db: Connection, guild_id: int) -> Stored | None:
    row = (await db.execute(select(*guilds.c["language", "seen_language"]).filter_by(guild_id=guild_id))).first()
    return Stored(*row) if row else None
