"""Learn which game element each member likes, by Bayesian matrix factorisation."""

from friendless.personalise.choice import LONGEST_RUN, Estimate, pick
from friendless.personalise.crowd import Crowd
from friendless.personalise.factors import Factors, fit_factors
from friendless.personalise.model import Model, train
from friendless.personalise.policy import Policy
from friendless.personalise.showings import Floats, Ints, Showings

__all__ = [
    "LONGEST_RUN",
    "Crowd",
    "Estimate",
    "Factors",
    "Floats",
    "Ints",
    "Model",
    "Policy",
    "Showings",
    "fit_factors",
    "pick",
    "train",
]
