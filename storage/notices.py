"""What waits to be told to a member at their next command."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import delete, or_, select

from storage.database import Connection, put
from storage.schema import notices


class Code(StrEnum):
    """These are stored, so none may change."""

    NUDGE_WORKED = "nudge_worked"  # the detail is the game's title
    NUDGES_PAUSED = "nudges_paused"
    DMS_CLOSED = "dms_closed"
    ACCOUNT_TAKEN = "account_taken"  # the account's name
    ACCOUNT_FREED = "account_freed"  # the account's name
    CHANNEL_GONE = "channel_gone"  # the server's name
    NO_PERMISSION = "no_permission"  # the server's name
    NO_HISTORY = "no_history"  # the server's name
    NIGHTS_PAUSED = "nights_paused"  # the server's name
    PROOF_NEEDED = "proof_needed"  # the server's name
    ZONE_REVERSED = "zone_reversed"  # the zone, as stored
    CLUB_ZONE_REVERSED = "club_zone_reversed"  # the zone, as stored
    LINK_DONE = "link_done"  # the account's name
    LINK_ASKS = "link_asks"  # the ticket of the question
    LINK_UNKNOWN = "link_unknown"  # the name as typed
    LINK_FAILED = "link_failed"  # the name as typed
    PLAY_LOGGED = "play_logged"  # the game's title
    SENTENCE = "sentence"  # format 0001 stored whole sentences


class Notice(NamedTuple):
    code: Code
    detail: str = ""


async def leave(db: Connection, member_id: int, notice: Notice) -> None:
    """The same notice is kept only once."""
    await put(db, notices, [{"member_id": member_id, "subject": _subject(notice), "text": notice.detail}])


async def withdraw(db: Connection, member_id: int, notice: Notice) -> None:
    await db.execute(delete(notices).filter_by(member_id=member_id, subject=_subject(notice)))


async def withdraw_all(db: Connection, member_id: int, codes: Iterable[Code]) -> None:
    of_these = or_(*(notices.c.subject.startswith(f"{code}:", autoescape=True) for code in codes))
    await db.execute(delete(notices).filter_by(member_id=member_id).where(of_these))


def _subject(notice: Notice) -> str:
    return f"{notice.code}:{notice.detail}"


async def waiting(db: Connection, member_id: int) -> bool:
    return await db.scalar(select(notices.c.subject).filter_by(member_id=member_id).limit(1)) is not None


async def take(db: Connection, member_id: int) -> list[Notice]:
    taken = await db.execute(
        delete(notices).filter_by(member_id=member_id).returning(notices.c.subject, notices.c.text)
    )
    codes = {code.value: code for code in Code}
    return [Notice(codes.get(subject.partition(":")[0], Code.SENTENCE), detail) for subject, detail in taken]
