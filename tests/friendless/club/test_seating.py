from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from benchmarks.seating import brute_force, room_of, shelves_of, small_room
from friendless.club.champion import champion
from friendless.club.night import Mood
from friendless.club.pool import CUPBOARD, pool
from friendless.club.seating.room import OpenTable, Room, Table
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


@pytest.mark.parametrize("seconds", [10, 0], ids=["solver", "greedy"])
@pytest.mark.parametrize("seed", range(6))
def test_everyone_has_one_seat_at_a_game_that_is_there_and_fits(seed, seconds):
    random = Random(seed)
    people, guests = random.randint(7, 18), random.randint(0, 4)
    shelves = shelves_of(people, 40, 0.2, random)
    own_guests = {1: 2, 2: 1}
    tables = seat(replace(room_of(shelves, random, guests), own_guests=own_guests), seconds=seconds)
    assert sorted(person for table in tables for person in table.people) == list(shelves)
    assert sum(table.guests for table in tables) == guests + 3
    assert all(table.guests >= sum(own_guests.get(person, 0) for person in table.people) for table in tables)
    assert len({(table.game_id, table.bringer) for table in tables}) == len(tables)
    for table in tables:
        [box] = [each for each in shelves[table.bringer] if each.id == table.game_id]
        assert box.min_players <= table.size <= box.max_players
        assert box.minutes <= 120


def test_first_plays_come_before_wishes_and_wishes_before_best_counts():
    first, wished, best, plain = game(1, 0), game(2), game(3, best_players=(4,)), game(4, bgg_rating=9)
    for shelf in ([first, wished, best, plain], [wished, best, plain], [best, plain]):
        assert [table.game_id for table in seated(4, {1: shelf}, {2: {1, 2}})] == [shelf[0].id]


def test_long_wish_lists_that_overlap_do_not_crowd_out_a_first_play():
    wished = [game(number) for number in range(10, 50)]
    tables = seated(4, {1: [game(1, 0), *wished]}, {each.id: {1, 2, 3, 4} for each in wished})
    assert [table.game_id for table in tables] == [1]


def test_a_shared_wish_outweighs_each_wishers_own_first_play():
    shelves = {CUPBOARD: [game(99)]} | {person: [game(person, 0)] for person in range(1, 13)}
    tables = seated(12, shelves, {99: {1, 4, 7, 10}})
    assert [sorted(table.people) for table in tables if table.game_id == 99] == [[1, 4, 7, 10]]


def test_each_table_gets_someone_who_has_played_its_game():
    room = Room(range(1, 9), 0, pool({CUPBOARD: [game(1), game(2), game(3, bgg_rating=9)]}), Mood(60))
    tables = seat(replace(room, played_by={1: {1, 2}, 2: {2}}))
    assert {table.game_id: {1, 2} & set(table.people) for table in tables} == {1: {1}, 2: {2}}


@pytest.mark.parametrize(("minutes", "chosen"), [(180, 2), (60, 1)])
def test_a_long_night_is_not_given_one_short_game(minutes, chosen):
    offers = pool({1: [game(1, 0)._replace(minutes=15), game(2, 5)]})
    assert [table.game_id for table in seat(Room(range(1, 5), 0, offers, Mood(minutes)))] == [chosen]


def test_an_offered_table_is_filled_before_another_is_opened():
    offered, *offers = pool({1: [game(9, players=(2, 5))]} | {person: [game(person, 0)] for person in range(2, 9)})
    table = OpenTable(offered, Table(9, 1, (1,)), chairs=5, offered=True)
    tables = seat(Room(range(2, 9), 0, offers, Mood(60), [table]))
    assert [(each.people[0] == 1, each.size) for each in tables] == [(True, 5), (False, 3)]


def test_with_no_time_to_search_the_room_is_seated_greedily():
    room = room_of(shelves_of(20, 200, 0.2, Random(1)), Random(1))
    assert sorted(person for table in seat(room, seconds=0) for person in table.people) == list(range(1, 21))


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


def test_the_champion_has_most_wins_then_most_plays_and_keeps_a_tie():
    def held(*tables):
        seats = [[Seat(who, 1, None, 1, True, False, won=who == table[0]) for who in table if who] for table in tables]
        return champion(PlayedTable(None, 1, 1, 1, len(each), seats=each) for each in seats)

    assert held((None, 1, 2)) is None
    assert held((2, 1), (1, 2)) == (2, 1)
    assert held((2, 1), (1, 2), (None, 1)) == (1, 1)
    assert held((2, 1), (1, 2), (None, 1), (2, 3)) == (2, 2)
    assert held((1,)) is None
    assert held((1, 2, 3), (2, 3, 1), (3, 1, 2)) == (1, 1)
    assert held((1, 2), (2, 3), (3, 4), (4, 1)) is None
