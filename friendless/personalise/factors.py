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
        """Predict every cell, observed or not, as users by elements."""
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

    The method is alternating least squares, with the biases of Koren, Bell and Volinsky, "Matrix Factorization
    Techniques for Recommender Systems" (2009). Their λ is ``ridge``, here charged once for each parameter.
    """
    if ridge <= 0 or rank < 0 or sweeps < 1:
        raise ValueError("ridge and sweeps must be positive, and rank must not be negative")
    global_mean = float(values.mean()) if biases and len(values) else 0.0
    counts = tally(users, elements, shape)
    totals = tally(users, elements, shape, values - global_mean)

    # Each side has a row for each factor, after a row of biases if they are wanted.
    n_rows = rank + 1 if biases else rank
    element_side = np.random.default_rng(seed).normal(0, 0.3, (n_rows, shape[1]))
    if biases:
        element_side[0] = 0
    for _ in range(sweeps):
        user_side = _least_squares(element_side, counts, totals, ridge, biases)
        element_side = _least_squares(user_side, counts.T, totals.T, ridge, biases)

    if biases:
        return Factors(user_side[1:].T, element_side[1:].T, user_side[0], global_mean + element_side[0])
    return Factors(user_side.T, element_side.T, np.zeros(shape[0]), np.zeros(shape[1]))


def _least_squares(fixed: Floats, counts: Floats, totals: Floats, ridge: float, biases: bool) -> Floats:
    """Solve for one side of the factorisation while the other is ``fixed``."""
    if biases:
        fixed_biases, fixed_factors = fixed[0], fixed[1:]
        design = np.vstack([np.ones(len(fixed_biases)), fixed_factors])
        moments = design @ totals.T
        moments -= (design * fixed_biases) @ counts.T
    else:
        design = fixed
        moments = design @ totals.T
    root = cholesky(grams(design, counts, ridge))
    return solve_upper(root, solve_lower(root, moments))
