"""Adding and removing games by hand, and listing a shelf."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bot.app import App
from bot.services import imports, ledger, search, shelf_state, shelf_updates
from bot.services.members import today_for
from bot.services.reasons import Reason, Refused
from bot.services.search import Scope
from bot.services.shelf import load_shelf, require_shelf
from bot.services.shelf_updates import Outcome
from bot.sources.files.upload import read_titles
from friendless.errors import BadFile
from friendless.paging import Page, page_of
from friendless.plays import updates
from friendless.plays.ledger import last_played
from friendless.plays.record import Record
from friendless.plays.updates import Update
from friendless.shelf import edits
from friendless.shelf.edits import titles_between_commas
from friendless.shelf.games import Game, Marks, Shelf, Title
from friendless.shelf.listing import Listing
from friendless.shelf.titles import is_typed
from storage import members, played, plays
from storage import shelf as shelves

ROWS = 15


@dataclass(frozen=True)
class Added:
    game: Game
    was_there: bool
    points: float  # for recent plays of it, which now count as plays of one's own game
    shelf_size: int
    put_back: bool  # it had been removed


async def add_game(app: App, scope: Scope, title: Title) -> Added:
    now = app.now()
    update = Update(now.date(), added=(Game(title.id, title.name, 0),))
    async with app.db.write() as db:
        member = await members.ensure(db, scope.member_id, now)
        old = await shelf_state.read(db, member)
        start = await asyncio.to_thread(old.matched, update)
        update = start.in_own_terms(update, [title])
        new = await asyncio.to_thread(start.after, update, now)
        await shelf_state.save(db, member, old, new, now)
    games, game_id = new.record.ledger.games, update.added[0].id
    return Added(
        game=next(game for game in games if game.id == game_id),
        was_there=len(games) == len(start.record.ledger.games),
        points=new.record.points - old.record.points,
        shelf_size=len(games),
        put_back=game_id in start.record.marks.removed,
    )


async def take_back_game(app: App, member_id: int, game_id: int) -> None:
    """Undo its adding. A file that lists it will add it again."""
    async with app.db.write() as db:
        member = await require_shelf(db, member_id, lock=True)
        old = await plays.record_to_change(db, member)
        if game_id not in old.marks.added:
            raise Refused(Reason.NOTHING_TO_UNDO)
        new = await asyncio.to_thread(updates.take_back, old, [game_id], app.now())
        await ledger.save(db, member, old, new, app.now())


@dataclass(frozen=True)
class CommaQuestion:
    """Whether commas part the titles, or are within them. Nothing has changed yet."""

    ticket: int
    parts: Sequence[str]
    lines: int


async def add_list(app: App, member_id: int, guild_id: int | None, text: str) -> CommaQuestion | Outcome:
    """Pasted titles are imported as a file of them would be."""
    app.limits.files.spend(member_id, app.now())
    ticket, today = await shelf_updates.take_ticket(app, member_id), await today_for(app, member_id, guild_id)
    scope = Scope(member_id, guild_id)
    readings = await _readings(app, scope, text)
    requests = [await imports.request_for(app, scope, Shelf(games, counts_known=False), today) for games in readings]
    if len(requests) == 1:
        return await shelf_updates.submit(app, member_id, ticket, requests[0])
    await shelf_updates.offer(app, member_id, ticket, requests)
    parted, whole = readings
    return CommaQuestion(ticket, [game.name for game in parted], len(whole))


async def _readings(app: App, scope: Scope, text: str) -> list[tuple[Game, ...]]:
    """The titles as commas part them, as lines do, or both if it cannot be told: a title may hold commas."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    matches = await search.match_all(app, scope, lines, ask=False)
    rows = [[line] if match.known else titles_between_commas(line) for line, match in zip(lines, matches, strict=True)]
    if 2 * sum(len(row) > 1 for row in rows) <= len(rows):
        return [read_titles(text)]
    parts = [part for row in rows for part in row]
    parted = read_titles("\n".join(parts))
    if all(match.known for match in await search.match_all(app, scope, parts, ask=False)):
        return [parted]
    try:
        return [parted, read_titles(text)]
    except BadFile:
        if len(rows) > 1 and any(part.isdecimal() and len(part) < 3 for part in parts):
            raise  # a table, with counts beside its titles
        return [parted]


async def remove_game(app: App, member_id: int, title: Title) -> bool:
    """Its plays and the points that they earned stay. Returns whether the shelf has a link or a file behind it."""

    def without(record: Record) -> Record:
        games, marks = edits.remove(record.evidence.games, record.marks, title.id)
        return replace(record, evidence=replace(record.evidence, games=games), marks=marks)

    async with app.db.write() as db:
        member = await require_shelf(db, member_id, lock=True)
        for game in await shelves.games(db, member_id, only=title.id):
            await shelves.keep_removed(db, member_id, game)
        await ledger.change(db, member, app.now(), without)
        await shelves.remember_names(db, member_id, {title.id: title.name})  # so that it can be put back
    return bool(member.source)


async def propose_match(app: App, member_id: int, typed: Title, real: Title) -> None:
    """Check that the two can be matched, and keep the new title for the button that confirms it."""
    async with app.db.write() as db:
        if not is_typed(typed.id) or typed.id == real.id or not await shelves.title(db, member_id, typed.id):
            raise Refused(Reason.NOT_A_TYPED_GAME, game=typed.name)
        await shelves.remember_names(db, member_id, {real.id: real.name})


async def match_game(app: App, member_id: int, typed: Title, real: Title) -> None:
    """The member says that a game they typed is really this other one."""
    if not is_typed(typed.id) or typed.id == real.id:
        raise Refused(Reason.NOT_A_TYPED_GAME, game=typed.name)
    async with app.db.write() as db:
        member, earlier = await members.ensure(db, member_id, app.now()), await shelves.aliases(db, member_id)
        real_id = earlier.get(real.id, real.id)
        if real_id == typed.id or not await shelves.title(db, member_id, typed.id):
            raise Refused(Reason.NOT_A_TYPED_GAME, game=typed.name)
        aliases = dict.fromkeys(
            [typed.id, *(alias for alias, game_id in earlier.items() if game_id == typed.id)], real_id
        )
        await ledger.match_games(db, member, aliases, app.now())
        await played.retitle(db, member_id, typed.id, real_id, real.name)
        await shelves.rename(db, member_id, real._replace(id=real_id), app.now())


async def mark_as_played(app: App, member_id: int, game_ids: Collection[int]) -> int:
    """Returns how many games that is."""
    async with app.db.write() as db:
        member = await require_shelf(db, member_id, lock=True)
        unplayed = {game.id for game in await shelves.games(db, member_id) if not game.plays}.intersection(game_ids)

        def marked(record: Record) -> Record:
            return replace(record, marks=replace(record.marks, played_before=record.marks.played_before | unplayed))

        await ledger.change(db, member, app.now(), marked)
    return len(unplayed)


@dataclass(frozen=True)
class ShelfList:
    page: Page[Game]
    listing: Listing
    matching: int
    owned: int
    marks: Marks
    last_played: dict[int, date]


async def list_games(app: App, member_id: int, listing: Listing, number: int) -> ShelfList:
    async with app.db.read() as db:
        shelf, log = await load_shelf(db, member_id), await plays.log(db, member_id)
    last = await asyncio.to_thread(last_played, log)
    games = await asyncio.to_thread(listing.of, shelf.games, shelf.marks, last)
    return ShelfList(page_of(games, number, ROWS), listing, len(games), len(shelf.games), shelf.marks, last)
