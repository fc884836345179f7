"""Run the sampler for long enough, from more than one start."""

from dataclasses import dataclass, replace

import numpy as np

from friendless.personalise.categorical import draw_rows
from friendless.personalise.drift import Changes
from friendless.personalise.observations import Histories
from friendless.personalise.parameters import Parameters
from friendless.personalise.posterior import Posterior
from friendless.personalise.sampler import sweep
from friendless.personalise.showings import Floats

N_CHAINS = 2  # one alone can settle on a poor division into types
SWEEPS = 12  # between looks for changes of taste
BURN_IN_STAGES = 6


@dataclass(frozen=True, eq=False)
class Chain:
    """Successive draws of the parameters, and the rates of change that they were drawn under."""

    draws: list[Parameters]
    change_rates: Floats


def advance(parameters: Parameters, histories: Histories, noise: Floats, rng: np.random.Generator) -> Chain:
    """Estimate who has changed taste, then take ``SWEEPS`` draws."""
    parameters = replace(parameters, noise=noise)
    changes = Changes(parameters, histories)
    rates = changes.rates()
    cut_probabilities = changes.probabilities(rates)
    n_members = cut_probabilities.shape[1]
    draws = []
    for _ in range(SWEEPS):
        cuts = draw_rows(cut_probabilities, rng)
        parameters = sweep(parameters, histories.split(cuts), n_members, rng)
        draws.append(parameters)
    return Chain(draws, rates)


def burn_in(histories: Histories, noise: Floats, rng: np.random.Generator) -> Parameters:
    """Sample from a random start until the parameters have forgotten it."""
    whole = histories.whole
    n_elements, n_members = whole.counts.shape
    parameters = Parameters.from_prior(n_elements, len(whole.features), noise, rng)
    for _ in range(SWEEPS):  # against random parameters, everyone would seem to have changed
        parameters = sweep(parameters, whole, n_members, rng)
    for _ in range(BURN_IN_STAGES):
        parameters = advance(parameters, histories, noise, rng).draws[-1]
    return parameters


def predict(chains: list[Chain], histories: Histories, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Return the mean and standard deviation of each utility over every draw, as elements by members."""
    n_elements, n_members = histories.whole.counts.shape
    members = np.arange(n_members)
    total = np.zeros((n_elements, n_members))
    total_of_squares = np.zeros((n_elements, n_members))
    for chain in chains:
        cut_probabilities = Changes(chain.draws[-1], histories).probabilities(chain.change_rates)
        for parameters in chain.draws:
            cuts = draw_rows(cut_probabilities, rng)
            mean, variance = Posterior(parameters, histories.since(cuts, members)).utilities()
            total += mean
            total_of_squares += variance + mean**2
    n_draws = sum(len(chain.draws) for chain in chains)
    mean = total / n_draws
    return mean, np.sqrt(total_of_squares / n_draws - mean**2)
