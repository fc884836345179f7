"""The model as an online policy, for simulations: element 0 is "show nothing"."""

import numpy as np

from friendless.personalise.choice import pick
from friendless.personalise.model import Model, train
from friendless.personalise.showings import Floats, Ints, Showings


class Policy:
    """Retrains once a round, then picks for each member as the bot does."""

    def __init__(self, n_elements: int, seed: int) -> None:
        self._names = [str(number) for number in range(1, n_elements)]
        self._seed = seed
        self._week = 0
        self._model: Model | None = None
        self._log = Showings(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0), np.zeros(0))
        self._features: dict[int, Floats] = {}
        self._recent: dict[int, list[str]] = {}

    def choose(self, users: Ints, features: Floats) -> Ints:
        """Retrain, and return the number of the element to show to each user."""
        if not len(users):
            return np.zeros(0, np.int64)
        self._features.update(zip(users.tolist(), features.copy(), strict=True))
        model = train(
            self._names,
            self._log,
            np.array(list(self._features)),
            np.array(list(self._features.values())),
            now=self._week,
            seed=self._seed + self._week,
            start=self._model,
        )
        self._model = model
        tastes = dict(model.tastes())
        chosen = []
        for user, row in zip(users.tolist(), features, strict=True):
            estimate = model.population.estimate(self._names, tastes[user], row)
            name = pick(estimate, self._names, self._recent.get(user, []))
            chosen.append(0 if name is None else int(name))
        return np.array(chosen, np.int64)

    def observe(self, users: Ints, elements: Ints, utilities: Floats) -> None:
        """Log how this round's showings went, and move on a week."""
        shown = elements > 0
        for user, element in zip(users[shown].tolist(), elements[shown].tolist(), strict=True):
            self._recent.setdefault(user, []).insert(0, str(element))
        self._log = Showings(
            np.append(self._log.users, users[shown]),
            np.append(self._log.elements, elements[shown] - 1),
            np.append(self._log.utilities, utilities[shown]),
            np.append(self._log.weeks, np.full(shown.sum(), self._week)),
        )
        self._week += 1
