"""The log of showings, members' pins and opinions, and each member's part of the model."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, case, delete, func, select, union, update

from friendless.days import DaySet
from friendless.personalise.elements import NOTHING, Opinion, Said, Tally
from friendless.plays.evidence import ReportKind
from storage.database import Connection, batches, insert, put, stream
from storage.played import COUNTS
from storage.schema import imported_plays, members, memberships, opinions, players, preferences, showings, tastes

_PERSONAL = members.c.personal_since.is_not(None)
_TOTALS = (func.count(), *(func.count(case((showings.c.response == vote, 1))) for vote in (1, -1)))


def _untouched_since(moment: datetime) -> ColumnElement[bool]:
    """Picks were on at that moment, and have been neither reset nor switched off since."""
    return members.c.personal_since <= moment


async def prune(db: Connection, before: datetime) -> None:
    await db.execute(delete(showings).where(showings.c.shown_at < before))


async def log_showing(
    db: Connection, member_id: int, element: str, now: datetime, seen: bool, chance: float | None = None
) -> int:
    row = insert(db, showings).values(member_id=member_id, element=element, shown_at=now, seen=seen, chance=chance)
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
    """Once for each member whose picks have been on since the post: a recount cannot tell when a reaction was made."""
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
    query = select(showings.c.element).filter_by(member_id=member_id)
    query = query.where(showings.c.chance.is_not(None), showings.c.element != NOTHING)
    return list(await db.scalars(query.order_by(showings.c.showing_id.desc()).limit(most)))


async def last_words(db: Connection, member_id: int, since: datetime | None = None) -> dict[str, bool]:
    """Whether they want each element that they have spoken of. A press is later than any answer that is kept."""
    query = select(*opinions.c["element", "liked"]).filter_by(member_id=member_id).order_by(opinions.c.asked.desc())
    rows = await db.execute(query.where(opinions.c.said_at > since) if since else query)
    return {element: liked for element, liked in rows}  # noqa: C416


async def latest_opinions(db: Connection, member_id: int) -> dict[str, Opinion]:
    """The last thing that they said of each element, in whatever way."""
    votes = select(*showings.c["shown_at", "element", "response", "post_id"]).filter_by(member_id=member_id)
    votes = votes.where(showings.c.response != 0).order_by(showings.c.showing_id)
    history = [
        (at, element, Opinion(response > 0, Said.REACTION if post_id else Said.PRESS))
        for at, element, response, post_id in await db.execute(votes)
    ]
    words = select(*opinions.c["said_at", "element", "liked", "asked"]).filter_by(member_id=member_id)
    history += [
        (at, element, Opinion(liked, Said.ANSWER if asked else Said.PRESS))
        for at, element, liked, asked in await db.execute(words.order_by(opinions.c.asked.desc()))
    ]
    return {element: opinion for _, element, opinion in sorted(history, key=lambda each: each[0])}


async def appealing(db: Connection, member_id: int) -> list[str]:
    return list(await db.scalars(select(opinions.c.element).filter_by(member_id=member_id, asked=True, liked=True)))


async def set_press(db: Connection, member_id: int, element: str, liked: bool, now: datetime) -> None:
    row = {"member_id": member_id, "element": element, "asked": False, "liked": liked, "said_at": now}
    await put(db, opinions, [row])


async def set_answers(db: Connection, member_id: int, answers: Mapping[str, bool], now: datetime) -> None:
    await db.execute(delete(opinions).filter_by(member_id=member_id))
    common = {"member_id": member_id, "asked": True, "said_at": now}
    await put(db, opinions, ({"element": element, "liked": liked, **common} for element, liked in answers.items()))


async def responses(db: Connection, member_id: int) -> dict[str, Tally]:
    query = select(showings.c.element, *_TOTALS).filter_by(member_id=member_id, seen=True)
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


async def erase(db: Connection, member_id: int, keep_pins: bool) -> None:
    for table in [showings, opinions, tastes] + ([] if keep_pins else [preferences]):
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
    personal_since: datetime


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
    query = select(*showings.c["member_id", "element", "response", "shown_at"]).filter_by(seen=True)
    return await _log(db, query.where(showings.c.element.in_(elements)).order_by(showings.c.showing_id), elements)


async def answer_log(db: Connection, elements: Sequence[str]) -> SeenLog:
    response = case((opinions.c.liked, 1), else_=-1)
    query = select(*opinions.c["member_id", "element"], response, opinions.c.said_at).where(opinions.c.asked)
    return await _log(db, query.where(opinions.c.element.in_(elements)), elements)


async def _log(db: Connection, query: Select[*tuple[Any, ...]], elements: Sequence[str]) -> SeenLog:
    log, positions = SeenLog(), {element: position for position, element in enumerate(elements)}

    def append(member_id: int, element: str, response: int, shown_at: datetime) -> None:
        log.members.append(member_id)
        log.elements.append(positions[element])
        log.responses.append(response)
        log.days.append(shown_at.toordinal())

    await stream(db, query, append)
    return log


async def play_days(db: Connection, sources: Collection[str]) -> dict[int, bytes]:
    """Each learner's days with a play that was logged here or came from one of `sources`, as a `DaySet`."""

    def days_in(table: Any, *conditions: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
        query = select(*table.c["member_id", "day"]).join(members, members.c.member_id == table.c.member_id)
        return query.where(table.c.day >= members.c.personal_since, *conditions)

    found: dict[int, int] = defaultdict(int)

    def add(member_id: int, day: date) -> None:
        found[member_id] |= DaySet.of([day]).bits

    dated = (imported_plays.c.kind == ReportKind.DATED.value) & (imported_plays.c.quantity > 0)
    imported = days_in(imported_plays, dated, imported_plays.c.source.in_([str(source) for source in sources]))
    await stream(db, union(days_in(players, COUNTS), imported), add)
    return {member_id: DaySet(bits).to_bytes() for member_id, bits in found.items()}


async def replace_all(db: Connection, learned: Iterable[Learned], read_at: datetime) -> None:
    """Someone who reset or switched off while the model was being trained stays out of it."""
    query = select(members.c.member_id).where(_untouched_since(read_at))
    still_in = set(await stream(db, query, int))
    await db.execute(delete(tastes))
    await put(db, tastes, (row._asdict() for row in learned if row.member_id in still_in))


def _in_guild(query: Select[*tuple[Any, ...]], table: Any, guild_id: int) -> Select[*tuple[Any, ...]]:
    return query.where(table.c.member_id.in_(select(memberships.c.member_id).filter_by(guild_id=guild_id)))
