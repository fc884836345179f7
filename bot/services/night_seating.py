"""What to play on a night: a list of games for one table, or a game for each of several."""

import asyncio
import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.app import App
from bot.services.night import SUGGESTIONS_REST, as_shown, remember_plays, require
from friendless.club.games import ClubGames
from friendless.club.night import GameOption, Mood, option_at, ranked
from friendless.club.night_room import room_of, staying_tables
from friendless.club.night_state import Night, NightTable, Seat, TableSource
from friendless.club.pool import CUPBOARD, PooledGame, pool_of_club
from friendless.club.seating.room import Table, chairs_for
from friendless.club.seating.solver import seat
from friendless.days import DAY
from friendless.paging import Page, page_of
from friendless.shelf.games import Game
from friendless.shelf.suggestions import to_play
from storage import club_games, cupboard, guilds, wishes
from storage import night as nights
from storage import shelf as shelves
from storage.database import Connection

ONE_TABLE = 6  # players
GAMES_A_PAGE = 4
_POOLED_GAMES = 30_000  # from all the shelves together
_LAST_GAME_MINUTES = 45  # there is always time for one more


@dataclass(frozen=True)
class SeatedNight:
    night: Night
    now: datetime
    shelves: frozenset[int] | None  # whose were pooled, the cupboard being one; None while people are only choosing
    options: Page[GameOption] | None  # for a single table that has yet to choose
    at_tables: Mapping[int, GameOption]  # by table, unless its game is on no shelf in the room


async def seated_night(app: App, guild_id: int, night_id: int) -> SeatedNight:
    """Seats the room first, if it is time and it has changed. Changes that come meanwhile share one more try."""
    while True:
        now = app.now()
        async with app.db.read() as db:
            night = await require(db, guild_id, night_id)
            plan, may_list = night.plan, _may_list(night, now)
            recent = await nights.suggested(db, guild_id, plan.day - SUGGESTIONS_REST, plan.day - DAY)
            mood = Mood(_minutes_left(night, now), plan.min_minutes, plan.weight, recent)
            on_boards = await guilds.on_boards_among(db, guild_id, night.names)
            if not (may_list or night.is_seating(now)):
                offers = await _games_on_tables(db, night)
                return SeatedNight(
                    await as_shown(db, night), now, None, None, _at_tables(night, offers, mood, on_boards)
                )
            owners, offers = await _pooled(db, night)

        left = [offer for offer in offers.values() if offer.game.id not in night.set_aside]
        staying = staying_tables(night, offers, now)
        is_single = may_list and not any(table.size for table in staying.values())
        options = await asyncio.to_thread(ranked, left, list(night.names), night.players, mood) if is_single else []
        is_due = night.is_seating(now) and night.revision != night.seated_revision
        new: list[Table] = []
        if is_due and not (is_single and (options or plan.one_table or night.players < 4)):  # three cannot split
            staying, new = await _seat_the_rest(app, night, staying, offers, left, mood)
        page = page_of(options, night.page, GAMES_A_PAGE)
        page = replace(page, items=[_in_public(option, on_boards) for option in page.items])

        async with app.db.write() as db:
            latest = await require(db, guild_id, night_id, lock=True)
            if (latest.revision, latest.seated_revision) != (night.revision, night.seated_revision):
                continue
            await remember_plays(db, latest)
            if is_due:
                await _save_seating(db, latest, staying, new, offers, now)
            seated, night = night.names, await require(db, guild_id, night_id)
            if night.names != seated:  # a deletion that began before the night was opened could not mark it
                await nights.note_change(db, night_id)
                continue
            suggested = [option.game.id for option in options[: page.number * GAMES_A_PAGE]]
            await nights.save_suggestions(db, night, [*suggested, *(each.table.game_id for each in night.tables)])
        async with app.db.read() as db:
            night = await as_shown(db, night)
        shown = page if is_single and not night.unlogged else None
        return SeatedNight(night, now, owners, shown, _at_tables(night, offers, mood, on_boards))


def _may_list(night: Night, now: datetime) -> bool:
    """A few friends pick from a list. A club night is given its tables, however few come."""
    is_small = night.plan.one_table or night.players <= ONE_TABLE
    return is_small and not (night.scheduled_for or night.cancelled or night.is_over(now))


def _minutes_left(night: Night, now: datetime) -> int:
    plan = night.plan
    if plan.time_of_day is None:
        return plan.minutes
    gone = max(now - max(night.times.starts_at, night.made_at), timedelta()) // timedelta(minutes=1)
    return min(max(plan.minutes - gone, plan.min_minutes, _LAST_GAME_MINUTES), plan.minutes)


def _in_public(option: GameOption, on_boards: Collection[int]) -> GameOption:
    """Anyone's wish steers the seating, but the club sees it only once they are on its boards."""
    return replace(option, wanted_by=tuple(person for person in option.wanted_by if person in on_boards))


def _at_tables(
    night: Night, offers: Mapping[int, PooledGame], mood: Mood, on_boards: Collection[int]
) -> dict[int, GameOption]:
    return {
        each.table_id: _in_public(
            option_at(offers[game_id], each.table.bringer, each.table.people, each.table.size, mood), on_boards
        )
        for each in night.unlogged
        if (game_id := each.table.game_id) in offers
    }


