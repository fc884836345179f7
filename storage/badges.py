"""Progress toward badges, and the honours from weekly posts that some of them count."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from sqlalchemy import select

from friendless.club.badges import Progress
from storage.database import Connection, among, put, stream
from storage.schema import badges, honours


async def progress(db: Connection, member_ids: Collection[int]) -> dict[int, dict[str, Progress]]:
    found: dict[int, dict[str, Progress]] = defaultdict(dict)
    query = select(badges).where(among(badges.c.member_id, member_ids))
    await stream(db, query, lambda member_id, badge, *state: found[member_id].setdefault(badge, Progress(*state)))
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
    query = select(honours).where(among(honours.c.member_id, member_ids))
    await stream(db, query, lambda member_id, honour, times: found[member_id].setdefault(honour, times))
    return found


async def save_honours(db: Connection, totals: Mapping[int, Counter[str]]) -> None:
    rows = (
        {"member_id": member_id, "honour": honour, "times": times}
        for member_id, counts in totals.items()
        for honour, times in counts.items()
    )
    await put(db, honours, rows)
