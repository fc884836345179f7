"""What the boards are computed from, and the standings of posted weeks."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import delete, func, select

from friendless.club.boards import BoardRow, Club, Entrant, podium
from friendless.club.boards.ranking import PODIUM_ROWS
from friendless.club.ties import crowned
from friendless.days import DaySet
from friendless.plays.evidence import Source
from friendless.plays.ledger import Credit
from friendless.schedule import Period
from storage import cupboard
from storage.database import Connection, put, stream
from storage.guilds import on_boards
from storage.played import COUNTS
from storage.schema import credits, members, memberships, month_winners, players, standings
from storage.struck import is_struck

_CREDITED = credits.c.member_id == members.c.member_id
_LISTED = standings.c.score > 0  # the first release also kept scores below zero


async def club(db: Connection, guild_id: int, period: Period) -> Club:
    """A fixed number of queries, whatever the club's size."""
    figures = members.c["shelf_size", "cfm", "friendless", "visible"]
    entrants = await stream(
        db,
        on_boards(guild_id, members.c.play_days, members.c.member_id, memberships.c.name, *figures),
        lambda days, member_id, name, size, cfm, level, visible: Entrant(
            member_id, name, size, cfm, level, DaySet.from_bytes(days), visible=visible
        ),
    )
    plays = {entrant.member_id: entrant.credits for entrant in entrants}
    query = on_boards(guild_id, credits.c.member_id, *credits.c[Credit._fields]).join(credits, _CREDITED)
    await stream(
        db,
        query.where(credits.c.day.between(period.first, period.last), ~is_struck(guild_id, credits)),
        lambda member_id, *credit: plays.get(member_id, []).append(Credit(*credit)),
    )
    priors, by_id = (await cupboard.load(db, guild_id)).priors, {entrant.member_id: entrant for entrant in entrants}

    def note(member_id: int, game_id: int, day: date, play_id: int) -> None:
        if entrant := by_id.get(member_id):
            entrant.logged.setdefault((game_id, day), []).append(play_id)
            if play_id in priors:
                entrant.cupboard[game_id, day] = priors[play_id]

    query = on_boards(guild_id, *players.c["member_id", "game_id", "day", "play_id"]).join(
        players, players.c.member_id == members.c.member_id
    )
    await stream(db, query.where(COUNTS, players.c.day.between(period.first, period.last)), note)
    return Club(period, entrants)


class FirstPlay(NamedTuple):
    day: date
    member_id: int | None  # None, like `name`, for the cupboard's
    name: str | None
    game_id: int


async def first_plays(db: Connection, guild_id: int, first: date, last: date) -> list[FirstPlay]:
    query = (
        on_boards(guild_id, credits.c.day, credits.c.member_id, memberships.c.name, credits.c.game_id)
        .join(credits, _CREDITED)
        .where(credits.c.day.between(first, last), credits.c.owned, credits.c.prior == 0)
        .where(~is_struck(guild_id, credits))
    )
    found = await stream(db, query.order_by(credits.c.day, credits.c.member_id, credits.c.game_id), FirstPlay)
    shared = [(table.day, table.game_id) for table in (await cupboard.load(db, guild_id)).first_plays()]
    return [FirstPlay(day, None, None, game_id) for day, game_id in shared if day and first <= day <= last] + found


class Freshness(NamedTuple):
    member_id: int
    source: str | None  # None, like `updated_at`, for someone who only logs here
    updated_at: datetime | None
    failing: bool


async def freshness(db: Connection, guild_id: int) -> list[Freshness]:
    columns = members.c["member_id", "source", "updated_at"]
    return await stream(db, on_boards(guild_id, *columns, members.c.sync_error.is_not(None)), Freshness)


async def freeze(db: Connection, guild_id: int, week_end: date, tables: Mapping[str, Sequence[BoardRow]]) -> None:
    week = {"guild_id": guild_id, "week_end": week_end}
    rows = (
        {**week, "board": board, "member_id": row.member_id, "rank": row.rank, "score": row.score}
        for board, table in tables.items()
        for row in table
    )
    await put(db, standings, rows)


async def prune(db: Connection, guild_id: int, before: date) -> None:
    await db.execute(delete(standings).filter_by(guild_id=guild_id).where(standings.c.week_end < before))


async def posted(db: Connection, guild_id: int, week_end: date, board: str, most: int | None = None) -> list[BoardRow]:
    query = (
        select(standings.c.rank, standings.c.member_id, memberships.c.name, standings.c.score)
        .join_from(standings, memberships)
        .where(standings.c.guild_id == guild_id, standings.c.week_end == week_end, standings.c.board == board)
    )
    rows = await stream(db, query.where(_LISTED).order_by(standings.c.rank).limit(most), BoardRow)
    return sorted(rows, key=lambda row: (row.rank, row.name.casefold(), row.member_id))


async def posted_podium(db: Connection, guild_id: int, week_end: date, board: str) -> list[BoardRow]:
    return podium(await posted(db, guild_id, week_end, board, PODIUM_ROWS))


async def places(db: Connection, guild_id: int, week_end: date, member_id: int) -> dict[str, BoardRow]:
    """One member's row on each board that listed them, without their name."""
    query = select(standings.c.board, standings.c.rank, standings.c.score)
    rows = await db.execute(query.filter_by(member_id=member_id, guild_id=guild_id, week_end=week_end).where(_LISTED))
    return {board: BoardRow(rank, member_id, "", score) for board, rank, score in rows}


async def size(db: Connection, guild_id: int) -> int:
    return int(await db.scalar(on_boards(guild_id, func.count())) or 0)


async def has_bgg_data(db: Connection, guild_id: int) -> bool:
    """Whether anyone's scores rest on plays that came from BGG."""
    return bool(await db.scalar(on_boards(guild_id, func.count()).where(members.c.source == Source.BGG)))


async def joined_since(db: Connection, guild_id: int, since: datetime) -> set[int]:
    return set(await db.scalars(on_boards(guild_id, members.c.member_id).where(memberships.c.joined_at >= since)))


async def opened_at(db: Connection, guild_id: int) -> datetime | None:
    """When the longest-standing member joined."""
    moment: datetime | None = await db.scalar(on_boards(guild_id, func.min(memberships.c.joined_at)))
    return moment


async def keep_winners(
    db: Connection, guild_id: int, month: date, rows: Sequence[BoardRow], week_end: date | None = None
) -> None:
    key = {"guild_id": guild_id, "month": month}
    await db.execute(delete(month_winners).filter_by(**key))
    kept = ({**key, "member_id": row.member_id, "score": row.score, "week_end": week_end} for row in rows)
    await put(db, month_winners, kept)


async def winners(db: Connection, guild_id: int, week_end: date | None = None) -> dict[date, list[BoardRow]]:
    """Of every month, or of the one that a week's post names."""
    query = on_boards(guild_id, *month_winners.c["month", "member_id"], memberships.c.name, month_winners.c.score).join(
        month_winners, (month_winners.c.guild_id == guild_id) & (month_winners.c.member_id == members.c.member_id)
    )
    if week_end:
        query = query.where(month_winners.c.week_end == week_end)
    found: dict[date, list[BoardRow]] = {}
    await stream(
        db,
        query.order_by(memberships.c.name),
        lambda month, *row: found.setdefault(month, []).append(BoardRow(1, *row)),
    )
    return {month: crowned(rows) for month, rows in found.items()}  # earlier releases kept a tie of any size
