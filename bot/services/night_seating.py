"""What to play on a night: a list of games for one table, or a game for each of several."""

import asyncio
import heapq
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.app import App
from bot.services.night import SUGGESTIONS_REST, finished_tables, played_games, require, today_in
from friendless.club.night import GameOption, Mood, option_at, ranked
from friendless.club.pool import CUPBOARD, PooledGame, pool_of_club
from friendless.club.seating.room import Room, Table
from friendless.club.seating.solver import seat
from friendless.days import DAY
from friendless.paging import Page, page_of
from friendless.shelf.games import Game
from friendless.shelf.suggestions import to_play
from storage import club_games, cupboard, wishes
from storage import night as nights
from storage import shelf as shelves
from storage.database import Connection
from storage.night import Night, NightTable

ONE_TABLE = 6  # players
GAMES_A_PAGE = 4
_POOLED_GAMES = 30_000  # from all the shelves together


@dataclass(frozen=True)
class SeatedNight:
    night: Night
    shelves: frozenset[int]  # whose were pooled; the cupboard is one
    options: Page[GameOption]  # for a single table
    played: frozenset[int]  # the games that it has logged
    at_tables: Mapping[int, GameOption]  # by sitting, unless its game has left the room
    finished: Sequence[NightTable]


async def seated_night(app: App, guild_id: int, night_id: int) -> SeatedNight:
    """Seats the room first, if it has changed. Changes that come meanwhile are all taken in by one more try."""
    today = await today_in(app, guild_id)
    while True:
        async with app.db.read() as db:
            night = await require(db, guild_id, night_id)
            plan, finished = night.plan, await finished_tables(db, night)
            recent = await nights.suggested(db, guild_id, plan.day - SUGGESTIONS_REST, plan.day - DAY)
            owners, offers = await _pooled(db, night)
        mood = Mood(plan.minutes, plan.min_minutes, plan.weight, recent)
        left = [offer for offer in offers.values() if offer.game.id not in night.set_aside]
        options = []
        if plan.one_table or night.players <= ONE_TABLE:
            options = await asyncio.to_thread(ranked, left, list(night.names), night.players, mood)

        tables = [sitting.table for sitting in night.tables]
        if night.revision != night.seated_revision:
            tables = [each.table for each in night.tables if each in finished or _stays(each, night, offers, mood)]
            if tables or not (options or plan.one_table):
                tables += await _seat_the_rest(app, night, tables, left, mood)
            if today < plan.day:  # on the day, a kept table may be halfway through its game
                tables = _with_latecomers(night, tables, offers, mood)
        page = page_of([] if tables else options, night.page, GAMES_A_PAGE)
        suggested = [table.game_id for table in tables]
        suggested = suggested or [option.game.id for option in options[: page.number * GAMES_A_PAGE]]

        async with app.db.write() as db:
            if (await require(db, guild_id, night_id, lock=True)).revision != night.revision:
                continue
            await nights.save_seating(db, night, tables, {offer.game.id: offer.game.name for offer in left})
            await nights.save_suggestions(db, night, suggested)
            seated, night = night.names, await require(db, guild_id, night_id)
            if night.names != seated:  # a deletion that began before the night was opened could not mark it
                await nights.note_change(db, night_id)
                continue
            played = await played_games(db, night, [option.game.id for option in page.items])
        at_tables = {
            table_id: option_at(offers[table.game_id], table.bringer, table.people, table.size, mood)
            for table_id, _, table, _ in night.tables
            if table.game_id in offers
        }
        return SeatedNight(night, owners, page, played, at_tables, finished)


async def _pooled(db: Connection, night: Night) -> tuple[frozenset[int], dict[int, PooledGame]]:
    """Who has a shelf here, and their games by id."""
    sharing = [seat.member_id for seat in night.seats if seat.shares_shelf]
    share = _POOLED_GAMES // (len(sharing) + 1)

    def least_played(games: list[Game]) -> list[Game]:
        def order(game: Game) -> tuple[bool, int]:
            return (game.minutes or 0) > night.plan.minutes, game.plays

        return heapq.nsmallest(share, games, order) if len(games) > share else games

    held = await cupboard.load(db, night.guild_id)
    pooled = {CUPBOARD: least_played(held.games)}
    for owner in sharing:
        games, marks = await shelves.games(db, owner), await shelves.marks(db, owner)
        pooled[owner] = least_played(to_play(games, marks, expansions=True))
    # A game keeps the id that it was seated or set aside under, though somebody may since have brought BGG's.
    in_use = [*night.set_aside, *(each.table.game_id for each in night.tables)]
    game_ids = {*in_use, *(game.id for games in pooled.values() for game in games)}
    club = await club_games.load(db, night.guild_id, game_ids, also=sharing)
    fans = await wishes.fans(db, sharing, club)
    offers = await asyncio.to_thread(pool_of_club, club, pooled, fans, held.copies, in_use)
    return frozenset(owner for owner, games in pooled.items() if games), {offer.game.id: offer for offer in offers}


def _stays(sitting: NightTable, night: Night, offers: Mapping[int, PooledGame], mood: Mood) -> bool:
    """A kept table stays while its copy is in the room, and it has the players for it."""
    table, offer = sitting.table, offers.get(sitting.table.game_id)
    if not sitting.kept or not offer:
        return False
    return table.bringer in offer.copies and table.size > 1 and mood.allows(offer.as_played_by(table.size), table.size)


async def _seat_the_rest(
    app: App, night: Night, kept: Sequence[Table], offers: Sequence[PooledGame], mood: Mood
) -> list[Table]:
    people = [person for person in night.names if not any(person in table.people for table in kept)]
    guests = night.plan.guests - sum(table.guests for table in kept)
    room = Room(people, guests, [spare for offer in offers if (spare := _without(offer, kept)).copies], mood)
    if room.size < (2 if kept else 4) or not room.offers:  # fewer than four cannot split into two tables
        return []
    return await app.workers.run(seat, room)


def _with_latecomers(
    night: Night, tables: Sequence[Table], offers: Mapping[int, PooledGame], mood: Mood
) -> list[Table]:
    """Whoever cannot have a new table takes a free chair at the smallest one."""

    def has_a_chair(table: Table) -> bool:
        offer = offers.get(table.game_id)
        return bool(offer and offer.game.max_players and mood.allows(offer.game, table.size + 1))

    seated = list(tables)
    for person in night.names:
        free = [table for table in seated if has_a_chair(table)]
        if free and not any(person in table.people for table in seated):
            smallest = min(free, key=lambda table: table.size)
            seated[seated.index(smallest)] = smallest._replace(people=(*smallest.people, person))
    return seated


def _without(offer: PooledGame, kept: Sequence[Table]) -> PooledGame:
    """Less the copies that are in use."""
    for table in kept:
        if table.game_id == offer.game.id and table.bringer in offer.copies:
            copies = list(offer.copies)
            copies.remove(table.bringer)
            expansion = None if offer.needs_expansion(table.size) else offer.expansion
            offer = offer._replace(copies=tuple(copies), expansion=expansion)
    return offer
