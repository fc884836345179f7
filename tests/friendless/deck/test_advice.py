from dataclasses import replace

import pytest

from benchmarks.deck_advice import try_bidders
from bot.decks.reader import read_sheet
from bot.decks.report import advice, outcome, warnings
from bot.decks.rewriter import rewrite_sheet
from friendless.deck import balance
from friendless.deck.changes import Lever, ScoringPart, apply
from friendless.deck.game import GameSetup, WayToPlay
from friendless.deck.playing import StudyStage, finish
from friendless.deck.sheet import GroupName
from friendless.deck.study import StudyRequest, study
from tests.decks import GARDEN, HALF_POINTS, SLIPPED_CELLS, STRONG_CARD
from tests.support import case

AUCTION = WayToPlay.AUCTION
STOCKS = b"name,copies,cost,majority\nOil,12,1,12 6\nRail,12,1,12 6\nSilk,12,1,12 6\nWool,12,1,12 6\nTea,12,1,3 1\n"


def run(data, **options):
    return finish(study(read_sheet(data), StudyRequest(**options)))


def test_the_formula_finds_a_strong_card_that_is_a_quarter_of_the_deck():
    rows = "".join(f"{name},10,{points},Old,0,Ode,0\n" for name, points in zip("ABCD", (1, 1, 1, 11), strict=True))
    found = run(f"name,copies,points,era,era bonus,genre,genre bonus\n{rows}".encode())
    assert advice(found) == ["The card D is too good: 11.00, against 1.00 for a typical card."]


def test_cards_that_are_meant_to_differ_get_no_verdict():
    ranks = "name,copies,points\n" + "".join(f"Rank {n},4,{n}\n" for n in range(1, 14))
    assert advice(run(ranks.encode(), games=50)) == ["Nothing is out of balance."]


def test_a_strong_suit_is_named_without_its_cards_or_the_ranks_it_runs_through():
    rows = [f"{suit}{rank},{8 if suit == 'A' else 4},{suit},0,{rank},0" for suit in "ABC" for rank in range(6)]
    found = run("\n".join(["name,points,suit,suit bonus,rank,rank bonus", *rows, ""]).encode(), games=50)
    assert advice(found) == ["A (suit) is too good: 8.00 a card, against 4.00 for a typical suit."]


def test_a_broken_card_that_is_half_of_a_small_suit_is_named_in_its_place():
    rows = [f"{suit}{n},1,4,{suit},0" for suit in "ABC" for n in range(3)]
    found = run("\n".join(["name,copies,points,suit,suit bonus", *rows, "Crown,3,20,C,0", ""]).encode(), games=50)
    assert advice(found) == ["The card Crown is too good: 20.00, against 4.00 for a typical card."]


def test_broken_cards_are_named_and_do_not_count_against_their_suits():
    named = {line.split(":")[0] for line in advice(run(SLIPPED_CELLS, games=400))}
    assert named == {"The card East 4 is too good", "The card West 7 is too poor", "North (suit) is too good"}


@pytest.mark.parametrize(("data", "sizes"), [(GARDEN, (5, 4)), (HALF_POINTS, (5,)), (case("picnic.csv"), ())])
def test_bidders_do_not_lose_and_gain_little_by_bidding_higher_or_lower(data, sizes):
    trial = try_bidders(read_sheet(data), GameSetup(AUCTION, 4, 60, sizes), games=100)
    assert trial.score >= 0
    assert trial.gain < 0.05
    assert trial.largest_hand < 0.85  # it would be easy to pass by letting one bidder have every card


def test_bidders_who_have_not_learned_the_deck_fail_both_checks():
    sheet, setup = read_sheet(STOCKS.replace(b",1,", b",0,")), GameSetup(AUCTION, 5, 60)
    before, after = (try_bidders(sheet, setup, learned, games=50) for learned in (False, True))
    assert before.score < -0.05 and before.gain > 0.05
    assert after.score >= 0 and after.gain < 0.05


def test_cards_that_go_unsold_count_against_their_group():
    found = run(STOCKS, play=AUCTION, players=3, games=200)
    # Tea's prizes come to 4, shared by 12 cards that cost 1 each.
    assert [line.split(":")[0] for line in advice(found)] == ["Tea is too poor"]
    assert found.results.groups[-1].margin == pytest.approx(4 / 12 - 1, abs=0.1)
    assert "Most of the time, nobody bid enough for Tea." in warnings(found)


@pytest.mark.parametrize("play", WayToPlay)
def test_a_group_that_costs_too_much_is_mended_by_its_cost(play):
    rows = "".join(f"{name},12,{5 if name == 'E' else 2},0 0 12,yes\n" for name in "ABCDE")
    found = run(f"name,copies,cost,set points,repeats\n{rows}".encode(), play=play, games=400, balance=True)
    assert advice(found) == ["E: cost 5 → 2"]


