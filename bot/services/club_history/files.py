"""What the parts of the club's history share: finding a file, who may do what with it, and taking turns."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from enum import Enum, auto

from pydantic import TypeAdapter

from bot.app import App
from bot.services.reasons import Refused
from friendless.club_history.rows import Claim, Row
from friendless.played.table import Actor
from storage import club_history, guilds
from storage.club_history import HistoryFile, Named
from storage.database import Connection
from storage.questions import UNDO_KEPT

AT_A_TIME = 1_000  # tables or seats in one transaction, so that other writers get a turn
CLAIMS, CONTENT = TypeAdapter(list[Claim]), TypeAdapter(tuple[dict[int, str], list[Row]])
_LONGEST_TURN = timedelta(minutes=10)  # after a crash, the server's history is free again by then


class HistoryReason(Enum):
    GONE = auto()
    BUSY = auto()
    ADDED_ALREADY = auto()
    NOT_NAMED = auto()
    NOT_YOURS_TO_UNDO = auto()
    TOO_MANY_TABLES = auto()
    TOO_MANY_FILES = auto()
    NOT_AT_THE_TABLE = auto()


def organises(actor: Actor, file: HistoryFile) -> bool:
    return actor.organiser and actor.guild_id == file.guild_id


def may_undo(actor: Actor, file: HistoryFile, own: Named | None, now: datetime) -> bool:
    """In time it is the club's, and no longer its sender's."""
    return organises(actor, file) or bool(own and own.sent and file.made_at > now - UNDO_KEPT)


async def require(db: Connection, file_id: int) -> HistoryFile:
    file = await club_history.get(db, file_id)
    if not file:
        raise Refused(HistoryReason.GONE)
    return file


async def locked(db: Connection, file_id: int) -> HistoryFile:
    """By its server's row, as for any change to a table."""
    await guilds.locked(db, (await require(db, file_id)).guild_id)
    return await require(db, file_id)


async def require_free(db: Connection, guild_id: int, now: datetime) -> None:
    if await club_history.is_busy(db, guild_id, now):
        raise Refused(HistoryReason.BUSY)


@asynccontextmanager
async def taking_turn(app: App, file_id: int) -> AsyncIterator[HistoryFile]:
    """Adding or undoing takes many transactions, so a server does one file at a time."""
    async with app.db.write() as db:
        file = await locked(db, file_id)
        await require_free(db, file.guild_id, app.now())
        await club_history.change(db, file_id, busy_until=app.now() + _LONGEST_TURN)
    try:
        yield file
    finally:
        async with app.db.write() as db:
            await club_history.change(db, file_id, busy_until=None)
