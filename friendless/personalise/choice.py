"""From what the model believes about one member to what they are shown."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from friendless.personalise.showings import Floats

OPTIMISM = 0.45  # standard deviations
PATIENCE = 60.0  # showings after which a member's optimism has halved
NOVELTY = 0.35  # standard errors of an element's popularity, in a large crowd
SMALL_CROWD = 50.0  # the size that earns half of NOVELTY: fewer people gain from what one finds out

FREE_RUN = 3
CLOSE_ENOUGH = 0.9
LONGEST_RUN = 8


@dataclass(frozen=True)
class Estimate:
    """One member's expected utility by element; ``ucb`` adds the value of finding out."""

    mean: dict[str, float]
    ucb: dict[str, float]


def optimism(sd: Floats, showings: Floats | float) -> Floats:
    """What a member stands to gain from trying an element themselves."""
    return OPTIMISM / (1 + showings / PATIENCE) * sd


def novelty(counts: Floats, noise: Floats) -> Floats:
    """What the crowd stands to gain from one more trial of each element, given elements by members."""
    n_members = counts.shape[1]
    return np.asarray(
        NOVELTY * n_members / (n_members + SMALL_CROWD) * np.sqrt(noise.mean() / (counts.sum(axis=1) + 3))
    )


def pick(estimate: Estimate, allowed: Collection[str], recent: Sequence[str]) -> str | None:
    """The element to show, or None when nothing is best.

    ``recent`` is what the member was last shown, newest first; ``LONGEST_RUN`` entries are enough.
    After ``FREE_RUN`` showings running, a favourite gives way to a close second, and after
    ``LONGEST_RUN`` to anything worth showing.
    """
    ucb = estimate.ucb
    ranked = sorted((name for name in ucb if ucb[name] > 0 and name in allowed), key=lambda name: -ucb[name])
    if len(ranked) < 2:
        return ranked[0] if ranked else None
    best, second = ranked[:2]
    run = len(list(takewhile(lambda name: name == best, recent)))
    stale = run >= LONGEST_RUN or (run >= FREE_RUN and ucb[second] >= CLOSE_ENOUGH * ucb[best])
    return second if stale else best
