"""Tables that were logged in Discord, what each seat gives its member's ledger, and their public posts."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, func, select, true, update

from friendless.played.table import Answer, Ending, Result, Seat, Table, When
from friendless.shelf.games import Title
from friendless.shelf.titles import typed_id
from storage.database import Connection, among, batches, insert, put, stream
from storage.schema import logged_plays, players

COUNTS: ColumnElement[bool] = players.c.counts == true()
_EMPTY = ~select(players).where(players.c.play_id == logged_plays.c.play_id).exists()
# The club's history is the club's, whether or not anyone has said That's me.
IN_HISTORY = logged_plays.c.batch.is_not(None) & logged_plays.c.guild_id.is_not(None) & ~logged_plays.c.struck
COUNTS_FOR_CLUB = IN_HISTORY | select(players).where(players.c.play_id == logged_plays.c.play_id, COUNTS).exists()
_PRESENT = players.c.answer != Answer.NO.value
WAITING = players.c.answer == Answer.WAITING.value
_LIVE = ~logged_plays.c.draft & ~logged_plays.c.struck


class Booking(NamedTuple):
    """What counting a play did for one member."""

    added: bool = True  # False if another source had reported it
    badges: Sequence[str] = ()
    plays_before: int = 0  # of this game, on any day
    points: float = 0  # gained in all, which for a play that is logged late is not that day's credit


class SeatEntry(NamedTuple):
    """A seat, as its member's ledger has it."""

    game_id: int  # of their own copy
    counts: bool = False
    revision: int = 0  # 0 until it has counted
    booking: Booking | None = None


@dataclass(frozen=True)
class LoggedPlay:
    play_id: int
    origin: str
    table: Table
    entries: Mapping[int, SeatEntry]  # by member

    @property
    def game_ids(self) -> set[int]:
        """The table's own, and those of its players' copies."""
        return {self.table.game.id, *(entry.game_id for entry in self.entries.values())}

    def counts_for(self, member_id: int) -> bool:
        return member_id in self.entries and self.entries[member_id].counts


def _table_row(table: Table) -> dict[str, Any]:
    return {
        "guild_id": table.guild_id,
        "game_id": table.game.id,
        "title": table.game.name,
        "title_id": typed_id(table.game.name),
        **table.when._asdict(),
        "guests": table.guests,
        "size": table.size,
        "made_at": table.made_at,
        "ending": table.result.ending and table.result.ending.value,
        "guest_won": table.result.guest_won,
        "draft": table.draft,
        "struck": table.struck,
        "batch": table.batch,
    }


def _seat_rows(play: LoggedPlay) -> dict[int, dict[str, Any]]:
    table, rows = play.table, {}
    for seat in table.seats:
        entry = play.entries[seat.member_id]
        rows[seat.member_id] = {
            "play_id": play.play_id,
            "member_id": seat.member_id,
            "name": seat.name,
            "answer": seat.answer.value,
            "logger": seat.logger,
            "has_say": seat.has_say,
            "another": seat.another,
            "won": seat.member_id in table.result.winners,
            "score": table.result.scores.get(seat.member_id),
            **table.when_for(seat)._asdict(),
            **entry._asdict(),
            "booking": entry.booking and json.dumps(entry.booking._asdict()),
        }
    return rows


def _play(row: Any, seat_rows: Sequence[Any]) -> LoggedPlay:
    when, seats, entries = When(row.day, row.times, row.earns_points), [], {}
    for each in seat_rows:
        own = When(each.day, each.times, each.earns_points)
        seats.append(
            Seat(
                each.member_id,
                each.name,
                Answer(each.answer),
                logger=each.logger,
                has_say=each.has_say,
                another=each.another,
                own_when=None if own == when else own,
            )
        )
        booking = Booking(**json.loads(each.booking)) if each.booking else None
        entries[each.member_id] = SeatEntry(each.game_id, each.counts, each.revision, booking)
    result = Result(
        Ending(row.ending) if row.ending else None,
        frozenset(each.member_id for each in seat_rows if each.won),
        row.guest_won,
        {each.member_id: each.score for each in seat_rows if each.score is not None},
    )
    table = Table(
        guild_id=row.guild_id,
        game=Title(row.game_id, row.title),
        when=when,
        seats=tuple(seats),
        guests=row.guests,
        size=row.size,
        made_at=row.made_at,
        result=result,
        draft=row.draft,
        struck=row.struck,
        batch=row.batch,
    )
    return LoggedPlay(row.play_id, row.origin, table, entries)


