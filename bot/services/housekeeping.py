"""Forgetting what has been kept for as long as the privacy policy says, and mending what was stored wrongly."""

import logging
from datetime import timedelta

from bot.app import App
from bot.services import bgg_facts
from bot.services.challenges import settle_unposted
from bot.services.guilds import COMMANDS_ONLY_KEPT
from bot.services.nudges import KEPT as NUDGES_KEPT
from bot.services.personalise.learning import LEARNING_KEPT
from bot.services.week import KEPT as STANDINGS_KEPT
from friendless.plays.evidence import GRACE
from friendless.zones import is_reversed_offset
from storage import badges, clock, club_history, guilds, jobs, notices, nudges, played, played_posts, questions, state
from storage.database import Connection
from storage.jobs import Job, JobKind, Reschedule
from storage.notices import Code, Notice

EVERY = timedelta(hours=12)
_OCCASIONS_KEPT = timedelta(days=90)  # by then no post can look at them again
log = logging.getLogger(__name__)


async def start(app: App) -> None:
    await mend_clock(app)  # first, since the next tidying is the evidence
    async with app.db.write() as db:
        await _warn_of_reversed_zones(db)
        await jobs.request(db, [jobs.order(JobKind.TIDY, 0, app.now())])
        await bgg_facts.start(db, app)


async def tidy(app: App, job: Job) -> Reschedule:
    now = app.now()
    async with app.db.write() as db:
        await nudges.prune(db, now - NUDGES_KEPT)
        await questions.prune(db, now)
        await badges.prune_occasions(db, now.date() - _OCCASIONS_KEPT)
        await played_posts.have_follow(db, await played.forget_unanswered(db, now - GRACE), now)
        await club_history.forget_unanswered(db, now - GRACE)
        await played_posts.prune(db)
        await guilds.prune_history(db, now.date() - STANDINGS_KEPT, now - LEARNING_KEPT)
        clubs = await guilds.with_members(db)
        await jobs.request(db, (jobs.order(JobKind.ROSTER, each, now, guild_id=each) for each in clubs))
    app.wake()
    await settle_unposted(app)
    return Reschedule(now + EVERY)


async def mend_clock(app: App) -> None:
    async with app.db.read() as db:
        if not await clock.was_ahead(db, app.now(), EVERY):
            return
    log.warning("This machine's clock has been ahead. Posts, nudges and syncs are back on today's date")
    async with app.db.write() as db:
        await clock.mend(db, app.now(), COMMANDS_ONLY_KEPT)


async def _warn_of_reversed_zones(db: Connection) -> None:
    """Once for each database: no such zone can be typed now."""
    if await state.lock(db, "zones_warned", b""):
        return
    for member_id, zone, is_clubs in await guilds.offset_zones(db):
        if is_reversed_offset(zone):
            await notices.leave(
                db, member_id, Notice(Code.CLUB_ZONE_REVERSED if is_clubs else Code.ZONE_REVERSED, zone)
            )
    await state.set_value(db, "zones_warned", b"yes")
