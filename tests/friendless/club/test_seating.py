from collections import Counter
from datetime import date
from random import Random

import pytest

from benchmarks.seating import brute_force, room_of, shelves_of, small_room
from friendless.club.champion import champion
from friendless.club.night import Mood, coming_day
from friendless.club.pool import CUPBOARD, pool
from friendless.club.seating.room import Room
from friendless.club.seating.solver import seat
from friendless.club.tables import PlayedTable, Seat
from friendless.shelf.games import Game


def game(number, plays=1, players=(3, 4), name=None, **fields):
    return Game(
        number, name or f"g{number}", plays, min_players=players[0], max_players=players[1], minutes=60, **fields
    )


def seated(people, shelves, wishes=None, copies=None):
    return seat(Room(range(1, people + 1), 0, pool(shelves, wishes, copies), Mood(60)))


@pytest.mark.parametrize("seed", range(12))
def test_small_rooms_match_brute_force(seed):
    room = small_room(seed, 6)
    assert room.value(seat(room)) == pytest.approx(brute_force(room))


@pytest.mark.parametrize("seed", range(6))
def test_everyone_has_one_seat_at_a_game_that_is_there_and_fits(seed):
    random = Random(seed)
    people, guests = random.randint(7, 18), random.randint(0, 4)
    shelves = shelves_of(people, 40, 0.2, random)
    tables = seat(room_of(shelves, random, guests))
    assert sorted(person for table in tables for person in table.people) == list(shelves)
    assert sum(table.guests for table in tables) == guests
    assert len({(table.game_id, table.bringer) for table in tables}) == len(tables)
    for table in tables:
        [box] = [each for each in shelves[table.bringer] if each.id == table.game_id]
        assert box.min_players <= table.size <= box.max_players
        assert box.minutes <= 120


def test_first_plays_come_before_wishes_and_wishes_before_best_counts():
    first, wished, best, plain = game(1, 0), game(2), game(3, best_players=(4,)), game(4, bgg_rating=9)
    for shelf in ([first, wished, best, plain], [wished, best, plain], [best, plain]):
        assert [table.game_id for table in seated(4, {1: shelf}, {2: {1, 2, 3, 4}})] == [shelf[0].id]


def test_each_copy_takes_one_table_and_the_rest_wait():
    shelves = {CUPBOARD: [game(1)], 1: [game(1)]}
    assert Counter(table.bringer for table in seated(20, shelves, copies={1: 2})) == {CUPBOARD: 2, 1: 1}
    assert seated(8, {1: [game(1, players=(1, 1))]}) == []


def test_one_expansion_enlarges_one_table_and_only_of_its_own_game():
    def extra(number, name):
        return game(number, players=(5, 6), name=name, expansion=True)

    base = game(1, name="Isle Traders")
    shelves = {1: [base], 2: [base, extra(2, "Isle Traders: 5-6 Player Extension")]}
    assert sorted(table.size for table in seated(12, shelves)) == [4, 6]
    knights = game(3, name="Isle Traders: Knights", expansion=True)
    others = [base, knights, extra(4, "Isle Traders: Knights – 5-6 Players"), extra(5, "Isle Traders Junior: Big")]
    assert [offer.expansion for offer in pool({1: others})] == [None]


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        *[(text, date(2026, 12, 25)) for text in ("", "Tonight", "friday")],
        *[(text, date(2027, 1, 1)) for text in ("next Friday", "in 7 days", "1 Jan")],
        *[(text, date(2027, 1, 8)) for text in ("2027-01-08", "8/1", "1/8", "Friday 8 January")],
        *[(text, None) for text in ("9 Jan", "in 15 days", "yesterday", "24 Dec", "January", "9" * 40)],
    ],
)
def test_a_day_is_within_two_weeks(typed, day):
    assert coming_day(typed, date(2026, 12, 25)) == day


def test_the_champion_has_most_wins_then_most_plays_and_keeps_a_tie():
    def held(*tables):
        seats = [[Seat(who, 1, None, 1, True, False, won=who == table[0]) for who in table if who] for table in tables]
        return champion(PlayedTable(None, 1, 1, 1, len(each), seats=each) for each in seats)

    assert held((None, 1, 2)) is None
    assert held((2, 1), (1, 2)) == (2, 1)
    assert held((2, 1), (1, 2), (None, 1)) == (1, 1)
    assert held((2, 1), (1, 2), (None, 1), (2,)) == (2, 2)
