import csv
from collections import Counter
from itertools import product

import numpy as np
import pytest

from bot.decks.reader import read_sheet, sample_deck
from bot.decks.report import advice, warnings
from bot.decks.rewriter import rewrite_sheet
from friendless.deck import Verdict, assignment
from friendless.deck.export import as_csv
from friendless.deck.game import WayToPlay
from friendless.deck.playing import finish
from friendless.deck.study import StudyRequest, study
from friendless.errors import FriendlessError
from tests.support import case

PICNIC, ONE_HAND = case("picnic.csv"), case("one-hand.csv")
PLAIN = b"name,copies,points,cost\nGem,6,5,2\nCoin,6,3,1\nJunk,2,1,4\n"
SUITS = b"name,copies,suit,suit bonus,art\nA,10,Red,9,=x\nB,10,Blue,3,\nC,10,Green,3,\nD,10,Grey,3,\nCut,0,Red,9,\n"


def run(data, old=None, **options):
    return finish(study(read_sheet(data), StudyRequest(**options), old and read_sheet(old)))


def brute_force(groups, bonuses, sizes, no_group):
    best = 0
    for choice in product(range(len(sizes)), repeat=groups.shape[1]):
        sets = [(grouping, groups[grouping, card]) for card, grouping in enumerate(choice)]
        counts = Counter(sets)
        earning = [(g, card) for card, (g, name) in enumerate(sets) if name != no_group and counts[g, name] >= sizes[g]]
        best = max(best, sum(bonuses[place] for place in earning))
    return best


@pytest.mark.parametrize(("sizes", "cards"), [((3,), 6), ((3, 2), 8), ((4, 3), 9), ((1, 3), 6), ((3, 2, 3), 6)])
@pytest.mark.parametrize("most_bonus", [1, 6])
def test_the_best_assignment_matches_brute_force(sizes, cards, most_bonus):
    random = np.random.default_rng(cards)
    groups = random.choice(4, (30, len(sizes), cards), p=[0.4, 0.3, 0.2, 0.1])
    bonuses = random.integers(0, most_bonus + 1, groups.shape) / 2
    best = assignment.best_assignment(groups, bonuses, np.array(sizes), 3)
    assert best.earned.sum(axis=1).tolist() == [
        brute_force(*hand, sizes, 3) for hand in zip(groups, bonuses, strict=True)
    ]
    for hand, choice in zip(groups, best.grouping, strict=True):
        counts = Counter((grouping, hand[grouping, card]) for card, grouping in enumerate(choice) if grouping >= 0)
        assert all(members >= sizes[grouping] for (grouping, _), members in counts.items())


@pytest.mark.parametrize(("suit", "rank", "bonus"), [(5, 4, 35), (4, 3, 37), (3, 4, 41)])
def test_the_reference_hand(suit, rank, bonus):
    results = run(ONE_HAND, players=1, games=5, set_sizes={"Suit": suit, "rank": rank}).results
    assert results.mean_score == pytest.approx(bonus + 11)
    assert sum(card.profit for card in results.cards) == pytest.approx(bonus + 11)


def test_the_reference_picnic_is_dealt_by_default():
    results = run(PICNIC, draws=32, games=8000).results
    cards = {card.row.title: card for card in results.cards}
    known = {"Sandwich": 1.5288, "Cake": 0.7206, "Berry": 1.5858, "Small lemonade": 0.708, "Large lemonade": 1.681}
    for title, value in known.items():
        assert abs(cards[title].held - value) < 3.5 * cards[title].held_error < 0.05
    assert results.mean_score == pytest.approx(10.20, abs=0.07)
    assert (cards["Wasp"].held, cards["Wasp"].held_error, cards["Wasp"].spread) == (-2, 0, 0)


def test_the_error_is_how_much_other_seeds_differ():
    cakes = [run(PICNIC, draws=16, players=2, games=150, seed=seed).results.cards[1] for seed in range(30)]
    assert np.std([cake.held for cake in cakes]) == pytest.approx(np.mean([c.held_error for c in cakes]), rel=0.35)


