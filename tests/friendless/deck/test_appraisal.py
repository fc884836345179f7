from statistics import fmean, pstdev

import pytest

from bot.decks.reader import read_sheet, sample_deck
from bot.decks.report import advice, warnings
from friendless.deck import MAX_CARDS, Card, FormulaRules, OddsMethod, Verdict, appraise, compare
from friendless.deck.export import csv_bytes
from friendless.deck.playing import finish
from friendless.deck.study import StudyRequest, study
from friendless.errors import FriendlessError


def card(title, margin=0, genre="Epic", bonus=0, copies=1, era="Old", author=""):
    return Card(title, author, 10, 10 + margin, era, genre, 0, bonus, copies)


def studied(cards, **options):
    return finish(study(read_sheet(csv_bytes(Card._fields, cards)), StudyRequest(**options)))


def test_every_copy_counts_in_the_mean_and_the_spread():
    appraisal = appraise([card("Low", 1, copies=3), card("High", 6)], FormulaRules(2))
    assert [value.card.title for value in appraisal.cards] == ["High", "Low"]
    assert (appraisal.size, appraisal.mean, appraisal.std) == pytest.approx(
        (4, fmean([1, 1, 1, 6]), pstdev([1, 1, 1, 6]))
    )


def test_cards_and_eras_far_from_the_mean_are_named():
    appraisal = appraise(
        [card("Gem", 9, era="New"), card("Plain", copies=20), card("Dud", -9, era="Lost")], FormulaRules(5)
    )
    assert [value.verdict for value in appraisal.cards] == ["too good", "fair", "too poor"]
    assert [(era.name, era.verdict) for era in appraisal.eras] == [
        ("New", "too good"),
        ("Old", "fair"),
        ("Lost", "too poor"),
    ]


def test_rounding_noise_is_no_imbalance():
    appraisal = appraise([card("A", 0.1 + 0.2, copies=30), card("B", 0.3 + 1e-9, genre="Ode")], FormulaRules(5))
    assert {item.verdict for item in appraisal.cards + appraisal.genres} == {Verdict.FAIR}


def test_balancing_bonus_when_every_card_is_drawn():
    cards = [card("A", 1, "Epic", bonus=9, copies=4), card("B", 3, "Ode", bonus=2, copies=4)]
    bonuses = {genre.name: genre.balancing_bonus for genre in appraise(cards, FormulaRules(8)).genres}
    assert bonuses == pytest.approx({"Epic": 3 + 2 - 1, "Ode": 1 + 9 - 3})


@pytest.mark.parametrize("method", OddsMethod)
@pytest.mark.parametrize("draws", [60, 90])
def test_applying_the_balancing_bonus_puts_the_genre_on_the_mean(method, draws):
    cards, rules = read_sheet(sample_deck()).cards(), FormulaRules(draws, method)
    mendable = [genre for genre in appraise(cards, rules).genres if genre.balancing_bonus is not None]
    assert mendable
    for genre in mendable:
        revised = [c._replace(genre_bonus=genre.balancing_bonus) if c.genre == genre.name else c for c in cards]
        after = appraise(revised, rules)
        assert next(g.mean for g in after.genres if g.name == genre.name) == pytest.approx(after.mean, abs=1e-9)


def test_a_genre_that_no_bonus_can_mend_gets_a_price_change():
    cards = [card("A", 8, "Epic", bonus=1, copies=6), card("B", 1, "Ode", copies=2)]
    assert advice(studied(cards)) == [
        "Ode: 1.00, too poor. No genre bonus can balance it: raise its store prices by 8.00.",
    ]


def test_sets_that_can_never_be_made_get_a_warning():
    assert warnings(studied([card("A", copies=8), card("B", genre="Ode", copies=3)], draws=8, players=2))[:2] == [
        "No era set of 5 can be made from 4 draws.",
        "The genre Ode has 3 cards and can never make a set of 4.",
    ]


@pytest.mark.parametrize(
    ("copies", "options", "cause"),
    [
        (89, {}, "90 draws is more than the deck's 89 cards"),
        (MAX_CARDS + 1, {}, "limit is 10,000"),
        (90, {"draws": 0}, "at least 1 draw"),
        (90, {"players": 91}, "Players"),
        (90, {"genre_set": 0}, "A set"),
        (90, {"era_set": 31}, "A set"),
        (90, {"overbid": float("nan")}, "overbid"),
    ],
)
def test_impossible_games_are_refused(copies, options, cause):
    with pytest.raises(FriendlessError, match=cause):
        appraise([card("A", copies=copies)], FormulaRules(**options))


def test_a_revision_lists_moves_additions_and_removals():
    old = [card("Same", 1), card("Up", 2), card("Down", 9), card("Cut", 4, genre="Ode")]
    new = [card("same", 1, "EPIC"), card("Up", 3, "EPIC"), card("Down", 2, "EPIC"), card("Fresh", 6, genre="Saga")]
    revision = compare(appraise(old, FormulaRules(1)), appraise(new, FormulaRules(1)))
    assert revision.cards == (("Down", 9, 2), ("Up", 2, 3), ("Fresh", None, 6), ("Cut", 4, None))
    assert revision.genres == (("EPIC", 4, 2), ("Saga", None, 6), ("Ode", 4, None))
    assert revision.eras == (("Old", 4, 3),)


def test_cards_that_share_a_title_are_compared_with_themselves():
    old = [card("Poems", 1, author="Keats"), card("Poems", 5, author="Donne")]
    new = [card("Poems", 9, author="Keats"), card("Poems", 5, author="Donne")]
    assert compare(appraise(old, FormulaRules(1)), appraise(new, FormulaRules(1))).cards == (("Poems", 1, 9),)
