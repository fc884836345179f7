"""The statistics of a member's plays or a club's, and their year in review."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from bot.app import App
from bot.charts.calendar import Calendar, draw_calendar
from bot.charts.year import YearCard, draw_year
from bot.charts.year_card import year_card
from bot.services.members import today_for
from bot.services.reasons import Refused
from friendless.plays.ledger import Log
from friendless.plays.review import Review, club_log, review
from friendless.plays.span import Span, parse_span
from friendless.schedule import local_day
from storage import guilds, posts, statistics
from storage import shelf as shelves
from storage.database import Connection
from storage.guilds import Guild
from storage.posts import Post

NO_NAME = "A game with no name"
_SMALLEST_CLUB = 3


class StatisticsReason(Enum):
    NOT_A_PERIOD = auto()
    PERIOD_TO_COME = auto()
    NOT_FOR_ONE_GAME_OR_MEMBER = auto()
    NO_PLAYS_THAT_YEAR = auto()
    CLUB_TOO_SMALL = auto()


@dataclass(frozen=True)
class Statistics:
    review: Review
    today: date
    names: Mapping[int, str]  # of every game in the log
    minutes: int
    timed_plays: int  # those of games whose length is known
    years: Sequence[int]  # that have plays, latest first
    undated: int  # in the whole log
    should_play: Sequence[int]
    players: int | None  # None for a member's own

    @property
    def of_club(self) -> bool:
        return self.players is not None


@dataclass(frozen=True)
class YearInReview:
    card: YearCard
    picture: bytes
    of_club: bool


def span_of(typed: str, today: date) -> Span:
    span = parse_span(typed, today)
    if not span:
        raise Refused(StatisticsReason.NOT_A_PERIOD, typed=typed)
    if span.first > today:
        raise Refused(StatisticsReason.PERIOD_TO_COME, period=str(span))
    return span


async def of_member(app: App, member_id: int, guild_id: int | None, period: str) -> Statistics:
    today = await today_for(app, member_id, guild_id)
    span = span_of(period, today)
    async with app.db.read() as db:
        log, names = await statistics.member_log(db, member_id), await shelves.names(db, member_id)
        games = await shelves.games(db, member_id)
        # A friend's game takes as long as other shelves say.
        boxes = await shelves.box_facts(
            db, names.keys() - {game.id for game in games if game.minutes}, guild_id, member_id
        )
    lengths = {game_id: box["minutes"] for game_id, box in boxes.items() if box["minutes"]}
    lengths |= {game.id: game.minutes for game in games if game.minutes}
    ratings = {game.id: game.rating for game in games if game.rating}
    return await asyncio.to_thread(_work_out, log, span, today, names, lengths, ratings, None)


async def of_club(app: App, guild_id: int, period: str, viewer_id: int | None = None) -> Statistics:
    """Of the members on the server's boards. It names games, and never people."""
    async with app.db.read() as db:
        today = local_day(app.now(), (await guilds.get(db, guild_id)).timezone)
        span = span_of(period, today)
        if await _too_small(db, guild_id, viewer_id):
            raise Refused(StatisticsReason.CLUB_TOO_SMALL)
        most, tables = await statistics.most_by_one_member(db, guild_id), await statistics.logged_tables(db, guild_id)
        names, lengths = await statistics.club_names(db, guild_id), await statistics.club_lengths(db, guild_id)
        players = await statistics.club_players(db, guild_id, span.first, span.last)
    return await asyncio.to_thread(lambda: _work_out(club_log(most, tables), span, today, names, lengths, {}, players))


async def _too_small(db: Connection, guild_id: int, viewer_id: int | None) -> bool:
    """Whether the club's totals would give away the plays of someone whose numbers are private."""
    people = await statistics.who_has_plays(db, guild_id, _SMALLEST_CLUB)
    return len(people) < _SMALLEST_CLUB and not all(visible or each == viewer_id for each, visible in people)


def _work_out(
    log: Log,
    span: Span,
    today: date,
    names: Mapping[int, str],
    lengths: Mapping[int, int],
    ratings: Mapping[int, float],
    players: int | None,
) -> Statistics:
    found = review(log, span, today)
    return Statistics(
        review=found,
        today=today,
        names={game_id: names.get(game_id, NO_NAME) for game_id in {game_id for game_id, _ in log}},
        minutes=found.minutes(lengths),
        timed_plays=sum(plays for game_id, plays in found.ranked if game_id in lengths),
        years=sorted({day.year for _, day in log if day and day <= today}, reverse=True),
        undated=sum(plays for (_, day), plays in log.items() if not day),
        should_play=found.should_play(ratings, today),
        players=players,
    )


async def calendar_of(app: App, found: Statistics) -> bytes | None:
    """None where one day or none would be coloured."""
    span, by_day = found.review.span, found.review.by_day
    if len(by_day) < 2:
        return None
    title = f"Plays in {span}" if span.year else "Plays, month by month"
    return await app.workers.draw(draw_calendar, title, Calendar.of(span, by_day))


async def member_year(app: App, member_id: int, guild_id: int | None, year: int, name: str) -> YearInReview | None:
    """None for a year with no dated plays."""
    return await _year_in_review(app, await of_member(app, member_id, guild_id, str(year)), name)


async def club_year(
    app: App, guild_id: int, year: int, name: str = "Our club", viewer_id: int | None = None
) -> YearInReview | None:
    """None for a year with no dated plays. `name` is the server's, which only Discord knows."""
    return await _year_in_review(app, await of_club(app, guild_id, str(year), viewer_id), name)


async def _year_in_review(app: App, found: Statistics, name: str) -> YearInReview | None:
    if not found.review.plays:
        return None
    over = found.review.span.last <= found.today
    card = year_card(name, found.review, found.names, found.minutes, over, found.players)
    return YearInReview(card, await app.workers.draw(draw_year, card), found.of_club)


async def year_for_post(app: App, guild: Guild, post: Post, name: str) -> YearInReview | None:
    """Last year's, if the organiser has agreed and this is the first message of the new year."""
    year = local_day(post.made_at, guild.timezone).year
    if not guild.year_review or post.week.last >= date(year, 3, 1):  # after so long a pause, it is old news
        return None
    async with app.db.read() as db:
        earlier = [each for each in await posts.weekly(db, guild.guild_id) if each.post_id < post.post_id]
        too_small = await _too_small(db, guild.guild_id, None)
    if too_small or any(local_day(each.made_at, guild.timezone).year == year for each in earlier):
        return None
    return await club_year(app, guild.guild_id, year - 1, name)