async def add(db: Connection, by_origin: Mapping[str, Table]) -> list[LoggedPlay]:
    """They count for nobody yet. A table whose origin has been logged already is left out."""
    statement = insert(db, logged_plays).on_conflict_do_nothing().returning(*logged_plays.c["play_id", "origin"])
    added = []
    for batch in batches(by_origin.items()):
        rows = [{"origin": origin, **_table_row(table)} for origin, table in batch]
        for play_id, origin in await db.execute(statement, rows):
            table = by_origin[origin]
            entries = {seat.member_id: SeatEntry(table.game.id) for seat in table.seats}
            added.append(LoggedPlay(play_id, origin, table, entries))
    await put(db, players, (row for play in added for row in _seat_rows(play).values()))
    return added


async def title_as_logged(db: Connection, member_id: int, game_id: int) -> str | None:
    seats = select(players.c.play_id).filter_by(member_id=member_id, game_id=game_id)
    title: str | None = await db.scalar(select(logged_plays.c.title).where(logged_plays.c.play_id.in_(seats)).limit(1))
    return title


async def set_own_games(db: Connection, member_id: int, games: Mapping[int, int]) -> None:
    """Which of the member's games each of these plays counts for."""
    for play_id, game_id in games.items():
        await db.execute(update(players).filter_by(play_id=play_id, member_id=member_id).values(game_id=game_id))


async def save(db: Connection, old: LoggedPlay, new: LoggedPlay) -> None:
    """Only what differs is written, so a seat that its member has deleted meanwhile stays deleted."""
    play_id = old.play_id
    if not new.table.seats:
        await remove(db, [play_id])
        return
    if (row := _table_row(new.table)) != _table_row(old.table):
        if (new.table.game.id, new.table.day) != (old.table.game.id, old.table.day):
            row["kept_place"] = None
        await db.execute(update(logged_plays).filter_by(play_id=play_id).values(row))
    before, after = _seat_rows(old), _seat_rows(new)
    if gone := before.keys() - after.keys():
        await db.execute(delete(players).filter_by(play_id=play_id).where(players.c.member_id.in_(gone)))
    await put(db, players, (row for member_id, row in after.items() if member_id not in before))
    for member_id in before.keys() & after.keys():
        if differing := {name: value for name, value in after[member_id].items() if value != before[member_id][name]}:
            await db.execute(update(players).filter_by(play_id=play_id, member_id=member_id).values(differing))


async def save_bookings(db: Connection, play_id: int, bookings: Mapping[int, Booking]) -> None:
    rows = [{"who": member_id, "booking": json.dumps(booking._asdict())} for member_id, booking in bookings.items()]
    if rows:
        await db.execute(update(players).filter_by(play_id=play_id, member_id=bindparam("who")), rows)


async def keep_places(db: Connection, by_play: Mapping[int, int], of_others_than: int) -> None:
    """A table that counts for that member alone keeps nothing, or they could be paid one place many times."""
    others = select(players).where(players.c.play_id == logged_plays.c.play_id, players.c.member_id != of_others_than)
    statement = update(logged_plays).filter_by(play_id=bindparam("which")).where(others.where(COUNTS).exists())
    if by_play:
        await db.execute(statement, [{"which": play_id, "kept_place": place} for play_id, place in by_play.items()])


async def set_counts(db: Connection, play_id: int, member_id: int, *, counts: bool) -> None:
    await db.execute(update(players).filter_by(play_id=play_id, member_id=member_id).values(counts=counts))


