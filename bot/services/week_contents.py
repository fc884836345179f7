"""What each message of a weekly post holds."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from random import Random

from bot.app import App
from bot.charts.bars import draw_week
from bot.services import challenges
from bot.services.members import member_of
from bot.services.personalise import picks
from bot.services.personalise.picks import Highlight
from bot.services.reasons import Reason, Refused
from bot.services.week import KEPT, LEAD_TIME, badge_news, month_ended, next_week
from friendless.club.boards import BOARDS, LEAD, PLAYED, Board, BoardRow, all_standings, top
from friendless.club.challenges import Standing
from friendless.club.cupboard import better_credit
from friendless.club.week import SHOWN, Activity, MonthGoal, activity_of, goals, winners
from friendless.days import DAY
from friendless.metrics import DEFAULT_RATE
from friendless.personalise.elements import BOARD_ELEMENTS, board_element
from friendless.plays.evidence import Source
from friendless.plays.ledger import Credit
from friendless.schedule import Period, local_day
from friendless.shelf.games import Game, counted
from friendless.shelf.report import Numbers, numbers
from friendless.shelf.titles import is_bgg
from friendless.wording import gettext
from storage import boards, club_games, club_tables, cupboard, guilds, personalise, posts, struck, wishes
from storage import plays as stored_plays
from storage import shelf as shelves
from storage.boards import Freshness
from storage.database import Connection
from storage.guilds import Guild
from storage.posts import Post
from storage.week import Award, unplayed_copies

_DRAWN = 10  # places in the chart
_WISHES_TRIED = 200


@dataclass(frozen=True)
class UnplayedCopy:
    game: Game
    owner_id: int | None  # None, like `owner`, for the cupboard's
    owner: str | None


@dataclass(frozen=True)
class NextTime:
    """An unplayed copy for next time, and who wants to play it."""

    copy: UnplayedCopy
    fans: Sequence[str]  # may be empty for the cupboard's


@dataclass(frozen=True)
class Scores:
    """The part of the first message that is fixed when its week closes."""

    board: Board  # shelf points or, if nobody has any, games played
    rows: Sequence[BoardRow]
    winners: Mapping[date, Sequence[BoardRow]]  # of a month that has just ended
    awards: Sequence[Award]  # those that have no message of their own


@dataclass(frozen=True)
class Lead:
    week: Period
    scores: Scores
    activity: Activity
    last_ranks: Mapping[int, int]
    newcomers: Collection[int]
    first_plays: Sequence[tuple[str, str | None]]  # each title, and whose copy it was; None for the cupboard
    goals: Sequence[MonthGoal]
    cupboard: Numbers
    match: NextTime | None
    challenges: Sequence[Standing]
    members: int
    stale: int
    chart: bytes | None
    has_bgg_data: bool


@dataclass(frozen=True)
class FollowUp:
    week: Period
    board: Board
    rows: Sequence[BoardRow]
    has_bgg_data: bool


@dataclass(frozen=True)
class BadgeNews:
    week: Period
    element: str
    awards: Sequence[Award]
    has_bgg_data: bool


async def contents(app: App, post: Post) -> Lead | FollowUp | BadgeNews:
    guild_id, week, element = post.guild_id, post.week, post.element or board_element(LEAD)
    board = BOARD_ELEMENTS.get(element)
    async with app.db.read() as db:
        has_bgg_data = await boards.has_bgg_data(db, guild_id)
        if board and board.key != LEAD:
            return FollowUp(week, board, await boards.posted(db, guild_id, week.last, board.key), has_bgg_data)
        posted = await posts.weekly(db, guild_id)
        news = await badge_news(db, guild_id, posted, week, post.made_at)
        if not board:
            return BadgeNews(week, element, news.get(element, []), has_bgg_data)
        key, apart = LEAD if post.element else PLAYED, {each.element for each in posted if each.week_end == week.last}
        scores = Scores(
            BOARDS[key],
            await boards.posted(db, guild_id, week.last, key),
            await boards.winners(db, guild_id, week.last),
            [award for family, awards in news.items() if family not in apart for award in awards],
        )
    return await _lead(app, guild_id, week, scores, post.made_at - 3 * LEAD_TIME if app.bgg else None)


async def preview(app: App, guild: Guild) -> Lead:
    """The next post, as far as its week has gone."""
    now, guild_id = app.now(), guild.guild_id
    _, week = next_week(guild, now)
    async with app.db.read() as db:
        tables = await asyncio.to_thread(all_standings, await boards.club(db, guild_id, week))
        news = await badge_news(db, guild_id, await posts.weekly(db, guild_id), week, now)
        month, won = month_ended(guild, week), {}
        if month and month.last < local_day(now, guild.timezone):
            won[month.first] = await asyncio.to_thread(winners, await boards.club(db, guild_id, month))
    key = LEAD if tables[LEAD] else PLAYED
    scores = Scores(BOARDS[key], tables[key], won, [award for awards in news.values() for award in awards])
    return await _lead(app, guild_id, week, scores, None)


async def _lead(app: App, guild_id: int, week: Period, scores: Scores, synced_after: datetime | None) -> Lead:
    chance = Random(f"{guild_id} {week.last}")  # so that a message that is sent again reads the same
    async with app.db.read() as db:
        guild, shelves_now = await guilds.get(db, guild_id), await boards.freshness(db, guild_id)
        last_week = await boards.posted(db, guild_id, week.first - DAY, scores.board.key)
        newcomers = await boards.joined_since(db, guild_id, datetime.combine(week.first, time(), UTC))
        firsts = await boards.first_plays(db, guild_id, week.first.replace(day=1), week.last)
        this_week = [each for each in firsts if each.day >= week.first]
        played = await club_tables.read(
            db, guild_id, week.first, week.last, with_games=[each.game_id for each in this_week]
        )
        held = counted(await cupboard.games(db, guild_id))
        match = await _match(db, guild_id, held, chance)
        running = await challenges.for_post(db, guild_id, week.first, app.now())
    chance.shuffle(this_week)  # not all may fit, and the same members must not always be the ones left out
    drawn, _ = top(scores.rows, _DRAWN)
    has_chart = scores.board.key == LEAD and len(drawn) > SHOWN  # or it would only repeat the text
    # Translators: {days} is a span of days, such as "23–29 Mar 2026"
    chart_title = gettext("{leaderboard}, {days}").format(leaderboard=gettext(scores.board.title), days=week)
    shown = await asyncio.to_thread(played.shown, week.first, week.last)
    game_ids = [each.game_id for each in shown.tables] + ([match.copy.game.id] if match else [])
    return Lead(
        week=week,
        scores=scores,
        activity=await asyncio.to_thread(activity_of, shown),
        last_ranks={row.member_id: row.rank for row in last_week},
        newcomers=newcomers,
        first_plays=[(played.games.name(each.game_id), each.name) for each in this_week],
        goals=goals(week, [each.day for each in firsts], guild.goal, len(shelves_now)),
        cupboard=numbers([game.plays for game in held], DEFAULT_RATE),
        match=match,
        challenges=running,
        members=len(shelves_now),
        stale=sum(_is_stale(each, week.first, synced_after) for each in shelves_now) if synced_after else 0,
        chart=await app.workers.draw(draw_week, chart_title, drawn) if has_chart else None,
        has_bgg_data=any(each.source == Source.BGG for each in shelves_now) or any(map(is_bgg, game_ids)),
    )


async def _match(db: Connection, guild_id: int, held: Sequence[Game], chance: Random) -> NextTime | None:
    """Drawn afresh each week. Until anyone has a wish that fits, one of the cupboard's games asks for it."""
    people = guilds.board_members(guild_id)
    wished = await wishes.game_ids(db, people)
    tried = chance.sample(wished, min(len(wished), _WISHES_TRIED))
    club = await club_games.load(db, guild_id, [*tried, *(game.id for game in held)])
    wanted, names = await wishes.fans(db, people, club), await guilds.names(db, guild_id)

    def copy_of(game_id: int, owner_id: int | None = None) -> UnplayedCopy:
        return UnplayedCopy(club.game(game_id), owner_id, names[owner_id] if owner_id else None)

    unplayed = await unplayed_copies(db, guild_id, club.ids_of(*wanted))
    owned = [copy_of(game_id, owner_id) for game_id, owner_id in unplayed if not club.is_hidden(game_id)]
    shared = [copy_of(game.id) for game in held if not game.plays and not club.is_hidden(game.id)]

    def draw() -> NextTime | None:
        copies = chance.sample(owned + shared, len(owned) + len(shared))

        def fans(copy: UnplayedCopy) -> set[int]:
            return wanted.get(copy.game.id, set()) - {copy.owner_id}

        if copy := next(filter(fans, copies), None):
            keen = sorted(names[member_id] for member_id in fans(copy))
            return NextTime(copy, chance.sample(keen, len(keen)))
        return NextTime(chance.choice(shared), []) if shared else None

    return await asyncio.to_thread(draw)


