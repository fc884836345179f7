"""Gibbs sampling: alternating least squares, with each step's uncertainty added as noise."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from friendless.personalise import structure as prior
from friendless.personalise.evidence import Evidence
from friendless.personalise.members import Posterior
from friendless.personalise.showings import Floats
from friendless.personalise.structure import Structure, with_mood

SCALE_PRIOR = 3.0  # pseudo-observations behind each typical size
TYPE_PRIOR = 1.0  # pseudo-members of each type
LEAST_SCATTER = 0.3  # or a yes/no feature would claim the types for itself
QUIRK_LOG_SD, QUIRK_STEP = 1.0, 0.4


def sweep(structure: Structure, evidence: Evidence, n_members: int, rng: Generator) -> Structure:
    """Redraw the members, then all that they share. Columns after ``n_members`` are former selves."""
    types, factors = Posterior(structure, evidence).draw(rng)
    membership = np.eye(len(structure.shares))[:, types]
    structure = _draw_elements(structure, evidence, membership, factors, rng)
    fitted = structure.baseline(evidence.features) + structure.profiles @ membership + structure.loadings @ factors
    centres, scatter = _draw_centres(structure, evidence.features[:, :n_members], membership[:, :n_members], rng)
    return replace(
        structure,
        shares=rng.dirichlet(membership.sum(axis=1) + TYPE_PRIOR),
        centres=centres,
        scatter=scatter,
        quirk=_draw_quirk(structure, evidence, fitted, rng),
    )


def _draw_variance(values: Floats, typical_sd: float, rng: Generator) -> float:
    """Let the data say how much a group of weights matters at all."""
    return float((SCALE_PRIOR * typical_sd**2 + (values**2).sum()) / rng.chisquare(SCALE_PRIOR + values.size))


def _draw_elements(
    structure: Structure, evidence: Evidence, membership: Floats, factors: Floats, rng: Generator
) -> Structure:
    """One Bayesian regression for each element, on a constant, features, types and factors."""
    n_elements, n_types = structure.profiles.shape
    moods, profile_variance = _draw_type_moods(structure.profiles, rng)
    widths = [1, len(evidence.features), n_types, len(factors) - 1]
    variances = [
        prior.POPULARITY_SD**2,
        _draw_variance(structure.slopes, prior.SLOPE_SD, rng),
        profile_variance,
        _draw_variance(structure.loadings[:, 1:], prior.LOADING_SD, rng),
    ]
    ridge = 1 / np.repeat(variances, widths)
    design = np.vstack([np.ones(factors.shape[1]), evidence.features, membership, factors[1:]])
    target = evidence.averages - prior.MOOD_SD * factors[0] - moods @ membership
    precision = structure.precision(evidence.counts)

    # Least squares on jittered data and a jittered prior is an exact draw from the posterior.
    moments = (precision * target + np.sqrt(precision) * rng.normal(size=target.shape)) @ design.T
    moments += np.sqrt(ridge) * rng.normal(size=(n_elements, len(ridge)))
    gram = (precision[:, None] * design) @ design.T + np.diag(ridge)
    weights = np.linalg.solve(gram, moments[..., None])[..., 0]
    popularity, slopes, profiles, loadings = np.split(weights, np.cumsum(widths[:-1]), axis=1)
    return replace(
        structure, popularity=popularity[:, 0], slopes=slopes, profiles=profiles + moods, loadings=with_mood(loadings)
    )


def _draw_type_moods(profiles: Floats, rng: Generator) -> tuple[Floats, float]:
    """Each type's level over all elements, and the variance of profiles about it."""
    n_elements, n_types = profiles.shape
    contrasts = ((profiles - profiles.mean(axis=0)) ** 2).sum()
    variance = (SCALE_PRIOR * prior.PROFILE_SD**2 + contrasts) / rng.chisquare(SCALE_PRIOR + profiles.size - n_types)
    precision = n_elements / variance + 1 / prior.MOOD_SD**2
    return rng.normal(profiles.sum(axis=0) / variance / precision, precision**-0.5), float(variance)


def _draw_centres(structure: Structure, features: Floats, membership: Floats, rng: Generator) -> tuple[Floats, float]:
    spread = _draw_variance(structure.centres, prior.CENTRE_SD, rng)
    precision = membership.sum(axis=1, keepdims=True) / structure.scatter + 1 / spread
    centres = rng.normal(membership @ features.T / structure.scatter / precision, precision**-0.5)
    return centres, max(LEAST_SCATTER, _draw_variance(features - centres.T @ membership, 1.0, rng))


def _draw_quirk(structure: Structure, evidence: Evidence, fitted: Floats, rng: Generator) -> float:
    """One Metropolis step on the logarithm of the quirk variance."""
    seen = evidence.counts > 1e-6
    squares, noise = (
        (evidence.averages - fitted)[seen] ** 2,
        (structure.noise / np.maximum(evidence.counts, 1e-6))[seen],
    )

    def cost(quirk: float) -> float:
        surprise = (np.log(quirk / prior.QUIRK_SD**2) / QUIRK_LOG_SD) ** 2
        return float((np.log(noise + quirk) + squares / (noise + quirk)).sum() + surprise) / 2

    proposal = structure.quirk * rng.lognormal(0, QUIRK_STEP)
    return proposal if cost(proposal) - cost(structure.quirk) < rng.exponential() else structure.quirk
