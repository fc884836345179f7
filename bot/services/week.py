"""Closing a server's week: fresh data first, then standings and messages fixed in one transaction."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.app import App
from bot.services import challenges
from bot.services.personalise import picks
from bot.services.personalise.learning import LEARNING_KEPT
from friendless.club import week as week_rules
from friendless.club.badges import BADGES, History, Progress, gains
from friendless.club.boards import LEAD, PLAYED, BoardRow, Club, all_standings
from friendless.days import DAY, WEEK
from friendless.personalise.elements import BOARD_ELEMENTS, badge_element, board_element, follow_ups
from friendless.plays.evidence import Source
from friendless.schedule import Period, local_day
from storage import badges, boards, club_tables, guilds, jobs, members, posts
from storage.database import Connection
from storage.guilds import Guild
from storage.jobs import JobKind
from storage.posts import Post
from storage.week import Award, awards

LEAD_TIME = timedelta(hours=1)  # syncs start this long before a post, and hold it up for no longer
KEPT = 8 * WEEK  # standings
_BADGE_NEWS = 2 * WEEK  # after a longer pause, a badge is no longer news
_BADGE_MESSAGES = 2  # in the longer post
_RESTING = 6  # how many of the latest messages make their kind less likely


def owed_week(guild: Guild, moment: datetime) -> Period | None:
    """What a post at this moment covers. A change of weekday makes one longer or shorter: each day comes once."""
    week = guild.weekly.week_before(moment)
    if guild.posted_through and guild.posted_through + WEEK >= week.first:
        week = replace(week, first=guild.posted_through + DAY)
    owed = guild.posts_since and moment > guild.posts_since and week.last - week.first >= 2 * DAY
    return week if owed else None


def next_week(guild: Guild, now: datetime) -> tuple[datetime, Period]:
    """When the next post falls due, which may be in the past, and what it covers."""
    coming = guild.weekly.after(now)
    overdue = [guild.weekly.latest(now)] if guild.posting else []
    for moment in (*overdue, coming, guild.weekly.after(coming)):
        if week := owed_week(guild, moment):
            return moment, week
    return coming, guild.weekly.week_before(coming)


async def last_week(db: Connection, guild: Guild, now: datetime) -> Period:
    """The days of the latest post, or of the one that is due today. A change of weekday makes them more or fewer."""
    _, coming = next_week(guild, now)
    if guild.posting and coming.last < local_day(now, guild.timezone):
        return coming
    if not guild.posting or guild.posted_through != coming.first - DAY:
        return guild.weekly.week_before(now)
    usual = Period(coming.first - WEEK, coming.first - DAY, coming.first - WEEK)
    latest = await posts.weekly(db, guild.guild_id, most=1)
    return replace(usual, first=latest[0].week.first) if latest and latest[0].week_end == usual.last else usual


def month_ended(guild: Guild, week: Period) -> Period | None:
    """The month that this week's post is the first to follow, if any."""
    month = week_rules.month_before(week.last + DAY, guild.weekly)
    return month if month.last > (guild.posted_through or week.first - DAY) else None


async def prepare(app: App, guild_id: int) -> None:
    now = app.now()
    async with app.db.write() as db:
        linked = [each.member_id for each in await boards.freshness(db, guild_id) if each.source == Source.BGG]
        await jobs.request(db, (jobs.order(JobKind.SYNC, each, now, member_id=each) for each in sorted(linked)))
        await guilds.change(db, guild_id, prepared_at=now)
    app.wake()


async def close_week(app: App, guild_id: int, moment: datetime) -> None:
    now = app.now()
    async with app.db.write() as db:
        guild = await guilds.get(db, guild_id, lock=True)
        week = owed_week(guild, moment)
        if not week or not guild.channel_id:
            return
        club = await boards.club(db, guild_id, week)
        tables = await asyncio.to_thread(all_standings, club)
        await boards.prune(db, guild_id, week.last - KEPT)
        await boards.freeze(db, guild_id, week.last, tables)

        firsts = await boards.first_plays(db, guild_id, week.first.replace(day=1), week.last)
        goals = week_rules.goals(week, [each.day for each in firsts], guild.goal, len(club.entrants))
        met = {goal.month for goal in goals if goal.done >= goal.target}
        scorers = {(each.member_id, each.day.replace(day=1)) for each in firsts if each.member_id}
        scorers = {(member_id, month) for member_id, month in scorers if month in met}
        await _award(db, guild_id, week_rules.occasions(club, tables[LEAD], scorers), now)

        await challenges.close_week(db, guild_id, now)

        if month := month_ended(guild, week):
            won = await asyncio.to_thread(week_rules.winners, await boards.club(db, guild_id, month))
            await boards.keep_winners(db, guild_id, month.first, won, week.last)

        await posts.prune(db, guild_id, now - LEARNING_KEPT)
        await posts.drop_unsent(db, guild_id)  # one catch-up, however many weeks were missed
        for element in await _running_order(app, db, guild, club, tables, now):
            await posts.add(
                db,
                guild_id=guild_id,
                channel_id=guild.channel_id,
                element=element,
                week_start=week.first,
                week_end=week.last,
                made_at=now,
            )
        await guilds.change(db, guild_id, posted_through=week.last)


