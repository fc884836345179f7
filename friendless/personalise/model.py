"""Training: from the log to a population model, and a taste for each member."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from friendless.personalise import chains
from friendless.personalise.choice import novelty, optimism
from friendless.personalise.observations import Histories
from friendless.personalise.parameters import Parameters
from friendless.personalise.population import PopulationModel, centred
from friendless.personalise.showings import Floats, Ints, Showings

BATCH = 4000  # members that the parameters are learned from, and that are predicted at a time
THINNING = 2  # the population model keeps one draw in so many
USUAL_NOISE = 0.15  # the variance of a reaction, before any is seen
NOISE_PRIOR = 50.0  # pseudo-showings behind a prior variance
LEAST_NOISE = 0.01
NOISE_SHARE = 0.9  # of the variance of all reactions; the rest is taste


@dataclass(frozen=True, eq=False)
class Model:
    """What training learns: the part that everyone shares, and each user's estimates."""

    population: PopulationModel
    users: Ints
    mean: Floats  # users x elements, and a last column for an element never seen
    ucb: Floats
    last_draws: list[Parameters]  # where a warm start carries on from

    def tastes(self) -> Iterator[tuple[int, bytes]]:
        """Yield each user's id, and the bytes to pass to ``population.estimate`` for them."""
        for user, mean, ucb in zip(self.users.tolist(), self.mean, self.ucb, strict=True):
            yield user, self.population.pack_taste(mean, ucb)

    def map(self) -> tuple[Floats, Floats]:
        """Place elements and users, in training order, on the first two principal components of taste.

        A user lies in the direction of the elements that they like more than others do.
        """
        utilities = self.mean[:, :-1]
        n_users, n_elements = utilities.shape
        elements = np.zeros((n_elements, 2))
        users = np.zeros((n_users, 2))
        if not utilities.size:
            return elements, users
        left, singular_values, right = np.linalg.svd(utilities - utilities.mean(axis=0), full_matrices=False)
        largest = singular_values[0] or 1
        for axis, size in enumerate(singular_values[:2] / largest):
            elements[:, axis] = right[axis] * np.sqrt(size * n_elements)
            users[:, axis] = left[:, axis] * np.sqrt(size * n_users)
        return elements, users


def train(
    elements: Sequence[str],
    showings: Showings,
    users: Ints,
    features: Floats,
    *,
    now: float,
    seed: int,
    start: Sequence[Parameters] = (),
) -> Model:
    """Learn from the whole log. ``start`` is the ``last_draws`` of a model of the same elements and features."""
    if len(set(elements)) != len(elements) or not np.isin(showings.elements, range(len(elements))).all():
        raise ValueError("element names must be distinct, and the log must index them")
    if features.ndim != 2 or len(features) != len(users):
        raise ValueError("features must have one row for each user")
    rng = np.random.default_rng(seed)
    rows = showings.rows_in(users)
    usual_features = features.sum(axis=0) / max(len(users), 1)
    features = centred(features, usual_features)
    ages = np.maximum(now - showings.weeks, 0)
    n_columns = len(elements) + 1  # the last is for an element never seen

    def histories_of(members: Ints) -> Histories:
        places = np.full(len(users), -1)
        places[members] = np.arange(len(members))
        theirs = np.flatnonzero(places[rows] >= 0)
        return Histories.of(
            members=places[rows[theirs]],
            elements=showings.elements[theirs].astype(np.int64),
            utilities=showings.utilities[theirs],
            ages=ages[theirs],
            features=features[members],
            n_elements=n_columns,
        )

    sample = histories_of(_sample_members(rows, len(users), rng))
    noise = _noise(showings, n_columns)
    starts = start or [chains.burn_in(sample, noise, rng) for _ in range(chains.N_CHAINS)]
    runs = [chains.advance(parameters, sample, noise, rng) for parameters in starts]
    draws = [parameters for run in runs for parameters in run.draws]
    population = PopulationModel.of(elements, draws[::THINNING], usual_features, novelty(sample.whole.counts, noise))

    means = np.zeros((len(users), n_columns))
    ucbs = np.zeros((len(users), n_columns))
    for first in range(0, len(users), BATCH):
        members = np.arange(first, min(first + BATCH, len(users)))
        batch = histories_of(members)
        mean, sd = chains.predict(runs, batch, rng)
        bonus = optimism(sd, batch.whole.counts.sum(axis=0))
        means[members] = mean.T
        ucbs[members] = (mean + bonus).T
    # Novelty is shared out unevenly, so that members try different things between trainings.
    ucbs += population.novelty * rng.exponential(size=ucbs.shape)
    return Model(population, users.copy(), means, ucbs, last_draws=[run.draws[-1] for run in runs])


def _sample_members(rows: Ints, n_users: int, rng: np.random.Generator) -> Ints:
    """Choose up to ``BATCH`` members at random, taking those who appear in ``rows`` first."""
    order = rng.random(n_users)
    never_shown = np.bincount(rows, minlength=n_users) == 0
    order[never_shown] += 1
    return np.argsort(order)[:BATCH]


def _noise(showings: Showings, n_elements: int) -> Floats:
    """Estimate the variance of a reaction to each element. It is least for one that is met with silence."""
    elements = showings.elements.astype(np.int64)
    counts = np.bincount(elements, minlength=n_elements)
    totals = np.bincount(elements, showings.utilities, n_elements)
    squares = np.bincount(elements, showings.utilities**2, n_elements)
    squared_deviations = squares - totals**2 / np.maximum(counts, 1)
    pooled = (squared_deviations.sum() + NOISE_PRIOR * USUAL_NOISE) / (counts.sum() + NOISE_PRIOR)
    variance: Floats = (squared_deviations + NOISE_PRIOR * pooled) / (counts + NOISE_PRIOR)
    return np.maximum(LEAST_NOISE, NOISE_SHARE * variance)[:, None]
