"""Detect whether each member's taste has changed, and at which cut (see ``Histories``)."""

import numpy as np

from friendless.personalise.categorical import softmax
from friendless.personalise.observations import CHANGE_AGES, Histories
from friendless.personalise.parameters import Parameters
from friendless.personalise.posterior import Posterior
from friendless.personalise.showings import Floats

WEEKLY_CHANGE = 0.003
PRIOR_MEMBERS = 10.0  # the weight of WEEKLY_CHANGE against what the population shows
RATE_STEPS = 30


class Changes:
    """How much better each member is explained as two people, one before a cut and one since."""

    def __init__(self, parameters: Parameters, histories: Histories) -> None:
        shown = histories.counts.sum(axis=1)
        self._divides = (shown > 0) & (shown < shown[-1])  # cuts with showings on both sides
        cuts, members = np.nonzero(self._divides)
        since = Posterior(parameters, histories.since(cuts, members)).log_likelihood()
        before = Posterior(parameters, histories.before(cuts, members)).log_likelihood()
        unchanged = Posterior(parameters, histories.whole).log_likelihood()[members]
        gain = np.zeros(shown.shape)
        gain[cuts, members] = since + before - unchanged
        self._likelihood = softmax(gain)

    def rates(self) -> Floats:
        """Estimate the share of members who changed at each cut. When many change at once, each is believed sooner.

        The method is EM: Dempster, Laird and Rubin, "Maximum Likelihood from Incomplete Data via the EM
        Algorithm" (1977).
        """
        usual = WEEKLY_CHANGE * np.diff(CHANGE_AGES, prepend=0)
        prior = np.append(usual, 1 - usual.sum())
        rates = prior
        for _ in range(RATE_STEPS):
            marginal = rates @ self._likelihood
            expected_members = rates * (self._likelihood @ (1 / marginal))
            rates = (expected_members + PRIOR_MEMBERS * prior) / (expected_members.sum() + PRIOR_MEMBERS)
        return rates

    def probabilities(self, rates: Floats) -> Floats:
        """Return the probability of a change at each cut, as cuts by members. The last row is for no change.

        A cut with all of a member's showings on one side counts as no change.
        """
        joint = rates[:, None] * self._likelihood
        probabilities: Floats = joint / joint.sum(axis=0)
        probabilities[~self._divides] = 0
        probabilities[-1] = 1 - probabilities.sum(axis=0)
        return probabilities
