"""The members' side of the factorisation: exact, once the shared side is given."""

import numpy as np

from friendless.personalise.linear import cholesky, grams, solve_lower, solve_upper
from friendless.personalise.observations import Observations
from friendless.personalise.odds import draw_rows, normalise
from friendless.personalise.parameters import Parameters
from friendless.personalise.showings import Floats, Ints


class Posterior:
    """Each member's type and factors: a mixture of Gaussians that share one covariance."""

    def __init__(self, parameters: Parameters, observations: Observations) -> None:
        self._parameters, self._observations = parameters, observations
        profiles, loadings = parameters.profiles, parameters.loadings
        self._precision = precision = parameters.precision(observations.counts)
        self._baseline = parameters.baseline(observations.features)
        self._residual = observations.averages - self._baseline
        pull = precision * self._residual

        self._root = cholesky(grams(loadings.T, precision.T, 1.0))
        overlap = (loadings.T[:, None] * profiles.T) @ precision
        self._whitened = solve_lower(self._root, (loadings.T @ pull)[:, None] - overlap)  # factors x types x members
        fit = profiles.T @ pull - 0.5 * (profiles**2).T @ precision + 0.5 * (self._whitened**2).sum(axis=0)
        self._type_prior = parameters.type_log_odds(observations.features)
        self.types, self._log_total = normalise(self._type_prior + fit)

    def draw(self, rng: np.random.Generator) -> tuple[Ints, Floats]:
        """A type and factors for each member."""
        types = draw_rows(self.types, rng)
        whitened = self._whitened[:, types, np.arange(len(types))]
        return types, solve_upper(self._root, whitened + rng.normal(size=whitened.shape))

    def utilities(self) -> tuple[Floats, Floats]:
        """Mean and variance of the utility of each element (rows) to each member."""
        parameters = self._parameters
        by_type = np.tensordot(parameters.loadings, solve_upper(self._root, self._whitened), 1)
        by_type += parameters.profiles[:, :, None]
        mean = np.einsum("etn,tn->en", by_type, self.types)
        between_types = np.einsum("etn,etn,tn->en", by_type, by_type, self.types) - mean**2
        within_type = (solve_lower(self._root, parameters.loadings.T[:, :, None]) ** 2).sum(axis=0)
        trust = 1 - self._precision * parameters.quirk  # in the factors, over the cell's own average
        return (
            self._baseline + trust * mean + (1 - trust) * self._residual,
            trust**2 * (between_types + within_type) + trust * parameters.quirk,
        )

    def log_likelihood(self) -> Floats:
        """Of each member's reactions, relative to their all having a true utility of zero."""
        noise, quirk, observations = self._parameters.noise, self._parameters.quirk, self._observations
        cells = (
            observations.totals * observations.averages / noise
            - self._precision * self._residual**2
            - np.log1p(observations.counts * quirk / noise)
        )
        volume = np.log(np.diagonal(self._root)).sum(axis=1)
        return np.asarray(0.5 * cells.sum(axis=0) - volume + self._log_total - normalise(self._type_prior)[1])
