"""The bot's learner as an online policy, for simulations: element 0 is "show nothing", and a round is a week."""

from collections import defaultdict
from datetime import date
from random import Random

import numpy as np

from friendless.days import WEEK, DaySet
from friendless.personalise.choice import draw, heed
from friendless.personalise.fitting import Lesson, Seen, Trainee, fit
from friendless.personalise.population import PopulationModel
from friendless.personalise.showings import Floats, Ints

_FIRST_DAY = date(2024, 1, 1)


class Policy:
    """Retrains once a round and picks for each member, by the functions that the bot calls."""

    def __init__(self, n_elements: int, seed: int) -> None:
        self._names = [str(number) for number in range(1, n_elements)]
        self._seed = seed
        self._random = Random(seed)
        self._today = _FIRST_DAY
        self._checkpoint = b""
        self._trainees: dict[int, Trainee] = {}
        self._seen: list[tuple[int, int, float, int]] = []
        self._answers: list[tuple[int, int, float, int]] = []
        self._said_this_week: dict[int, dict[str, bool]] = {}
        self._recent: dict[int, list[str]] = defaultdict(list)
        self._play_days: dict[int, list[date]] = defaultdict(list)
        self.chances = np.zeros(0)  # with which each of the latest choices was made

    def choose(self, users: Ints, features: Floats) -> Ints:
        """Retrain, and return the number of the element to show to each user."""
        if not len(users):
            return np.zeros(0, np.int64)
        for user, row in zip(users.tolist(), features.copy(), strict=True):
            since = self._trainees[user].since if user in self._trainees else self._today.toordinal()
            self._trainees[user] = Trainee(user, b"", row, since)
        trainees = [
            each._replace(play_days=DaySet.of(self._play_days[user]).to_bytes())
            for user, each in self._trainees.items()
        ]
        lesson = Lesson(self._names, trainees, _columns(self._seen), _columns(self._answers), self._today)
        fitted = fit(lesson, self._checkpoint, self._seed)
        self._checkpoint = fitted.checkpoint

        population = PopulationModel.from_bytes(fitted.population)
        tastes = {user: taste for user, taste, _, _ in fitted.members}
        picks = []
        for user, row in zip(users.tolist(), features, strict=True):
            estimate = heed(population.estimate(self._names, tastes[user], row), self._said_this_week.get(user, {}))
            picks.append(draw(estimate, self._names, self._recent[user], self._random))
        self.chances = np.array([each.chance for each in picks])
        return np.array([int(each.element or 0) for each in picks], np.int64)

    def ask(self, user: int, appealing: Ints) -> None:
        """Take in a user's answer to "which of these elements appeal?"."""
        said = {name: int(name) in appealing for name in self._names}
        self._said_this_week[user] = said
        self._answers = [row for row in self._answers if row[0] != user]
        day = self._today.toordinal()
        self._answers += [(user, place, 1 if liked else -1, day) for place, liked in enumerate(said.values())]

    def observe(self, users: Ints, elements: Ints, utilities: Floats, played: Ints | None = None) -> None:
        """Log how this round's showings went, and move on a week. ``played`` lists who then played a game."""
        for user, element, utility in zip(users.tolist(), elements.tolist(), utilities.tolist(), strict=True):
            if element:
                self._recent[user].insert(0, str(element))
                self._seen.append((user, element - 1, utility, self._today.toordinal()))
        self._today += WEEK
        self._said_this_week = {}
        for user in [] if played is None else played.tolist():
            self._play_days[user].append(self._today)


def _columns(rows: list[tuple[int, int, float, int]]) -> Seen:
    return Seen._make(zip(*rows, strict=True)) if rows else Seen((), (), (), ())
