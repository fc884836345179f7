"""Choosing at a night: offering a table, sitting at one, turning a game down, and starting another round."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.app import App
from bot.services.night import (
    NightReason,
    Presser,
    as_shown,
    changing,
    coming_seat,
    require,
    require_coming,
    scheduled_night,
)
from bot.services.night_seating import games_of
from bot.services.reasons import Refused
from friendless.club.night_state import Night, NightTable, TableSource
from friendless.club.pool import CUPBOARD, PooledGame
from friendless.club.seating.room import Table, chairs_for
from friendless.schedule import local_day
from friendless.shelf.games import Game, Title
from storage import club_games, guilds, night_schedule
from storage import night as nights
from storage import shelf as shelves
from storage.database import Connection

MOST_CHAIRS = 20


class Offer(NamedTuple):
    night: Night
    table: NightTable
    game: Game
    is_on_own_shelf: bool


async def coming_night(
    app: App, member_id: int, name: str, guild_id: int | None, channel_id: int | None
) -> tuple[Presser, int]:
    """The next night of this server or, from a DM, of any whose boards the member has joined."""
    now, found = app.now(), []
    async with app.db.write() as db:
        for each in [guild_id] if guild_id else sorted(await guilds.joined_by(db, member_id)):
            guild, schedule = await guilds.get(db, each, lock=True), await night_schedule.get(db, each)
            if guild.removed_at:
                continue
            if schedule and not schedule.paused:
                for times in schedule.coming(now, guild.timezone):
                    if not (await scheduled_night(db, each, schedule, times.day, now)).cancelled:
                        break
            for night in await nights.from_day(db, each, local_day(now, guild.timezone)):
                takes_offers = not (night.cancelled or night.plan.one_table) and now < night.ends_at
                if takes_offers and night.is_open_to(member_id, [channel_id, guild.channel_id]):
                    found.append(night)
        if not found:
            raise Refused(NightReason.NO_NIGHT)
        night = min(found, key=lambda night: (not night.scheduled_for, night.times.starts_at))
        if not guild_id:
            name = (await guilds.names(db, night.guild_id))[member_id]
    return Presser(night.guild_id, member_id, name), night.night_id


async def games_to_offer(app: App, presser: Presser, night_id: int) -> Sequence[PooledGame]:
    """Their own and the cupboard's, their own first, and the least played first among those."""
    async with app.db.read() as db:
        night = await require(db, presser.guild_id, night_id)
        offers = await games_of(db, night, presser.member_id)

    def order(offer: PooledGame) -> tuple[bool, bool, int, str]:
        too_long = (offer.game.minutes or 0) > night.plan.minutes
        return too_long, presser.member_id not in offer.plays, min(offer.plays.values()), offer.game.name

    return sorted(offers.values(), key=order)


async def bringer_of(db: Connection, night: Night, member_id: int, game: Title) -> tuple[int | None, Game]:
    """Their own copy, or else the cupboard's. None if each is on a table. Nobody can promise another's copy."""
    club = await club_games.load(db, night.guild_id, only=[game.id], also=[member_id])
    known = club.game(game.id) if club.is_known(game.id, member_id) else Game(game.id, game.name, 0)
    ids, offers = club.ids_of(game.id), await games_of(db, night, member_id)
    offer = next((offers[each] for each in ids if each in offers), None)
    copies = sorted(offer.copies, key=lambda owner: owner == CUPBOARD) if offer else [member_id]
    for each in night.unlogged:
        if each.table.game_id in ids and each.table.bringer in copies and (each.kept or each.is_offer):
            copies.remove(each.table.bringer)
    return next(iter(copies), None), offer.game if offer else known


async def offer_table(app: App, presser: Presser, night_id: int, title: Title) -> int:
    """It signs them up and seats them. Returns the table."""
    async with changing(app, presser.guild_id, night_id) as (db, night):
        if night.plan.one_table:
            raise Refused(NightReason.ONE_TABLE)
        seat, old = coming_seat(night, presser), night.table_of(presser.member_id)
        bringer, game = await bringer_of(db, night, presser.member_id, title)
        if (
            old
            and old.is_offer
            and not old.is_over
            and old.table.game_id == game.id
            and _may_change(night, old, presser)
        ):
            return old.table_id
        if bringer is None:
            raise Refused(NightReason.ON_A_TABLE_ALREADY, game=game.name)
        table = Table(game.id, bringer, ())
        chairs = max(min(chairs_for(PooledGame(game, {}, ()), 1), MOST_CHAIRS), 1 + seat.guests)
        table_id = await nights.add_table(db, night, table, game.name, chairs, TableSource.OFFER, app.now())
        await nights.save_seats(db, night_id, [seat.at(table_id, chose=True, offered=True)])
    return table_id


def _may_change(night: Night, table: NightTable, presser: Presser) -> bool:
    offered = [seat.member_id for seat in night.seats_at(table) if seat.offered]
    return presser.is_organiser or presser.member_id in (table.table.bringer, *offered)


def own_offers(night: Night, member_id: int) -> list[NightTable]:
    presser = Presser(night.guild_id, member_id, "")
    return [each for each in night.unlogged if each.is_offer and _may_change(night, each, presser)]


def _own_offer(night: Night, presser: Presser, table_id: int) -> NightTable:
    table = night.table(table_id)
    if not table or table.is_over:
        raise Refused(NightReason.TABLES_CHANGED)
    if not _may_change(night, table, presser):
        raise Refused(NightReason.NOT_YOUR_OFFER)
    return table


