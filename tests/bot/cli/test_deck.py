import json
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from bot.cli.deck import deck
from friendless.errors import FriendlessError
from tests.decks import HALF_POINTS, SLIPPED_CELLS, changed_cells

# Drawing all five cards pays every bonus, and the two values are 2 + 5 and 1 + 3.
DECK = """\
title,auction price,store price,era,genre,era bonus,genre bonus,copies
[/bold] :smile:,4,5,Old,Ode,3,9,1
Emma,10,12,Old,Novel,3,5,4
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("deck.csv").write_text(DECK)
    app = typer.Typer()
    app.command()(deck)
    return lambda line: CliRunner().invoke(app, line, catch_exceptions=False).stdout


def test_the_report(run):
    report = run("deck.csv --draws 5")
    assert "Mean value 6.40, standard deviation 1.20." in report
    assert "Method one-bonus: a card earns only the larger bonus" in report
    assert "[/bold] :smile:: 4.00" in report
    assert "The genre Ode has 1 card and can never make a set of 4." in report


def test_json(run):
    document = json.loads(run("deck.csv --draws 5 --json --method exact --overbid 10"))
    assert (document["mean"], document["std"]) == pytest.approx((7.92, 2.16))
    best = {"title": "Emma", "era": "Old", "genre": "Novel", "era_odds": 1, "genre_odds": 1, "spm": 9}
    assert {name: document["cards"][0][name] for name in best} == pytest.approx(best)


def test_compare(run):
    Path("old.csv").write_text(DECK.replace("10,12", "10,11"))
    assert "Emma: 6.00 → 7.00" in run("deck.csv --draws 5 --compare old.csv")
    revision = json.loads(run("deck.csv --draws 5 --compare old.csv --json"))["revision"]
    assert revision["cards"] == [{"name": "Emma", "before": 6, "after": 7}]


def test_from_the_sample_to_a_table_and_pictures(run):
    Path("sample.csv").write_text(run("--sample"), encoding="utf-8")
    assert "135 cards, 90 draws" in run("sample.csv --csv out/values.csv --charts out")
    assert len(Path("out/values.csv").read_bytes().splitlines()) == 136
    assert len(list(Path("out").glob("*.png"))) == 3


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "either a deck file or --sample"),
        ("deck.csv --set colour=3", "no “colour” .* It has era and genre"),
        ("deck.csv --set era", "not a set size"),
        ("deck.csv --balance deck.csv", "is the deck itself"),
        ("deck.csv --games 0", "Games must be"),
        ("deck.csv --draws 90", "90 draws is more than the deck's 5 cards"),
        ("deck.csv --draws 5 --csv deck.csv", "is the deck itself"),
    ],
)
def test_refusals_leave_the_deck_alone(run, line, cause):
    with pytest.raises(FriendlessError, match=cause):
        run(line)
    assert Path("deck.csv").read_text() == DECK


def test_a_sheet_keeps_its_own_words_and_the_draws_fit_it(run):
    Path("suits.csv").write_text(DECK.replace("era", "suit").replace("genre", "rank"))
    report = run("suits.csv --set rank=2")
    assert "5 cards, 5 draws (all for one player). A set is 5 of a suit or 2 of a rank." in report
    assert "genre" not in report.lower()


def test_played_json(run):
    document = json.loads(run("deck.csv --play auction --players 1 --games 5 --json"))
    assert document["mean_score"] == 4 * 7 + 1  # Emma's set of four leaves the era short
    assert [(c["held"], c["held_error"], c["price"], c["spm"]) for c in document["cards"]] == [
        (17, 0, 10, pytest.approx(7)),
        (5, 0, 4, pytest.approx(4)),
    ]


MARKET = """\
Card,Copies,Points,Cost,Colour,Colour bonus,Set,Set points,Repeats
Saffron,6,3,1,Red,2,,,
Chilli,10,1,0,Red,2,,,
Mint,10,1,0,Green,3,,,
Basil,8,2,0,Green,3,,,
Indigo,6,1,0,Blue,9,,,
Teapot,12,0,0,,,,0 6,yes
Rug,12,0,0,,,,1 3 6 10 15,no
"""


def test_balancing_never_raises_a_group_that_is_too_good(run):
    Path("market.csv").write_text(MARKET)
    found = json.loads(run("market.csv --play draft --draws 40 --set colour=3 --games 1000 --balance b.csv --json"))
    assert {group["name"]: group["verdict"] for group in found["groups"]}["Blue"] == "too good"
    changes = [change["by"] for change in found["balance"]["changes"] if change["name"] == "Blue"]
    assert changes and max(changes) < 0


def balanced(run, sheet):
    """The changes that are listed, and the cells that differ."""
    Path("mine.csv").write_bytes(sheet)
    report = run("mine.csv --games 600 --balance new.csv")
    assert "none after" in report and "To check it, run it with --play deal" in report
    listed = report.split("What to change")[1].split("The new sheet")[0].strip().splitlines()
    return set(map(str.strip, listed)), changed_cells(sheet, Path("new.csv").read_bytes())


def test_half_points_move_by_exactly_what_is_listed(run):
    listed, cells = balanced(run, HALF_POINTS)
    assert listed == {"Oak: suit bonus 8.5 → 2.5", "Yew (suit): raise each card's points by 1."}
    raised = [["1.0", "2"], ["1.5", "2.5"], ["2.0", "3"], ["2.5", "3.5"], ["3.0", "4"]]
    assert cells == {(f"Oak {n}", "Suit bonus"): ["8.5", "2.5"] for n in range(5)} | {
        (f"Yew {n}", "Points"): raised[n] for n in range(5)
    }


def test_a_slipped_cell_is_named_and_put_back(run):
    listed, cells = balanced(run, SLIPPED_CELLS)
    assert listed == {"The card East 4: suit bonus 20 → 2", "The card West 7: cost 10 → 1", "North: suit bonus 9 → 2"}
    assert cells == {(f"North {n}", "Suit bonus"): ["9", "2"] for n in range(15)} | {
        ("East 4", "Suit bonus"): ["20", "2"],
        ("West 7", "Cost"): ["10", "1"],
    }


def test_typing_slips_are_pointed_out(run):
    Path("slips.csv").write_text(MARKET.replace("0,Green", "0,Gren", 1))
    assert "Gren and Green" in " ".join(json.loads(run("slips.csv --games 20 --json"))["warnings"])


def test_a_sheet_of_eras_and_genres_keeps_its_keys_beside_a_further_rule(run):
    header, *rows = DECK.splitlines()
    Path("more.csv").write_text("\n".join([f"{header},set points", *(f"{row},0 5" for row in rows)]))
    plain, more = (json.loads(run(f"{name}.csv --draws 5 --json"))["cards"][0] for name in ("deck", "more"))
    assert plain.keys() <= more.keys()
