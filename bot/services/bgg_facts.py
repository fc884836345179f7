"""Fetching the facts, names and base games of the games in use, with the requests that syncs leave over."""

from datetime import timedelta

from bot.app import App
from bot.services import bgg_token
from bot.sources.bgg.client import THINGS
from friendless.errors import Unavailable
from storage import bgg_games, jobs
from storage.database import Connection
from storage.jobs import Job, JobKind, Priority, Reschedule

EVERY = timedelta(minutes=15)
KEPT = timedelta(days=180)
_EACH_TURN = 5 * THINGS  # games, after which any sync that is due goes first
_LONGEST_PAUSE = timedelta(days=1)


async def start(db: Connection, app: App) -> None:
    if app.bgg:
        await jobs.request(db, [jobs.order(JobKind.FACTS, 0, app.now() + EVERY, Priority.SPARE)])


async def fetch_due(app: App, job: Job) -> Reschedule | None:
    if not app.bgg:
        return None
    if resumes := await bgg_token.paused_until(app):
        return Reschedule(resumes, Priority.SPARE, job.failures)
    async with app.db.read() as db:
        due = await bgg_games.due(db, app.now() - KEPT, _EACH_TURN)
    if job.failures:  # one game that BGG cannot serve must not hold up the others for ever
        app.random.shuffle(due)
    at_once = max(THINGS >> job.failures, 1)
    try:
        for first in range(0, len(due), at_once):
            asked = due[first : first + at_once]
            async with bgg_token.watched(app):
                found = await app.bgg.things(asked)
            async with app.db.write() as db:
                await bgg_games.save(db, found, app.now())
                await bgg_games.note_missing(db, set(asked) - {each.game.id for each in found}, app.now())
            if job.failures:
                return Reschedule(app.now(), Priority.SPARE)
    except Unavailable:
        pause = min(EVERY * 2 ** min(job.failures, 10), _LONGEST_PAUSE)
        return Reschedule(app.now() + pause, Priority.SPARE, job.failures + 1)
    return Reschedule(app.now() if len(due) == _EACH_TURN else app.now() + EVERY, Priority.SPARE)
