from fractions import Fraction
from itertools import combinations
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.decks.reader import read_sheet, sample_deck
from friendless.deck import Card, FormulaRules, OddsMethod, appraise, genre_curves, values_by_draws


def deck_around_one_card(size, era, genre, both, era_bonus=0, genre_bonus=0):
    """The first card's era and genre have these sizes, and `both` cards in common."""
    kinds = [("E", "G", both), ("E", "-", era - both), ("-", "G", genre - both), ("-", "-", size - era - genre + both)]
    return [Card(e + g, "", 0, 0, e, g, era_bonus, genre_bonus, copies) for e, g, copies in kinds if copies]


def first_value(cards, rules):
    return next(value for value in appraise(cards, rules).cards if value.card is cards[0])


@pytest.mark.parametrize(
    ("size", "kind", "draws", "needed", "published", "exact"),
    [
        (135, 45, 90, 5, 0.666667, 0.666667),
        (135, 15, 90, 4, 0.666587, 0.666643),
        (135, 9, 90, 4, 0.641947, 0.655100),
        (135, 6, 90, 4, 0.455279, 0.526787),
        (135, 4, 90, 4, 0.128730, 0.193095),
        (135, 9, 45, 4, 0.115491, 0.174119),
        (135, 15, 22, 4, 0.034092, 0.061951),
        (135, 45, 22, 5, 0.150400, 0.156793),
        (9, 4, 5, 3, 25 / 126, 5 / 18),
    ],
)
def test_reference_odds(size, kind, draws, needed, published, exact):
    cards = deck_around_one_card(size, kind, kind, kind)
    for method, odds in [(OddsMethod.PUBLISHED, published), (OddsMethod.EXACT, exact)]:
        value = first_value(cards, FormulaRules(draws, method, needed, needed))
        assert (value.era_odds, value.genre_odds) == pytest.approx((odds, odds), abs=5e-7)


@pytest.mark.parametrize(
    ("genre", "both", "draws", "era_bonus", "genre_bonus", "expected"),
    [(9, 3, 90, 3, 5, 3.310201), (9, 3, 22, 3, 5, 0.508773), (15, 5, 22, 4, 2, 0.632189)],
)
def test_reference_one_bonus(genre, both, draws, era_bonus, genre_bonus, expected):
    value = first_value(deck_around_one_card(135, 45, genre, both, era_bonus, genre_bonus), FormulaRules(draws))
    assert value.spm == pytest.approx(expected, abs=5e-7)
    assert value.era_odds * era_bonus + value.genre_odds * genre_bonus == pytest.approx(expected, abs=5e-7)


def test_four_players_share_90_draws_as_22_each():
    cards = deck_around_one_card(135, 45, 9, 3, 3, 5)
    assert first_value(cards, FormulaRules(90, players=4)).spm == pytest.approx(0.508773, abs=5e-7)


def test_overbid_raises_only_the_auction_price():
    assert appraise([Card("A", "", 10, 15, "E", "G", 0, 0)], FormulaRules(1, overbid=20)).mean == pytest.approx(3)


amounts = st.integers(0, 6)
small_cards = st.tuples(amounts, amounts, st.sampled_from("ab"), st.sampled_from("xyz"), amounts, amounts).map(
    lambda fields: Card("A", "", *fields)
)


@given(st.lists(small_cards, min_size=1, max_size=9), st.integers(1, 5), st.integers(1, 5))
def test_small_decks_agree_with_every_possible_hand(cards, era_set, genre_set):
    every = range(1, len(cards) + 1)
    for method, payout in [(OddsMethod.EXACT, sum), (OddsMethod.ONE_BONUS, max)]:
        expected = np.array([[card.store_price - card.auction_price] * len(cards) for card in cards], dtype=float)
        for draws in every:
            for hand in combinations(range(len(cards)), draws):
                eras, genres = [cards[i].era for i in hand], [cards[i].genre for i in hand]
                for i in hand:
                    era_bonus = cards[i].era_bonus * (eras.count(cards[i].era) >= era_set)
                    genre_bonus = cards[i].genre_bonus * (genres.count(cards[i].genre) >= genre_set)
                    expected[i, draws - 1] += payout([era_bonus, genre_bonus]) / comb(len(cards), draws)
        assert values_by_draws(cards, FormulaRules(1, method, era_set, genre_set), every) == pytest.approx(
            expected, abs=1e-11
        )


@pytest.mark.parametrize("draws", [22, 90])
@pytest.mark.parametrize(("method", "payout"), [(OddsMethod.EXACT, np.add), (OddsMethod.ONE_BONUS, np.maximum)])
def test_the_sample_deck_agrees_with_shuffling_it(draws, method, payout):
    cards, games = read_sheet(sample_deck()).cards(), 20_000
    drawn = np.random.default_rng(5).permuted(np.tile(np.arange(135) < draws, (games, 1)), axis=1).astype(np.float32)
    same_era = np.array([[a.era == b.era for a in cards] for b in cards])
    same_genre = np.array([[a.genre == b.genre for a in cards] for b in cards])
    paid = drawn * payout(
        (drawn @ same_era >= 5) * [card.era_bonus for card in cards],
        (drawn @ same_genre >= 4) * [card.genre_bonus for card in cards],
    )
    shuffled = paid.mean(axis=0) + [card.store_price - card.auction_price for card in cards]
    errors = values_by_draws(cards, FormulaRules(method=method), [draws])[:, 0] - shuffled
    assert np.all(abs(errors) < 4.5 * paid.std(axis=0) / games**0.5)


@pytest.mark.parametrize("draws", [90, 700, 2500, 4999])
def test_5000_cards_stay_accurate(draws):
    # 24 partners in the era and 11 in the genre, of which 4 are in both.
    paid = sum(
        max(30 * (b + e >= 4), 50 * (b + g >= 3))
        * comb(4, b)
        * comb(20, e)
        * comb(7, g)
        * comb(4968, draws - 1 - b - e - g)
        for b in range(5)
        for e in range(21)
        for g in range(8)
    )
    expected = Fraction(draws, 5000) * Fraction(paid, comb(4999, draws - 1))
    value = first_value(deck_around_one_card(5000, 25, 12, 5, 30, 50), FormulaRules(draws))
    assert value.spm == pytest.approx(float(expected), abs=1e-9)


def test_a_genre_curve_passes_through_the_reference_values():
    cards = deck_around_one_card(135, 45, 9, 3, era_bonus=0, genre_bonus=1)
    curves = genre_curves(cards, FormulaRules())
    by_draws = dict(zip(curves.draws, curves.genres["G"], strict=True))
    assert [by_draws[draws] for draws in (3, 45, 90, 135)] == pytest.approx([0, 0.174119, 0.655100, 1], abs=5e-7)
