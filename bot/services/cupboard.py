"""The club's own games: organisers change them, and anyone can look."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from pydantic import TypeAdapter

from bot.app import App
from bot.charts.shelf import ShelfChart, draw_shelf
from bot.services import search, sheets
from bot.services.never_played import Answers, after_cupboard_import
from bot.services.reasons import Reason, Refused
from bot.services.sheets import FileQuestion
from bot.sources.files.cupboard import holdings_of
from bot.sources.files.held import HeldFile
from bot.sources.files.reading import UnclearSheet, Upload
from friendless.club.cupboard import MAX_GAMES, CupboardChange, Holding, take_in
from friendless.metrics import DEFAULT_RATE
from friendless.paging import Page, page_of
from friendless.schedule import local_day
from friendless.shelf.games import Game, Title, counted
from friendless.shelf.report import Numbers, numbers, report
from friendless.shelf.search import TitleIndex
from friendless.shelf.titles import is_bgg, typed_id
from friendless.wording import gettext
from storage import club_games, cupboard, guilds
from storage.database import Connection
from storage.questions import Kept, cupboard_pending, cupboard_undo

ROWS = 10


@dataclass(frozen=True)
class _Rows:
    saved: Sequence[Holding]
    forgotten: Sequence[int]


_HELD, _ROWS = TypeAdapter(list[Holding]), TypeAdapter(_Rows)


class CupboardReason(Enum):
    EMPTY = auto()
    NOT_IN_IT = auto()
    FULL = auto()
    NOTHING_TO_UNDO = auto()
    QUESTION_GONE = auto()


@dataclass(frozen=True)
class CupboardQuestion:
    """A file would take games out, or change their counts. Nothing has been changed."""

    ticket: int
    change: CupboardChange


@dataclass(frozen=True)
class CupboardUpdate:
    change: CupboardChange
    ticket: int | None  # for Undo; None if nothing changed
    never_played: Answers | None = None  # the games to ask about


async def import_held(
    app: App, guild_id: int, file: HeldFile, ticket: int
) -> FileQuestion | CupboardQuestion | CupboardUpdate:
    """By its sender's latest choices. What an earlier reading of it brought is first taken back."""
    upload = await sheets.read(app, file)
    if not isinstance(upload, Upload):
        return upload
    try:
        offered = await asyncio.to_thread(holdings_of, upload)
    except UnclearSheet as unclear:
        return sheets.question_about(file, unclear)
    await sheets.take_back(file, lambda earlier: go_back(app, guild_id, earlier, ticket))
    file.reading, file.update_ticket = upload.reading, ticket
    content = await asyncio.to_thread(_HELD.dump_json, offered)
    async with app.db.write() as db:
        change = await _plan(app, db, guild_id, offered, whole=True)
        if change.removed or change.recounted:
            await cupboard_pending.keep(db, guild_id, Kept(ticket, app.now(), content.decode()))
            return CupboardQuestion(ticket, change)
        return await _apply(app, db, guild_id, change, ticket)


async def _lock(app: App, db: Connection, guild_id: int) -> date:
    """Returns the club's date."""
    return local_day(app.now(), (await guilds.locked(db, guild_id)).timezone)


async def _plan(app: App, db: Connection, guild_id: int, offered: Sequence[Holding], whole: bool) -> CupboardChange:
    today = await _lock(app, db, guild_id)
    held = await cupboard.load(db, guild_id, [each.game for each in offered])
    change = await asyncio.to_thread(take_in, held, offered, today, whole)
    if change.size > MAX_GAMES:
        raise Refused(CupboardReason.FULL, limit=MAX_GAMES)
    return change


async def _apply(app: App, db: Connection, guild_id: int, change: CupboardChange, ticket: int) -> CupboardUpdate:
    changed = await _write(app, db, guild_id, _Rows(change.saved, change.forgotten), undo_ticket=ticket)
    asked = None
    if change.came_with_no_plays:
        asked = await after_cupboard_import(db, guild_id, await _lock(app, db, guild_id))
    return CupboardUpdate(change, ticket if changed else None, asked)


