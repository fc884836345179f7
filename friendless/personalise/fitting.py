"""One training, from stored values to stored values. The bot and ``Policy`` both learn through ``fit`` alone.

Its process imports only this, and so stays small.
"""

import json
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np

from friendless.days import DaySet
from friendless.personalise import checkpoint
from friendless.personalise.model import train
from friendless.personalise.showings import Floats, Showings
from friendless.personalise.utilities import answer_utilities, utilities


class Trainee(NamedTuple):
    member_id: int
    play_days: bytes
    features: Floats
    since: float  # when they last turned picks on or reset them


class Seen(NamedTuple):
    """A log by column, oldest first."""

    members: Sequence[int]
    elements: Sequence[int]
    responses: Sequence[float]
    days: Sequence[int]  # ordinals


class Lesson(NamedTuple):
    """All that one training learns from."""

    names: Sequence[str]
    trainees: Sequence[Trainee]
    seen: Seen
    answers: Seen  # to "which of these appeal?": +1 or −1
    today: date
    play_sources: Sequence[str] = ()  # where the days of play came from


class Fitted(NamedTuple):
    population: bytes
    element_map: bytes  # JSON: each element's place on the map
    members: list[tuple[int, bytes, float, float]]  # the id, the taste, and the place on the map
    checkpoint: bytes  # empty if there was nothing to learn from


def fit(lesson: Lesson, last_checkpoint: bytes, seed: int = 0) -> Fitted:
    """Train, carrying on from the last training unless something that it learned from has been erased."""
    names, trainees = lesson.names, lesson.trainees
    showings = _showings(lesson)
    features = np.array([each.features for each in trainees])
    roster = {each.member_id: each.since for each in trainees}
    basis = json.dumps([names, features.shape[1], lesson.play_sources])
    start = checkpoint.resume(last_checkpoint, roster, basis)
    model = train(
        names,
        showings,
        np.array(list(roster), dtype=np.int64),
        features,
        now=lesson.today.toordinal() / 7,
        seed=seed + start.trainings,
        start=start.draws,
    )

    element_places, member_places = model.map()
    element_map = dict(zip(names, element_places.tolist(), strict=True))
    placed = zip(model.tastes(), member_places.tolist(), strict=True)
    learned = [(member_id, taste, x, y) for (member_id, taste), (x, y) in placed]
    reached = checkpoint.Checkpoint(model.last_draws, start.trainings + 1)
    stored = checkpoint.store(reached, roster, basis) if len(showings.users) else b""
    return Fitted(model.population.to_bytes(), json.dumps(element_map).encode(), learned, stored)


def _showings(lesson: Lesson) -> Showings:
    play_days = {each.member_id: DaySet.from_bytes(each.play_days) for each in lesson.trainees}

    def of_trainees(log: Seen) -> Showings:
        members = np.array(log.members, dtype=np.int64)
        kept = np.isin(members, np.array(list(play_days), dtype=np.int64))
        elements, responses = np.array(log.elements, dtype=np.int64), np.array(log.responses, dtype=np.float64)
        return Showings(members[kept], elements[kept], responses[kept], np.array(log.days)[kept] / 7)

    seen = utilities(of_trainees(lesson.seen), play_days, lesson.today)
    return seen.followed_by(answer_utilities(of_trainees(lesson.answers)))
