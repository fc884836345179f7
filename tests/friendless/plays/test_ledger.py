from datetime import date

import pytest

from friendless.days import DaySet
from friendless.plays.ledger import Credit, infer, points, recredit, splice, tally
from friendless.shelf.games import NO_MARKS, Marks, Play
from friendless.shelf.timeline import timeline, waiting
from tests.support import games


def march(day):
    return date(2026, 3, day)


def test_points_are_the_published_series():
    assert [round(points(prior), 1) for prior in range(5)] == [25.9, 19.2, 14.2, 10.5, 7.8]


def test_a_quantity_of_zero_is_no_play():
    plays = [Play(1, 7, march(1), 0), Play(2, 8, march(1), 2), Play(3, 8, march(1)), Play(4, 8, None)]
    assert tally(plays) == {(8, march(1)): 3, (8, None): 1}


def test_a_splice_takes_recent_deletions_and_keeps_older_plays():
    old = {(1, None): 2, (1, march(1)): 1, (1, march(10)): 1}
    assert splice(old, {(1, march(11)): 1}, march(5)) == {(1, None): 2, (1, march(1)): 1, (1, march(11)): 1}


def test_a_game_scores_once_a_day_with_all_earlier_plays_counted():
    new = {(1, march(2)): 3, (1, march(3)): 1}
    found = recredit([], {}, new, games(6), NO_MARKS, march(1))
    assert sorted(found) == [Credit(1, march(2), 2, True), Credit(1, march(3), 5, True)]


def test_old_history_and_long_back_dated_plays_do_not_score():
    old = {(1, march(20)): 1}
    assert recredit([], old, old | {(1, march(1)): 1}, games(2), NO_MARKS, march(10)) == []


def test_only_counted_base_games_are_owned():
    shelf = games(1, 1) + games(1, first_id=3, expansion=True)
    marks = Marks(not_counted=frozenset({2}), played_before=frozenset({1}))
    found = recredit([], {}, {(game, march(2)): 1 for game in (1, 2, 3, 4)}, shelf, marks, march(1))
    assert [(credit.game_id, credit.prior, credit.owned) for credit in sorted(found)] == [
        (1, 1, True),
        (2, 0, False),
        (3, 0, False),
        (4, 0, False),
    ]


def test_selling_keeps_a_credit_and_deleting_the_play_withdraws_it():
    log, credit = {(1, march(2)): 1}, Credit(1, march(2), 0, True)
    assert recredit([credit], log, log, [], NO_MARKS, march(1)) == [credit]
    assert recredit([credit], log, {}, games(0), NO_MARKS, march(20)) == []


def test_an_old_file_and_then_the_new_one_again_add_nothing():
    old, new, known = games(2, 0, 0), games(5, 1, 1), {1, 2, 3}
    log = infer(infer({}, set(), old, march(1)), known, new, march(2))
    assert log == {(1, None): 2, (1, march(2)): 3, (2, march(2)): 1, (3, march(2)): 1}
    assert infer(infer(log, known, old, march(3)), known, new, march(4)) == log


def test_a_mistyped_count_can_be_corrected():
    log = {}
    for day, count in enumerate([0, 11, 1, 2], 1):
        log = infer(log, {1}, games(count), march(day))
    assert log == {(1, march(2)): 1, (1, march(4)): 1}


def test_a_streak_ends_at_the_first_empty_week():
    days = DaySet.from_bytes(DaySet.of([march(1), march(9), march(22), march(23)]).to_bytes())
    assert [days.streak(march(monday)) for monday in (2, 9, 16, 23, 30)] == [0, 1, 2, 3, 0]


def test_the_timeline_takes_dated_plays_back():
    moments = timeline(games(3, 1), {(1, None): 2, (1, march(2)): 1, (2, march(4)): 1}, 0.3, march(5))
    assert [(m.day.day, m.friendless, m.unplayed) for m in moments] == [
        (1, -1, 1),
        (2, -1, 1),
        (3, -1, 1),
        (4, 1, 0),
        (5, 1, 0),
    ]
    assert moments[0].cfm == pytest.approx(0.8522, abs=1e-4)  # −ln((e^−0.6 + 1) / 2) / 0.3


def test_a_game_is_dusty_from_a_year_on_and_never_without_a_date():
    last = {1: date(2025, 3, 1), 2: date(2025, 3, 2)}
    assert [each.game.id for each in waiting(games(1, 1, 1, 0), last, march(1))] == [4, 1]
