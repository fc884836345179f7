"""Leaderboards on demand."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.app import App
from bot.services import picks
from friendless.club.boards import BOARDS, LEAD, Board, Club, Row, standings
from friendless.paging import Page, page_of
from friendless.personalise.elements import BOARD_ELEMENTS, board_element
from friendless.schedule import Period
from storage import boards, guilds

ROWS = 10


def all_standings(club: Club) -> dict[str, list[Row]]:
    return {key: standings(board, club) for key, board in BOARDS.items()}


@dataclass(frozen=True)
class Leaderboard:
    board: Board
    span: str
    period: Period
    page: Page[Row]
    viewer_id: int
    on_boards: bool
    own: Row | None
    own_score: float | None  # also when it is too low to be listed


async def leaderboard(app: App, guild_id: int, viewer_id: int, key: str | None, span: str, number: int) -> Leaderboard:
    """With no board named, it opens on the viewer's favourite among those that list them."""
    async with app.db.read() as db:
        period = (await guilds.get(db, guild_id)).weekly.so_far(span, app.now())
        club = await boards.club(db, guild_id, period)
    tables: Mapping[str, Sequence[Row]] = await asyncio.to_thread(all_standings, club)
    own_rows = {name: row for name, rows in tables.items() for row in rows if row.member_id == viewer_id}
    if key in BOARDS:
        board = BOARDS[key]
    else:
        listed_on = [board_element(name) for name in own_rows or [LEAD]]
        board = BOARD_ELEMENTS[(await picks.preferred_order(app, viewer_id, guild_id, listed_on))[0]]
    viewer = next((entrant for entrant in club.entrants if entrant.member_id == viewer_id), None)
    score = board.rule(viewer, club) if viewer else None
    page = page_of(tables[board.key], number, ROWS)
    return Leaderboard(board, span, period, page, viewer_id, bool(viewer), own_rows.get(board.key), score)
