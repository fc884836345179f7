"""Has a member's taste changed, and when?"""

import numpy as np

from friendless.personalise.members import Posterior
from friendless.personalise.observations import CHANGE_AGES, Histories
from friendless.personalise.odds import normalise
from friendless.personalise.parameters import Parameters
from friendless.personalise.showings import Floats

WEEKLY_CHANGE = 0.003
PRIOR_MEMBERS = 10.0  # the weight of WEEKLY_CHANGE against what the crowd shows
RATE_STEPS = 30


class Changes:
    """How much better each member is explained as two people, one before a cut and one since."""

    def __init__(self, parameters: Parameters, histories: Histories) -> None:
        shown = histories.counts.sum(axis=1)
        self._divides = (shown > 0) & (shown < shown[-1])
        cuts, members = np.nonzero(self._divides)
        gain = np.zeros(shown.shape)
        gain[cuts, members] = (
            Posterior(parameters, histories.since(cuts, members)).log_likelihood()
            + Posterior(parameters, histories.before(cuts, members)).log_likelihood()
            - Posterior(parameters, histories.whole).log_likelihood()[members]
        )
        self._likelihood = normalise(gain)[0]

    def rates(self) -> Floats:
        """The share of the crowd that changed at each cut, by EM. When many change at once, each is believed sooner."""
        usual = WEEKLY_CHANGE * np.diff(CHANGE_AGES, prepend=0)
        rates = prior = np.append(usual, 1 - usual.sum())
        for _ in range(RATE_STEPS):
            members = rates * (self._likelihood @ (1 / (rates @ self._likelihood)))
            rates = (members + PRIOR_MEMBERS * prior) / (members.sum() + PRIOR_MEMBERS)
        return rates

    def odds(self, rates: Floats) -> Floats:
        """Cuts by members. A cut with all of a member's showings on one side counts as no change."""
        joint = rates[:, None] * self._likelihood
        odds: Floats = joint / joint.sum(axis=0) * self._divides
        odds[-1] = 1 - odds.sum(axis=0)
        return odds
