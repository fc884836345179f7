"""Looking at one member's shelf."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from bot.app import App
from bot.charts.history import draw_history
from bot.charts.shelf import ShelfChart, draw_shelf
from bot.services import search
from bot.services.reasons import Reason, Refused
from friendless.plays import ledger
from friendless.shelf.games import Game, Marks, counted
from friendless.shelf.report import Numbers, Report, numbers, report
from friendless.shelf.timeline import Moment, Waiting, timeline, waiting
from storage import guilds, members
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


async def require_shelf(db: Connection, member_id: int, lock: bool = False) -> Member:
    member = await members.get(db, member_id, lock)
    if not member or not await shelves.has_games(db, member_id):
        raise Refused(Reason.NO_SHELF)
    return member


async def load_shelf(db: Connection, member_id: int) -> LoadedShelf:
    return LoadedShelf(
        await require_shelf(db, member_id), await shelves.games(db, member_id), await shelves.marks(db, member_id)
    )


async def _open_for(db: Connection, request: ShelfRequest) -> LoadedShelf:
    if not request.own:
        owner = await members.get(db, request.owner_id)
        # One answer for every reason, so that it does not tell who uses the bot.
        if not (owner and owner.visible and (await guilds.joined_by(db, request.owner_id)).get(request.guild_id or 0)):
            raise Refused(Reason.NOT_OPEN_TO_OTHERS)
    return await load_shelf(db, request.owner_id)


async def name_on_boards(app: App, guild_id: int | None, member_id: int) -> str:
    async with app.db.read() as db:
        return (await guilds.names(db, guild_id or 0)).get(member_id, "A member")


@dataclass(frozen=True)
class ShelfReport:
    request: ShelfRequest
    member: Member
    report: Report
    chart: bytes
    alt: str


async def shelf_report(app: App, request: ShelfRequest) -> ShelfReport:
    async with app.db.read() as db:
        shelf = await _open_for(db, request)
    found = await asyncio.to_thread(report, shelf.games, shelf.member.rate, shelf.member.expansions, shelf.marks)
    chart = ShelfChart.of(found, request.owner_name)
    return ShelfReport(request, shelf.member, found, await app.workers.draw(draw_shelf, chart), chart.alt)


async def history(app: App, request: ShelfRequest) -> tuple[list[Moment], bytes]:
    async with app.db.read() as db:
        shelf, log = await _open_for(db, request), await stored_plays.log(db, request.owner_id)
    moments = await asyncio.to_thread(timeline, shelf.counted, log, shelf.member.rate, app.now().date())
    if not moments:
        raise Refused(Reason.NO_DATED_PLAYS)
    return moments, await app.workers.draw(draw_history, request.owner_name, moments)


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
