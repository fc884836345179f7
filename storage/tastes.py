"""The log of showings, members' pins, and each member's part of the model."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, case, delete, func, select, update

from friendless.personalise.elements import Tally
from storage.database import Connection, batches, insert, put, stream
from storage.schema import members, memberships, preferences, showings, tastes

_PERSONAL = members.c.personal_since.is_not(None)
_TOTALS = (func.count(), *(func.count(case((showings.c.response == vote, 1))) for vote in (1, -1)))


def _untouched_since(moment: datetime) -> ColumnElement[bool]:
    return _PERSONAL & (members.c.tastes_reset_at.is_(None) | (members.c.tastes_reset_at <= moment))


async def prune(db: Connection, before: datetime) -> None:
    await db.execute(delete(showings).where(showings.c.shown_at < before))


async def log_showing(db: Connection, member_id: int, element: str, now: datetime, seen: bool) -> int:
    row = insert(db, showings).values(member_id=member_id, element=element, shown_at=now, seen=seen)
    return int((await db.execute(row.returning(showings.c.showing_id))).scalar_one())


async def change_showing(db: Connection, member_id: int, showing_id: int, response: int | None = None) -> bool:
    """Mark it as seen, with any response. False if the showing is not this member's, or is no longer kept."""
    statement = update(showings).filter_by(member_id=member_id, showing_id=showing_id).values(seen=True)
    if response is not None:
        statement = statement.values(response=response)
    return bool((await db.execute(statement)).rowcount)


async def element_of(db: Connection, showing_id: int) -> str | None:
    element: str | None = await db.scalar(select(showings.c.element).filter_by(showing_id=showing_id))
    return element


async def log_post_seen(
    db: Connection, post_id: int, element: str, posted_at: datetime, member_ids: Iterable[int], now: datetime
) -> None:
    """Once for each member with personal picks on, unless they have reset since: a recount must not undo that."""
    showing = {"post_id": post_id, "element": element, "shown_at": now, "seen": True}
    learning = select(members.c.member_id).where(_untouched_since(posted_at))
    for batch in batches(member_ids):
        personal = await db.scalars(learning.where(members.c.member_id.in_(batch)))
        if rows := [{"member_id": member_id, **showing} for member_id in personal]:
            await db.execute(insert(db, showings).on_conflict_do_nothing(), rows)


async def set_post_responses(db: Connection, post_id: int, votes: Mapping[int, int]) -> None:
    """Whoever has no vote now has seen the post in silence."""
    of_post = update(showings).filter_by(post_id=post_id)
    await db.execute(of_post.values(response=0))
    for response in (1, -1):
        for batch in batches(member_id for member_id, vote in votes.items() if vote == response):
            await db.execute(of_post.where(showings.c.member_id.in_(batch)).values(response=response))


async def recent_picks(db: Connection, member_id: int, most: int = 10) -> list[str]:
    query = select(showings.c.element).filter_by(member_id=member_id, post_id=None)
    return list(await db.scalars(query.order_by(showings.c.showing_id.desc()).limit(most)))


async def refused_since(db: Connection, member_id: int, since: datetime) -> list[str]:
    """The elements that the member has asked to see less of."""
    query = select(showings.c.element).filter_by(member_id=member_id, post_id=None, response=-1)
    return list(await db.scalars(query.where(showings.c.shown_at > since)))


async def responses(db: Connection, member_id: int) -> dict[str, Tally]:
    query = select(showings.c.element, *_TOTALS).filter_by(member_id=member_id, seen=True)
    return {element: Tally(*totals) for element, *totals in await db.execute(query.group_by(showings.c.element))}


async def private_responses(db: Connection, guild_id: int) -> dict[str, Tally]:
    query = _in_guild(select(showings.c.element, *_TOTALS).filter_by(seen=True, post_id=None), showings, guild_id)
    return {element: Tally(*totals) for element, *totals in await db.execute(query.group_by(showings.c.element))}


async def pins(db: Connection, member_id: int) -> dict[str, bool]:
    """True for a pinned element, False for a hidden one."""
    query = select(preferences.c.element, preferences.c.pinned).filter_by(member_id=member_id)
    return {element: pinned for element, pinned in await db.execute(query)}  # noqa: C416


async def set_pin(db: Connection, member_id: int, element: str, pinned: bool | None) -> None:
    if pinned is None:
        await db.execute(delete(preferences).filter_by(member_id=member_id, element=element))
    else:
        await put(db, preferences, [{"member_id": member_id, "element": element, "pinned": pinned}])


async def erase(db: Connection, member_id: int) -> None:
    for table in (showings, preferences, tastes):
        await db.execute(delete(table).filter_by(member_id=member_id))


async def taste(db: Connection, member_id: int) -> bytes | None:
    stored: bytes | None = await db.scalar(select(tastes.c.taste).filter_by(member_id=member_id))
    return stored


class Learned(NamedTuple):
    member_id: int
    taste: bytes
    x: float
    y: float


async def in_guild(db: Connection, guild_id: int, most: int) -> list[Learned]:
    return await stream(db, _in_guild(select(tastes), tastes, guild_id).limit(most), Learned)


class Learner(NamedTuple):
    member_id: int
    source: str | None
    nudge_weeks: int
    visible: bool
    board_views: int
    badge_views: int
    play_days: bytes


async def learners(db: Connection, member_ids: Sequence[int] | None = None) -> list[Learner]:
    query = select(*members.c[Learner._fields]).where(_PERSONAL)
    return await stream(db, query if member_ids is None else query.where(members.c.member_id.in_(member_ids)), Learner)


@dataclass
class SeenLog:
    """In columns, since it may run to millions of rows."""

    members: "array[int]" = field(default_factory=lambda: array("q"))
    elements: "array[int]" = field(default_factory=lambda: array("q"))
    responses: "array[int]" = field(default_factory=lambda: array("q"))
    days: "array[int]" = field(default_factory=lambda: array("q"))  # ordinals, in UTC


async def seen_log(db: Connection, elements: Sequence[str]) -> SeenLog:
    log, positions = SeenLog(), {element: position for position, element in enumerate(elements)}

    def append(member_id: int, element: str, response: int, shown_at: datetime) -> None:
        log.members.append(member_id)
        log.elements.append(positions[element])
        log.responses.append(response)
        log.days.append(shown_at.toordinal())

    query = select(*showings.c["member_id", "element", "response", "shown_at"]).filter_by(seen=True)
    await stream(db, query.where(showings.c.element.in_(elements)), append)
    return log


async def replace_all(db: Connection, learned: Iterable[Learned], read_at: datetime) -> None:
    """Someone who reset or switched off while the model was being trained stays out of it."""
    query = select(members.c.member_id).where(_untouched_since(read_at))
    still_in = set(await stream(db, query, int))
    await db.execute(delete(tastes))
    await put(db, tastes, (row._asdict() for row in learned if row.member_id in still_in))


def _in_guild(query: Select[*tuple[Any, ...]], table: Any, guild_id: int) -> Select[*tuple[Any, ...]]:
    return query.where(table.c.member_id.in_(select(memberships.c.member_id).filter_by(guild_id=guild_id)))
