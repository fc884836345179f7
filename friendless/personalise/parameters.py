"""The shared side of the factorisation, and what is believed of it before any reaction.

    utility[e, u] = popularity[e] + slopes[e]·features[u] + profiles[e, type[u]] + loadings[e]·x[u] + quirk[e, u]

A member's latent vector is their type, one-hot, followed by standard normal factors x.
"""

from dataclasses import dataclass

import numpy as np

from friendless.personalise.showings import Floats

N_TYPES = 10  # an upper limit: those not needed stay empty
N_FACTORS = 3

# Typical sizes in units of utility. Those of slopes, profiles, loadings, quirks and centres are then learned.
POPULARITY_SD = 0.09
SLOPE_SD = 0.012
PROFILE_SD = 0.09
LOADING_SD = 0.035
QUIRK_SD = 0.06
MOOD_SD = 0.04  # how much more a member, or a type, likes everything
CENTRE_SD = 0.4  # in units of features


@dataclass(frozen=True, eq=False)
class Parameters:
    """One plausible account of the crowd. The model averages over many."""

    popularity: Floats  # elements
    slopes: Floats  # elements x features
    profiles: Floats  # elements x types
    loadings: Floats  # elements x factors; the first is mood, the same for every element
    shares: Floats  # types
    centres: Floats  # types x features: where each type's features cluster
    scatter: float  # variance of features about their centre
    quirk: float  # variance of what is peculiar to one member and one element
    noise: Floats  # elements x 1: variance of one reaction

    @classmethod
    def guess(cls, n_elements: int, n_features: int, noise: Floats, rng: np.random.Generator) -> "Parameters":
        """A draw from the prior."""
        return cls(
            popularity=rng.normal(0, POPULARITY_SD, n_elements),
            slopes=rng.normal(0, SLOPE_SD, (n_elements, n_features)),
            profiles=rng.normal(0, PROFILE_SD, (n_elements, N_TYPES)),
            loadings=with_mood(rng.normal(0, LOADING_SD, (n_elements, N_FACTORS))),
            shares=np.full(N_TYPES, 1 / N_TYPES),
            centres=rng.normal(0, CENTRE_SD, (N_TYPES, n_features)),
            scatter=1.0,
            quirk=QUIRK_SD**2,
            noise=noise,
        )

    def baseline(self, features: Floats) -> Floats:
        return self.popularity[:, None] + self.slopes @ features

    def type_log_odds(self, features: Floats) -> Floats:
        """Types by members, from features alone, up to a constant for each member."""
        closeness = self.centres @ features - 0.5 * (self.centres**2).sum(axis=1, keepdims=True)
        return np.asarray(np.log(self.shares)[:, None] + closeness / self.scatter)

    def precision(self, counts: Floats) -> Floats:
        """How much a cell's average says about the factors. The quirk caps it, however many the showings."""
        return counts / (self.noise + counts * self.quirk)


def with_mood(loadings: Floats) -> Floats:
    return np.column_stack([np.full(len(loadings), MOOD_SD), loadings])