def test_the_formula_mends_a_bonus_of_the_first_grouping_by_the_least_change():
    # Every set is made, so a card earns its larger bonus: any town bonus up to 3 would do.
    rows = "".join(f"{town},5,3,{town},{8 if town == 'A' else 2},Smiths,3\n" for town in "ABC")
    found = run(f"name,copies,points,town,town bonus,guild,guild bonus\n{rows}".encode())
    assert advice(found) == ["A: 11.00, too good. Change its town bonus from 8.00 to 3.00."]


@pytest.mark.parametrize(
    ("data", "warning"),
    [
        (b"name,copies,set points\nTruffle,4,0 0 0 0 20\nKale,4,1 3 6 10\n", "Truffle run to holding 5, but"),
        (b"name,copies,cost,points\nEstate,8,2,1\nDuchy,8,5,3\n", "A typical card costs more than it scores."),
        (b"name,copies,suit,suit bonus\nA,20,Red,3\nB,1,Red,\nC,9,Grey,\n", "I found no suit bonus on B, though"),
    ],
)
def test_a_slip_that_spoils_the_advice_is_the_first_warning(data, warning):
    assert warning in warnings(run(data, games=20))[0]


def test_where_the_formula_and_the_games_disagree_the_games_are_to_be_believed():
    # The formula gives one player every draw. Four are dealt 3 cards each, and none can make a set of 4.
    rows = "".join(f"{genre},4,5,Old,0,{genre},{bonus}\n" for genre, bonus in [("Ode", 9), ("Epic", 0), ("Saga", 0)])
    lines = warnings(run(f"name,copies,points,era,era bonus,genre,genre bonus\n{rows}".encode(), games=50))
    assert "The formula calls Ode (genre) too good, but played it is fair. Believe the games" in " ".join(lines)


def test_a_change_that_makes_the_deck_worse_is_not_handed_over(monkeypatch):
    harm = {Lever(GroupName(None, "Galleon"), ScoringPart.POINTS, 3): 5.0}
    play_games = balance.play_games

    def flattering_trials(sheet, setup, effort, stage, tolerance):
        even = replace(sheet, rows=tuple(row._replace(points=row.cost + 2) for row in sheet.rows))
        shown = even if stage == StudyStage.BALANCING else sheet
        played = yield from play_games(shown, setup, effort, stage, tolerance)
        return replace(played, sheet=sheet)

    monkeypatch.setattr(balance, "_propose", lambda before, *_, **__: (harm, apply(before.sheet, harm)))
    monkeypatch.setattr(balance, "play_games", flattering_trials)
    found = run(STRONG_CARD, games=200, balance=True)
    assert found.balanced.after.sheet == found.sheet
    assert "no change that made the deck better" in outcome(found)[0]
    assert "Galleon is still out" in outcome(found)[1]


def test_the_designer_is_told_what_the_new_sheets_own_tolerance_will_find():
    # A is brought down to 11. The median card falls from 16 to 11, and its tolerance from 6.4 to 4.4.
    rows = "A0,6,30,A,0\nB0,3,10,B,0\nB1,2,10,B,0\nB2,1,16,B,0\nC0,1,10,C,0\n"
    found = run(f"name,copies,points,suit,suit bonus\n{rows}".encode(), games=50, balance=True)
    assert "none after" in outcome(found)[0]
    assert outcome(found)[1].endswith("expect a verdict on B2, and balance once more.")


def test_what_cannot_be_mended_is_said_with_what_to_try():
    found = run(b"name,copies,points\nA,9,0.2\nB,9,0.2\nC,4,0.4\nWasp,2,-2\n", games=50, balance=True)
    assert outcome(found)[1:] == [
        "I could not finish: C is still out. One point is a large step in this deck: "
        "try doubling every figure, and balance that.",
        "I left Wasp too poor, since a penalty or a blank may be meant.",
    ]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "Draft 3;;;\n\nName;Points;Cost;\nGem;4,50 €;1,5;mine\nWasp;-2;;\n",
            "Draft 3;;;\n\nName;Points;Cost;\nGem;5,5 €;1,5;mine\nWasp;-2;;\n",
        ),
        ("Name,Set points\nGem,0 5\nWasp,1 3\n", "Name,Set points,Points\nGem,0 5,1\nWasp,1 3\n"),
    ],
)
def test_the_new_sheet_keeps_the_designers_own_layout(before, after):
    changed = apply(read_sheet(before.encode()), {Lever(GroupName(None, "Gem"), ScoringPart.POINTS, 0): 1})
    assert rewrite_sheet(before.encode(), changed).decode("utf-8-sig").splitlines() == after.splitlines()
