"""Discrete distributions, one to a column."""

import numpy as np

from friendless.personalise.showings import Floats, Ints


def normalise(log_odds: Floats) -> tuple[Floats, Floats]:
    """Probabilities, and the log of what each column summed to."""
    peak = log_odds.max(axis=0)
    odds = np.exp(log_odds - peak)
    total = odds.sum(axis=0)
    return odds / total, peak + np.log(total)


def draw_rows(probabilities: Floats, rng: np.random.Generator) -> Ints:
    passed = probabilities[:-1].cumsum(axis=0) <= rng.random(probabilities.shape[1])
    return np.asarray(passed.sum(axis=0), np.int64)
