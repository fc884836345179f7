"""The log, summed into the matrix that is factorised."""

from dataclasses import dataclass

import numpy as np

from friendless.personalise.showings import Floats, Ints, tally

HALF_LIFE_WEEKS = 104.0
CHANGE_AGES = np.array([2, 4, 7, 10, 14, 18, 24, 32, 52])  # weeks ago that a taste may have changed


@dataclass(frozen=True, eq=False)
class Observations:
    """Showings and summed utility by element (rows) and member (columns), and their features."""

    counts: Floats
    totals: Floats
    features: Floats  # features x members

    @property
    def averages(self) -> Floats:
        return self.totals / np.maximum(self.counts, 1e-9)


@dataclass(frozen=True, eq=False)
class Histories:
    """Observations by cut: cut ``i`` keeps what is newer than ``CHANGE_AGES[i]``, the last keeps all."""

    counts: Floats
    totals: Floats
    features: Floats

    @classmethod
    def of(
        cls, members: Ints, elements: Ints, utilities: Floats, ages: Floats, features: Floats, n_elements: int
    ) -> "Histories":
        """``members`` index the rows of ``features``. Old showings count for less."""
        n_cuts = len(CHANGE_AGES) + 1
        rows = np.searchsorted(CHANGE_AGES, ages) * n_elements + elements
        weights = 0.5 ** (ages / HALF_LIFE_WEEKS)
        counts, totals = (
            tally(rows, members, (n_cuts * n_elements, len(features)), values)
            .reshape(n_cuts, n_elements, len(features))
            .cumsum(axis=0)
            for values in (weights, weights * utilities)
        )
        return cls(counts, totals, features.T)

    @property
    def whole(self) -> Observations:
        return Observations(self.counts[-1], self.totals[-1], self.features)

    def since(self, cuts: Ints, members: Ints) -> Observations:
        return Observations(self.counts[cuts, :, members].T, self.totals[cuts, :, members].T, self.features[:, members])

    def before(self, cuts: Ints, members: Ints) -> Observations:
        since = self.since(cuts, members)
        counts, totals = self.counts[-1][:, members], self.totals[-1][:, members]
        return Observations(counts - since.counts, totals - since.totals, since.features)

    def split(self, cuts: Ints) -> Observations:
        """Everyone since their cut, then the former selves of those who changed, who still teach us about types."""
        changed = np.flatnonzero(cuts < len(CHANGE_AGES))
        now, then = self.since(cuts, np.arange(len(cuts))), self.before(cuts[changed], changed)
        return Observations(
            np.hstack([now.counts, then.counts]),
            np.hstack([now.totals, then.totals]),
            np.hstack([now.features, then.features]),
        )