async def offer_of(app: App, presser: Presser, night_id: int, table_id: int) -> Offer:
    async with app.db.read() as db:
        night = await as_shown(db, await require(db, presser.guild_id, night_id))
        table = _own_offer(night, presser, table_id)
        club = await club_games.load(db, night.guild_id, only=[table.table.game_id], also=[presser.member_id])
        own = await shelves.games(db, presser.member_id, only=club.own_copy(presser.member_id, table.table.game_id))
    return Offer(night, table, club.game(table.table.game_id), bool(own))


def fewest_chairs(night: Night, table: NightTable) -> int:
    """Nobody who has a place for certain loses it."""
    if table.kept:
        return table.table.size
    return sum(1 + seat.guests for seat in night.seats_at(table) if seat.chose)


async def set_chairs(app: App, presser: Presser, night_id: int, table_id: int, chairs: int) -> None:
    async with changing(app, presser.guild_id, night_id) as (db, night):
        table = _own_offer(night, presser, table_id)
        if chairs < (taken := fewest_chairs(night, table)):
            raise Refused(NightReason.CHAIRS_ARE_TAKEN, taken=taken)
        await nights.change_table(db, table_id, chairs=chairs)


async def set_teaching(app: App, presser: Presser, night_id: int, table_id: int, *, teaches: bool) -> None:
    async with changing(app, presser.guild_id, night_id) as (db, night):
        seat = night.seat_of(presser.member_id)
        if not seat or seat.table_id != table_id:
            raise Refused(NightReason.TABLES_CHANGED)
        await nights.save_seats(db, night_id, [seat._replace(teaches=teaches)])


async def withdraw(app: App, presser: Presser, night_id: int, table_id: int) -> None:
    """Its people are still coming, and are seated like anyone who has not chosen."""
    async with changing(app, presser.guild_id, night_id) as (db, night):
        await nights.clear_tables(db, [_own_offer(night, presser, table_id)])


async def sit_at(app: App, presser: Presser, night_id: int, table_id: int) -> None:
    async with changing(app, presser.guild_id, night_id) as (db, night):
        seat, table = coming_seat(night, presser), night.table(table_id)
        if not table or table not in night.unlogged:
            raise Refused(NightReason.TABLES_CHANGED)
        if seat.table_id == table_id:
            seat = seat._replace(chose=True)
        elif 1 + seat.guests > table.free_chairs:
            raise Refused(NightReason.TABLE_IS_FULL)
        else:
            seat = seat.at(table_id, chose=True)
        await nights.save_seats(db, night_id, [seat])
        if not table.is_offer:
            await nights.change_table(db, table_id, kept=True)


async def unchoose(app: App, presser: Presser, night_id: int) -> None:
    """They are still coming, and leave their table to the solver."""
    async with changing(app, presser.guild_id, night_id) as (db, _):
        await nights.place(db, night_id, [presser.member_id], None)


async def turn_to(app: App, guild_id: int, night_id: int, page: int) -> None:
    async with app.db.write() as db:
        await require(db, guild_id, night_id)
        await nights.change(db, night_id, page=page)


async def set_aside(app: App, presser: Presser, night_id: int, game_id: int) -> None:
    async with changing(app, presser.guild_id, night_id) as (db, night):
        require_coming(night, presser)
        at_it = [each for each in night.unlogged if each.table.game_id == game_id]
        theirs = [each for each in at_it if may_turn_down(night, each, presser)]
        if at_it and not theirs:
            raise Refused(NightReason.THEIR_GAME)
        await nights.put_aside(db, night_id, [game_id])
        await nights.clear_tables(db, theirs)


def may_turn_down(night: Night, table: NightTable, presser: Presser) -> bool:
    if table.is_offer:
        return _may_change(night, table, presser)
    return presser.is_organiser or not table.kept or presser.member_id in (table.table.bringer, *table.table.people)


async def bring_back(app: App, presser: Presser, night_id: int) -> None:
    async with changing(app, presser.guild_id, night_id) as (db, night):
        require_coming(night, presser)
        await nights.bring_back(db, night_id)


async def keep_tables(app: App, presser: Presser, night_id: int) -> None:
    async with changing(app, presser.guild_id, night_id) as (db, night):
        require_coming(night, presser)
        await nights.keep(db, night_id)


async def seat_the_finished(app: App, presser: Presser, night_id: int) -> None:
    async with changing(app, presser.guild_id, night_id) as (db, night):
        require_coming(night, presser)
        await _free_the_finished(db, night)


async def seat_everyone_again(app: App, presser: Presser, night_id: int) -> None:
    """All but those who chose their table."""
    async with changing(app, presser.guild_id, night_id) as (db, night):
        require_coming(night, presser)
        if (night.settled or night.under_way(app.now())) and not presser.is_organiser:
            raise Refused(NightReason.TABLES_ARE_KEPT)
        await _free_the_finished(db, night)
        await nights.place(db, night_id, [seat.member_id for seat in night.seats if not seat.chose], None)
        for each in night.unlogged:
            await nights.change_table(db, each.table_id, guests=0)


async def _free_the_finished(db: Connection, night: Night) -> None:
    played = [each.play.game_id for each in night.finished if each.play]
    await nights.put_aside(db, night.night_id, [*played, *(each.table.game_id for each in night.finished)])
    await nights.change(db, night.night_id, page=1)
    for each in night.finished:
        await nights.place(db, night.night_id, each.table.people, None)
        await nights.change_table(db, each.table_id, guests=0)
