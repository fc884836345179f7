"""Pacing a crash loop: Discord resets a token that logs in over 1,000 times in a day, counting every shard.

The count is in the database, which outlasts a container and is shared by all processes.
"""

import json
from datetime import datetime

from storage import state
from storage.database import Database

BURST = 100
INTERVAL_SECONDS = 120  # 720 a day, which leaves room for the burst and for reconnections
_NAME = "logins"
_NONE_YET = b"[0, 0]"


async def count_login(database: Database, now: datetime) -> None:
    async with database.write() as db:
        recent = _recent(await state.lock(db, _NAME, _NONE_YET), now)
        await state.set_value(db, _NAME, json.dumps([recent + 1, now.timestamp()]).encode())


async def seconds_to_wait(database: Database, now: datetime) -> float:
    async with database.read() as db:
        recent = _recent(await state.get(db, _NAME) or _NONE_YET, now)
    return max(0, recent - BURST) * INTERVAL_SECONDS


def _recent(stored: bytes, now: datetime) -> float:
    """One login is forgotten each interval. A clock that has been set back adds nothing."""
    logins, counted_at = json.loads(stored)
    return float(max(0, logins - max(0, now.timestamp() - counted_at) / INTERVAL_SECONDS))
