import math
from datetime import UTC, date, datetime, timedelta
from random import Random
from statistics import stdev

import pytest

from friendless.effects import Effect, Pair, PickTrial, Trial, compare, nudge_effect, pick_effect

DAY = date(2026, 1, 5)
NOON = datetime(2026, 1, 5, 12, tzinfo=UTC)


def trials(played_of_ten):
    """For each member, ten trials on each side, of which so many were played."""
    return [
        Trial(member, DAY, treated, number < played, 0.5)
        for member, sides in enumerate(played_of_ten)
        for treated, played in zip((True, False), sides, strict=True)
        for number in range(10)
    ]


def test_with_equal_numbers_the_interval_is_the_paired_t_interval_over_members():
    played = [(10, 0), (0, 3), (9, 1), (1, 2), (8, 0), (2, 2), (7, 1), (0, 1), (10, 1), (3, 3)]
    effect = compare(trials(played))
    assert (effect.treated, effect.control) == pytest.approx((0.5, 0.14))
    differences = [(one - other) / 10 for one, other in played]
    assert effect.margin == pytest.approx(3.250 * stdev(differences) / math.sqrt(10), rel=1e-3)  # from a table of t
    assert not effect.is_clear


def test_members_who_agree_by_luck_prove_nothing_and_four_members_show_nothing():
    assert not compare(trials([(1, 0)] * 5)).is_clear
    assert compare(trials([(6, 0)] * 5)).is_clear
    assert compare(trials([(6, 0)] * 4)) is None


def test_half_the_margin_takes_four_times_as_long():
    assert Effect(0.2, 0.1, 0.2, 50, 5, timedelta(days=30)).wait == timedelta(days=90)
    assert not Effect(0.1, 0.1, 0.04, 5000, 50, timedelta(days=30)).wait


def test_a_play_counts_for_28_days_and_a_nudge_only_once_they_are_over():
    pairs = [Pair(member, NOON, "UTC", 1, 2) for member in range(20)]
    plays = [(member, 1, DAY + timedelta(days=later)) for member, later in enumerate([-1, 0, 27, 28, 300])]
    plays += [(7, 2, DAY), (8, 3, DAY)]
    effect = nudge_effect(pairs, plays, NOON + timedelta(days=400))
    assert (effect.treated, effect.control) == pytest.approx((2 / 20, 1 / 20))
    assert nudge_effect(pairs, plays, NOON + timedelta(days=27)) is None


def test_weighting_by_chance_undoes_a_bias_in_who_is_shown_nothing():
    random, offers, play_days = Random(0), [], set()
    for member in range(4000):
        keen = member % 2  # they always play, and are shown nothing four times as often
        withheld = 0.4 if keen else 0.1
        shown = random.random() > withheld
        offers.append(PickTrial(member, DAY, shown, 1 - withheld if shown else withheld))
        play_days.add((member, DAY + timedelta(days=7 if keen else 8)))
    effect = pick_effect(offers, play_days, DAY + timedelta(days=9))
    assert (effect.treated, effect.control) == pytest.approx((0.5, 0.5), abs=0.04)
