"""Personal picks in a small simulated club: ``OPENBLAS_NUM_THREADS=1 python -m benchmarks.small_club [runs] [seed]``.

It scores the bot's learner with and without the question that members are asked when they turn picks on.
"""

import sys
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from friendless.personalise import Floats, Ints, Policy

ELEMENTS, FEATURES, TYPES = 15, 6, 4
REFUSERS = 0.15  # who dislike everything
ATTENDANCE = 0.9
WRONG_ANSWERS = 0.25


@dataclass(frozen=True)
class Club:
    affinity: Floats  # members x elements, from about −2 to 2
    features: Floats
    like: Floats  # members x (nothing, then the elements): the chance of each reaction
    dislike: Floats

    def attending(self, rng: Generator) -> Ints:
        return rng.permutation(np.flatnonzero(rng.random(len(self.affinity)) < ATTENDANCE))

    def react(self, members: Ints, shown: Ints, rng: Generator) -> Floats:
        luck = rng.random(len(members))
        return (luck < self.like[members, shown]).astype(np.float64) - (luck > 1 - self.dislike[members, shown])


def make_club(size: int, rng: Generator) -> Club:
    """Each member blends two types, which their features barely reveal."""
    profiles = np.tile(rng.normal(0, 0.3, ELEMENTS), (TYPES, 1))
    order = rng.permutation(ELEMENTS)
    for index, profile in enumerate(profiles):
        favourites = order[3 * index : 3 * index + 3]
        profile[favourites] += 2.0
        profile[rng.choice(np.setdiff1d(order, favourites), 4, replace=False)] -= 1.8
    shares = np.append(rng.dirichlet([8.0] * TYPES) * (1 - REFUSERS), REFUSERS)
    kind, second = rng.choice(TYPES + 1, size, p=shares), rng.integers(TYPES, size=size)
    weight, quirks = rng.uniform(0.65, 1.0, (size, 1)), rng.normal(0, 0.35, (size, ELEMENTS))
    blend = weight * profiles[kind % TYPES] + (1 - weight) * profiles[second]
    affinity = np.where(kind[:, None] == TYPES, np.minimum(quirks - 1.4, -0.5), blend + quirks)
    centres = rng.normal(0, 0.25, (TYPES + 1, FEATURES))
    features = (centres[kind] + rng.normal(size=(size, FEATURES))) / np.hypot(1, 0.25)
    voice = rng.uniform(0.5, 1, (size, 1))
    like, dislike = 0.5 * voice / (1 + np.exp(2 * (1 - affinity))), 0.35 * voice / (1 + np.exp(2 * (1 + affinity)))
    return Club(affinity, features, *(np.pad(odds, ((0, 0), (1, 0))) for odds in (like, dislike)))


def score(seed: int, asked: bool) -> float:
    """Over 40 weeks: 0 is random choice, and 1 is knowing every taste."""
    rng = np.random.default_rng([seed, 5])
    club = make_club(25, rng)
    policy = Policy(ELEMENTS + 1, int(rng.integers(2**31)))
    if asked:
        wrong = np.random.default_rng(seed).random(club.affinity.shape) < WRONG_ANSWERS
        for member, ticks in enumerate((club.affinity > 0) ^ wrong):
            policy.ask(member, np.flatnonzero(ticks) + 1)
    expected = club.like - club.dislike
    gained = possible = 0.0
    for _ in range(40):
        members = club.attending(rng)
        shown = policy.choose(members, club.features[members])
        by_chance = expected[members].mean(axis=1).sum()
        gained += expected[members, shown].sum() - by_chance
        possible += expected[members].max(axis=1).sum() - by_chance
        policy.observe(members, shown, club.react(members, shown, rng))
    return gained / possible


def mean_and_error(values: list[float]) -> str:
    return f"{np.mean(values):.3f} ± {np.std(values, ddof=1) / np.sqrt(len(values)):.3f}"


def main(runs: int = 20, first_seed: int = 0) -> None:
    for label, asked in (("Not asked", False), ("Asked, a quarter of the answers wrong", True)):
        print(f"{label}: {mean_and_error([score(first_seed + run, asked) for run in range(runs)])}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
