"""Progress toward badges, and the honours from weekly posts that some of them count."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from datetime import date

from sqlalchemy import delete, select, update

from friendless.club.badges import BADGES, Progress
from friendless.club.week import Occasion
from storage.database import Connection, among, put, stream
from storage.schema import badge_places, badges, honours, memberships, occasions, plays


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


_RUNNING_STREAK = (
    badges.c.badge.in_([key for key, each in BADGES.items() if each.streak])
    & badges.c.earned_at.is_(None)
    & (badges.c.done > 0)
)


async def broken_streaks(db: Connection, guild_id: int, since: date) -> list[int]:
    """The server's members who are shown as on a streak, but have played nothing from this day on."""
    played = select(plays).where(plays.c.member_id == badges.c.member_id, plays.c.day >= since).exists()
    joined = select(memberships.c.member_id).filter_by(guild_id=guild_id)
    query = select(badges.c.member_id).distinct().where(badges.c.member_id.in_(joined), _RUNNING_STREAK, ~played)
    return list(await db.scalars(query))


async def end_streaks(db: Connection, member_ids: Collection[int]) -> None:
    await db.execute(update(badges).where(among(badges.c.member_id, member_ids), _RUNNING_STREAK).values(done=0))


async def note_place(db: Connection, guild_id: int, changes: Mapping[int, Mapping[str, Progress]]) -> None:
    """This server's week has earned whichever of these badges are complete."""
    rows = (
        {"member_id": member_id, "badge": badge, "guild_id": guild_id}
        for member_id, states in changes.items()
        for badge, state in states.items()
        if state.earned_at
    )
    await put(db, badge_places, rows)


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


async def note_occasions(db: Connection, seen: Mapping[int, Collection[Occasion]]) -> dict[int, Counter[str]]:
    """Returns each member's honours from the occasions that had not been noted before."""
    since = min((occasion.day for each in seen.values() for occasion in each), default=date.max)
    query = select(*occasions.c["member_id", *Occasion._fields]).where(
        among(occasions.c.member_id, seen), occasions.c.day >= since
    )
    noted = set(await stream(db, query, lambda member_id, *occasion: (member_id, Occasion(*occasion))))
    new = [
        (member_id, each) for member_id in sorted(seen) for each in seen[member_id] if (member_id, each) not in noted
    ]
    await put(db, occasions, ({"member_id": member_id, **occasion._asdict()} for member_id, occasion in new))
    earned: dict[int, Counter[str]] = defaultdict(Counter)
    for member_id, occasion in new:
        earned[member_id][occasion.honour] += 1
    return earned


async def prune_occasions(db: Connection, before: date) -> None:
    await db.execute(delete(occasions).where(occasions.c.day < before))
