"""One training, from stored values to stored values. Its process imports this alone, and so stays small."""

import json
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from friendless.days import DaySet
from friendless.personalise import train
from friendless.personalise.utilities import utilities


class Trainee(NamedTuple):
    member_id: int
    play_days: bytes
    features: NDArray[np.float64]


class Seen(NamedTuple):
    """The log of showings, by column."""

    members: Sequence[int]
    elements: Sequence[int]
    responses: Sequence[int]
    days: Sequence[int]


class Fitted(NamedTuple):
    population: bytes
    element_map: bytes  # JSON: each element's place on the map
    members: list[tuple[int, bytes, float, float]]  # the id, the taste, and the place on the map


def fit(names: list[str], trainees: Sequence[Trainee], seen: Seen, today: date) -> Fitted:
    member_ids = np.array([each.member_id for each in trainees], dtype=np.int64)
    of_trainees = np.isin(seen.members, member_ids)
    members, elements, responses, days = (np.array(column, dtype=np.int64)[of_trainees] for column in seen)
    play_days = {each.member_id: DaySet.from_bytes(each.play_days) for each in trainees}
    showings = utilities(
        members=members, elements=elements, responses=responses, days=days, play_days=play_days, today=today
    )
    features = np.array([each.features for each in trainees])
    model = train(names, showings, member_ids, features, now=today.toordinal() / 7, seed=0)

    element_places, member_places = model.map()
    element_map = dict(zip(names, element_places.tolist(), strict=True))
    placed = zip(model.tastes(), member_places.tolist(), strict=True)
    learned = [(member_id, taste, x, y) for (member_id, taste), (x, y) in placed]
    return Fitted(model.population.to_bytes(), json.dumps(element_map).encode(), learned)
