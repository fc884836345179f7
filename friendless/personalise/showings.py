"""The log that everything is learned from."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Showings:
    """Parallel arrays, in any order: who saw which element, how it went, and when."""

    users: Ints
    elements: Ints
    utilities: Floats
    weeks: Floats

    def __post_init__(self) -> None:
        if not len(self.users) == len(self.elements) == len(self.utilities) == len(self.weeks):
            raise ValueError("the arrays of a log must have the same length")
        if not (np.isfinite(self.utilities).all() and np.isfinite(self.weeks).all()):
            raise ValueError("utilities and weeks must be finite")

    def followed_by(self, other: "Showings") -> "Showings":
        """Join two logs."""
        return Showings(
            np.append(self.users, other.users),
            np.append(self.elements, other.elements),
            np.append(self.utilities, other.utilities),
            np.append(self.weeks, other.weeks),
        )

    def only(self, places: Ints) -> "Showings":
        """Select showings by their places."""
        return Showings(self.users[places], self.elements[places], self.utilities[places], self.weeks[places])

    def rows_in(self, users: Ints) -> Ints:
        """Find the place in ``users`` of the user of each showing."""
        ids, places = np.unique(users, return_index=True)
        if len(ids) != len(users) or not np.isin(self.users, ids).all():
            raise ValueError("users must be distinct, and include everyone in the log")
        return places[np.searchsorted(ids, self.users)]


def tally(rows: Ints, columns: Ints, shape: tuple[int, int], weights: Floats | None = None) -> Floats:
    """Build a dense matrix of how often each cell occurs, or of the sum of its weights."""
    cells = np.ravel_multi_index((rows, columns), shape)
    sums = np.bincount(cells, weights, minlength=shape[0] * shape[1])
    return sums.reshape(shape).astype(np.float64, copy=False)
