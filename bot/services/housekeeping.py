"""Forgetting what has been kept for as long as the privacy policy says."""

from datetime import timedelta

from bot.app import App
from bot.services.nudges import KEPT as NUDGES_KEPT
from bot.services.shelf_updates import QUESTION_KEPT, UNDO_KEPT
from friendless.plays.evidence import GRACE
from storage import badges, jobs, nudges, players
from storage.jobs import Job, Kind, Reschedule
from storage.shelf_updates import pending, undo

EVERY = timedelta(hours=12)
_OCCASIONS_KEPT = timedelta(days=90)  # by then no post can look at them again


async def start(app: App) -> None:
    async with app.db.write() as db:
        await jobs.request(db, [jobs.order(Kind.TIDY, 0, app.now())])


async def tidy(app: App, job: Job) -> Reschedule:
    now = app.now()
    async with app.db.write() as db:
        await nudges.prune(db, now - NUDGES_KEPT)
        await pending.prune(db, now - QUESTION_KEPT)
        await undo.prune(db, now - UNDO_KEPT)
        await badges.prune_occasions(db, now.date() - _OCCASIONS_KEPT)
        await players.forget_unanswered(db, now - GRACE)
    return Reschedule(now + EVERY)
