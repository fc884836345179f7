"""Leaderboards and badges on demand."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.app import App
from bot.charts.bars import draw_badges
from bot.services import picks
from friendless.club.badges import BADGES, Badge, next_badges
from friendless.club.boards import BOARDS, LEAD, Board, Club, Row, standings
from friendless.paging import Page, page_of
from friendless.personalise.elements import BADGE_ELEMENTS, BOARD_ELEMENTS, badge_element, board_element
from friendless.schedule import Period
from storage import badges, boards, guilds

ROWS = 10
_BADGES_DRAWN = 6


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


@dataclass(frozen=True)
class BadgeCase:
    earned: Mapping[str, Sequence[Badge]]  # by family, favourite first
    upcoming: Sequence[tuple[Badge, int]]
    picture: bytes | None
    showing_id: int | None


async def badge_case(app: App, member_id: int, guild_id: int | None) -> BadgeCase:
    async with app.db.read() as db:
        progress = (await badges.progress(db, [member_id]))[member_id]
    order = [BADGE_ELEMENTS[each] for each in await picks.preferred_order(app, member_id, guild_id, BADGE_ELEMENTS)]
    held = [badge for key, badge in BADGES.items() if key in progress and progress[key].earned_at]
    earned = {family: [badge for badge in held if badge.family == family] for family in order}

    # The nearest of each family, then the second nearest of the favourites.
    queues = [[pair for pair in next_badges(progress) if pair[0].family == family] for family in order]
    chosen = [queue[depth] for depth in range(2) for queue in queues if len(queue) > depth][:_BADGES_DRAWN]
    upcoming = sorted(chosen, key=lambda pair: order.index(pair[0].family))
    if not upcoming:
        return BadgeCase(earned, [], None, None)
    bars = [
        (badge.name, badge.blurb, badge.family, badge.progress(done), done / badge.goal) for badge, done in upcoming
    ]
    picture = await app.workers.draw(draw_badges, "Your next badges", bars)
    showing_id = await picks.log_view(app, member_id, badge_element(upcoming[0][0].family), opened=True)
    return BadgeCase(earned, upcoming, picture, showing_id)
