"""Gibbs sampling: alternating least squares, with each step's uncertainty added as noise."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from friendless.personalise import parameters as prior
from friendless.personalise.members import Posterior
from friendless.personalise.observations import Observations
from friendless.personalise.parameters import Parameters, with_mood
from friendless.personalise.showings import Floats

SCALE_PRIOR = 3.0  # pseudo-observations behind each typical size
TYPE_PRIOR = 1.0  # pseudo-members of each type
LEAST_SCATTER = 0.3  # or a yes/no feature would claim the types for itself
QUIRK_LOG_SD, QUIRK_STEP = 1.0, 0.4


def sweep(parameters: Parameters, observations: Observations, n_members: int, rng: Generator) -> Parameters:
    """Redraw the members, then all that they share. Columns after ``n_members`` are former selves."""
    types, factors = Posterior(parameters, observations).draw(rng)
    membership = np.eye(len(parameters.shares))[:, types]
    parameters = _draw_elements(parameters, observations, membership, factors, rng)
    fitted = (
        parameters.baseline(observations.features) + parameters.profiles @ membership + parameters.loadings @ factors
    )
    centres, scatter = _draw_centres(parameters, observations.features[:, :n_members], membership[:, :n_members], rng)
    return replace(
        parameters,
        shares=rng.dirichlet(membership.sum(axis=1) + TYPE_PRIOR),
        centres=centres,
        scatter=scatter,
        quirk=_draw_quirk(parameters, observations, fitted, rng),
    )


def _draw_variance(values: Floats, typical_sd: float, rng: Generator) -> float:
    """Let the data say how much a group of weights matters at all."""
    return float((SCALE_PRIOR * typical_sd**2 + (values**2).sum()) / rng.chisquare(SCALE_PRIOR + values.size))


def _draw_elements(
    parameters: Parameters, observations: Observations, membership: Floats, factors: Floats, rng: Generator
) -> Parameters:
    """One Bayesian regression for each element, on a constant, features, types and factors."""
    n_elements, n_types = parameters.profiles.shape
    moods, profile_variance = _draw_type_moods(parameters.profiles, rng)
    widths = [1, len(observations.features), n_types, len(factors) - 1]
    variances = [
        prior.POPULARITY_SD**2,
        _draw_variance(parameters.slopes, prior.SLOPE_SD, rng),
        profile_variance,
        _draw_variance(parameters.loadings[:, 1:], prior.LOADING_SD, rng),
    ]
    ridge = 1 / np.repeat(variances, widths)
    design = np.vstack([np.ones(factors.shape[1]), observations.features, membership, factors[1:]])
    target = observations.averages - prior.MOOD_SD * factors[0] - moods @ membership
    precision = parameters.precision(observations.counts)

    # Least squares on jittered data and a jittered prior is an exact draw from the posterior.
    moments = (precision * target + np.sqrt(precision) * rng.normal(size=target.shape)) @ design.T
    moments += np.sqrt(ridge) * rng.normal(size=(n_elements, len(ridge)))
    gram = (precision[:, None] * design) @ design.T + np.diag(ridge)
    weights = np.linalg.solve(gram, moments[..., None])[..., 0]
    popularity, slopes, profiles, loadings = np.split(weights, np.cumsum(widths[:-1]), axis=1)
    return replace(
        parameters, popularity=popularity[:, 0], slopes=slopes, profiles=profiles + moods, loadings=with_mood(loadings)
    )


def _draw_type_moods(profiles: Floats, rng: Generator) -> tuple[Floats, float]:
    """Each type's level over all elements, and the variance of profiles about it."""
    n_elements, n_types = profiles.shape
    contrasts = ((profiles - profiles.mean(axis=0)) ** 2).sum()
    variance = (SCALE_PRIOR * prior.PROFILE_SD**2 + contrasts) / rng.chisquare(SCALE_PRIOR + profiles.size - n_types)
    precision = n_elements / variance + 1 / prior.MOOD_SD**2
    return rng.normal(profiles.sum(axis=0) / variance / precision, precision**-0.5), float(variance)


def _draw_centres(parameters: Parameters, features: Floats, membership: Floats, rng: Generator) -> tuple[Floats, float]:
    spread = _draw_variance(parameters.centres, prior.CENTRE_SD, rng)
    precision = membership.sum(axis=1, keepdims=True) / parameters.scatter + 1 / spread
    centres = rng.normal(membership @ features.T / parameters.scatter / precision, precision**-0.5)
    return centres, max(LEAST_SCATTER, _draw_variance(features - centres.T @ membership, 1.0, rng))


def _draw_quirk(parameters: Parameters, observations: Observations, fitted: Floats, rng: Generator) -> float:
    """One Metropolis step on the logarithm of the quirk variance."""
    seen = observations.counts > 1e-6
    squares, noise = (
        (observations.averages - fitted)[seen] ** 2,
        (parameters.noise / np.maximum(observations.counts, 1e-6))[seen],
    )

    def cost(quirk: float) -> float:
        surprise = (np.log(quirk / prior.QUIRK_SD**2) / QUIRK_LOG_SD) ** 2
        return float((np.log(noise + quirk) + squares / (noise + quirk)).sum() + surprise) / 2

    proposal = parameters.quirk * rng.lognormal(0, QUIRK_STEP)
    return proposal if cost(proposal) - cost(parameters.quirk) < rng.exponential() else parameters.quirk
