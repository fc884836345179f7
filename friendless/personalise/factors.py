"""Plain matrix factorisation: least squared error on the observed cells."""

from dataclasses import dataclass

import numpy as np

from friendless.personalise.linear import cholesky, grams, solve_lower, solve_upper
from friendless.personalise.showings import Floats, Ints, tally


@dataclass(frozen=True, eq=False)
class Factors:
    """A vector for each user and each element, and their biases (zero unless asked for)."""

    users: Floats
    elements: Floats
    user_biases: Floats
    element_biases: Floats

    def predict(self) -> Floats:
        """Every cell, observed or not, as users by elements."""
        return self.users @ self.elements.T + self.user_biases[:, None] + self.element_biases


def fit_factors(
    users: Ints,
    elements: Ints,
    values: Floats,
    shape: tuple[int, int],
    *,
    rank: int,
    ridge: float = 1e-6,
    biases: bool = False,
    sweeps: int = 10,
    seed: int = 0,
) -> Factors:
    """Minimise the sum of (value - x[user]·y[element])², plus ``ridge`` times every squared parameter.

    ``users`` and ``elements`` index a matrix of ``shape``, which is held dense: it suits few elements.
    The default ridge is only enough to give a user with few observations a solution.
    """
    if ridge <= 0 or rank < 0 or sweeps < 1:
        raise ValueError("ridge and sweeps must be positive, and rank must not be negative")
    level = float(values.mean()) if biases and len(values) else 0.0
    counts, totals = tally(users, elements, shape), tally(users, elements, shape, values - level)

    def best_given(other: Floats, counts: Floats, totals: Floats) -> Floats:
        """Least squares for one side. A side has a row per factor, after a row of biases if wanted."""
        design = np.vstack([np.ones(other.shape[1]), other[1:]]) if biases else other
        moments = design @ totals.T
        if biases:
            moments -= (design * other[0]) @ counts.T
        root = cholesky(grams(design, counts, ridge))
        return solve_upper(root, solve_lower(root, moments))

    y = np.random.default_rng(seed).normal(0, 0.3, (biases + rank, shape[1]))
    y[:biases] = 0
    for _ in range(sweeps):
        x = best_given(y, counts, totals)
        y = best_given(x, counts.T, totals.T)
    return Factors(x[biases:].T, y[biases:].T, x[:biases].sum(axis=0), level + y[:biases].sum(axis=0))
