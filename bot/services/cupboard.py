"""The club's own games: organisers change them, and anyone can look."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from pydantic import TypeAdapter

from bot.app import App
from bot.charts.shelf import ShelfChart, draw_shelf
from bot.services import search
from bot.services.reasons import Reason, Refused
from bot.services.search import Scope
from bot.sources.files.cupboard import read_cupboard
from friendless.club.cupboard import MAX_GAMES, Change, Finder, Holding, take_in
from friendless.metrics import DEFAULT_RATE
from friendless.paging import Page, page_of
from friendless.schedule import local_day
from friendless.shelf.games import Game, Title, counted
from friendless.shelf.report import Numbers, numbers, report
from friendless.shelf.search import TitleIndex
from friendless.shelf.titles import is_typed, typed_id
from storage import cupboard, guilds
from storage import shelf as shelves
from storage.database import Connection

ROWS = 10
_HELD = TypeAdapter(list[Holding])


class CupboardReason(Enum):
    EMPTY = auto()
    NOT_IN_IT = auto()
    FULL = auto()


@dataclass(frozen=True)
class CupboardQuestion:
    """A file would take games out, or change their counts. Nothing has been changed."""

    ticket: int
    change: Change


async def import_file(app: App, scope: Scope, guild_id: int, ticket: int, data: bytes) -> CupboardQuestion | Change:
    offered = await _with_facts(
        app, guild_id, await _identified(app, scope, await app.workers.run(read_cupboard, data))
    )
    content = await asyncio.to_thread(_HELD.dump_json, offered)
    async with app.db.write() as db:
        change = await _plan(app, db, guild_id, offered, whole=True)
        if change.removed or change.recounted:
            await cupboard.hold_upload(db, guild_id, ticket, content.decode(), app.now())
            return CupboardQuestion(ticket, change)
        return await _apply(app, db, guild_id, change)


async def _identified(app: App, scope: Scope, offered: Sequence[Holding]) -> list[Holding]:
    """A typed title takes the id of the one known game with that title."""
    typed = [each.game for each in offered if is_typed(each.game.id)]
    matches = await search.match_all(app, scope, [game.name for game in typed], ask=False)
    known = {
        game.id: game._replace(id=match.game.id, expansion=game.expansion or match.game.expansion)
        for game, match in zip(typed, matches, strict=True)
        if match.known
    }
    return [each._replace(game=known.get(each.game.id, each.game)) for each in offered]


async def _with_facts(app: App, guild_id: int, offered: Sequence[Holding]) -> list[Holding]:
    async with app.db.read() as db:
        facts = await shelves.box_facts(db, [each.game.id for each in offered], guild_id)

    def filled(game: Game) -> Game:
        missing = {name: fact for name, fact in facts.get(game.id, {}).items() if not getattr(game, name)}
        return game._replace(**missing)

    return [each._replace(game=filled(each.game)) for each in offered]


async def _lock(app: App, db: Connection, guild_id: int) -> date:
    """Returns the club's date."""
    return local_day(app.now(), (await guilds.locked(db, guild_id)).timezone)


async def _plan(app: App, db: Connection, guild_id: int, offered: Sequence[Holding], whole: bool) -> Change:
    today = await _lock(app, db, guild_id)
    change = await asyncio.to_thread(take_in, await cupboard.load(db, guild_id), offered, today, whole)
    if change.size > MAX_GAMES:
        raise Refused(CupboardReason.FULL, limit=MAX_GAMES)
    return change


async def _apply(app: App, db: Connection, guild_id: int, change: Change) -> Change:
    await cupboard.forget(db, guild_id, change.forgotten)
    await cupboard.save(db, guild_id, change.saved, app.now())
    await cupboard.drop_upload(db, guild_id)  # a waiting question no longer says truly what would go
    return change


async def proceed(app: App, guild_id: int, ticket: int, whole: bool) -> Change:
    async with app.db.write() as db:
        await _lock(app, db, guild_id)
        content = await cupboard.held_upload(db, guild_id, ticket)
        if not content:
            raise Refused(Reason.QUESTION_GONE)
        offered = await asyncio.to_thread(_HELD.validate_json, content)
        return await _apply(app, db, guild_id, await _plan(app, db, guild_id, offered, whole))


