"""Looking at one member's shelf."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.app import App
from bot.charts.history import draw_history
from bot.charts.shelf import ShelfChart, draw_shelf
from bot.services import search
from bot.services.reasons import Reason, Refused
from friendless.metrics import DEFAULT_RATE
from friendless.plays import ledger
from friendless.shelf import timeline
from friendless.shelf.games import Game, Marks, counted
from friendless.shelf.goal import ShelfGoal, goal_for
from friendless.shelf.report import MetricsReport, Numbers, numbers, play_next, report
from friendless.shelf.timeline import Moment, Waiting, waiting
from friendless.wording import gettext
from storage import club_games, game_edits, guilds, members
from storage import history as stored_history
from storage import plays as stored_plays
from storage import shelf as shelves
from storage.database import Connection
from storage.members import Member


@dataclass(frozen=True)
class ShelfRequest:
    """Who is looking at whose shelf, and in which server."""

    viewer_id: int
    owner_id: int
    owner_name: str
    guild_id: int | None

    @property
    def own(self) -> bool:
        return self.viewer_id == self.owner_id


@dataclass(frozen=True)
class LoadedShelf:
    member: Member
    games: Sequence[Game]
    marks: Marks

    @property
    def counted(self) -> list[Game]:
        return counted(self.games, self.marks, self.member.expansions)

    def report(self) -> MetricsReport:
        return report(self.games, self.member.rate, self.member.expansions, self.marks)


async def require_shelf(db: Connection, member_id: int, lock: bool = False) -> Member:
    member = await members.get(db, member_id, lock)
    if not member or not await shelves.has_games(db, member_id):
        has_plays = await stored_plays.latest(db, member_id, None, 0, 1)
        raise Refused(Reason.PLAYS_BUT_NO_SHELF if has_plays else Reason.NO_SHELF)
    return member


async def load_shelf(db: Connection, member_id: int, guild_id: int | None = None) -> LoadedShelf:
    """Players and minutes that the shelf lacks come from this server or, with none, from the member's first."""
    member, games = await require_shelf(db, member_id), await shelves.games(db, member_id)
    guild_id = guild_id or await guilds.home_of(db, member_id)
    wanted = {game.id for game in games if not game.minutes or not game.max_players}
    wanted |= await game_edits.with_facts(db, guild_id) if guild_id else set()
    if wanted:
        club = await club_games.load(db, guild_id, wanted, also=[member_id])
        known = club.ids_of(*wanted)
        games = await asyncio.to_thread(lambda: [club.with_facts(each) if each.id in known else each for each in games])
    return LoadedShelf(member, games, await shelves.marks(db, member_id))


async def _open_to_others(db: Connection, request: ShelfRequest) -> bool:
    if not request.guild_id:
        return False
    owner = await members.get(db, request.owner_id)
    return bool(owner and owner.visible and (await guilds.joined_by(db, request.owner_id)).get(request.guild_id))


async def _open_for(db: Connection, request: ShelfRequest) -> LoadedShelf:
    if not request.own and not await _open_to_others(db, request):
        raise Refused(Reason.NOT_OPEN_TO_OTHERS)  # one answer for every reason, so as not to tell who uses the bot
    if not request.own and not await shelves.has_games(db, request.owner_id):
        raise Refused(Reason.THEY_HAVE_NO_SHELF)
    return await load_shelf(db, request.owner_id, request.guild_id)


async def name_on_boards(app: App, guild_id: int | None, member_id: int) -> str:
    async with app.db.read() as db:
        names = await guilds.names(db, guild_id) if guild_id else {}
    return names.get(member_id) or gettext("A member")


@dataclass(frozen=True)
class ShelfReport:
    request: ShelfRequest
    member: Member
    report: MetricsReport
    goal: ShelfGoal | None  # where the next level is far off
    play_next: Game | None
    open_to_others: bool
    can_sync: bool  # false on a bot with no BGG token
    chart: bytes | None  # a shelf with no plays has nothing to draw
    alt: str


async def shelf_report(app: App, request: ShelfRequest) -> ShelfReport:
    async with app.db.read() as db:
        shelf, open_to_others = await _open_for(db, request), await _open_to_others(db, request)

    found = await asyncio.to_thread(shelf.report)
    goal = await asyncio.to_thread(goal_for, found)
    chart = ShelfChart.of(found, request.owner_name)
    picture = await app.workers.draw(draw_shelf, chart) if found.numbers.plays else None
    next_game = play_next(found, shelf.marks, follow_plan=not goal)
    can_sync = app.bgg is not None
    return ShelfReport(request, shelf.member, found, goal, next_game, open_to_others, can_sync, picture, chart.alt)


