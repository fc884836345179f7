"""The statistics of a member's plays or a club's, and their year in review."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, auto

from bot.app import App
from bot.charts.calendar import Calendar, draw_calendar
from bot.charts.year import YearCard, draw_year
from bot.charts.year_card import year_card
from bot.services.members import today_for
from bot.services.reasons import Refused
from friendless.club.games import ClubGames
from friendless.club.tables import ClubTables
from friendless.plays.details import PlayDetail, timed_plays
from friendless.plays.ledger import Log
from friendless.plays.review import Review, review
from friendless.plays.span import Span, parse_span
from friendless.schedule import local_day
from friendless.wording import N_, gettext
from storage import club_games, club_tables, guilds, posts, statistics
from storage import plays as ledgers
from storage import shelf as shelves
from storage.guilds import Guild
from storage.posts import Post

NO_NAME = N_("A game with no name")


class StatisticsReason(Enum):
    NOT_A_PERIOD = auto()
    PERIOD_TO_COME = auto()
    NOT_FOR_ONE_GAME_OR_MEMBER = auto()
    CLUB_TOO_SMALL = auto()


@dataclass(frozen=True)
class Statistics:
    review: Review
    today: date
    names: Mapping[int, str]  # of every game in the log
    minutes: int
    timed_plays: int  # those whose length was logged, or whose game's is known
    years: Sequence[int]  # that have plays, latest first
    undated: int  # in the whole log
    should_play: Sequence[int]
    players: int | None  # None for a member's own
    withheld: bool = False  # some of the club's plays are left out, being those of too few people
    has_unknown_players: bool = False  # so `players` is only the members among them
    may_join: bool = False  # whoever asked has not joined the club's leaderboards
    only_expansions: bool = False  # they have plays, but none that statistics count

    @property
    def of_club(self) -> bool:
        return self.players is not None


@dataclass(frozen=True)
class YearInReview:
    card: YearCard
    picture: bytes
    of_club: bool
    game_ids: Sequence[int]  # that it names
    years: Sequence[int]  # that have plays, latest first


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
        games, details = await shelves.games(db, member_id), await ledgers.details(db, member_id)
        only_expansions = not log and bool((await ledgers.size(db, member_id)).plays)
        # A friend's game takes as long as the club says.
        played = {game_id for game_id, day in log if span.first <= (day or date.min) <= span.last}
        untimed = played - {game.id for game in games if game.minutes}
        club = await club_games.load(db, guild_id or await guilds.home_of(db, member_id), untimed, also=[member_id])
    lengths = await asyncio.to_thread(_lengths, club, untimed)
    lengths |= {game.id: game.minutes for game in games if game.minutes}
    ratings = {game.id: game.rating for game in games if game.rating}
    found = await asyncio.to_thread(_work_out, log, span, today, names, lengths, ratings, None, details)
    return replace(found, only_expansions=only_expansions)


def _lengths(club: ClubGames, game_ids: Iterable[int]) -> dict[int, int]:
    return {game_id: minutes for game_id in game_ids if (minutes := club.game(game_id).minutes)}


async def of_club(app: App, guild_id: int, period: str, viewer_id: int | None = None) -> Statistics:
    """It names games, and never people."""
    async with app.db.read() as db:
        today = local_day(app.now(), (await guilds.get(db, guild_id)).timezone)
        span = span_of(period, today)
        tables = await club_tables.read(db, guild_id, viewer_id=viewer_id)
        timed = await statistics.lengths_on_boards(db, guild_id, span.first, span.last)
        may_join = viewer_id is not None and guild_id not in await guilds.joined_by(db, viewer_id)
    return replace(await asyncio.to_thread(_of_club, tables, span, today, timed), may_join=may_join)


def _of_club(tables: ClubTables, span: Span, today: date, timed: Sequence[PlayDetail]) -> Statistics:
    """The reply tells of the period, its year and the year before. Each must have enough people behind it."""
    shown = tables.shown(span.first, span.last)
    if shown.withheld and not shown.tables:
        raise Refused(StatisticsReason.CLUB_TOO_SMALL)
    year = span.year or today.year
    by_year = {
        key: plays
        for each in (Span(year - 1), Span(year))
        for key, plays in tables.shown(each.first, each.last).log.items()
    }
    outside = {
        key: plays for key, plays in tables.shown().log.items() if not span.first <= (key[1] or date.min) <= span.last
    }
    log = {**outside, **shown.log}
    played = {game_id for game_id, _ in (*log, *by_year)}
    names = {game_id: tables.games.name(game_id) for game_id in played}
    details = [each._replace(game_id=tables.games.id_of(each.game_id)) for each in timed if not shown.withheld]
    found = _work_out(log, span, today, names, _lengths(tables.games, played), {}, len(shown.players), details)
    yearly = review(by_year, Span(year), today)
    guarded = replace(found.review, in_year=yearly.in_year, dropped=yearly.dropped)
    found = replace(found, withheld=shown.withheld, has_unknown_players=shown.has_unknown_players)
    return replace(found, review=guarded, names=names)


def _work_out(
    log: Log,
    span: Span,
    today: date,
    names: Mapping[int, str],
    lengths: Mapping[int, int],
    ratings: Mapping[int, float],
    players: int | None,
    details: Sequence[PlayDetail],
) -> Statistics:
    found, no_name = review(log, span, today), gettext(NO_NAME)
    spent = found.time_spent(lengths, timed_plays(log, details, found.covers))
    return Statistics(
        review=found,
        today=today,
        names={game_id: names.get(game_id, no_name) for game_id in {game_id for game_id, _ in log}},
        minutes=spent.minutes,
        timed_plays=spent.plays,
        years=sorted({day.year for _, day in log if day and day <= today}, reverse=True),
        undated=sum(plays for (_, day), plays in log.items() if not day),
        should_play=found.should_play(ratings, today),
        players=players,
    )


async def latest_club_year(app: App, guild_id: int, viewer_id: int) -> Statistics:
    """This year's or, while that has nothing to show, last year's."""
    for period in ("this year", "last year"):
        with suppress(Refused):  # too few played
            if (found := await of_club(app, guild_id, period, viewer_id)).review.plays:
                return found
    return await of_club(app, guild_id, "this year", viewer_id)


async def calendar_of(app: App, found: Statistics) -> bytes | None:
    """None where one day or none would be coloured."""
    span, by_day = found.review.span, found.review.by_day
    if len(by_day) < 2:
        return None
    title = " · ".join([gettext("Plays, day by day"), str(span)]) if span.year else gettext("Plays, month by month")
    return await app.workers.draw(draw_calendar, title, Calendar.of(span, by_day))


async def club_year(app: App, guild_id: int, year: int, name: str = "") -> YearInReview | None:
    """None for a year with no dated plays. `name` is the server's, which only Discord knows."""
    found = await of_club(app, guild_id, str(year))
    return await year_in_review(app, found, name) if found.review.plays else None


async def year_in_review(app: App, found: Statistics, name: str) -> YearInReview:
    """`found` is of one year, and has plays."""
    over = found.review.span.last <= found.today
    players = 0 if found.has_unknown_players else found.players
    card = year_card(name, found.review, found.names, found.minutes, over, players)
    named = [each.game_id for each in (*found.review.ranked[: len(card.most_played)], *found.review.new[:1])]
    return YearInReview(card, await app.workers.draw(draw_year, card), found.of_club, named, found.years)


async def year_for_post(app: App, guild: Guild, post: Post, name: str) -> YearInReview | None:
    """Last year's, if the organiser has agreed and this is the first message of the new year."""
    year = local_day(post.made_at, guild.timezone).year
    if not guild.year_review or post.week.last >= date(year, 3, 1):  # after so long a pause, it is old news
        return None
    async with app.db.read() as db:
        earlier = [each for each in await posts.weekly(db, guild.guild_id) if each.post_id < post.post_id]
    if any(local_day(each.made_at, guild.timezone).year == year for each in earlier):
        return None
    with suppress(Refused):  # too few played
        return await club_year(app, guild.guild_id, year - 1, name)
    return None
