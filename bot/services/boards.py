"""Leaderboards on demand."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from bot.app import App
from bot.services.personalise import picks
from friendless.club.boards import BOARDS, Board, BoardRow, Club, standings
from friendless.club.week import month_before, winners
from friendless.days import DAY
from friendless.paging import Page, page_of
from friendless.plays.evidence import GRACE
from friendless.schedule import Period, Weekly, local_day
from storage import boards, guilds

ROWS = 10
SPANS = ("week", "last week", "month", "last month", "year")  # buttons carry these, so none may change
_MONTHS_LOOKED_BACK = 12


def all_standings(club: Club) -> dict[str, list[BoardRow]]:
    return {key: standings(board, club) for key, board in BOARDS.items()}


@dataclass(frozen=True)
class Leaderboard:
    board: Board
    span: str
    period: Period
    rows: Sequence[BoardRow]
    page: Page[BoardRow]
    viewer_id: int
    on_boards: bool
    own: BoardRow | None
    own_score: float | None  # also when it is too low to be listed


def _period(weekly: Weekly, span: str, now: datetime) -> Period:
    if span == "last week":
        return weekly.week_before(now)
    if span == "last month":
        return month_before(local_day(now, weekly.timezone), weekly)
    return weekly.so_far(span, now)


async def leaderboard(
    app: App, guild_id: int, viewer_id: int, key: str | None, span: str | None, number: int
) -> Leaderboard:
    """With no board named, it opens on the one that `picks.opening_board` chooses.

    With no span either, a week that has only just begun gives way to the one that holds last night's points.
    """
    found = await _leaderboard(app, guild_id, viewer_id, key, span or "week", number)
    if not (key or span or _shows_own_plays(found)) and found.period.last - found.period.first <= DAY:
        earlier = await _leaderboard(app, guild_id, viewer_id, None, "last week", number)
        return earlier if _shows_own_plays(earlier) else found
    return found


def _shows_own_plays(found: Leaderboard) -> bool:
    return bool(found.own) and not found.board.whole_shelf and found.board.key != "streak"


async def _leaderboard(app: App, guild_id: int, viewer_id: int, key: str | None, span: str, number: int) -> Leaderboard:
    async with app.db.read() as db:
        period = _period((await guilds.get(db, guild_id)).weekly, span, app.now())
        club = await boards.club(db, guild_id, period)
    tables: Mapping[str, Sequence[BoardRow]] = await asyncio.to_thread(all_standings, club)
    own_rows = {name: row for name, rows in tables.items() for row in rows if row.member_id == viewer_id}
    board = BOARDS[key] if key in BOARDS else await picks.opening_board(app, viewer_id, guild_id, own_rows)
    viewer = next((entrant for entrant in club.entrants if entrant.member_id == viewer_id), None)
    score = board.rule(viewer, club) if viewer else None
    page = page_of(tables[board.key], number, ROWS)
    return Leaderboard(
        board, span, period, tables[board.key], page, viewer_id, bool(viewer), own_rows.get(board.key), score
    )


async def with_present_names(app: App, guild_id: int, found: Leaderboard, viewer_name: str) -> Leaderboard:
    """After Discord was asked about those on the page. The viewer's name comes with each command."""
    async with app.db.read() as db:
        names = await guilds.names(db, guild_id)
    if names.get(found.viewer_id, viewer_name) != viewer_name:
        names[found.viewer_id] = viewer_name
        async with app.db.write() as db:
            await guilds.rename(db, guild_id, {found.viewer_id: viewer_name})
    rows = [row._replace(name=names.get(row.member_id, row.name)) for row in found.rows]
    return replace(found, rows=rows, page=page_of(rows, found.page.number, ROWS))


async def month_winners(app: App, guild_id: int, number: int) -> Page[tuple[date, Sequence[BoardRow]]]:
    """Newest first. A month that no post has closed is kept here, once it is too late to log plays for it."""
    async with app.db.read() as db:
        guild, found = await guilds.get(db, guild_id), await boards.winners(db, guild_id)
        opened_at = await boards.opened_at(db, guild_id) or app.now()
    today = local_day(app.now(), guild.timezone)
    month = month_before(today, guild.weekly)
    for _ in range(_MONTHS_LOOKED_BACK):
        if month.first not in found and month.last >= local_day(opened_at, guild.timezone):
            async with app.db.read() as db:
                found[month.first] = await asyncio.to_thread(winners, await boards.club(db, guild_id, month))
            if found[month.first] and today - month.last > GRACE:
                async with app.db.write() as db:
                    await boards.keep_winners(db, guild_id, month.first, found[month.first])
        month = month_before(month.first, guild.weekly)
    return page_of([(first, rows) for first, rows in sorted(found.items(), reverse=True) if rows], number, ROWS)
