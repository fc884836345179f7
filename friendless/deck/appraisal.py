"""A designer's questions: what each card is worth, what is out of balance, and which bonus would mend it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from friendless.deck.cards import Card, FormulaRules
from friendless.deck.odds import Floats
from friendless.deck.values import Valuation
from friendless.deck.verdicts import Gaps, Tolerance, Verdict, measure, verdict

HOPELESS_ODDS = 1e-4  # no bonus is proposed for a set that is rarer than this
BISECTIONS = 60
_NO_TOLERANCE = Tolerance(0.0, 0.0)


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
    # For an unbalanced group, the bonus that would put it on the deck's mean, if any would.
    balancing_bonus: float | None = None
    gap: float = 0.0  # from the typical group of its kind, leaving out any broken cards
    typical: float = 0.0
    typical_bonus: float | None = None  # for an unbalanced group, the bonus that would close that gap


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
    typical: float = 0.0  # the median card's value
    tolerance: Tolerance = _NO_TOLERANCE
    broken: tuple[CardValue, ...] = ()  # out by more than their groups account for, the furthest first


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

    verdicts = [verdict(gap, gaps.tolerance.card) for gap in gaps.cards.tolist()]
    values = list(map(CardValue, cards, era_odds, genre_odds, spm.tolist(), verdicts))
    furthest = np.argsort(-np.abs(gaps.own), kind="stable").tolist()
    return Appraisal(
        rules=rules,
        size=int(valuation.copies.sum()),
        mean=mean,
        std=std,
        cards=tuple(sorted(values, key=lambda value: -value.spm)),
        eras=_genre_values(_eras_as_genres(cards, rules), gaps, first=0),
        genres=_genre_values(valuation, gaps, first=len(eras.names)),
        typical=gaps.typical,
        tolerance=gaps.tolerance,
        broken=tuple(values[n] for n in furthest if verdict(gaps.own[n], gaps.tolerance.card) != Verdict.FAIR),
    )


def _eras_as_genres(cards: Sequence[Card], rules: FormulaRules) -> Valuation:
    """The formula gives a card the same value either way round."""
    swapped = [c._replace(era=c.genre, genre=c.era, era_bonus=c.genre_bonus, genre_bonus=c.era_bonus) for c in cards]
    return Valuation(swapped, replace(rules, era_set=rules.genre_set, genre_set=rules.era_set), [rules.share])


def _genre_values(valuation: Valuation, gaps: Gaps, first: int) -> tuple[GroupValue, ...]:
    """`first` is the first genre's number in `gaps`."""
    genres, own = valuation.genres, slice(first, first + len(valuation.genres.names))
    means = genres.means(valuation.spm(valuation.genre_bonus).ravel())
    # A new bonus moves the deck's mean too, so the two meet at the mean of the other genres' cards.
    others = (means @ genres.sizes - means * genres.sizes) / np.maximum(genres.sizes.sum() - genres.sizes, 1)
    to_mean, to_typical = (_bonuses_for(valuation, means, target) for target in (others, means - gaps.groups[own]))
    figures = genres.sizes, means, genres.means(valuation.genre_bonus.ravel()), gaps.groups[own], gaps.peers[own]
    found = []
    for n, (size, mean, bonus, gap, typical) in enumerate(zip(*(each.tolist() for each in figures), strict=True)):
        judged = verdict(gap, gaps.tolerance.group)
        balancing, closing = (None, None) if judged == Verdict.FAIR else (to_mean[n], to_typical[n])
        found.append(GroupValue(genres.names[n], size, mean, bonus, judged, balancing, gap, typical, closing))
    return tuple(sorted(found, key=lambda genre: -genre.mean))


def _bonuses_for(valuation: Valuation, means: Floats, target: Floats) -> list[float | None]:
    """For each genre, the nearest bonus that would take its mean value to the target, or None if no bonus can."""
    # Below a card's other bonus, many bonuses can give one value. A hair's breadth picks the nearest of them.
    genres, target = valuation.genres, target + 1e-11 * np.sign(means - target)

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
