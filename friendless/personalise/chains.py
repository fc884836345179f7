"""Run the sampler for long enough, from more than one start."""

from dataclasses import dataclass, replace

import numpy as np

from friendless.personalise.drift import Changes
from friendless.personalise.members import Posterior
from friendless.personalise.observations import Histories
from friendless.personalise.odds import draw_rows
from friendless.personalise.parameters import Parameters
from friendless.personalise.sampler import sweep
from friendless.personalise.showings import Floats

N_CHAINS = 2  # one alone can settle on a poor division into types
SWEEPS = 12  # between looks for changes of taste
BURN_IN_STAGES = 6


@dataclass(frozen=True, eq=False)
class Chain:
    """Successive draws of the shared side, and the rates of change that they were drawn under."""

    samples: list[Parameters]
    change_rates: Floats


def advance(parameters: Parameters, histories: Histories, noise: Floats, rng: np.random.Generator) -> Chain:
    parameters = replace(parameters, noise=noise)
    changes = Changes(parameters, histories)
    rates = changes.rates()
    odds = changes.odds(rates)
    samples = []
    for _ in range(SWEEPS):
        parameters = sweep(parameters, histories.split(draw_rows(odds, rng)), odds.shape[1], rng)
        samples.append(parameters)
    return Chain(samples, rates)


def burn_in(histories: Histories, noise: Floats, rng: np.random.Generator) -> Parameters:
    """A parameters that has forgotten its random start."""
    whole = histories.whole
    n_elements, n_members = whole.counts.shape
    parameters = Parameters.guess(n_elements, len(whole.features), noise, rng)
    for _ in range(SWEEPS):  # against a random parameters, everyone would seem to have changed
        parameters = sweep(parameters, whole, n_members, rng)
    for _ in range(BURN_IN_STAGES):
        parameters = advance(parameters, histories, noise, rng).samples[-1]
    return parameters


def predict(chains: list[Chain], histories: Histories, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Mean and standard deviation of each utility, elements by members, over every draw."""
    members = np.arange(histories.counts.shape[-1])
    first, second = np.zeros((2, *histories.counts.shape[1:]))
    for chain in chains:
        odds = Changes(chain.samples[-1], histories).odds(chain.change_rates)
        for parameters in chain.samples:
            mean, variance = Posterior(parameters, histories.since(draw_rows(odds, rng), members)).utilities()
            first += mean
            second += variance + mean**2
    draws = sum(len(chain.samples) for chain in chains)
    return first / draws, np.sqrt(second / draws - (first / draws) ** 2)
