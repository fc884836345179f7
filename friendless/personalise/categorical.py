"""Categorical distributions, one to a column."""

import numpy as np

from friendless.personalise.showings import Floats, Ints


def softmax(log_odds: Floats) -> Floats:
    """Turn each column of log odds into probabilities."""
    odds = np.exp(log_odds - log_odds.max(axis=0))
    return np.asarray(odds / odds.sum(axis=0))


def log_sum_exp(log_odds: Floats) -> Floats:
    """Compute the log of each column's total odds, without overflow."""
    peak = log_odds.max(axis=0)
    return np.asarray(peak + np.log(np.exp(log_odds - peak).sum(axis=0)))


def draw_rows(probabilities: Floats, rng: np.random.Generator) -> Ints:
    """Draw a row number from each column's distribution."""
    uniform = rng.random(probabilities.shape[1])
    passed = probabilities[:-1].cumsum(axis=0) <= uniform
    return np.asarray(passed.sum(axis=0), np.int64)
