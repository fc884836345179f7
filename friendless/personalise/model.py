"""Training: from the log to a crowd and a taste for each member."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from friendless.personalise.crowd import Crowd
from friendless.personalise.factors import fit_factors
from friendless.personalise.sealing import seal
from friendless.personalise.showings import Floats, Ints, Showings


@dataclass(frozen=True, eq=False)
class Model:
    crowd: Crowd
    users: Ints
    mean: Floats
    hope: Floats

    def tastes(self) -> Iterator[tuple[int, bytes]]:
        for user, mean, hope in zip(self.users.tolist(), self.mean, self.hope, strict=True):
            yield user, seal(np.array([mean, hope], "<f4").tobytes(), self.crowd.fingerprint)

    def map(self) -> tuple[Floats, Floats]:
        centred = self.mean[:, :-1] - self.mean[:, :-1].mean(axis=0)
        axes = np.linalg.eigh(centred.T @ centred)[1][:, -2:]
        return axes, centred @ axes


def train(
    elements: Sequence[str], showings: Showings, users: Ints, features: Floats, *, now: float, seed: int
) -> Model:
    order = np.argsort(users)
    rows = order[np.searchsorted(users, showings.users, sorter=order)]
    columns = showings.elements.astype(np.int64)
    shape = (len(users), len(elements) + 1)
    counts, totals = np.zeros(shape), np.zeros(shape)
    np.add.at(counts, (rows, columns), 1)
    np.add.at(totals, (rows, columns), showings.utilities)
    average = totals.sum(axis=0) / (counts.sum(axis=0) + 10)
    shared = (
        average + fit_factors(rows, columns, showings.utilities - average[columns], shape, rank=4, ridge=3).predict()
    )
    mean = (totals + 10 * shared) / (counts + 10)
    weights = np.column_stack([average, np.zeros((shape[1], features.shape[1]))])
    return Model(Crowd(tuple(elements), weights), users, mean, mean + 0.3 / np.sqrt(counts + 10))
