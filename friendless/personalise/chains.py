"""Run the sampler for long enough, from more than one start."""

from dataclasses import dataclass, replace

import numpy as np

from friendless.personalise.drift import Changes
from friendless.personalise.evidence import Histories
from friendless.personalise.members import Posterior
from friendless.personalise.odds import draw_rows
from friendless.personalise.sampler import sweep
from friendless.personalise.showings import Floats
from friendless.personalise.structure import Structure

N_CHAINS = 2  # one alone can settle on a poor division into types
SWEEPS = 12  # between looks for changes of taste
BURN_IN_STAGES = 6


@dataclass(frozen=True, eq=False)
class Chain:
    """Successive draws of the shared side, and the rates of change that they were drawn under."""

    structures: list[Structure]
    change_rates: Floats


def advance(structure: Structure, histories: Histories, noise: Floats, rng: np.random.Generator) -> Chain:
    structure = replace(structure, noise=noise)
    changes = Changes(structure, histories)
    rates = changes.rates()
    odds = changes.odds(rates)
    structures = []
    for _ in range(SWEEPS):
        structure = sweep(structure, histories.split(draw_rows(odds, rng)), odds.shape[1], rng)
        structures.append(structure)
    return Chain(structures, rates)


def burn_in(histories: Histories, noise: Floats, rng: np.random.Generator) -> Structure:
    """A structure that has forgotten its random start."""
    whole = histories.whole
    n_elements, n_members = whole.counts.shape
    structure = Structure.guess(n_elements, len(whole.features), noise, rng)
    for _ in range(SWEEPS):  # against a random structure, everyone would seem to have changed
        structure = sweep(structure, whole, n_members, rng)
    for _ in range(BURN_IN_STAGES):
        structure = advance(structure, histories, noise, rng).structures[-1]
    return structure


def predict(chains: list[Chain], histories: Histories, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Mean and standard deviation of each utility, elements by members, over every draw."""
    members = np.arange(histories.counts.shape[-1])
    first, second = np.zeros((2, *histories.counts.shape[1:]))
    for chain in chains:
        odds = Changes(chain.structures[-1], histories).odds(chain.change_rates)
        for structure in chain.structures:
            mean, variance = Posterior(structure, histories.since(draw_rows(odds, rng), members)).utilities()
            first += mean
            second += variance + mean**2
    draws = sum(len(chain.structures) for chain in chains)
    return first / draws, np.sqrt(second / draws - (first / draws) ** 2)