@pytest.mark.parametrize(("players", "prices"), [(1, [2, 1, None]), (3, [5, 3, None])])
def test_without_sets_rivals_pay_the_points_and_a_lone_player_the_cost(players, prices):
    found = run(PLAIN, play=WayToPlay.AUCTION, players=players, games=40)
    assert [card.price for card in found.results.cards] == prices
    assert found.results.mean_score == (30 if players == 1 else 0)
    assert warnings(found) == ["Nobody ever bid enough for Junk."]


def test_the_second_of_a_pair_is_worth_the_pair():
    results = run(
        b"name,copies,set points,repeats\nSock,2,0 6,yes\n", play=WayToPlay.AUCTION, players=1, games=40
    ).results
    assert results.groups[0].bid_up_to[1] == pytest.approx(6)
    assert results.groups[0].completed == 1


def test_the_holder_of_the_only_prize_always_wins():
    found = run(b"name,copies,majority\nCrown,1,5\nDust,3,\n", players=2, games=40)
    assert (found.results.groups[0].wins, found.results.cards[0].held) == (1, 5)


def test_drafters_score_more_than_a_deal_gives():
    deal, draft = (run(PICNIC, draws=32, games=300, play=play).results for play in (WayToPlay.DEAL, WayToPlay.DRAFT))
    assert draft.mean_score > deal.mean_score + 0.4


def test_few_games_give_no_verdict():
    assert {group.verdict for group in run(SUITS, games=10).results.groups} == {None}


def test_balancing_changes_only_the_odd_suit_and_keeps_the_rest_of_the_sheet():
    found = run(SUITS, games=600, balance=True, set_sizes={"suit": 3})
    assert found.results.groups[0].verdict == Verdict.TOO_GOOD
    assert advice(found) == ["Red: suit bonus 9 → 3"]
    assert found.balanced.after.unbalanced == []
    written = rewrite_sheet(SUITS, found.balanced.after.sheet).decode("utf-8-sig")
    expected = SUITS.decode().replace("Red,9,=x", "Red,3,'=x")
    assert list(csv.reader(written.splitlines())) == list(csv.reader(expected.splitlines()))


def test_only_changes_beyond_the_error_are_reported():
    found = run(PICNIC, old=PICNIC.replace(b"0 0 11", b"0 0 22"), draws=32, games=500)
    assert [change.name for change in found.revision.cards] == ["Cake"]


def test_the_samples_idle_eras_and_shifting_verdicts_are_warned_of():
    idle, flips = warnings(run(sample_deck()))
    assert idle == "The era bonuses hardly matter: they move the mean value by 0.05."
    assert flips.startswith("The player count matters: Gothic (genre) is too good with 1 player, but fair with 4.")
    assert "73.52" not in " ".join(advice(run(sample_deck(), players=4)))


def test_a_set_that_is_never_made_is_idle_in_play():
    found = run(b"name,copies,points,set points\nA,2,,0 0 9\nB,9,1,\n", games=40)
    assert warnings(found)[1:] == ["The set points hardly matter: they move the mean value by 0.00."]


def test_too_many_games_are_cut_down():
    found = run(PICNIC, games=1_000_000, most_work=50_000)
    assert found.results.games < 1000
    assert "of the 1,000,000 games: more would take too long" in warnings(found)[0]


def test_hands_too_intricate_to_score_are_refused(monkeypatch):
    monkeypatch.setattr(assignment, "MAX_WORK", 100)
    with pytest.raises(FriendlessError, match="too many ways"):
        run(sample_deck(), games=20)


@pytest.mark.parametrize("data", [PICNIC, ONE_HAND, SUITS])
def test_the_table_of_a_played_deck_reads_back(data):
    before, after = read_sheet(data), read_sheet(as_csv(run(data, games=5)))
    assert (sorted(after.rows), sorted(after.sets)) == (sorted(before.rows), sorted(before.sets))
    assert (after.groupings, after.unused_columns) == (before.groupings, ())


def test_a_row_with_only_a_title_is_pointed_out():
    assert "“Last edited in May” among the cards" in warnings(run(PLAIN + b"Last edited in May\n", games=5))[0]
