"""Gibbs sampling: alternating least squares, with each step's uncertainty added as noise.

This follows Salakhutdinov and Mnih, "Bayesian Probabilistic Matrix Factorization using Markov Chain Monte Carlo"
(2008). It adds types, features and quirks, and learns one prior variance for each group of weights.
"""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from friendless.personalise import parameters as prior
from friendless.personalise.observations import Observations
from friendless.personalise.parameters import Parameters, with_user_bias
from friendless.personalise.posterior import Posterior
from friendless.personalise.showings import Floats

SCALE_PRIOR = 3.0  # pseudo-observations behind each typical size
TYPE_PRIOR = 1.0  # pseudo-members of each type
LEAST_FEATURE_VARIANCE = 0.3  # or a yes/no feature would claim the types for itself
QUIRK_LOG_SD = 1.0  # of the prior on the log of the quirk variance
QUIRK_STEP = 0.4  # of a proposal, on the same scale


def sweep(parameters: Parameters, observations: Observations, n_members: int, rng: Generator) -> Parameters:
    """Redraw the members, then all that they share. Columns after ``n_members`` are former selves."""
    types, factors = Posterior(parameters, observations).draw(rng)
    n_types = len(parameters.type_shares)
    membership = np.eye(n_types)[:, types]  # types x members, one-hot
    parameters = _draw_elements(parameters, observations, membership, factors, rng)

    features = observations.features
    centres, feature_variance = _draw_centres(parameters, features[:, :n_members], membership[:, :n_members], rng)
    type_shares = rng.dirichlet(membership.sum(axis=1) + TYPE_PRIOR)
    fitted = parameters.baseline(features) + parameters.profiles @ membership + parameters.loadings @ factors
    quirk_variance = _draw_quirk_variance(parameters, observations, fitted, rng)
    return replace(
        parameters,
        type_shares=type_shares,
        centres=centres,
        feature_variance=feature_variance,
        quirk_variance=quirk_variance,
    )


def _draw_variance(values: Floats, typical_sd: float, rng: Generator) -> float:
    """Draw the variance of a group of values from its posterior, a scaled inverse chi-squared."""
    sum_of_squares = SCALE_PRIOR * typical_sd**2 + (values**2).sum()
    return float(sum_of_squares / rng.chisquare(SCALE_PRIOR + values.size))


def _draw_elements(
    parameters: Parameters, observations: Observations, membership: Floats, factors: Floats, rng: Generator
) -> Parameters:
    """Draw each element's weights, by a Bayesian regression on a constant, features, types and factors."""
    n_elements, n_types = parameters.profiles.shape
    user_bias, other_factors = factors[0], factors[1:]
    type_biases, profile_variance = _draw_type_biases(parameters.profiles, rng)
    group_sizes = [1, len(observations.features), n_types, len(other_factors)]
    variances = [
        prior.POPULARITY_SD**2,
        _draw_variance(parameters.slopes, prior.SLOPE_SD, rng),
        profile_variance,
        _draw_variance(parameters.loadings[:, 1:], prior.LOADING_SD, rng),
    ]
    ridge = 1 / np.repeat(variances, group_sizes)
    design = np.vstack([np.ones(len(user_bias)), observations.features, membership, other_factors])
    target = observations.averages - prior.USER_BIAS_SD * user_bias - type_biases @ membership
    precision = parameters.precision(observations.counts)

    # Least squares on jittered data and a jittered prior is an exact draw from the posterior:
    # Papandreou and Yuille, "Gaussian Sampling by Local Perturbations" (2010).
    data_jitter = np.sqrt(precision) * rng.normal(size=target.shape)
    prior_jitter = np.sqrt(ridge) * rng.normal(size=(n_elements, len(ridge)))
    moments = (precision * target + data_jitter) @ design.T + prior_jitter
    gram = (precision[:, None] * design) @ design.T + np.diag(ridge)
    weights = np.linalg.solve(gram, moments[..., None])[..., 0]
    popularity, slopes, profiles, loadings = np.split(weights, np.cumsum(group_sizes[:-1]), axis=1)
    return replace(
        parameters,
        popularity=popularity[:, 0],
        slopes=slopes,
        profiles=profiles + type_biases,
        loadings=with_user_bias(loadings),
    )


def _draw_type_biases(profiles: Floats, rng: Generator) -> tuple[Floats, float]:
    """Draw how much more each type likes everything, and the variance of profiles about that level."""
    n_elements, n_types = profiles.shape
    deviations = profiles - profiles.mean(axis=0)
    sum_of_squares = SCALE_PRIOR * prior.PROFILE_SD**2 + (deviations**2).sum()
    variance = sum_of_squares / rng.chisquare(SCALE_PRIOR + profiles.size - n_types)
    precision = n_elements / variance + 1 / prior.USER_BIAS_SD**2
    mean = profiles.sum(axis=0) / variance / precision
    return rng.normal(mean, precision**-0.5), float(variance)


def _draw_centres(parameters: Parameters, features: Floats, membership: Floats, rng: Generator) -> tuple[Floats, float]:
    """Draw the centre of each type's features, and the variance of features about their centre."""
    centre_variance = _draw_variance(parameters.centres, prior.CENTRE_SD, rng)
    type_sizes = membership.sum(axis=1, keepdims=True)
    precision = type_sizes / parameters.feature_variance + 1 / centre_variance
    mean = membership @ features.T / parameters.feature_variance / precision
    centres = rng.normal(mean, precision**-0.5)
    feature_variance = _draw_variance(features - centres.T @ membership, 1.0, rng)
    return centres, max(LEAST_FEATURE_VARIANCE, feature_variance)


def _draw_quirk_variance(parameters: Parameters, observations: Observations, fitted: Floats, rng: Generator) -> float:
    """Take one Metropolis step on the logarithm of the quirk variance."""
    seen = observations.counts > 1e-6
    squared_errors = (observations.averages - fitted)[seen] ** 2
    noise = (parameters.noise / np.maximum(observations.counts, 1e-6))[seen]

    def negative_log_posterior(quirk_variance: float) -> float:
        variance = noise + quirk_variance
        from_data = (np.log(variance) + squared_errors / variance).sum()
        from_prior = (np.log(quirk_variance / prior.QUIRK_SD**2) / QUIRK_LOG_SD) ** 2
        return float(from_data + from_prior) / 2

    current = parameters.quirk_variance
    proposal = current * rng.lognormal(0, QUIRK_STEP)
    if negative_log_posterior(proposal) - negative_log_posterior(current) < rng.exponential():
        return proposal
    return current
