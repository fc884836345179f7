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
    """Observations with a first axis of cuts, which are the times at which a taste may have changed.

    Cut ``i`` keeps what is newer than ``CHANGE_AGES[i]``. The last cut keeps everything.
    """

    counts: Floats
    totals: Floats
    features: Floats

    @classmethod
    def of(
        cls, members: Ints, elements: Ints, utilities: Floats, ages: Floats, features: Floats, n_elements: int
    ) -> "Histories":
        """Sum showings by cut, with less weight for old ones. ``members`` index the rows of ``features``."""
        n_cuts = len(CHANGE_AGES) + 1
        n_members = len(features)
        first_cuts = np.searchsorted(CHANGE_AGES, ages)
        rows = first_cuts * n_elements + elements
        weights = 0.5 ** (ages / HALF_LIFE_WEEKS)

        def sum_by_cut(values: Floats) -> Floats:
            between_cuts = tally(rows, members, (n_cuts * n_elements, n_members), values)
            return between_cuts.reshape(n_cuts, n_elements, n_members).cumsum(axis=0)

        return cls(counts=sum_by_cut(weights), totals=sum_by_cut(weights * utilities), features=features.T)

    @property
    def whole(self) -> Observations:
        return Observations(self.counts[-1], self.totals[-1], self.features)

    def since(self, cuts: Ints, members: Ints) -> Observations:
        """Select what each of ``members`` was shown since the matching one of ``cuts``."""
        return Observations(self.counts[cuts, :, members].T, self.totals[cuts, :, members].T, self.features[:, members])

    def before(self, cuts: Ints, members: Ints) -> Observations:
        """Select what each of ``members`` was shown before the matching one of ``cuts``."""
        since = self.since(cuts, members)
        counts = self.whole.counts[:, members]
        totals = self.whole.totals[:, members]
        return Observations(counts - since.counts, totals - since.totals, since.features)

    def split(self, cuts: Ints) -> Observations:
        """Select everyone since their cut, then add a column for the former self of each who changed.

        A former self still teaches the model about types.
        """
        changed = np.flatnonzero(cuts < len(CHANGE_AGES))
        now = self.since(cuts, np.arange(len(cuts)))
        then = self.before(cuts[changed], changed)
        return Observations(
            np.hstack([now.counts, then.counts]),
            np.hstack([now.totals, then.totals]),
            np.hstack([now.features, then.features]),
        )
