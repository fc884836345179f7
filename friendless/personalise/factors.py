"""Plain matrix factorisation: least squared error on the observed cells."""

from dataclasses import dataclass

import numpy as np

from friendless.personalise.showings import Floats, Ints


@dataclass(frozen=True, eq=False)
class Factors:
    users: Floats
    elements: Floats

    def predict(self) -> Floats:
        return self.users @ self.elements.T


def fit_factors(
    users: Ints, elements: Ints, values: Floats, shape: tuple[int, int], *, rank: int, ridge: float = 1e-6
) -> Factors:
    counts, totals = np.zeros(shape), np.zeros(shape)
    np.add.at(counts, (users, elements), 1)
    np.add.at(totals, (users, elements), values)

    def solve(counts: Floats, totals: Floats, other: Floats) -> Floats:
        gram = np.tensordot(counts, other[:, :, None] * other[:, None, :], 1) + ridge * np.eye(rank)
        return np.asarray(np.linalg.solve(gram, (totals @ other)[..., None])[..., 0], dtype=np.float64)

    columns = np.random.default_rng(0).normal(0, 0.3, (shape[1], rank))
    for _ in range(10):
        rows = solve(counts, totals, columns)
        columns = solve(counts.T, totals.T, rows)
    return Factors(rows, columns)