async def _award(
    db: Connection, guild_id: int, occasions: Mapping[int, set[week_rules.Occasion]], now: datetime
) -> None:
    last_monday = now.date() - now.weekday() * DAY - WEEK
    lapsed = await badges.broken_streaks(db, guild_id, last_monday)
    await members.lock_all(db, {*occasions, *lapsed})  # another server may be closing its week with the same members
    await badges.end_streaks(db, lapsed)
    earned = await badges.note_occasions(db, occasions)
    before, progress = await badges.honours_of(db, earned), await badges.progress(db, earned)
    totals = {member_id: before[member_id] + earned[member_id] for member_id in sorted(earned)}

    def gained(member_id: int) -> dict[str, Progress]:
        # Someone who has only just joined has no progress yet, and their first badge is news all the same.
        before = dict.fromkeys(BADGES, Progress()) | progress[member_id]
        return gains(History(honours=totals[member_id]), before, now, quiet=False)

    await badges.save_honours(db, totals)
    changes = await asyncio.to_thread(lambda: {each: gained(each) for each in totals})
    await badges.save_progress(db, changes)
    await badges.note_place(db, guild_id, changes)


async def _running_order(
    app: App, db: Connection, guild: Guild, club: Club, tables: Mapping[str, Sequence[BoardRow]], now: datetime
) -> list[str | None]:
    """The element of each message. The first carries none if nobody has points."""
    lead = board_element(LEAD) if tables[LEAD] else None
    earlier = await posts.weekly(db, guild.guild_id)
    news = list(await badge_news(db, guild.guild_id, earlier, club.period, now))
    if not (tables[PLAYED] or news) and earlier and await _would_repeat(db, guild, earlier[0], club.period, now):
        return []
    if week_rules.is_small(club):
        return [lead]
    # With no points, the first message shows the games played.
    shown = week_rules.leaders(tables[LEAD] or tables[PLAYED])
    names = {board_element(key): week_rules.leaders(rows) for key, rows in tables.items() if rows}
    candidates = [
        board_element(key)
        for key, rows in tables.items()
        if rows and names[board_element(key)] != shown and not week_rules.is_one_big_tie(rows)
    ]
    liked = await picks.server_estimate(app, db, guild.guild_id)
    recent = [post.element for post in earlier if post.element and post.element != board_element(LEAD)]
    if not guild.long_post:
        return [lead, *follow_ups(liked, [*candidates, *news], recent[:_RESTING])[:1]]
    others = follow_ups(liked, candidates, [each for each in recent if each in BOARD_ELEMENTS][:_RESTING])
    if len({names[element] for element in others}) == 1:
        others = others[:1]
    return [lead, *others, *news[:_BADGE_MESSAGES]]


async def _would_repeat(db: Connection, guild: Guild, latest: Post, week: Period, now: datetime) -> bool:
    """For a week with no scores and no badges: whether the latest post had none either, and nothing else is new."""
    guild_id = guild.guild_id
    is_set_up_anew = latest.channel_id != guild.channel_id or latest.made_at < (guild.posts_since or now)
    is_new_year = local_day(latest.made_at, guild.timezone).year < local_day(now, guild.timezone).year
    if is_set_up_anew or (guild.year_review and is_new_year) or latest.element:
        return False
    if await boards.posted(db, guild_id, latest.week.last, PLAYED):
        return False
    if any((await boards.winners(db, guild_id, week.last)).values()):
        return False
    running = await challenges.for_post(db, guild_id, week.first, now)
    if any(each.challenge.finished_at for each in running):
        return False
    played = await club_tables.read(db, guild_id, week.first, week.last)  # also by those who have not joined
    return not await asyncio.to_thread(lambda: week_rules.activity_of(played.shown(week.first, week.last)).has_plays)


async def badge_news(
    db: Connection, guild_id: int, posted: Sequence[Post], week: Period, until: datetime
) -> dict[str, list[Award]]:
    """The badges earned here since the post before this week's, by element."""
    after = max([until - _BADGE_NEWS, *(post.made_at for post in posted if post.week.last < week.last)])
    news: dict[str, list[Award]] = {}
    for award in await awards(db, guild_id, after, until):
        if award.badge in BADGES:
            news.setdefault(badge_element(BADGES[award.badge].family), []).append(award)
    return news
