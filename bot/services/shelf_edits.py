"""Adding and removing games by hand, and listing a shelf."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date

from bot.app import App
from bot.services import imports, ledger, search, shelf_updates
from bot.services.members import today_for
from bot.services.reasons import Reason, Refused
from bot.services.search import Scope
from bot.services.shelf import load_shelf, require_shelf
from bot.services.shelf_updates import Done, ShelfQuestion
from bot.sources.files.upload import read_titles
from friendless.paging import Page, page_of
from friendless.plays import updates
from friendless.plays.aliases import rename_record
from friendless.plays.ledger import last_played
from friendless.plays.record import Record
from friendless.plays.updates import Update
from friendless.shelf import edits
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


async def add_game(app: App, scope: Scope, title: Title) -> Added:
    now, member_id = app.now(), scope.member_id
    async with app.db.write() as db:
        member = await members.ensure(db, member_id, now)
        old, update = await plays.record(db, member), Update(now.date(), added=(Game(title.id, title.name, 0),))
        found = await shelf_updates.find_aliases(db, member_id, old, update)
        aliases = found | await shelves.aliases(db, member_id)
        update = shelf_updates.with_proper_names(update.renamed(aliases), [title])
        start, game_id = await asyncio.to_thread(rename_record, old, aliases), update.added[0].id
        new = await asyncio.to_thread(updates.apply, start, update, now)
        shelf_updates.check_limits(new)
        await shelves.save_aliases(db, member_id, found)
        await ledger.save(db, member, old, new, now)
    game = next(game for game in new.ledger.games if game.id == game_id)
    return Added(game, len(new.ledger.games) == len(start.ledger.games), new.points - old.points, len(new.ledger.games))


async def add_list(app: App, member_id: int, guild_id: int | None, text: str) -> ShelfQuestion | Done:
    """Pasted titles are imported as a file of them would be."""
    app.limits.files.spend(member_id, app.now())
    ticket, today = await shelf_updates.take_ticket(app, member_id), await today_for(app, member_id, guild_id)
    scope = Scope(member_id, guild_id)
    shelf = Shelf(await asyncio.to_thread(read_titles, await _one_to_a_line(app, scope, text)), counts_known=False)
    return await shelf_updates.submit(app, member_id, ticket, await imports.request_for(app, scope, shelf, today))


async def _one_to_a_line(app: App, scope: Scope, text: str) -> str:
    """A title may hold commas, so a single line is a list only if each of its parts is a known game."""
    parts = [part.strip() for part in text.split(",") if part.strip()]
    if "\n" in text.strip() or len(parts) < 2:
        return text
    whole, *each = await search.match_all(app, scope, [text.strip(), *parts], ask=False)
    return "\n".join(parts) if not whole.known and all(match.known for match in each) else text


async def remove_game(app: App, member_id: int, title: Title) -> None:
    """Its plays and the points that they earned stay."""

    def without(record: Record) -> Record:
        games, marks = edits.remove(record.evidence.games, record.marks, title.id)
        return replace(record, evidence=replace(record.evidence, games=games), marks=marks)

    async with app.db.write() as db:
        await ledger.change(db, await require_shelf(db, member_id, lock=True), app.now(), without)
        await shelves.remember_names(db, member_id, {title.id: title.name})  # so that it can be put back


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
