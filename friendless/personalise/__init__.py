"""Learn which game element each member likes, by Bayesian matrix factorisation."""

from friendless.personalise.choice import LONGEST_RUN, Estimate, pick
from friendless.personalise.factors import Factors, fit_factors
from friendless.personalise.model import Model, train
from friendless.personalise.policy import Policy
from friendless.personalise.population import PopulationModel
from friendless.personalise.showings import Floats, Ints, Showings

__all__ = [
    "LONGEST_RUN",
    "Estimate",
    "Factors",
    "Floats",
    "Ints",
    "Model",
    "Policy",
    "PopulationModel",
    "Showings",
    "fit_factors",
    "pick",
    "train",
]
