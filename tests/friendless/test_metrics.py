import math
from itertools import combinations_with_replacement

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from friendless.metrics import EXTSTATS_RATE, cfm, coins, friendless, h_index, utilisation
from friendless.shelf.plan import next_level

shelves = st.lists(st.integers(0, 30), min_size=1, max_size=40)


@pytest.mark.parametrize(
    ("plays", "level", "usual", "extstats", "percent"),
    [
        ([173], 173, 173, 173, 100),
        ([173, 0], 173, 2.3105, 3.0103, 50),
        ([173, 0, 0], -1, 1.3516, 1.7609, 33.33),
        ([0, 0, 0], -3, 0, 0, 0),
        ([12, 10, 3, 1, 0, 0], 1, 2.0699, 2.3925, 46.26),
        ([12, 5, 3, 1, 0, 0, 0], -2, 1.5493, 1.7533, 37.17),
        ([100, 50, 9], 100, 12.6620, 13.7709, 97.76),
        ([100, 50, 10], 10, 13.6620, 14.7708, 98.34),
        ([4, 4, 4, 4, 4], 4, 4, 4, 69.88),
        ([5000, 4000], 4000, 4002.3105, 4003.0103, 100),
        ([], 0, 0, 0, 0),
    ],
)
def test_reference_values(plays, level, usual, extstats, percent):
    for counts in (plays, tuple(reversed(plays)), np.array(plays, dtype=int)):
        assert friendless(counts) == level
        assert cfm(counts) == pytest.approx(usual, abs=5e-5)
        assert cfm(counts, rate=EXTSTATS_RATE) == pytest.approx(extstats, abs=5e-5)
        assert 100 * utilisation(counts) == pytest.approx(percent, abs=5e-3)


def test_h_index_and_coins_at_their_edges():
    assert [h_index(plays) for plays in ([], [0], [1], [3, 3, 3], [9, 3, 2], [100] * 4)] == [0, 0, 1, 3, 2, 4]
    purse = coins([4, 5, 9, 10, 24, 25, 49, 50, 99, 100, 500])
    assert purse == {"nickel": 2, "dime": 2, "quarter": 2, "half_dollar": 2, "dollar": 2}


@pytest.mark.parametrize(("plays", "rate"), [([-1], 0.3), ([1], 0), ([1], math.nan), ([1], math.inf)])
def test_nonsense_is_refused(plays, rate):
    with pytest.raises(ValueError, match=r"negative|positive"):
        cfm(plays, rate)


@given(shelves)
def test_cfm_lies_between_the_least_and_the_mean(plays):
    assert min(plays) <= cfm(plays) <= sum(plays) / len(plays) + 1e-9


@given(shelves, st.data())
def test_a_play_raises_cfm(plays, data):
    played = data.draw(st.integers(0, len(plays) - 1))
    assert cfm([count + (index == played) for index, count in enumerate(plays)]) > cfm(plays)


@given(shelves)
def test_the_plan_reaches_the_next_level(plays):
    ranked = sorted(plays, reverse=True)
    plan = next_level(ranked)
    assert plan.level == max(friendless(plays) + 1, 1)
    assert min(plan.steps.values()) > 0
    assert friendless([count + plan.steps.get(index, 0) for index, count in enumerate(ranked)]) >= plan.level


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
def test_brute_force_finds_no_shorter_plan(size):
    for ranked in combinations_with_replacement([13, 11, 10, 9, 8, 2, 1, 0], size):
        plan, reachable = next_level(ranked), {ranked}
        for _ in range(plan.plays):
            assert max(map(friendless, reachable)) < plan.level, ranked
            reachable = {
                tuple(sorted((*shelf[:i], shelf[i] + 1, *shelf[i + 1 :]))) for shelf in reachable for i in range(size)
            }
        assert max(map(friendless, reachable)) >= plan.level