async def _write(app: App, db: Connection, guild_id: int, rows: _Rows, undo_ticket: int | None = None) -> bool:
    """Returns whether anything differs."""
    before = {each.game.id: each for each in await cupboard.holdings(db, guild_id)}
    saved = [each for each in rows.saved if each != before.get(each.game.id)]
    touched = {*rows.forgotten, *(each.game.id for each in saved)}
    await cupboard_pending.drop(db, guild_id)  # a waiting question no longer says truly what would go
    if touched and undo_ticket:
        way_back = _Rows([before[each] for each in touched & before.keys()], sorted(touched - before.keys()))
        content = await asyncio.to_thread(_ROWS.dump_json, way_back)
        await cupboard_undo.keep(db, guild_id, Kept(undo_ticket, app.now(), content.decode()))
    if touched:
        await cupboard.save(db, guild_id, saved, app.now(), rows.forgotten)
    return bool(touched)


async def proceed(app: App, guild_id: int, ticket: int, whole: bool) -> CupboardUpdate:
    async with app.db.write() as db:
        await _lock(app, db, guild_id)
        offered = await asyncio.to_thread(_HELD.validate_json, await _waiting(app, db, guild_id, ticket))
        return await _apply(app, db, guild_id, await _plan(app, db, guild_id, offered, whole), ticket)


async def abandon(app: App, guild_id: int, ticket: int) -> None:
    async with app.db.write() as db:
        await _lock(app, db, guild_id)
        await _waiting(app, db, guild_id, ticket)
        await cupboard_pending.drop(db, guild_id)


async def _waiting(app: App, db: Connection, guild_id: int, ticket: int) -> str:
    content = await cupboard_pending.content(db, guild_id, ticket, app.now())
    if not content:
        raise Refused(CupboardReason.QUESTION_GONE)
    return content


async def go_back(app: App, guild_id: int, ticket: int, next_ticket: int) -> int:
    """Returns how many games are left. `next_ticket` takes the undoing back in its turn."""
    async with app.db.write() as db:
        await _lock(app, db, guild_id)
        content = await cupboard_undo.content(db, guild_id, ticket, app.now())
        if not content:
            raise Refused(CupboardReason.NOTHING_TO_UNDO)
        await cupboard_undo.drop(db, guild_id)
        await _write(app, db, guild_id, await asyncio.to_thread(_ROWS.validate_json, content), next_ticket)
        return sum(not each.removed_on for each in await cupboard.holdings(db, guild_id))


def _holding(title: Title, copies: int | None) -> Holding:
    game = Game(title.id, title.name, 0, title.expansion, year=title.year)
    return Holding(game, copies or 1, copies_by_hand=bool(copies))


async def hold_title(app: App, guild_id: int, ticket: int, title: Title, copies: int | None) -> None:
    """Until the organiser says that they meant it as typed. A title is too long for a button to carry."""
    async with app.db.write() as db:
        await _lock(app, db, guild_id)
        content = _HELD.dump_json([_holding(title, copies)]).decode()
        await cupboard_pending.keep(db, guild_id, Kept(ticket, app.now(), content))


async def add(app: App, guild_id: int, title: Title, copies: int | None) -> tuple[Holding, bool]:
    """The game as it is now held, and whether it is new there. With no `copies`, their number stays."""
    async with app.db.write() as db:
        await _lock(app, db, guild_id)
        club = await club_games.load(db, guild_id, [title.id])
        if held := await cupboard.holdings(db, guild_id, club.ids_of(title.id)):
            latest = max(held, key=lambda each: each.removed_on or date.max).game
            title = Title(latest.id, latest.name)
        elif is_bgg(title.id) and club.is_known(title.id):  # or the organiser's own name for it would become the club's
            title = title._replace(name=club.given_name(title.id))
        change = await _plan(app, db, guild_id, [_holding(title, copies)], whole=False)
        await _write(app, db, guild_id, _Rows(change.saved, change.forgotten))
    return change.saved[0], bool(change.added)


