"""Standard profit margin: store price − auction price + era odds × era bonus + genre odds × genre bonus."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from friendless.deck.cards import Card, FormulaRules, OddsMethod, deck_size
from friendless.deck.odds import Counts, Floats, Pile

CURVE_POINTS = 135


class Grouping:
    """The cards of a deck by era, or by genre. Every copy counts."""

    def __init__(self, labels: Sequence[str], copies: Counts) -> None:
        places = {name: place for place, name in enumerate(dict.fromkeys(labels))}
        self.names = tuple(places)
        self.of_card = np.array([places[label] for label in labels])
        self.sizes = np.bincount(self.of_card, copies).astype(np.int64)
        self._copies = copies

    def means(self, values: Floats) -> Floats:
        return np.bincount(self.of_card, values * self._copies) / self.sizes


class Valuation:
    """A deck under some rules. Arrays have a row for each card and a column for each of `draws`."""

    def __init__(self, cards: Sequence[Card], rules: FormulaRules, draws: Sequence[int]) -> None:
        self.copies = np.array([card.copies for card in cards])
        self.eras = Grouping([card.era for card in cards], self.copies)
        self.genres = Grouping([card.genre for card in cards], self.copies)
        markup = 1 + rules.overbid / 100
        self.margin: Floats = np.array([[card.store_price - card.auction_price * markup] for card in cards])
        self.era_bonus = np.array([[card.era_bonus] for card in cards], dtype=float)
        self.genre_bonus = np.array([[card.genre_bonus] for card in cards], dtype=float)
        self.in_era_set, self.in_genre_set, self._overlap = self._set_odds(rules, np.array(draws))

    def bonus_odds(self, genre_bonus: Floats) -> tuple[Floats, Floats]:
        """The odds of earning each bonus. A card that must choose takes the larger; the genre's in a tie."""
        takes_genre = genre_bonus >= self.era_bonus
        return self.in_era_set - self._overlap * takes_genre, self.in_genre_set - self._overlap * ~takes_genre

    def spm(self, genre_bonus: Floats) -> Floats:
        era_odds, genre_odds = self.bonus_odds(genre_bonus)
        bonuses: Floats = era_odds * self.era_bonus + genre_odds * genre_bonus
        return self.margin + bonuses

    def _set_odds(self, rules: FormulaRules, draws: Counts) -> tuple[Floats, Floats, Floats]:
        """The odds that a card is drawn and in an era set, in a genre set, and made to choose between them."""
        era, genre = self.eras.of_card, self.genres.of_card
        _, pair = np.unique(era * len(self.genres.names) + genre, return_inverse=True)
        shared = np.bincount(pair, self.copies).astype(np.int64)[pair]
        # Cards whose three counts agree have the same odds, so each such kind is worked out once.
        counts = np.stack([self.eras.sizes[era], self.genres.sizes[genre], shared], axis=1)
        kinds, kind_of_card = np.unique(counts, axis=0, return_inverse=True)

        # The published method forgets that the card itself is already in hand.
        held = 0 if rules.method == OddsMethod.PUBLISHED else 1
        size = int(self.copies.sum())
        pile = Pile(size - held, draws - held)
        of_era, of_genre, of_both = (kinds - held).T
        needed = (rules.era_set - held, rules.genre_set - held)
        era_set, genre_set = pile.at_least(needed[0], of_era), pile.at_least(needed[1], of_genre)
        overlap = np.zeros_like(era_set)
        if rules.method == OddsMethod.ONE_BONUS:
            both = era_set + genre_set - 1 + pile.short_of_both(needed, of_era, of_genre, of_both)
            overlap = np.clip(both, 0, np.minimum(era_set, genre_set))
        drawn = draws / size
        return (drawn * era_set)[kind_of_card], (drawn * genre_set)[kind_of_card], (drawn * overlap)[kind_of_card]


def values_by_draws(cards: Sequence[Card], rules: FormulaRules, draws: Sequence[int]) -> Floats:
    """Each card's value (rows) when a set must come from each number of `draws` (columns)."""
    rules.check(cards)
    valuation = Valuation(cards, rules, draws)
    return valuation.spm(valuation.genre_bonus)


@dataclass(frozen=True)
class GenreCurves:
    """Each genre's mean value from one draw to twice a player's share, or as far as the deck allows."""

    rules: FormulaRules
    draws: tuple[int, ...]
    genres: dict[str, tuple[float, ...]]


def genre_curves(cards: Sequence[Card], rules: FormulaRules) -> GenreCurves:
    rules.check(cards)
    most = min(deck_size(cards) // rules.players, 2 * rules.share)
    draws = sorted({rules.share, *np.linspace(1, most, CURVE_POINTS).round().astype(int).tolist()})
    valuation = Valuation(cards, rules, draws)
    means = np.array([valuation.genres.means(column) for column in valuation.spm(valuation.genre_bonus).T])
    return GenreCurves(
        rules, tuple(draws), dict(zip(valuation.genres.names, map(tuple, means.T.tolist()), strict=True))
    )
