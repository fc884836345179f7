"""The parameters that all members share, and their priors.

    utility[e, u] = popularity[e] + slopes[e]·features[u] + profiles[e, type[u]] + loadings[e]·x[u] + quirk[e, u]

A member's latent vector is their type, one-hot, followed by standard normal factors x. The first factor is the
user bias: how much more they like everything.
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
USER_BIAS_SD = 0.04  # how much more a member, or a type, likes everything
CENTRE_SD = 0.4  # in units of features


@dataclass(frozen=True, eq=False)
class Parameters:
    """One draw of the shared parameters. The model averages over many."""

    popularity: Floats  # elements
    slopes: Floats  # elements x features
    profiles: Floats  # elements x types
    loadings: Floats  # elements x factors; the first is for the user bias, the same for every element
    type_shares: Floats  # types
    centres: Floats  # types x features: where each type's features cluster
    feature_variance: float  # variance of features about their centre
    quirk_variance: float  # variance of what is peculiar to one member and one element
    noise: Floats  # elements x 1: variance of one reaction

    @classmethod
    def from_prior(cls, n_elements: int, n_features: int, noise: Floats, rng: np.random.Generator) -> "Parameters":
        """Draw the weights from their priors, as a start for sampling."""
        return cls(
            popularity=rng.normal(0, POPULARITY_SD, n_elements),
            slopes=rng.normal(0, SLOPE_SD, (n_elements, n_features)),
            profiles=rng.normal(0, PROFILE_SD, (n_elements, N_TYPES)),
            loadings=with_user_bias(rng.normal(0, LOADING_SD, (n_elements, N_FACTORS))),
            type_shares=np.full(N_TYPES, 1 / N_TYPES),
            centres=rng.normal(0, CENTRE_SD, (N_TYPES, n_features)),
            feature_variance=1.0,
            quirk_variance=QUIRK_SD**2,
            noise=noise,
        )

    def baseline(self, features: Floats) -> Floats:
        """Predict utilities from popularity and features alone, as elements by members."""
        return self.popularity[:, None] + self.slopes @ features

    def type_log_odds(self, features: Floats) -> Floats:
        """Compute the log odds of each type (rows) from features alone, up to a constant for each member."""
        closeness = self.centres @ features - 0.5 * (self.centres**2).sum(axis=1, keepdims=True)
        return np.asarray(np.log(self.type_shares)[:, None] + closeness / self.feature_variance)

    def precision(self, counts: Floats) -> Floats:
        """Compute the inverse variance of each cell's average. The quirk caps it, however many the showings."""
        return counts / (self.noise + counts * self.quirk_variance)


def with_user_bias(loadings: Floats) -> Floats:
    """Add a first column of loadings for the user bias, which moves every element alike."""
    return np.column_stack([np.full(len(loadings), USER_BIAS_SD), loadings])
