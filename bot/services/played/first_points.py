"""Each member is told once what points and badges are, when a play first earns them either."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from bot.app import App
from bot.services.played.outcomes import LEAST_POINTS, view
from friendless.plays.evidence import GRACE
from storage import members, played
from storage.database import Connection

_LOOKED_AT = 3  # of their latest plays
_OLD_HAND_PLAYS, _OLD_HAND_AFTER = 10, timedelta(days=90)
_EVER = datetime(2000, 1, 1, tzinfo=UTC)


class Earned(NamedTuple):
    game: str
    points: float
    badges: Sequence[str]


async def unexplained(app: App, member_id: int) -> Earned | None:
    """What a recent play earned someone who has yet to be told. One who has long been logging plays knows."""
    now = app.now()
    async with app.db.read() as db:
        member = await members.get(db, member_id)
        if not member or member.points_explained:
            return None
        long_ago = await played.scoring_for(db, member_id, _EVER, now - _OLD_HAND_AFTER, _OLD_HAND_PLAYS)
        if len(long_ago) < _OLD_HAND_PLAYS:
            return await _lately_earned(db, member_id, now)
    await note_explained(app, member_id)
    return None


async def _lately_earned(db: Connection, member_id: int, now: datetime) -> Earned | None:
    for play_id in reversed(await played.scoring_for(db, member_id, now - GRACE, now, _LOOKED_AT)):
        if not (play := await played.get(db, play_id)):  # it has just been taken back
            continue
        logged = await view(db, play, only_for=member_id)
        points, badges = logged.points_for(member_id), logged.badges_for(member_id)
        if points >= LEAST_POINTS or badges:
            return Earned(logged.table.game.name, points, badges)
    return None


async def note_explained(app: App, member_id: int) -> None:
    async with app.db.write() as db:
        await members.change(db, member_id, points_explained=True)
