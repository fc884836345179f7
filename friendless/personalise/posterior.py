"""The posterior of each member's type and factors, which is exact once the parameters are given."""

import numpy as np

from friendless.personalise.categorical import draw_rows, log_sum_exp, softmax
from friendless.personalise.linear import cholesky, grams, solve_lower, solve_upper
from friendless.personalise.observations import Observations
from friendless.personalise.parameters import Parameters
from friendless.personalise.showings import Floats, Ints


class Posterior:
    """Each member's type and factors: a mixture of Gaussians that share one covariance."""

    def __init__(self, parameters: Parameters, observations: Observations) -> None:
        self._parameters = parameters
        self._observations = observations
        profiles, loadings = parameters.profiles, parameters.loadings
        precision = parameters.precision(observations.counts)
        self._precision = precision
        self._baseline = parameters.baseline(observations.features)
        self._residual = observations.averages - self._baseline
        weighted_residual = precision * self._residual

        # The factors given each type: the Cholesky root of their precision, and their mean times its transpose.
        self._root = cholesky(grams(loadings.T, precision.T, 1.0))
        explained_by_type = (loadings.T[:, None] * profiles.T) @ precision
        moments = (loadings.T @ weighted_residual)[:, None] - explained_by_type
        self._whitened = solve_lower(self._root, moments)  # factors x types x members

        # The types, with the factors integrated out.
        profile_fit = profiles.T @ weighted_residual - 0.5 * (profiles**2).T @ precision
        factor_fit = 0.5 * (self._whitened**2).sum(axis=0)
        self._prior_log_odds = parameters.type_log_odds(observations.features)
        self._log_odds = self._prior_log_odds + (profile_fit + factor_fit)

    def draw(self, rng: np.random.Generator) -> tuple[Ints, Floats]:
        """Draw a type and factors for each member."""
        types = draw_rows(softmax(self._log_odds), rng)
        whitened = self._whitened[:, types, np.arange(len(types))]
        factors = solve_upper(self._root, whitened + rng.normal(size=whitened.shape))
        return types, factors

    def utilities(self) -> tuple[Floats, Floats]:
        """Return the mean and variance of the utility of each element (rows) to each member."""
        parameters = self._parameters
        type_probabilities = softmax(self._log_odds)
        factors_by_type = solve_upper(self._root, self._whitened)
        by_type = np.tensordot(parameters.loadings, factors_by_type, 1)  # elements x types x members
        by_type += parameters.profiles[:, :, None]
        predicted = np.einsum("etn,tn->en", by_type, type_probabilities)
        between_types = np.einsum("etn,etn,tn->en", by_type, by_type, type_probabilities) - predicted**2
        within_type = (solve_lower(self._root, parameters.loadings.T[:, :, None]) ** 2).sum(axis=0)

        # The more often a member has seen an element, the less their own average is shrunk towards the prediction.
        shrinkage = 1 - self._precision * parameters.quirk_variance
        mean = self._baseline + shrinkage * predicted + (1 - shrinkage) * self._residual
        variance = shrinkage**2 * (between_types + within_type) + shrinkage * parameters.quirk_variance
        return mean, variance

    def log_likelihood(self) -> Floats:
        """Return the log likelihood of each member's reactions, relative to that of a true utility of zero."""
        observations = self._observations
        noise = self._parameters.noise
        cells = (
            observations.totals * observations.averages / noise
            - self._precision * self._residual**2
            - np.log1p(observations.counts * self._parameters.quirk_variance / noise)
        )
        log_determinant = np.log(np.diagonal(self._root)).sum(axis=1)
        common_to_types = 0.5 * cells.sum(axis=0) - log_determinant
        return np.asarray(common_to_types + log_sum_exp(self._log_odds) - log_sum_exp(self._prior_log_odds))