async def suggest(app: App, guild_id: int, typed: str) -> list[Title]:
    """By the names on the club's own list, which need no resolving."""
    async with app.db.read() as db:
        games = [each.game for each in await cupboard.holdings(db, guild_id) if not each.removed_on]
    titles = [Title(game.id, game.name, game.year, game.original_name, game.expansion) for game in games]
    return await asyncio.to_thread(lambda: list(TitleIndex(titles).search(typed, search.CHOICES)))


@dataclass(frozen=True)
class Removal:
    game: Game
    plays_losing_points: int


async def remove(app: App, guild_id: int, typed: str) -> Removal:
    """`typed` is a choice from autocomplete, or a whole title.

    The game's plays keep their points, unless it was put in only today, which is taken for a slip.
    """
    async with app.db.write() as db:
        today, before = await _lock(app, db, guild_id), await cupboard.load(db, guild_id)
        named = {typed_id(game.name): game.id for game in before.games}
        chosen = {search.choice_value(Title(each.game.id, "")): each.game.id for each in before.holdings}
        game_id = chosen.get(typed) or named.get(typed_id(typed)) or typed_id(typed)
        if leaving := [each._replace(removed_on=today) for each in before.present(game_id)]:
            await cupboard.save(db, guild_id, leaving, app.now())
            after = await cupboard.load(db, guild_id)
            return Removal(leaving[0].game, len(before.priors) - len(after.priors))
    if near := await suggest(app, guild_id, typed):
        raise Refused(Reason.WHICH_GAME, typed=typed, games=" · ".join(search.labels(near)[:3]))
    raise Refused(CupboardReason.NOT_IN_IT)


async def put_back(app: App, guild_id: int, game_id: int) -> Holding:
    async with app.db.write() as db:
        await _lock(app, db, guild_id)
        club = await club_games.load(db, guild_id, [game_id])
        held = await cupboard.holdings(db, guild_id, club.ids_of(game_id))
        pressed = next((each for each in held if each.game.id == game_id), None)
        if not pressed:
            raise Refused(Reason.GAME_GONE)
        left_together = [each._replace(removed_on=None) for each in held if each.removed_on == pressed.removed_on]
        await cupboard.save(db, guild_id, left_together, app.now())
    return pressed


@dataclass(frozen=True)
class CupboardList:
    numbers: Numbers
    page: Page[tuple[Game, int]]  # with its copies
    unplayed_only: bool


async def listing(app: App, guild_id: int, unplayed_only: bool, number: int) -> CupboardList:
    async with app.db.read() as db:
        held = await cupboard.load(db, guild_id)
    games, copies = held.games, held.copies
    if not games:
        raise Refused(CupboardReason.EMPTY)
    shown = [game for game in counted(games) if not game.plays] if unplayed_only else games
    rows = [(game, copies[game.id]) for game in sorted(shown, key=lambda game: game.name.casefold())]
    figures = numbers([game.plays for game in counted(games)], DEFAULT_RATE)
    return CupboardList(figures, page_of(rows, number, ROWS), unplayed_only)


@dataclass(frozen=True)
class CupboardChart:
    numbers: Numbers
    png: bytes
    alt: str
    game_ids: list[int]


async def chart(app: App, guild_id: int) -> CupboardChart:
    async with app.db.read() as db:
        games = await cupboard.games(db, guild_id)
    if not games:
        raise Refused(CupboardReason.EMPTY)
    found = await asyncio.to_thread(report, games, DEFAULT_RATE, False)
    picture = ShelfChart.of(found, gettext("The cupboard"))
    png = await app.workers.draw(draw_shelf, picture)
    return CupboardChart(found.numbers, png, picture.alt, [game.id for game in games])
