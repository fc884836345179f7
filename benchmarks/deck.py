"""Deck values against a `math.comb` loop for each card. Run as `python -m benchmarks.deck`.

The error is that of `one-bonus` against exact fractions, for 20 cards at five draw counts. It grows in proportion to
the bonuses, which here go up to 9.
"""

import random
import timeit
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import comb

import numpy as np

from bot.decks.formula_charts import deck_pictures
from bot.decks.reader import read_sheet, sample_deck
from friendless.deck import MAX_CARDS, Card, FormulaRules, OddsMethod, appraise, values_by_draws
from friendless.deck.export import csv_bytes

Tail = Callable[[int, int, int, int], float]
RULES = FormulaRules()


def upper_tail(size: int, kind: int, draws: int, needed: int) -> float:
    """The published formula as written: add up every hand that has the set."""
    hands = sum(comb(kind, k) * comb(size - kind, draws - k) for k in range(needed, min(kind, draws) + 1))
    return hands / comb(size, draws)


def complement(size: int, kind: int, draws: int, needed: int) -> float:
    """A quicker loop: add up the few hands that lack the set."""
    hands = sum(comb(kind, k) * comb(size - kind, draws - k) for k in range(min(needed, draws + 1)))
    return 1 - hands / comb(size, draws)


def loop_values(cards: Sequence[Card], tail: Tail) -> list[list[float]]:
    size, eras, genres = len(cards), Counter(card.era for card in cards), Counter(card.genre for card in cards)
    return [
        [
            card.store_price
            - card.auction_price
            + draws / size * tail(size, eras[card.era], draws, RULES.era_set) * card.era_bonus
            + draws / size * tail(size, genres[card.genre], draws, RULES.genre_set) * card.genre_bonus
            for draws in range(1, size + 1)
        ]
        for card in cards
    ]


def rational_one_bonus(cards: Sequence[Card], card: Card, draws: int) -> Fraction:
    """The one-bonus value in whole-number arithmetic, with no rounding."""
    partners = Counter((other.era == card.era, other.genre == card.genre) for other in cards)
    both, era, genre = partners[True, True] - 1, partners[True, False], partners[False, True]
    others, hand = len(cards) - 1, draws - 1

    def lacking(kind: int, needed: int) -> int:
        return sum(comb(kind, k) * comb(others - kind, hand - k) for k in range(needed - 1))

    neither = sum(
        comb(both, b) * comb(era, e) * comb(genre, g) * comb(others - both - era - genre, hand - b - e - g)
        for b in range(min(RULES.era_set, RULES.genre_set) - 1)
        for e in range(RULES.era_set - 1 - b)
        for g in range(RULES.genre_set - 1 - b)
    )
    (low, _), (high, lacks_high) = sorted(
        [
            (card.era_bonus, lacking(both + era, RULES.era_set)),
            (card.genre_bonus, lacking(both + genre, RULES.genre_set)),
        ]
    )
    hands = comb(others, hand)
    bonus = (Fraction(high) * (hands - lacks_high) + Fraction(low) * (lacks_high - neither)) / hands
    return Fraction(card.store_price - card.auction_price) + Fraction(draws, len(cards)) * bonus


def large_deck(size: int) -> list[Card]:
    pick = random.Random(1).randint
    return [
        Card(
            f"Card {n}",
            "",
            pick(1, 9),
            pick(5, 14),
            f"Era {pick(1, 12)}",
            f"Genre {pick(1, pick(1, 200))}",
            3,
            pick(1, 9),
        )
        for n in range(size)
    ]


def milliseconds(work: Callable[[], object]) -> float:
    return 1000 * min(timeit.repeat(work, number=1, repeat=7))


def speed() -> None:
    cards = read_sheet(sample_deck()).cards()
    every = range(1, len(cards) + 1)
    ours = milliseconds(lambda: [values_by_draws(cards, FormulaRules(method=method), every) for method in OddsMethod])
    print(f"Sample deck, all three methods, 1 to {len(cards)} draws: {ours:.1f} ms")
    for tail in (upper_tail, complement):
        published = values_by_draws(cards, FormulaRules(method=OddsMethod.PUBLISHED), every)
        np.testing.assert_allclose(published, loop_values(cards, tail), rtol=0, atol=1e-9)
        theirs = milliseconds(lambda tail=tail: loop_values(cards, tail))
        print(f"  math.comb loop ({tail.__name__}), published only: {theirs:.0f} ms, {theirs / ours:.0f}× as long")


def scale(size: int) -> None:
    cards, draws = large_deck(size), [10, 90, size // 10, size // 2, size - 1]
    values = values_by_draws(cards, RULES, draws)
    error = max(
        abs(Fraction(values[row, column]) - rational_one_bonus(cards, cards[row], drawn))
        for row in range(0, size, size // 20)
        for column, drawn in enumerate(draws)
    )
    data = csv_bytes(Card._fields, cards)
    report = milliseconds(lambda: appraise(read_sheet(data).cards(), RULES))
    pictured = milliseconds(lambda: deck_pictures(appraise(read_sheet(data).cards(), RULES)))
    print(f"{size:,} cards: largest error {float(error):.0e}")
    print(f"  read and valued in {report:.0f} ms, or {pictured:.0f} ms with the pictures")


if __name__ == "__main__":
    speed()
    scale(5_000)
    scale(MAX_CARDS)