async def abandon(app: App, guild_id: int, ticket: int) -> None:
    async with app.db.write() as db:
        if not await cupboard.held_upload(db, guild_id, ticket):
            raise Refused(Reason.QUESTION_GONE)
        await cupboard.drop_upload(db, guild_id, ticket)


def _holding(title: Title, copies: int) -> Holding:
    game = Game(title.id, title.name, 0, title.expansion, year=title.year, original_name=title.original_name)
    return Holding(game, copies or 1)


async def hold_title(app: App, guild_id: int, ticket: int, title: Title, copies: int) -> None:
    """Until the organiser says that they meant it as typed. A title is too long for a button to carry."""
    async with app.db.write() as db:
        await _lock(app, db, guild_id)
        content = _HELD.dump_json([_holding(title, copies)]).decode()
        await cupboard.hold_upload(db, guild_id, ticket, content, app.now())


async def add(app: App, guild_id: int, title: Title, copies: int) -> tuple[Holding, bool]:
    """The game as it is now held, and whether it is new there. With 0 copies, their number stays."""
    offered = await _with_facts(app, guild_id, [_holding(title, copies)])
    async with app.db.write() as db:
        change = await _apply(app, db, guild_id, await _plan(app, db, guild_id, offered, whole=False))
        [held] = change.saved
        if copies and copies != held.copies:
            held = held._replace(copies=copies)
            await cupboard.save(db, guild_id, [held], app.now())
    return held, bool(change.added)


async def suggest(app: App, guild_id: int, typed: str) -> list[Title]:
    async with app.db.read() as db:
        games = await cupboard.games(db, guild_id)
    titles = [Title(game.id, game.name, game.year, game.original_name, game.expansion) for game in games]
    return await asyncio.to_thread(lambda: list(TitleIndex(titles).search(typed, search.CHOICES)))


async def remove(app: App, guild_id: int, typed: str) -> Game:
    """`typed` is a choice from autocomplete, or a whole title. The game's plays keep their points."""
    async with app.db.write() as db:
        today = await _lock(app, db, guild_id)
        present = {each.game.id: each for each in (await cupboard.load(db, guild_id)).present}
        chosen = {search.choice_value(Title(game_id, "")): game_id for game_id in present}
        finder = await asyncio.to_thread(Finder, (each.game for each in present.values()))
        if game_id := chosen.get(typed) or finder.find(typed_id(typed), typed):
            await cupboard.save(db, guild_id, [present[game_id]._replace(removed_on=today)], app.now())
            return present[game_id].game
    if near := await suggest(app, guild_id, typed):
        raise Refused(Reason.WHICH_GAME, typed=typed, games=" · ".join(search.labels(near)[:3]))
    raise Refused(CupboardReason.NOT_IN_IT)


async def put_back(app: App, guild_id: int, game_id: int) -> Holding:
    async with app.db.write() as db:
        await _lock(app, db, guild_id)
        held = next((each for each in (await cupboard.load(db, guild_id)).holdings if each.game.id == game_id), None)
        if not held:
            raise Refused(Reason.GAME_GONE)
        await cupboard.save(db, guild_id, [held._replace(removed_on=None)], app.now())
    return held


@dataclass(frozen=True)
class CupboardList:
    numbers: Numbers
    page: Page[tuple[Game, int]]  # with its copies
    unplayed_only: bool


async def listing(app: App, guild_id: int, unplayed_only: bool, number: int) -> CupboardList:
    async with app.db.read() as db:
        games, copies = await cupboard.games(db, guild_id), await cupboard.copies(db, guild_id)
    if not games:
        raise Refused(CupboardReason.EMPTY)
    shown = [game for game in counted(games) if not game.plays] if unplayed_only else games
    rows = [(game, copies[game.id]) for game in sorted(shown, key=lambda game: game.name.casefold())]
    figures = numbers([game.plays for game in counted(games)], DEFAULT_RATE)
    return CupboardList(figures, page_of(rows, number, ROWS), unplayed_only)


async def chart(app: App, guild_id: int) -> tuple[Numbers, bytes, str]:
    """With the picture's description."""
    async with app.db.read() as db:
        games = await cupboard.games(db, guild_id)
    if not games:
        raise Refused(CupboardReason.EMPTY)
    found = await asyncio.to_thread(report, games, DEFAULT_RATE, False)
    picture = ShelfChart.of(found, "The cupboard")
    return found.numbers, await app.workers.draw(draw_shelf, picture), picture.alt
