"""A designer's questions: what each card is worth, what is out of balance, and which bonus would mend it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from friendless.deck.cards import Card, FormulaRules
from friendless.deck.odds import Floats
from friendless.deck.values import Grouping, Valuation

# How far from the deck's mean is too far, in standard deviations. A group's mean varies less than one card.
CARD_TOLERANCE = 2.0
GROUP_TOLERANCE = 0.5
NEGLIGIBLE = 0.005  # a difference that two decimal places would not show
HOPELESS_ODDS = 1e-4  # no bonus is proposed for a set that is rarer than this
BISECTIONS = 60


class Verdict(StrEnum):
    TOO_GOOD = "too good"
    FAIR = "fair"
    TOO_POOR = "too poor"


class CardValue(NamedTuple):
    card: Card
    era_odds: float  # of being drawn and earning the era bonus
    genre_odds: float
    spm: float
    verdict: Verdict


@dataclass(frozen=True)
class GroupValue:
    """An era or a genre."""

    name: str
    size: int
    mean: float
    bonus: float  # the mean over its cards
    verdict: Verdict
    balancing_bonus: float | None = None  # for an unbalanced genre that some bonus can mend


@dataclass(frozen=True)
class Appraisal:
    """Cards, eras and genres are each best first. Every copy counts in `size`, `mean` and `std`."""

    rules: FormulaRules
    size: int
    mean: float
    std: float
    cards: tuple[CardValue, ...]
    eras: tuple[GroupValue, ...]
    genres: tuple[GroupValue, ...]


def appraise(cards: Sequence[Card], rules: FormulaRules) -> Appraisal:
    rules.check(cards)
    valuation = Valuation(cards, rules, [rules.share])
    era_odds, genre_odds = (odds.ravel().tolist() for odds in valuation.bonus_odds(valuation.genre_bonus))
    spm = valuation.spm(valuation.genre_bonus).ravel()
    mean = float(np.average(spm, weights=valuation.copies))
    std = float(np.sqrt(np.average((spm - mean) ** 2, weights=valuation.copies)))

    def groups(grouping: Grouping, bonus: Floats) -> list[GroupValue]:
        means = grouping.means(spm)
        verdicts = _verdicts(means - mean, GROUP_TOLERANCE * std)
        bonuses = grouping.means(bonus.ravel()).tolist()
        return list(map(GroupValue, grouping.names, grouping.sizes.tolist(), means.tolist(), bonuses, verdicts))

    values = map(CardValue, cards, era_odds, genre_odds, spm.tolist(), _verdicts(spm - mean, CARD_TOLERANCE * std))
    genres = [
        genre if genre.verdict == Verdict.FAIR else replace(genre, balancing_bonus=bonus)
        for genre, bonus in zip(
            groups(valuation.genres, valuation.genre_bonus), _balancing_bonuses(valuation, spm), strict=True
        )
    ]
    return Appraisal(
        rules=rules,
        size=int(valuation.copies.sum()),
        mean=mean,
        std=std,
        cards=tuple(sorted(values, key=lambda value: -value.spm)),
        eras=tuple(sorted(groups(valuation.eras, valuation.era_bonus), key=lambda era: -era.mean)),
        genres=tuple(sorted(genres, key=lambda genre: -genre.mean)),
    )


def _verdicts(gaps: Floats, tolerance: float) -> list[Verdict]:
    limit = max(tolerance, NEGLIGIBLE)
    return [Verdict.TOO_GOOD if gap > limit else Verdict.TOO_POOR if gap < -limit else Verdict.FAIR for gap in gaps]


def _balancing_bonuses(valuation: Valuation, spm: Floats) -> list[float | None]:
    """For each genre, the one bonus that would put it on the deck's mean, or None if no bonus can.

    A new bonus moves the deck's mean too, so the two meet at the mean of the other genres' cards.
    """
    genres = valuation.genres
    totals = genres.means(spm) * genres.sizes
    target = (totals.sum() - totals) / np.maximum(genres.sizes.sum() - genres.sizes, 1)

    def means_with(bonuses: Floats) -> Floats:
        return genres.means(valuation.spm(bonuses[genres.of_card, None]).ravel())

    odds = genres.means(valuation.in_genre_set.ravel())
    low = np.zeros(len(odds))
    mendable = (odds >= HOPELESS_ODDS) & (means_with(low) <= target)
    # Enough even if the era bonus paid nothing. Under one-bonus the value bends at each era bonus, hence the search.
    high = (target - genres.means(valuation.margin.ravel())) / np.maximum(odds, HOPELESS_ODDS)
    for _ in range(BISECTIONS):
        middle = (low + high) / 2
        enough = means_with(middle) >= target
        low, high = np.where(enough, low, middle), np.where(enough, middle, high)
    return [bonus if possible else None for bonus, possible in zip(high.tolist(), mendable, strict=True)]
