"""Training: from the log to a crowd, and a taste for each member."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from friendless.personalise import chains
from friendless.personalise.choice import novelty, optimism
from friendless.personalise.observations import Histories
from friendless.personalise.parameters import Parameters
from friendless.personalise.population import PopulationModel, centred
from friendless.personalise.showings import Floats, Ints, Showings

BATCH = 4000  # members that the shared side is learned from, and that are predicted at a time
CROWD_THINNING = 2  # the crowd keeps one draw in so many
USUAL_NOISE, NOISE_PRIOR, LEAST_NOISE = 0.15, 50.0, 0.01
NOISE_SHARE = 0.9  # of the variance of all reactions; the rest is taste


@dataclass(frozen=True, eq=False)
class Model:
    population: PopulationModel
    users: Ints
    mean: Floats  # users x elements, and a last column for an element never seen
    ucb: Floats
    last_draws: list[Parameters]  # where a warm start carries on from

    def tastes(self) -> Iterator[tuple[int, bytes]]:
        """Each user's id, and the bytes to pass to ``crowd.estimate`` for them."""
        for user, mean, ucb in zip(self.users.tolist(), self.mean, self.ucb, strict=True):
            yield user, self.population.pack_taste(mean, ucb)

    def map(self) -> tuple[Floats, Floats]:
        """Elements and users, in training order, on the two axes along which tastes differ most.

        A user lies in the direction of the elements that they like more than others do.
        """
        utilities = self.mean[:, :-1]
        elements, users = np.zeros((utilities.shape[1], 2)), np.zeros((len(utilities), 2))
        if utilities.size:
            left, strength, right = np.linalg.svd(utilities - utilities.mean(axis=0), full_matrices=False)
            for axis, size in enumerate(strength[:2] / (strength[0] or 1)):
                elements[:, axis] = right[axis] * np.sqrt(size * len(elements))
                users[:, axis] = left[:, axis] * np.sqrt(size * len(users))
        return elements, users


def train(
    elements: Sequence[str],
    showings: Showings,
    users: Ints,
    features: Floats,
    *,
    now: float,
    seed: int,
    start: Model | None = None,
) -> Model:
    """Learn from the whole log. ``start``, a recent model of the same elements, only saves time."""
    if len(set(elements)) != len(elements) or not np.isin(showings.elements, range(len(elements))).all():
        raise ValueError("element names must be distinct, and the log must index them")
    if features.ndim != 2 or len(features) != len(users):
        raise ValueError("features must have one row for each user")
    rng = np.random.default_rng(seed)
    rows = showings.rows_in(users)
    usual_features = features.sum(axis=0) / max(len(users), 1)
    features = centred(features, usual_features)
    ages = np.maximum(now - showings.weeks, 0)
    width = len(elements) + 1

    def histories(members: Ints) -> Histories:
        places = np.full(len(users), -1)
        places[members] = np.arange(len(members))
        own = np.flatnonzero(places[rows] >= 0)
        shown = showings.elements[own].astype(np.int64)
        return Histories.of(places[rows[own]], shown, showings.utilities[own], ages[own], features[members], width)

    unheard = np.bincount(rows, minlength=len(users)) == 0
    sample = histories(np.argsort(unheard + rng.random(len(users)))[:BATCH])
    noise = _noise(showings, width)
    if (
        start
        and start.population.elements == tuple(elements)
        and len(start.population.usual_features) == len(usual_features)
    ):
        starts = start.last_draws
    else:
        starts = [chains.burn_in(sample, noise, rng) for _ in range(chains.N_CHAINS)]
    runs = [chains.advance(parameters, sample, noise, rng) for parameters in starts]
    draws = [parameters for run in runs for parameters in run.samples]
    population = PopulationModel.of(
        elements, draws[::CROWD_THINNING], usual_features, novelty(sample.whole.counts, noise)
    )

    means, ucbs = np.zeros((2, len(users), width))
    for first in range(0, len(users), BATCH):
        members = np.arange(first, min(first + BATCH, len(users)))
        batch = histories(members)
        mean, sd = chains.predict(runs, batch, rng)
        means[members] = mean.T
        ucbs[members] = (mean + optimism(sd, batch.whole.counts.sum(axis=0))).T
    # Novelty is shared out unevenly, so that members try different things between trainings.
    ucbs += population.novelty * rng.exponential(size=ucbs.shape)
    return Model(population, users.copy(), means, ucbs, [run.samples[-1] for run in runs])


def _noise(showings: Showings, width: int) -> Floats:
    """The variance of a reaction to each element: least for one that is met with silence."""
    elements, utilities = showings.elements.astype(np.int64), showings.utilities
    counts, totals, squares = (np.bincount(elements, utilities**power, width) for power in range(3))
    scatter = squares - totals**2 / np.maximum(counts, 1)
    pooled = (scatter.sum() + NOISE_PRIOR * USUAL_NOISE) / (counts.sum() + NOISE_PRIOR)
    variance: Floats = (scatter + NOISE_PRIOR * pooled) / (counts + NOISE_PRIOR)
    return np.maximum(LEAST_NOISE, NOISE_SHARE * variance)[:, None]
