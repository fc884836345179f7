from collections import Counter
from datetime import date, timedelta
from random import Random

import numpy as np
import pytest

from friendless.days import DaySet
from friendless.personalise import Estimate, Policy, PopulationModel, Showings, pick
from friendless.personalise.choice import draw
from friendless.personalise.fitting import Lesson, Seen, Trainee, fit
from friendless.personalise.utilities import utilities

NAMES = ["1", "2", "3"]
TODAY = date(2024, 1, 1)
NO_LOG = Seen([], [], [], [])
TRAINEES = [Trainee(member, b"", np.zeros(2), since=member) for member in range(6)]
LESSON = Lesson(NAMES, TRAINEES, Seen([0, 1], [0, 1], [1, -1], [TODAY.toordinal()] * 2), NO_LOG, TODAY)


def test_the_policy_picks_what_the_bots_training_would():
    policy, rng = Policy(4, seed=0), np.random.default_rng(0)
    users, seen, checkpoint = np.arange(6), Seen([], [], [], []), b""
    for week in range(3):
        today = TODAY + timedelta(weeks=week)
        fitted = fit(Lesson(NAMES, TRAINEES, seen, NO_LOG, today), checkpoint)
        population, checkpoint = PopulationModel.from_bytes(fitted.population), fitted.checkpoint
        estimates = [population.estimate(NAMES, taste, np.zeros(2)) for _, taste, _, _ in fitted.members]
        chosen = policy.choose(users, np.zeros((6, 2)))
        assert chosen.tolist() == [int(pick(each, NAMES, []) or 0) for each in estimates]
        reactions = rng.choice([-1.0, 0.0, 1.0], 6)
        policy.observe(users, chosen, reactions)
        for column, values in zip(seen, (users, chosen - 1, reactions, np.full(6, today.toordinal())), strict=True):
            column.extend(values[chosen > 0].tolist())


@pytest.mark.parametrize(
    ("change", "carries_on"),
    [
        ({"trainees": [*TRAINEES, Trainee(9, b"", np.zeros(2), since=9)]}, True),
        ({"trainees": TRAINEES[1:]}, False),
        ({"trainees": TRAINEES[:-1]}, False),
        ({"trainees": [TRAINEES[0]._replace(since=9), *TRAINEES[1:]]}, False),
        ({"names": [*NAMES, "4"]}, False),
        ({"play_sources": ["bgg"]}, False),
    ],
)
def test_training_carries_on_only_while_nothing_is_erased(change, carries_on):
    checkpoint, lesson = fit(LESSON, b"").checkpoint, LESSON._replace(**change)
    assert (fit(lesson, checkpoint) != fit(lesson, b"")) == carries_on


def test_a_damaged_checkpoint_starts_afresh():
    cold = fit(LESSON, b"")
    assert fit(LESSON, cold.checkpoint[:-1]) == fit(LESSON, b"\xff" * 40) == cold


def test_picks_fall_as_often_as_their_logged_chance_and_never_on_a_dislike():
    values, random = {"best": 0.5, "fair": 0.0, "disliked": -0.3}, Random(0)
    drawn = Counter(draw(Estimate(values, values), values, ["fair"] * 8, random) for _ in range(5000))
    assert {each.element for each in drawn} == {"best", "fair", None}
    assert [times / 5000 for times in drawn.values()] == pytest.approx([each.chance for each in drawn], abs=0.01)


def test_a_play_in_the_week_after_adds_to_a_showing_and_the_days_last_response_stands():
    days = np.array([TODAY.toordinal() + later for later in (0, 30, 30, 30, 30)])
    played = {5: DaySet.of([date.fromordinal(days[0] + 7), date.fromordinal(days[1])])}
    log = Showings(np.full(5, 5), np.array([0, 1, 2, 2, 2]), np.array([0.0, 0, 1, -1, 0]), days / 7)
    found = utilities(log, played, TODAY + timedelta(days=60))
    assert found.elements.tolist() == [0, 1, 2]  # one in three was followed by a play
    assert found.utilities.tolist() == pytest.approx([0.4 * 2 / 3, -0.4 / 3, -1 - 0.4 / 3])


@pytest.mark.parametrize(("members", "lift", "favourite"), [(2, 0.3, 0), (100, 0.3, 1), (100, 0.0, 0)])
def test_plays_outweigh_likes_only_as_their_evidence_grows(members, lift, favourite):
    rng = np.random.default_rng(0)
    users, weeks = np.divmod(np.arange(members * 50), 50)
    elements = rng.integers(2, size=len(users))  # the first is liked, and the second gets games played
    days = TODAY.toordinal() + 7 * weeks
    played = rng.random(len(users)) < 0.3 + lift * elements
    play_days = {m: DaySet.of(map(date.fromordinal, days[played & (users == m)] + 1)) for m in range(members)}
    found = utilities(Showings(users, elements, 0.5 * (elements == 0), days / 7), play_days, date(2025, 6, 1))
    assert np.argmax([found.utilities[found.elements == each].mean() for each in (0, 1)]) == favourite
