"""Forgetting what has been kept for as long as the privacy policy says."""

from datetime import timedelta

from bot.app import App
from bot.services.nudges import KEPT as NUDGES_KEPT
from storage import jobs, nudges
from storage.jobs import Job, Kind, Reschedule

EVERY = timedelta(hours=12)


async def start(app: App) -> None:
    async with app.db.write() as db:
        await jobs.request(db, [jobs.order(Kind.TIDY, 0, app.now())])


async def tidy(app: App, job: Job) -> Reschedule:
    now = app.now()
    async with app.db.write() as db:
        await nudges.prune(db, now - NUDGES_KEPT)
    return Reschedule(now + EVERY)