async def remove(db: Connection, play_ids: Collection[int]) -> None:
    await db.execute(delete(logged_plays).where(among(logged_plays.c.play_id, play_ids)))


async def lock(db: Connection, play_ids: Collection[int]) -> None:
    query = select(logged_plays.c.play_id).where(among(logged_plays.c.play_id, play_ids))
    await db.execute(query.order_by(logged_plays.c.play_id).with_for_update(key_share=True))


async def seated_at(db: Connection, play_ids: Collection[int]) -> set[int]:
    return set(await db.scalars(select(players.c.member_id).where(among(players.c.play_id, play_ids)).distinct()))


async def get(db: Connection, play_id: int) -> LoggedPlay | None:
    return next(iter(await _where(db, logged_plays.c.play_id == play_id)), None)


async def with_ids(db: Connection, play_ids: Collection[int]) -> list[LoggedPlay]:
    return await _where(db, among(logged_plays.c.play_id, play_ids)) if play_ids else []


async def from_origins(db: Connection, origins: Collection[str]) -> list[LoggedPlay]:
    return await _where(db, logged_plays.c.origin.in_(origins))


def _seated(*conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    return logged_plays.c.play_id.in_(select(players.c.play_id).where(*conditions))


async def on_days(
    db: Connection, member_ids: Collection[int], days: Collection[date], game_ids: Collection[int]
) -> list[LoggedPlay]:
    """Those that any of these people are at, or have been asked about. Drafts and struck plays are left out.

    `game_ids` may be the table's own, or those of these people's copies.
    """
    there = (players.c.member_id.in_(member_ids), players.c.day.in_(days), _PRESENT)
    of_game = logged_plays.c.game_id.in_(game_ids) | _seated(*there, players.c.game_id.in_(game_ids))
    return await _where(db, _seated(*there) & _LIVE & of_game)


async def logged_in(db: Connection, guild_id: int, since: datetime) -> list[LoggedPlay]:
    """Those that were logged one by one. Drafts and struck plays are left out."""
    recent = (logged_plays.c.made_at >= since) & logged_plays.c.batch.is_(None)
    return await _where(db, (logged_plays.c.guild_id == guild_id) & recent & _LIVE)


async def counted(db: Connection, member_id: int) -> list[LoggedPlay]:
    return await _where(db, _seated(players.c.member_id == member_id, COUNTS))


async def asking(db: Connection, member_id: int, since: datetime, most: int) -> list[LoggedPlay]:
    recent = logged_plays.c.made_at > since
    return await _where(db, _seated(players.c.member_id == member_id, WAITING) & _LIVE & recent, most)


async def in_guild(db: Connection, guild_id: int, member_id: int, most: int) -> list[LoggedPlay]:
    """What an organiser may strike, or has struck."""
    theirs = _seated(players.c.member_id == member_id, _PRESENT)
    return await _where(db, theirs & (logged_plays.c.guild_id == guild_id) & ~logged_plays.c.draft, most)


async def _where(db: Connection, condition: ColumnElement[bool], most: int | None = None) -> list[LoggedPlay]:
    """Newest first, each with whoever logged it first."""
    query = select(logged_plays).where(condition).order_by(logged_plays.c.play_id.desc()).limit(most)
    found: list[LoggedPlay] = []
    for rows in batches(await db.execute(query)):
        seats = select(players).where(players.c.play_id.in_([row.play_id for row in rows]))
        by_play = defaultdict(list)
        for seat in await db.execute(seats.order_by(players.c.logger.desc(), players.c.name, players.c.member_id)):
            by_play[seat.play_id].append(seat)
        found += [_play(row, by_play[row.play_id]) for row in rows if by_play[row.play_id]]
    return found


async def times_on(db: Connection, member_ids: Collection[int], day: date, *, logged_by_them: bool) -> dict[int, int]:
    """Each member's plays of that day: those that they logged themselves, or those that others did."""
    query = select(players.c.member_id, func.sum(players.c.times)).filter_by(day=day, logger=logged_by_them)
    query = query.where(players.c.member_id.in_(member_ids), COUNTS).group_by(players.c.member_id)
    return {member_id: int(times) for member_id, times in await db.execute(query)}


async def logged_since(db: Connection, member_id: int, since: datetime) -> int:
    """How many plays the member has logged one by one, whatever their dates."""
    recent = select(logged_plays.c.play_id).where(logged_plays.c.made_at > since, logged_plays.c.batch.is_(None))
    query = select(func.count()).where(
        players.c.play_id.in_(recent), players.c.member_id == member_id, players.c.logger
    )
    return int(await db.scalar(query) or 0)


async def forget_unanswered(db: Connection, before: datetime) -> set[int]:
    """Returns the plays that have lost a seat."""
    old = logged_plays.c.made_at <= before
    await db.execute(delete(logged_plays).where(old, logged_plays.c.draft))
    at_old = players.c.play_id.in_(select(logged_plays.c.play_id).where(old))
    winners = select(players.c.play_id).where(at_old, players.c.won)
    unclaimed = logged_plays.c.play_id.in_(winners.where(~_PRESENT).except_(winners.where(_PRESENT)))
    await db.execute(update(logged_plays).where(unclaimed, ~logged_plays.c.guest_won).values(ending=None))
    unanswered = delete(players).where(at_old, players.c.answer != Answer.YES.value)
    changed = set(await db.scalars(unanswered.returning(players.c.play_id)))
    await forget_empty(db)
    return changed


async def forget_empty(db: Connection) -> None:
    await db.execute(delete(logged_plays).where(_EMPTY, ~IN_HISTORY))


async def counted_for(db: Connection, member_id: int, most: int) -> int:
    return len(
        (await db.execute(select(players.c.play_id).filter_by(member_id=member_id).where(COUNTS).limit(most))).all()
    )


async def scoring_for(db: Connection, member_id: int, first: datetime, last: datetime, most: int) -> list[int]:
    """The ids of the latest plays that were logged between these moments, and could earn the member something."""
    query = select(players.c.play_id).filter_by(member_id=member_id).where(COUNTS)
    query = query.join(logged_plays, logged_plays.c.play_id == players.c.play_id)
    query = query.where(logged_plays.c.earns_points, logged_plays.c.made_at.between(first, last))
    return list(await db.scalars(query.order_by(players.c.play_id.desc()).limit(most)))


async def retitle(db: Connection, member_id: int, misspelt_id: int, game_id: int, title: str) -> None:
    """The plays that this member logged under a misspelt title, so that the club's search stops offering it."""
    own = select(players.c.play_id).filter_by(member_id=member_id, logger=True)
    misspelt = update(logged_plays).filter_by(game_id=misspelt_id).where(logged_plays.c.play_id.in_(own))
    await db.execute(misspelt.values(game_id=game_id, title=title, title_id=typed_id(title)))


async def latest_games(db: Connection, guild_id: int, most: int) -> list[Title]:
    """Of the tables that were posted in the server."""
    counted = select(players).where(players.c.play_id == logged_plays.c.play_id, COUNTS).exists()
    query = select(logged_plays.c.game_id, func.max(logged_plays.c.title)).group_by(logged_plays.c.game_id)
    query = query.where(logged_plays.c.guild_id == guild_id, logged_plays.c.size - logged_plays.c.guests > 1, counted)
    return [
        Title(*row) for row in await db.execute(query.order_by(func.max(logged_plays.c.play_id).desc()).limit(most))
    ]


async def names_in(db: Connection, guild_id: int) -> dict[int, str]:
    """Of everyone for whom a play counts there, as they were called at their latest."""
    query = select(*players.c["member_id", "name"]).join_from(players, logged_plays)
    query = query.where(logged_plays.c.guild_id == guild_id, COUNTS).group_by(*players.c["member_id", "name"])
    return dict(await stream(db, query.order_by(func.max(players.c.play_id)), lambda *pair: pair))
