"""Leaderboards on demand."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from bot.app import App
from bot.services.personalise import picks
from bot.services.week import last_week
from friendless.club.boards import BOARDS, Board, BoardRow, all_standings
from friendless.club.week import month_before, winners
from friendless.days import DAY
from friendless.paging import Page, page_of
from friendless.plays.evidence import GRACE
from friendless.schedule import Period, local_day
from storage import boards, guilds
from storage.database import Connection
from storage.guilds import Guild

ROWS = 10
_MONTHS_LOOKED_BACK = 12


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
    awaits_proof: bool
    has_bgg_data: bool


async def _period(db: Connection, guild: Guild, span: str, now: datetime) -> Period:
    """Weeks begin and end where the weekly posts' do."""
    if span == "last week":
        return await last_week(db, guild, now)
    if span == "last month":
        return month_before(local_day(now, guild.timezone), guild.weekly)
    period = guild.weekly.so_far(span, now)
    if span == "week":
        return replace(period, first=min((await last_week(db, guild, now)).last + DAY, period.last))
    return period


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
        period = await _period(db, await guilds.get(db, guild_id), span, app.now())
        has_joined = guild_id in await guilds.joined_by(db, viewer_id)
        has_bgg_data = await boards.has_bgg_data(db, guild_id)
        club = await boards.club(db, guild_id, period)
    tables: Mapping[str, Sequence[BoardRow]] = await asyncio.to_thread(all_standings, club)
    own_rows = {name: row for name, rows in tables.items() for row in rows if row.member_id == viewer_id}
    board = BOARDS[key] if key in BOARDS else await picks.opening_board(app, viewer_id, guild_id, own_rows)
    viewer = next((entrant for entrant in club.entrants if entrant.member_id == viewer_id), None)
    score = board.rule(viewer, club) if viewer else None
    page = page_of(tables[board.key], number, ROWS)
    return Leaderboard(
        board,
        span,
        period,
        tables[board.key],
        page,
        viewer_id,
        on_boards=bool(viewer),
        own=own_rows.get(board.key),
        own_score=score,
        awaits_proof=has_joined and not viewer,
        has_bgg_data=has_bgg_data,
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


@dataclass(frozen=True)
class PastWinners:
    page: Page[tuple[date, Sequence[BoardRow]]]
    has_bgg_data: bool


async def month_winners(app: App, guild_id: int, number: int) -> PastWinners:
    """Newest first. A month that no post has closed is kept here, once it is too late to log plays for it."""
    async with app.db.read() as db:
        guild, found = await guilds.get(db, guild_id), await boards.winners(db, guild_id)
        opened_at = await boards.opened_at(db, guild_id) or app.now()
        has_bgg_data = await boards.has_bgg_data(db, guild_id)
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
    won = [(first, rows) for first, rows in sorted(found.items(), reverse=True) if rows]
    return PastWinners(page_of(won, number, ROWS), has_bgg_data)
