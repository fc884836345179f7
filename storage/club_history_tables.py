"""The tables of a club's history, and the seats at them, written many at a time."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, func, select, update

from friendless.club_history.overlap import KnownTable
from friendless.club_history.rows import Claim, Row
from friendless.played.table import Answer, Ending
from friendless.shelf.titles import typed_id
from storage.club_history import HistoryFile
from storage.database import Connection, among, insert, stream
from storage.played import COUNTS
from storage.schema import logged_plays, players

_AT_IT = players.c.play_id == logged_plays.c.play_id
_PRESENT = players.c.answer != Answer.NO.value
_SEATED = select(func.count()).where(_AT_IT, _PRESENT).correlate(logged_plays).scalar_subquery()
_SEATED_WINNERS = select(func.count()).where(_AT_IT, _PRESENT, players.c.won).correlate(logged_plays).scalar_subquery()
_ONE_PERSONS_WORD = logged_plays.c.batch.is_(None) & (logged_plays.c.size == 1)
_THEIR_OWN_WORD = players.c.logger | players.c.has_say  # no file gives such a seat


async def known(
    db: Connection, guild_id: int, first: date, last: date, senders_own: Collection[str], but_for: Collection[str]
) -> list[KnownTable]:
    """Struck tables too, so that no file brings one back. An entry for one person gives way to a table."""
    which = (logged_plays.c.guild_id == guild_id) & logged_plays.c.day.between(first, last)
    which &= ~logged_plays.c.draft & ~_ONE_PERSONS_WORD
    people: dict[int, dict[int, tuple[bool, float | None]]] = defaultdict(dict)
    seats = select(*players.c["play_id", "member_id", "won", "score"]).join(logged_plays).where(which)
    await stream(db, seats, lambda play_id, who, won, score: people[play_id].__setitem__(who, (won, score)))

    def table(play_id: int, game_id: int, day: date, times: int, batch: str | None) -> KnownTable:
        return KnownTable(play_id, game_id, day, times, people[play_id], batch is not None, batch in senders_own)

    query = select(*logged_plays.c["play_id", "game_id", "day", "times", "batch"])
    query = query.where(which, func.coalesce(logged_plays.c.batch, "").not_in(but_for))
    return await stream(db, query.order_by(logged_plays.c.play_id), table)


async def add(
    db: Connection, file: HistoryFile, rows: Sequence[tuple[int, Row]], titles: Mapping[int, str], now: datetime
) -> dict[int, int]:
    """Returns the play at each of these places. Everyone is a guest so far. A row that is there already stays."""
    origins = {f"history:{file.file_id}:{place}": place for place, _ in rows}
    title_ids = {game_id: typed_id(titles[game_id]) for game_id in {row.game_id for _, row in rows}}
    shared = {"guild_id": file.guild_id, "batch": file.batch, "made_at": now, "earns_points": False}
    values = [
        {
            **shared,
            **row._asdict(),
            "origin": origin,
            "title": titles[row.game_id],
            "title_id": title_ids[row.game_id],
            "guests": row.size,
            "ending": row.ending and row.ending.value,
            "guest_won": row.ending == Ending.WINNERS,
        }
        for origin, (_, row) in zip(origins, rows, strict=True)
    ]
    await db.execute(insert(db, logged_plays).on_conflict_do_nothing(), values)
    added = await db.execute(select(*logged_plays.c["origin", "play_id"]).where(logged_plays.c.origin.in_(origins)))
    return {origins[origin]: play_id for origin, play_id in added}


class PastTable(NamedTuple):
    play_id: int
    game_id: int
    title: str
    day: date
    times: int


async def with_ids(db: Connection, play_ids: Collection[int]) -> list[PastTable]:
    query = select(*logged_plays.c[PastTable._fields]).where(among(logged_plays.c.play_id, play_ids))
    return await stream(db, query.where(~logged_plays.c.struck).order_by(logged_plays.c.play_id), PastTable)


async def logged_apart(db: Connection, file: HistoryFile, member_id: int) -> list[tuple[int, date, int]]:
    """Game, day and times of the member's seats that no row was compared with: alone, elsewhere, or logged since."""
    query = select(*players.c["game_id", "day", "times"]).filter_by(member_id=member_id).join(logged_plays)
    since = logged_plays.c.batch.is_(None) & (logged_plays.c.made_at > file.made_at)
    apart = _ONE_PERSONS_WORD | logged_plays.c.guild_id.is_distinct_from(file.guild_id) | since
    return await stream(db, query.where(COUNTS, apart), lambda *row: row)


