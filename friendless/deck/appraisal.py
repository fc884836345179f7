"""A designer's questions: what each card is worth, what is out of balance, and which bonus would mend it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from friendless.deck.cards import Card, FormulaRules
from friendless.deck.odds import Floats
from friendless.deck.values import Grouping, Valuation
from friendless.deck.verdicts import Tolerance, Verdict, measure, verdict

HOPELESS_ODDS = 1e-4  # no bonus is proposed for a set that is rarer than this
BISECTIONS = 60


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
    # For an unbalanced genre, the bonus that would put it on the deck's mean, if any would.
    balancing_bonus: float | None = None
    gap: float = 0.0  # from the typical group of its kind, leaving out any broken cards
    typical: float = 0.0
    typical_bonus: float | None = None  # as `balancing_bonus`, but to close that gap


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
    typical: float  # the median card's value
    tolerance: Tolerance
    broken: tuple[CardValue, ...]  # out by more than their groups account for, the furthest first


def appraise(cards: Sequence[Card], rules: FormulaRules) -> Appraisal:
    rules.check(cards)
    valuation = Valuation(cards, rules, [rules.share])
    era_odds, genre_odds = (odds.ravel().tolist() for odds in valuation.bonus_odds(valuation.genre_bonus))
    spm = valuation.spm(valuation.genre_bonus).ravel()
    mean = float(np.average(spm, weights=valuation.copies))
    std = float(np.sqrt(np.average((spm - mean) ** 2, weights=valuation.copies)))

    eras, genres = valuation.eras, valuation.genres
    costs = np.array([card.auction_price for card in cards])
    gaps = measure(spm, costs, valuation.copies, np.stack([eras.of_card, len(eras.names) + genres.of_card]))

    def groups(grouping: Grouping, bonus: Floats, first: int) -> list[GroupValue]:
        own = slice(first, first + len(grouping.names))
        figures = grouping.sizes, grouping.means(spm), grouping.means(bonus.ravel()), gaps.groups[own], gaps.peers[own]
        return [
            GroupValue(name, size, mean, bonus, verdict(gap, gaps.tolerance.group), gap=gap, typical=typical)
            for name, size, mean, bonus, gap, typical in zip(
                grouping.names, *(f.tolist() for f in figures), strict=True
            )
        ]

    # A new bonus moves the deck's mean too, so the two meet at the mean of the other genres' cards.
    totals = genres.means(spm) * genres.sizes
    to_mean = _bonuses_for(valuation, (totals.sum() - totals) / np.maximum(genres.sizes.sum() - genres.sizes, 1))
    to_typical = _bonuses_for(valuation, genres.means(spm) - gaps.groups[len(eras.names) :])
    genre_values = [
        genre
        if genre.verdict == Verdict.FAIR
        else replace(genre, balancing_bonus=to_mean[n], typical_bonus=to_typical[n])
        for n, genre in enumerate(groups(genres, valuation.genre_bonus, len(eras.names)))
    ]
    verdicts = [verdict(gap, gaps.tolerance.card) for gap in gaps.cards.tolist()]
    values = list(map(CardValue, cards, era_odds, genre_odds, spm.tolist(), verdicts))
    furthest = np.argsort(-np.abs(gaps.own), kind="stable").tolist()
    return Appraisal(
        rules=rules,
        size=int(valuation.copies.sum()),
        mean=mean,
        std=std,
        cards=tuple(sorted(values, key=lambda value: -value.spm)),
        eras=tuple(sorted(groups(eras, valuation.era_bonus, 0), key=lambda era: -era.mean)),
        genres=tuple(sorted(genre_values, key=lambda genre: -genre.mean)),
        typical=gaps.typical,
        tolerance=gaps.tolerance,
        broken=tuple(values[n] for n in furthest if verdict(gaps.own[n], gaps.tolerance.card) != Verdict.FAIR),
    )


def _bonuses_for(valuation: Valuation, target: Floats) -> list[float | None]:
    """For each genre, the one bonus that would give it this mean value, or None if no bonus can."""
    genres = valuation.genres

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
