"""What each card of a set-collection deck is worth."""

from friendless.deck.appraisal import Appraisal, CardValue, GroupValue, appraise
from friendless.deck.cards import MAX_CARDS, MAX_SET, Card, FormulaRules, OddsMethod, name_key
from friendless.deck.revision import Revision, compare
from friendless.deck.values import GenreCurves, genre_curves, values_by_draws
from friendless.deck.verdicts import Verdict

Curves, Group, Method, Rules = GenreCurves, GroupValue, OddsMethod, FormulaRules  # their names in 0.1

__all__ = [
    "MAX_CARDS",
    "MAX_SET",
    "Appraisal",
    "Card",
    "CardValue",
    "Curves",
    "FormulaRules",
    "GenreCurves",
    "Group",
    "GroupValue",
    "Method",
    "OddsMethod",
    "Revision",
    "Rules",
    "Verdict",
    "appraise",
    "compare",
    "genre_curves",
    "name_key",
    "values_by_draws",
]