async def seat(
    db: Connection, member_id: int, name: str, claims: Sequence[Claim], own_ids: Mapping[int, int], revision: int
) -> None:
    """In a guest's place, at each table that has one left. They get no say in anyone else's part of it."""
    by_table = {claim.table: claim for claim in claims}
    there = select(players).where(_AT_IT, players.c.member_id == member_id).exists()
    query = select(*logged_plays.c["play_id", "game_id", "day", "times", "ending"], _SEATED_WINNERS)
    free = among(logged_plays.c.play_id, by_table), ~there, ~logged_plays.c.struck, logged_plays.c.size > _SEATED
    shared = {"member_id": member_id, "name": name, "answer": Answer.YES.value, "counts": True, "revision": revision}
    shared |= dict.fromkeys(["logger", "has_say", "another", "earns_points"], False)
    seats, wins = [], []
    for play_id, game_id, day, times, ending, winners in await stream(db, query.where(*free), lambda *row: row):
        claim = by_table[play_id]
        won = claim.won and ending == Ending.WINNERS and winners < claim.winners
        own = {"game_id": own_ids.get(game_id, game_id), "day": day, "times": times, "won": won, "score": claim.score}
        seats.append({**shared, "play_id": play_id, **own})
        if won:
            wins.append({"which": play_id, "guest_won": winners + 1 < claim.winners})
    if seats:
        await db.execute(players.insert(), seats)
        await _count_guests(db, among(logged_plays.c.play_id, by_table))
    if wins:
        await db.execute(update(logged_plays).filter_by(play_id=bindparam("which")), wins)


async def _count_guests(db: Connection, which: ColumnElement[bool]) -> None:
    await db.execute(update(logged_plays).where(which).values(guests=logged_plays.c.size - _SEATED))


async def unseat(db: Connection, member_id: int, play_ids: Collection[int]) -> set[int]:
    """A guest takes their place, unless that seat was logged by hand. Returns the games that they lose."""
    theirs = (players.c.member_id == member_id) & among(players.c.play_id, play_ids) & ~_THEIR_OWN_WORD
    gone = (await db.execute(delete(players).where(theirs).returning(*players.c["play_id", "game_id", "won"]))).all()
    await _count_guests(db, among(logged_plays.c.play_id, [each.play_id for each in gone]))
    won = among(logged_plays.c.play_id, [each.play_id for each in gone if each.won])
    await db.execute(update(logged_plays).where(won).values(guest_won=True))
    return {each.game_id for each in gone}


async def seats_in(db: Connection, file: HistoryFile) -> dict[int, list[int]]:
    """The file's tables at which each member sits, whichever file seated them."""
    found: dict[int, list[int]] = defaultdict(list)
    query = select(*players.c["member_id", "play_id"]).join(logged_plays).filter_by(batch=file.batch)
    await stream(db, query, lambda member_id, play_id: found[member_id].append(play_id))
    return found


async def some_of(db: Connection, file: HistoryFile, most: int) -> list[int]:
    return list(await db.scalars(select(logged_plays.c.play_id).filter_by(batch=file.batch).limit(most)))


async def remove(db: Connection, play_ids: Collection[int]) -> None:
    """One at which anyone still sits is theirs, and only stops being part of the file."""
    these = among(logged_plays.c.play_id, play_ids)
    await db.execute(delete(logged_plays).where(these, ~select(players).where(_AT_IT).exists()))
    await db.execute(update(logged_plays).where(these).values(batch=None))
