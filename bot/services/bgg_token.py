"""A token that BGG rejects is the host's problem, so syncs pause instead of failing one member after another."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

from bot.app import App
from bot.sources.bgg.client import TokenRejected
from storage import state

PAUSE = timedelta(hours=1)
_NAME = "bgg_rejected_at"
log = logging.getLogger(__name__)


async def rejected_at(app: App) -> datetime | None:
    """The latest rejection, unless BGG has answered since."""
    async with app.db.read() as db:
        stored = await state.get(db, _NAME)
    return datetime.fromisoformat(stored.decode()) if stored else None


async def paused_until(app: App) -> datetime | None:
    moment = await rejected_at(app)
    return moment + PAUSE if moment and moment <= app.now() < moment + PAUSE else None


@asynccontextmanager
async def watched(app: App) -> AsyncIterator[None]:
    """Around requests to BGG."""
    try:
        yield
    except TokenRejected:
        log.warning("BoardGameGeek rejects BGG_TOKEN, so syncs pause for an hour. Run `friendless doctor`")
        async with app.db.write() as db:
            await state.set_value(db, _NAME, app.now().isoformat().encode())
        raise
    if await rejected_at(app):
        async with app.db.write() as db:
            await state.forget(db, _NAME)
