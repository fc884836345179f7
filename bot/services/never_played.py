"""Games that came with no plays. That often means that none was logged, so their owner is asked about them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import NamedTuple

from bot.app import App
from bot.services import ledger
from bot.services.reasons import Reason, Refused
from bot.services.shelf_updates import Done
from friendless.paging import Page, page_of
from friendless.plays.record import Record
from friendless.shelf.games import counted
from storage import cupboard, guilds, history, members
from storage import shelf as shelves
from storage.database import Connection

TICKED_AT_ONCE = 25


class Arrival(NamedTuple):
    """The games that came together. Its last two fields are a button's arguments."""

    owner_id: int  # a member or, for the cupboard, a server
    in_cupboard: int
    when: int  # a Unix time, or the ordinal of the cupboard's day


class Unlogged(NamedTuple):
    game_id: int
    name: str
    played_before: bool


@dataclass(frozen=True)
class Answers:
    arrival: Arrival
    games: Sequence[Unlogged]

    @property
    def waiting(self) -> int:
        return sum(not game.played_before for game in self.games)

    def page(self, number: int) -> Page[Unlogged]:
        return page_of(self.games, number, TICKED_AT_ONCE)


def checksum(page: Page[Unlogged]) -> int:
    """For a page's buttons, which must not answer for games that were not on it."""
    return sum(game.game_id for game in page.items) % 1_000_003


async def after_update(app: App, member_id: int, done: Done) -> Answers | None:
    """None unless a shelf or a list has brought games, and no word of any play."""
    update = done.request.update
    counts = update.snapshot and any(game.plays for game in update.snapshot.shelf.games)
    if counts or done.stated_plays or update.file or not done.ticket:
        return None
    async with app.db.read() as db:
        return await _if_any(db, Arrival(member_id, in_cupboard=0, when=int(done.made_at.timestamp())))


async def after_cupboard_import(db: Connection, guild_id: int, today: date) -> Answers | None:
    return await _if_any(db, Arrival(guild_id, in_cupboard=1, when=today.toordinal()))


async def _if_any(db: Connection, arrival: Arrival) -> Answers | None:
    found = await _read(db, arrival)
    return found if found.waiting else None


async def so_far(app: App, arrival: Arrival) -> Answers:
    async with app.db.read() as db:
        return await _require(db, arrival)


async def _require(db: Connection, arrival: Arrival) -> Answers:
    found = await _read(db, arrival)
    if not found.games:
        raise Refused(Reason.QUESTION_GONE)
    return found


async def _read(db: Connection, arrival: Arrival) -> Answers:
    found = await (_in_cupboard if arrival.in_cupboard else _on_shelf)(db, arrival.owner_id, arrival.when)
    return Answers(arrival, sorted(found, key=lambda game: (game.name.casefold(), game.game_id)))


async def _on_shelf(db: Connection, member_id: int, when: int) -> list[Unlogged]:
    arrived = await history.named_within_a_second(db, member_id, datetime.fromtimestamp(when, UTC))
    marks = await shelves.marks(db, member_id)
    games = counted(await shelves.games(db, member_id), replace(marks, played_before=frozenset()))
    return [
        Unlogged(game.id, game.name, game.id in marks.played_before)
        for game in games
        if game.id in arrived and not game.plays and not game.preordered
    ]


async def _in_cupboard(db: Connection, guild_id: int, when: int) -> list[Unlogged]:
    held = await cupboard.load(db, guild_id)
    return [
        Unlogged(each.game.id, held.club.name(each.game.id), each.played_before)
        for each in held.holdings
        if each.added_on.toordinal() == when
        and not (each.removed_on or each.game.expansion or each.game.plays or held.logged(each.game.id))
    ]


async def answer_all(app: App, arrival: Arrival, waiting: bool) -> Answers:
    async with app.db.write() as db:
        asked = [game.game_id for game in (await _locked(db, arrival)).games]
        return await _save(app, db, arrival, asked, asked if waiting else ())


async def answer_page(
    app: App, arrival: Arrival, number: int, seen: int, waiting: Collection[int] | None
) -> Answers | None:
    """`waiting` is None for the whole page. Nothing is saved, and None returned, if the page is no longer as `seen`."""
    async with app.db.write() as db:
        page = (await _locked(db, arrival)).page(number)
        if checksum(page) != seen:
            return None
        asked = [game.game_id for game in page.items]
        return await _save(app, db, arrival, asked, asked if waiting is None else waiting)


async def _locked(db: Connection, arrival: Arrival) -> Answers:
    await (guilds.get if arrival.in_cupboard else members.get)(db, arrival.owner_id, lock=True)
    return await _require(db, arrival)


async def _save(
    app: App, db: Connection, arrival: Arrival, asked: Collection[int], waiting: Collection[int]
) -> Answers:
    owner_id, now, played = arrival.owner_id, app.now(), set(asked).difference(waiting)

    def marked(record: Record) -> Record:
        played_before = record.marks.played_before.difference(asked) | played
        return replace(record, marks=replace(record.marks, played_before=played_before))

    if arrival.in_cupboard:
        held = await cupboard.holdings(db, owner_id, asked)
        await cupboard.save(db, owner_id, [each._replace(played_before=each.game.id in played) for each in held], now)
    else:
        await ledger.change(db, await members.ensure(db, owner_id, now), now, marked)
    return await _read(db, arrival)
