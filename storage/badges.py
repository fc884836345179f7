"""Progress toward badges, and the honours from weekly posts that some of them count."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from sqlalchemy import select

from friendless.badges import Progress
from storage.database import Connection, batches, put
from storage.schema import badges, honours


async def progress(db: Connection, member_ids: Collection[int]) -> dict[int, dict[str, Progress]]:
    found: dict[int, dict[str, Progress]] = defaultdict(dict)
    for batch in batches(member_ids):
        for member_id, badge, *state in await db.execute(select(badges).where(badges.c.member_id.in_(batch))):
            found[member_id][badge] = Progress(*state)
    return found


async def save_progress(db: Connection, changes: Mapping[int, Mapping[str, Progress]]) -> None:
    rows = (
        {"member_id": member_id, "badge": badge, **state._asdict()}
        for member_id, states in changes.items()
        for badge, state in states.items()
    )
    await put(db, badges, rows)


async def honours_of(db: Connection, member_ids: Collection[int]) -> dict[int, Counter[str]]:
    found: dict[int, Counter[str]] = defaultdict(Counter)
    for batch in batches(member_ids):
        for member_id, honour, times in await db.execute(select(honours).where(honours.c.member_id.in_(batch))):
            found[member_id][honour] = times
    return found


async def save_honours(db: Connection, totals: Mapping[int, Counter[str]]) -> None:
    rows = (
        {"member_id": member_id, "honour": honour, "times": times}
        for member_id, counts in totals.items()
        for honour, times in counts.items()
    )
    await put(db, honours, rows)
