"""Which of a night's tables stay when it is seated again, and what that leaves for the solver."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from friendless.club.night import Mood
from friendless.club.night_state import Night, NightTable
from friendless.club.pool import PooledGame
from friendless.club.seating.room import OpenTable, Room, Table
from friendless.shelf.games import Game


def staying_tables(night: Night, offers: Mapping[int, PooledGame], now: datetime) -> dict[int, Table]:
    """By id. Whoever chose a table stays at it, and so does everyone at one that is kept and has its players."""
    staying = {}
    for each in night.tables:
        chose = [seat for seat in night.seats_at(each) if seat.chose]
        is_playable = each.table.size >= _fewest(_offer_at(each, offers))
        if each.is_over or (each.kept and (chose or is_playable or each in night.under_way(now))):
            staying[each.table_id] = each.table
        elif chose:
            people, guests = tuple(seat.member_id for seat in chose), sum(seat.guests for seat in chose)
            staying[each.table_id] = each.table._replace(people=people, guests=guests)
    return staying


def room_of(
    night: Night,
    staying: Mapping[int, Table],
    offers: Mapping[int, PooledGame],
    left: Sequence[PooledGame],
    mood: Mood,
    now: datetime,
) -> tuple[Room, list[int]]:
    """Also the ids of the room's open tables. `left` are the games that have not been turned down.

    Nobody is put at a game that may have begun: a latecomer who gets a chair there says so themselves.
    """
    open_tables, in_use = {}, []
    for each in night.unlogged:
        if table := staying.get(each.table_id):
            in_use.append(table)
            offer = _offer_at(each, offers)
            is_waiting = each.is_offer and table.size < _fewest(offer)
            if table.size < each.chairs and (is_waiting or each not in night.under_way(now)):
                has_teacher = any(seat.teaches for seat in night.seats_at(each))
                open_tables[each.table_id] = OpenTable(offer, table, each.chairs, each.is_offer, has_teacher)
    seated = {person for table in staying.values() for person in table.people}
    free = [seat for seat in night.seats if seat.member_id not in seated]
    room = Room(
        people=[seat.member_id for seat in free],
        guests=max(night.plan.guests - sum(map(night.loose_guests, staying.values())), 0),
        offers=[spare for offer in left if (spare := _without(offer, in_use)).copies],
        mood=mood,
        open_tables=list(open_tables.values()),
        own_guests={seat.member_id: seat.guests for seat in free},
    )
    return room, list(open_tables)


def _offer_at(table: NightTable, offers: Mapping[int, PooledGame]) -> PooledGame:
    """Someone may bring a game that is on no shelf we know."""
    game_id = table.table.game_id
    return offers.get(game_id) or PooledGame(Game(game_id, table.title, 0), {}, ())


def _fewest(offer: PooledGame) -> int:
    return max(offer.game.min_players or 0, 2)


def _without(offer: PooledGame, in_use: Sequence[Table]) -> PooledGame:
    """Less the copies that are on tables."""
    for table in in_use:
        if table.game_id == offer.game.id and table.bringer in offer.copies:
            copies = list(offer.copies)
            copies.remove(table.bringer)
            expansion = None if offer.needs_expansion(table.size) else offer.expansion
            offer = offer._replace(copies=tuple(copies), expansion=expansion)
    return offer