async def _games_on_tables(db: Connection, night: Night) -> dict[int, PooledGame]:
    """Only the bringers' copies are looked up, so that a rush of sign-ups is cheap."""
    if not night.unlogged:
        return {}
    bringers = {each.table.bringer for each in night.unlogged}
    game_ids = {each.table.game_id for each in night.unlogged}
    club = await club_games.load(db, night.guild_id, game_ids, also=bringers)
    seats = [each for each in night.seats if each.member_id in bringers]
    return (await _pooled(db, replace(night, everyone=seats), only=club.ids_of(*game_ids)))[1]


async def games_of(db: Connection, night: Night, member_id: int) -> dict[int, PooledGame]:
    """What one member could put on a table: their own games and the cupboard's."""
    return (await _pooled(db, replace(night, everyone=[Seat(member_id, "", shares_shelf=True)])))[1]


async def _pooled(
    db: Connection, night: Night, only: Collection[int] | None = None
) -> tuple[frozenset[int], dict[int, PooledGame]]:
    """Who has a shelf here, and their games by id."""
    sharing = [seat.member_id for seat in night.seats if seat.shares_shelf]
    share = _POOLED_GAMES // (len(sharing) + 1)

    def least_played(games: list[Game]) -> list[Game]:
        def order(game: Game) -> tuple[bool, int]:
            return (game.minutes or 0) > night.plan.minutes, game.plays

        if only is not None:
            games = [game for game in games if game.id in only or game.expansion]
        return heapq.nsmallest(share, games, order) if len(games) > share else games

    pooled = {}
    for owner in sharing:
        games, marks = await shelves.games(db, owner), await shelves.marks(db, owner)
        pooled[owner] = least_played(to_play(games, marks, expansions=True))
    # A game keeps the id that it was seated or set aside under, though somebody may since have brought BGG's.
    in_use = [*night.set_aside, *(each.table.game_id for each in night.tables)]
    game_ids = {*in_use, *(game.id for games in pooled.values() for game in games)}
    game_ids |= {each.game.id for each in await cupboard.holdings(db, night.guild_id)}
    club = await club_games.load(db, night.guild_id, game_ids, also=sharing)
    held = await cupboard.part(db, night.guild_id, club)
    pooled = {CUPBOARD: least_played(held.games), **pooled}
    fans = await wishes.fans(db, sharing, club)
    offers = await asyncio.to_thread(pool_of_club, club, pooled, fans, held.copies, in_use)
    return frozenset(owner for owner, games in pooled.items() if games), {offer.game.id: offer for offer in offers}


async def _seat_the_rest(
    app: App,
    night: Night,
    staying: Mapping[int, Table],
    offers: Mapping[int, PooledGame],
    left: Sequence[PooledGame],
    mood: Mood,
) -> tuple[dict[int, Table], list[Table]]:
    """The tables that stay, with whoever they gain, and the new ones."""
    room, open_ids = room_of(night, staying, offers, left, mood, app.now())
    if not room.size or not (room.open_tables or (room.size > 1 and room.offers)):
        return dict(staying), []
    sharing = [each.member_id for each in night.seats if each.shares_shelf]
    async with app.db.read() as db:
        club = await club_games.load(db, night.guild_id, offers.keys(), also=sharing)
        played = await nights.games_played(db, sharing)
    played_by = await asyncio.to_thread(_played_by, club, offers, played)
    tables = await app.workers.run(seat, replace(room, played_by=played_by))
    return {**staying, **dict(zip(open_ids, tables, strict=False))}, tables[len(open_ids) :]


def _played_by(club: ClubGames, game_ids: Iterable[int], played: Iterable[tuple[int, int]]) -> dict[int, set[int]]:
    """Who could teach each game, under whichever id their own log has it."""
    pooled_ids = {each: game_id for game_id in game_ids for each in club.ids_of(game_id)}
    found = defaultdict(set)
    for member_id, game_id in played:
        if game_id in pooled_ids:
            found[pooled_ids[game_id]].add(member_id)
    return found


async def _save_seating(
    db: Connection,
    night: Night,
    staying: Mapping[int, Table],
    new: Sequence[Table],
    offers: Mapping[int, PooledGame],
    now: datetime,
) -> None:
    """A table that comes out as it was keeps its id, and so its button."""

    def is_same(old: NightTable, table: Table) -> bool:
        return old.table._replace(people=tuple(sorted(old.table.people))) == table._replace(
            people=tuple(sorted(table.people))
        )

    night_id, wanted = night.night_id, list(new)
    for old in night.unlogged:
        if table := staying.get(old.table_id):
            await nights.place(db, night_id, set(old.table.people) - set(table.people), None)
        elif same := next((table for table in wanted if is_same(old, table)), None):
            wanted.remove(same)
        else:
            await nights.clear_tables(db, [old])
    for old in night.unlogged:
        if (table := staying.get(old.table_id)) and table != old.table:
            await nights.place(db, night_id, set(table.people) - set(old.table.people), old.table_id)
            await nights.change_table(db, old.table_id, guests=night.loose_guests(table))
    for table in wanted:
        offer = offers[table.game_id]
        chairs = chairs_for(offer, table.size)
        table_id = await nights.add_table(db, night, table, offer.game.name, chairs, TableSource.SOLVER, now)
        await nights.place(db, night_id, table.people, table_id)
    await nights.change(db, night_id, seated_revision=night.revision)
