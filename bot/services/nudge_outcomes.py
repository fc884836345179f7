"""What became of a nudge: noticing that its game was played, and saying well done."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from friendless.nudges import worked
from friendless.plays.ledger import Credit
from storage import jobs, notices, nudges, played
from storage import shelf as shelves
from storage.database import Connection
from storage.jobs import JobKind
from storage.members import Member
from storage.notices import Code, Notice

_OPEN_NUDGES = 20  # the latest nudges, which a play can still answer


async def follow_credits(
    db: Connection, member: Member, old: Sequence[Credit], new: Sequence[Credit], now: datetime
) -> None:
    """Cheer each nudge that a new play answers, and take the cheer back if that play is withdrawn."""
    before, after = ({(credit.game_id, credit.day) for credit in credits} for credits in (old, new))
    if before == after:
        return
    oldest_first = reversed(await nudges.recent(db, member.member_id, _OPEN_NUDGES))
    latest = {nudge.game_id: nudge for nudge in oldest_first if nudge.answer != "never"}
    for nudge in latest.values():
        answered_by = partial(worked, nudge.game_id, nudge.made_at, member.timezone)
        if not nudge.worked_at and answered_by(after - before):
            await nudges.change(db, nudge.nudge_id, worked_at=now)
            if nudge.answer == "played":  # the button's own reply has said well done
                continue
            if member.nudged:
                await jobs.request(db, [jobs.order(JobKind.CHEER, nudge.nudge_id, now, member_id=member.member_id)])
            else:
                await notices.leave(db, member.member_id, await cheer_for(db, nudge))
        elif nudge.worked_at and answered_by(before) and not answered_by(after):
            await nudges.change(db, nudge.nudge_id, worked_at=None)
            await notices.withdraw(db, member.member_id, await cheer_for(db, nudge))


async def cheer_for(db: Connection, nudge: nudges.Nudge) -> Notice:
    title = await shelves.title(db, nudge.member_id, nudge.game_id)
    return Notice(Code.NUDGE_WORKED, title or await played.title_as_logged(db, nudge.member_id, nudge.game_id) or "")
