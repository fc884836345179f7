"""What each message of a weekly post holds."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from bot.app import App
from bot.charts.bars import draw_week
from bot.services import picks
from bot.services.members import member_of
from bot.services.picks import Highlight
from bot.services.reasons import Reason, Refused
from bot.services.week import KEPT, LEAD_TIME, badge_news
from friendless.club.boards import BOARDS, LEAD, Board, Row, standings
from friendless.club.week import Goal, goals
from friendless.days import DAY
from friendless.personalise.elements import BOARD_ELEMENTS, TITLES, board_element
from friendless.plays.evidence import Source
from friendless.plays.ledger import Credit
from friendless.schedule import Period
from storage import boards, guilds, posts, tastes
from storage import plays as stored_plays
from storage import shelf as shelves
from storage.boards import Award, FirstPlay, Freshness
from storage.posts import Post

TOP = 10


@dataclass(frozen=True)
class Lead:
    week: Period
    rows: Sequence[Row]
    last_ranks: Mapping[int, int]
    first_plays: Sequence[FirstPlay]
    goals: Sequence[Goal]
    members: int
    stale: int
    chart: bytes | None


@dataclass(frozen=True)
class FollowUp:
    week: Period
    board: Board
    rows: Sequence[Row]


@dataclass(frozen=True)
class BadgeNews:
    week: Period
    title: str
    awards: Sequence[Award]


async def contents(app: App, post: Post) -> Lead | FollowUp | BadgeNews:
    week, board = post.week, BOARD_ELEMENTS.get(post.element or board_element(LEAD))
    async with app.db.read() as db:
        if not board:
            earlier = [each for each in await posts.weekly(db, post.guild_id) if each.post_id < post.post_id]
            news = await badge_news(db, post.guild_id, earlier, post.made_at)
            return BadgeNews(week, TITLES.get(post.element or "", "Badges"), news.get(post.element or "", []))
        rows = await boards.posted(db, post.guild_id, week.last, board.key)
    if board.key != LEAD:
        return FollowUp(week, board, rows)
    return await _lead(app, post.guild_id, week, rows, post.made_at - 3 * LEAD_TIME)


async def preview(app: App, guild_id: int) -> Lead:
    """The next post, as far as its week has gone."""
    async with app.db.read() as db:
        week = (await guilds.get(db, guild_id)).weekly.so_far("week", app.now())
        club = await boards.club(db, guild_id, week)
    return await _lead(app, guild_id, week, await asyncio.to_thread(standings, BOARDS[LEAD], club), None)


async def _lead(app: App, guild_id: int, week: Period, rows: Sequence[Row], synced_after: datetime | None) -> Lead:
    async with app.db.read() as db:
        guild, shelves_now = await guilds.get(db, guild_id), await boards.freshness(db, guild_id)
        last_week = await boards.posted(db, guild_id, week.first - DAY, LEAD)
        firsts = await boards.first_plays(db, guild_id, week.first.replace(day=1), week.last)
    months = goals(week, [each.day for each in firsts], guild.goal, len(shelves_now))
    month, done, target = months[0]
    goal = (f"{month:%B}'s club goal: {done:,} of {target:,} first plays", done / target)
    chart = await app.workers.draw(draw_week, f"Shelf points, {week}", rows[:TOP], *goal) if rows else None
    return Lead(
        week=week,
        rows=rows,
        last_ranks={row.member_id: row.rank for row in last_week},
        first_plays=[each for each in firsts if each.day >= week.first],
        goals=months,
        members=len(shelves_now),
        stale=sum(_is_stale(each, week.first, synced_after) for each in shelves_now) if synced_after else 0,
        chart=chart,
    )


def _is_stale(shelf: Freshness, week_start: date, synced_after: datetime) -> bool:
    if not shelf.updated_at:
        return False
    if shelf.source == Source.BGG:
        return shelf.failing or shelf.updated_at < synced_after
    return shelf.updated_at.date() < week_start


@dataclass(frozen=True)
class MyWeek:
    week: Period
    place: Row | None
    plays: Sequence[tuple[Credit, str | None]]
    highlight: Highlight | None


async def my_week(app: App, member_id: int, post_id: int) -> MyWeek:
    member = await member_of(app, member_id)
    async with app.db.read() as db:
        post = await posts.get(db, post_id=post_id)
        if not post or app.now().date() - post.week.last > KEPT:
            raise Refused(Reason.WEEK_TOO_OLD)
        place = (await boards.places(db, post.guild_id, post.week.last, member_id)).get(LEAD)
        credits = await stored_plays.credits(db, member_id, post.week.first, post.week.last)
        titles = await shelves.names(db, member_id, {credit.game_id for credit in credits})
    if post.element and picks.is_personal(app, member):
        async with app.db.write() as db:  # pressing its button shows that they saw the post
            await tastes.log_post_seen(db, post_id, post.element, post.made_at, [member_id], app.now())
    plays = [(credit, titles.get(credit.game_id)) for credit in credits]
    return MyWeek(
        post.week, place, sorted(plays, key=lambda play: play[0].day), await picks.highlight(app, member, post.guild_id)
    )
