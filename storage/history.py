"""A shelf's figures as they were on each day, and when its games arrived."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, datetime, timedelta

from sqlalchemy import Date, delete, literal, select

from storage.database import Connection, insert, put, stream
from storage.schema import games, shelf_arrivals, shelf_figures


async def remember_figures(db: Connection, member_id: int, counts: Sequence[int], now: datetime) -> None:
    """Keep the day's last figures, if they are news. Call once the games are stored, with the member locked."""
    today = now.date()
    text = " ".join(f"{plays}:{number}" for plays, number in sorted(Counter(counts).items()))
    latest = select(shelf_figures.c.counts).filter_by(member_id=member_id).order_by(shelf_figures.c.day.desc())
    if text != (await db.scalar(latest.limit(1)) or ""):
        await put(db, shelf_figures, [{"member_id": member_id, "day": today, "counts": text}])
    owned = select(games.c.member_id, games.c.game_id, literal(today, Date)).where(games.c.member_id == member_id)
    arrived = insert(db, shelf_arrivals).from_select(["member_id", "game_id", "day"], owned)
    await db.execute(arrived.on_conflict_do_nothing())


async def forget_figures(db: Connection, member_id: int, first: date) -> None:
    """Those of a shelf that was imported by mistake."""
    await db.execute(delete(shelf_figures).filter_by(member_id=member_id).where(shelf_figures.c.day >= first))


def parse_figures(text: str) -> Counter[int]:
    """How many games had each number of plays."""
    pairs = (pair.split(":") for pair in text.split())
    return Counter({int(plays): int(number) for plays, number in pairs})


async def figures(db: Connection, member_id: int) -> dict[date, Counter[int]]:
    query = select(*shelf_figures.c["day", "counts"]).filter_by(member_id=member_id)
    return dict(await stream(db, query, lambda day, text: (day, parse_figures(text))))


async def arrivals(db: Connection, member_id: int) -> dict[int, date]:
    query = select(*shelf_arrivals.c["game_id", "day"]).filter_by(member_id=member_id)
    return dict(await stream(db, query, lambda game_id, day: (game_id, day)))


async def named_within_a_second(db: Connection, member_id: int, start: datetime) -> set[int]:
    """The games that one import or list brought."""
    query, named_at = select(shelf_arrivals.c.game_id).filter_by(member_id=member_id), shelf_arrivals.c.named_at
    return set(await db.scalars(query.where(named_at >= start, named_at < start + timedelta(seconds=1))))
