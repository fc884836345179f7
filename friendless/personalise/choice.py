"""Choose what a member is shown, by an upper confidence bound (UCB) on each element's utility.

The bound comes from the posterior, as in Kaufmann, Cappé and Garivier, "On Bayesian Upper Confidence Bounds for
Bandit Problems" (2012). Their quantile rises with time; here it falls, by tuned constants.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from random import Random
from typing import NamedTuple

import numpy as np

from friendless.personalise.showings import Floats

OPTIMISM = 0.45  # standard deviations
PATIENCE = 60.0  # showings after which a member's optimism has halved
NOVELTY = 0.35  # standard errors of an element's popularity, in a large population
SMALL_POPULATION = 50.0  # the size that earns half of NOVELTY: fewer people gain from what one finds out

FREE_RUN = 3
CLOSE_ENOUGH = 0.9
LONGEST_RUN = 8

CLEAR_LEANING = 0.1  # of expected utility, where a like is 1
WORD = 0.25  # how far a member's own word moves an estimate
RANDOM_SHARE = 0.03
FIRST_IMPRESSIONS = 8  # a member's first picks, of which none is random


@dataclass(frozen=True)
class Estimate:
    """One member's expected utility by element. ``ucb`` is that mean plus a bonus for exploring."""

    mean: dict[str, float]
    ucb: dict[str, float]


def optimism(sd: Floats, showings: Floats | float) -> Floats:
    """Compute the bonus for what a member would learn by trying an element themselves."""
    return OPTIMISM / (1 + showings / PATIENCE) * sd


def novelty(counts: Floats, noise: Floats) -> Floats:
    """Compute the bonus for what everyone would learn from one more showing of each element.

    ``counts`` is elements by members.
    """
    n_members = counts.shape[1]
    weight = NOVELTY * n_members / (n_members + SMALL_POPULATION)
    standard_error = np.sqrt(noise.mean() / (counts.sum(axis=1) + 3))
    return np.asarray(weight * standard_error)


def pick(estimate: Estimate, allowed: Collection[str], recent: Sequence[str]) -> str | None:
    """Choose the element to show, or None if showing nothing is best.

    ``recent`` is what the member was last shown, newest first; ``LONGEST_RUN`` entries are enough.
    After ``FREE_RUN`` showings running, a favourite gives way to a close second, and after
    ``LONGEST_RUN`` to anything worth showing.
    """
    ucb = estimate.ucb
    worth_showing = [name for name in ucb if ucb[name] > 0 and name in allowed]
    if not worth_showing:
        return None
    if len(worth_showing) == 1:
        return worth_showing[0]
    best, second = sorted(worth_showing, key=lambda name: -ucb[name])[:2]
    run = len(list(takewhile(lambda name: name == best, recent)))
    if run >= LONGEST_RUN:
        return second
    if run >= FREE_RUN and ucb[second] >= CLOSE_ENOUGH * ucb[best]:
        return second
    return best


def heed(estimate: Estimate, said: Mapping[str, bool]) -> Estimate:
    """Put what a member has just said above the model: what they want rises, and what they don't is not picked."""
    mean, ucb = dict(estimate.mean), dict(estimate.ucb)
    for name in said.keys() & mean.keys():
        if said[name]:
            mean[name], ucb[name] = max(mean[name], 0) + WORD, max(ucb[name], 0) + WORD
        else:
            mean[name] = ucb[name] = min(mean[name], 0) - WORD
    return Estimate(mean, ucb)


class Pick(NamedTuple):
    element: str | None
    chance: float  # that this was the one to be drawn


def draw(estimate: Estimate, allowed: Collection[str], recent: Sequence[str], random: Random) -> Pick:
    """Take the model's pick or, now and then, a random one, so that its effect can be measured against chance.

    Half of the random share is nothing at all. The rest never holds what the member seems to dislike, and someone
    who is best shown nothing is left in peace.
    """
    best = pick(estimate, allowed, recent)
    if best is None or len(recent) < FIRST_IMPRESSIONS:
        return Pick(best, 1.0)
    others = [name for name in allowed if name != best and estimate.mean[name] >= -CLEAR_LEANING]
    picks = [Pick(best, 1 - RANDOM_SHARE), Pick(None, RANDOM_SHARE / 2 if others else RANDOM_SHARE)]
    picks += [Pick(name, RANDOM_SHARE / 2 / len(others)) for name in others]
    return random.choices(picks, [each.chance for each in picks])[0]