async def more_numbers(app: App, request: ShelfRequest) -> tuple[Member, MetricsReport]:
    async with app.db.read() as db:
        shelf = await _open_for(db, request)
    return shelf.member, await asyncio.to_thread(shelf.report)


async def rate_of(app: App, member_id: int) -> float:
    async with app.db.read() as db:
        member = await members.get(db, member_id)
    return member.rate if member else DEFAULT_RATE


@dataclass(frozen=True)
class Comparison:
    name: str  # of the other member
    mine: MetricsReport
    theirs: MetricsReport
    both_own: int
    they_could_teach: Sequence[Game]  # unplayed on my shelf, and played from theirs
    i_could_teach: Sequence[Game]


async def compare(app: App, request: ShelfRequest) -> Comparison:
    """Both shelves are measured by the viewer's settings, so that the numbers mean the same."""
    async with app.db.read() as db:
        other, own = await _open_for(db, request), await load_shelf(db, request.viewer_id)

    def work_out() -> Comparison:
        mine, theirs = own.report(), replace(other, member=own.member).report()
        both = {game.id for game in mine.ranked} & {game.id for game in theirs.ranked}
        return Comparison(request.owner_name, mine, theirs, len(both), _lessons(theirs, mine), _lessons(mine, theirs))

    return await asyncio.to_thread(work_out)


def _lessons(teacher: MetricsReport, pupil: MetricsReport) -> list[Game]:
    unplayed = {game.id for game in pupil.ranked if not game.plays}
    return [game for game in teacher.ranked if game.plays and game.id in unplayed]


@dataclass(frozen=True)
class ShelfHistory:
    moments: Sequence[Moment]
    chart: bytes | None
    rate: float
    game_ids: Sequence[int]


async def history(app: App, request: ShelfRequest) -> ShelfHistory:
    """Of base games only, since those are what the kept figures are of."""
    async with app.db.read() as db:
        shelf, log = await _open_for(db, request), await stored_plays.log(db, request.owner_id)
        figures = await stored_history.figures(db, request.owner_id)
        arrivals = await stored_history.arrivals(db, request.owner_id)
    moments = await asyncio.to_thread(
        lambda: timeline.history(
            counted(shelf.games, shelf.marks), log, figures, arrivals, shelf.member.rate, app.now().date()
        )
    )
    if len(moments) < 2:
        raise Refused(Reason.NO_DATED_PLAYS)
    is_drawn = timeline.is_worth_drawing(moments)
    chart = await app.workers.draw(draw_history, request.owner_name, moments) if is_drawn else None
    return ShelfHistory(moments, chart, shelf.member.rate, [game.id for game in shelf.games])


async def waiting_games(app: App, request: ShelfRequest) -> list[Waiting]:
    async with app.db.read() as db:
        shelf, log = await _open_for(db, request), await stored_plays.log(db, request.owner_id)
    return await asyncio.to_thread(lambda: waiting(shelf.counted, ledger.last_played(log), app.now().date()))


@dataclass(frozen=True)
class WhatIf:
    game: Game
    plays: int
    before: Numbers
    played: Numbers
    culled: Numbers


async def what_if(app: App, member_id: int, typed: str, plays: int) -> WhatIf:
    async with app.db.read() as db:
        shelf = await load_shelf(db, member_id)
    chosen = await search.own_game(app, member_id, typed)

    def work_out() -> WhatIf:
        games, rate = shelf.counted, shelf.member.rate
        game = next((game for game in games if game.id == chosen.id), None)
        if not game:
            raise Refused(
                Reason.NOT_COUNTED if chosen.id in shelf.marks.not_counted else Reason.IS_EXPANSION, game=chosen.name
            )
        rest = [other.plays for other in games if other is not game]
        outcomes = ([*rest, game.plays], [*rest, game.plays + plays], rest)
        return WhatIf(game, plays, *(numbers(counts, rate) for counts in outcomes))

    return await asyncio.to_thread(work_out)


async def rated_but_unplayed(app: App, member_id: int) -> list[Game]:
    """People rate what they have played, so these were probably played before any logging began."""
    async with app.db.read() as db:
        games = counted(await shelves.games(db, member_id), await shelves.marks(db, member_id))
    return sorted((game for game in games if game.rating and not game.plays), key=lambda game: game.name.casefold())
