from datetime import date
from random import Random

import pytest

from friendless import nudges
from friendless.club import night as nights
from friendless.personalise import elements
from friendless.personalise.elements import Tally
from friendless.shelf.games import Game, Marks

TODAY = date(2026, 3, 2)


def suggested(shelf, marks, last_played=None, recent=(), **more):
    choices = (
        nudges.choose(shelf, marks, last_played or {}, recent, TODAY, Random(seed), **more) for seed in range(50)
    )
    return {choice and choice.sent.game.id for choice in choices}


def test_a_nudge_avoids_all_that_it_must():
    barred = [{"expansion": True}, {"preordered": True}, {"for_trade": True}, {}, {}, {}, {}]
    shelf = [Game(number, "x", 0, rating=10, **fields) for number, fields in enumerate(barred, 1)]
    marks = Marks(not_counted=frozenset({4}), played_before=frozenset({5}), never_nudge=frozenset({6}))
    assert suggested([*shelf, Game(8, "x", 0, rating=2)], marks, recent=[7]) == {8}
    assert suggested(shelf, marks, recent=[7]) == {7}
    assert suggested(shelf, marks, just_seen=7) == {5}  # the least played, with nothing unplayed left
    assert suggested([*shelf[:4], *shelf[5:]], marks, just_seen=7) == {None}


def test_only_a_coin_divides_a_nudge_from_its_control():
    shelf = [Game(number, "x", 0, rating=rating) for number, rating in enumerate([9.5, 8, 3, 9], 1)]
    random = Random(0)
    draws = [nudges.choose(shelf, Marks(), {}, [], TODAY, random, controls=[4]) for _ in range(1000)]
    pairs = [(each.sent.game.id, each.control) for each in draws if each.control]
    assert set(pairs) == {(1, 2), (2, 1)}
    assert pairs.count((1, 2)) / len(pairs) == pytest.approx(0.5, abs=0.05)


def test_a_dusty_game_comes_only_when_none_is_unplayed():
    dusty = {1: date(2020, 1, 1)}
    assert suggested([Game(1, "x", 3), Game(2, "y", 0)], Marks(), dusty) == {2}
    assert suggested([Game(1, "x", 3), Game(2, "y", 1)], Marks(), dusty) == {1}


def test_tonight_fits_the_table_and_favours_first_plays():
    def game(number, plays, players=(2, 4), minutes=60, **fields):
        return Game(
            number, f"g{number}", plays, min_players=players[0], max_players=players[1], minutes=minutes, **fields
        )

    shelves = {
        10: [game(1, 1), game(2, 0), game(3, 0, (2, 2)), game(4, 0, minutes=61), game(5, 5), Game(7, "unknown", 0)],
        20: [game(1, 1), game(5, 0), game(8, 0, recommended_players=(2,))],
    }
    found = nights.options(shelves, players=3, minutes=60)
    assert [(option.game.id, option.bringer) for option in found] == [(5, 20), (2, 10), (1, 10), (8, 20), (7, 10)]
    assert [option.certain for option in found] == [True] * 4 + [False]


@pytest.mark.parametrize(
    ("emoji", "vote"), [(["👍", "🎉", "❤️"], 1), (["👎🏽", "😴"], -1), (["👍", "🎉", "👎"], 0), ([], 0)]
)
def test_one_person_has_one_vote(emoji, vote):
    assert elements.vote(emoji) == vote


def test_a_disliked_board_does_not_follow_the_post():
    liked = elements.popularity({"board:variety": Tally(9, 40, 0), "board:cfm": Tally(9, 0, 40)})
    assert elements.follow_ups(liked, ["board:cfm", "board:variety"], []) == ["board:variety"]


def test_with_nothing_learned_every_board_gets_a_turn():
    boards, recent = list(elements.BOARD_ELEMENTS)[1:], []
    for _ in range(len(boards) // 2):
        recent = elements.follow_ups(elements.popularity({}), boards, recent) + recent
    assert sorted(recent) == sorted(boards)