def _is_stale(shelf: Freshness, week_start: date, synced_after: datetime) -> bool:
    if not shelf.updated_at:
        return False
    if shelf.source == Source.BGG:
        return shelf.failing or shelf.updated_at < synced_after
    return shelf.updated_at.date() < week_start


@dataclass(frozen=True)
class MyWeek:
    week: Period
    place: BoardRow | None  # as it was posted
    on_boards: bool
    plays: Sequence[tuple[Credit, str | None]]
    highlight: Highlight | None

    @property
    def points(self) -> float:
        return round(sum(credit.points for credit, _ in self.plays), 1)


async def my_week(app: App, member_id: int, post_id: int) -> MyWeek:
    member = await member_of(app, member_id)
    async with app.db.read() as db:
        post = await posts.get(db, post_id=post_id)
        if not post or app.now().date() - post.week.last > KEPT:
            raise Refused(Reason.WEEK_TOO_OLD)
        place = (await boards.places(db, post.guild_id, post.week.last, member_id)).get(LEAD)
        credits = await stored_plays.credits(db, member_id, post.week.first, post.week.last)
        entries = set(await struck.entries(db, post.guild_id, member_id, post.week.first))
        credits = [each for each in credits if struck.Entry(each.day, each.game_id, struck=True) not in entries]
        priors = await cupboard.priors_of(db, post.guild_id, member_id, post.week.first, post.week.last)
        on_boards = (await guilds.joined_by(db, member_id)).get(post.guild_id, False)
        titles = await shelves.names(db, member_id, {credit.game_id for credit in credits})
    if post.element and picks.is_personal(app, member):
        async with app.db.write() as db:  # pressing its button shows that they saw the post
            await personalise.log_post_seen(db, post_id, post.element, post.made_at, [member_id], app.now())
    plays = [(better_credit(each, priors.get((each.game_id, each.day))), titles.get(each.game_id)) for each in credits]
    return MyWeek(
        post.week,
        place,
        on_boards,
        sorted(plays, key=lambda play: play[0].day),
        await picks.highlight(app, member, post.guild_id),
    )
