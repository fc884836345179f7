import csv
import re
from typing import NamedTuple

import pytest

from bot.decks import message as wording
from bot.decks.reader import SampleDeck, read_sheet, sample_deck
from friendless.deck import FormulaRules
from friendless.deck.playing import GAMES, finish
from friendless.deck.study import PLAYERS, StudyRequest, study
from tests.decks import GARDEN, HALF_POINTS, STRONG_CARD, changed_cells
from tests.support import say, sections, text_of

HEADER = "title,auction price,store price,era,genre,era bonus,genre bonus,copies\n"
# Drawing all five cards pays every bonus, and the two values are 1 + 3 and 2 + 5.
DECK = HEADER + "=SUM(A1),4,5,Old,Ode,3,9,1\n**Emma** @everyone,10,12,Old,Novel,3,5,4\n"


class Answer(NamedTuple):
    ephemeral: bool
    text: str
    sections: dict[str, str]
    files: dict[str, bytes]


@pytest.fixture
def deck(stage):
    async def command(**options):
        message = await say(stage, stage.member("designer"), "deck", **options)
        return Answer(
            message.ephemeral,
            text_of(message),
            sections(message),
            {each.filename: await each.read() for each in message.attachments},
        )

    return command


def upload(text):
    return "deck.csv", text.encode()


async def test_a_private_report_with_pictures_and_the_table(deck):
    old = upload(DECK.replace("4,5,Old", "4,9,Old"))
    message = await deck(file=upload(DECK), draws=5, compare=old)
    assert message.ephemeral
    assert "Mean value 6.40, standard deviation 1.20." in message.text
    assert "Ode: 4.00, too poor." in message.text.splitlines()[1]
    assert "=SUM(A1): 8.00 → 4.00" in message.sections["Since the old deck"]
    assert "**Emma** @everyone: 7.00" in message.files["deck-report.txt"].decode()
    assert sum(data.startswith(b"\x89PNG") for data in message.files.values()) == 3
    table = message.files["deck-values.csv"]
    rows = list(csv.DictReader(table.decode("utf-8-sig").splitlines()))
    assert (rows[1]["title"], rows[1]["spm"]) == ("'=SUM(A1)", "4")


async def test_the_sample_shared_with_every_option(deck):
    message = await deck(share=True, draws=80, method="exact", era_set=6, genre_set=3, players=4, overbid=12.5)
    assert not message.ephemeral
    for words in ["invented", "20 for each of 4 players", "6 of an era or 3 of a genre", "12.5%"]:
        assert words in message.text
    assert b"Method exact" in message.files["deck-report.txt"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"file": upload("x" * (5 * 2**20 + 1)), "share": True}, "limit of 5 MB"),
        ({"compare": upload(DECK.replace("10,12", "ten,12"))}, "In the old deck: Row 3"),
    ],
)
async def test_refusals_are_private_and_name_the_cause(deck, options, cause):
    message = await deck(**options)
    assert message.ephemeral
    assert cause in message.text


async def test_the_longest_names_stay_within_discords_limits(deck):
    def long_deck(mark, step):
        name = "*@" * 95
        rows = (f"{mark}{n}{name},0,{n**6 // step},{n}{name},{n}{name},1,1,3\n" for n in range(30))
        shared = (f"{n}{name},0,{n * step},{n}{name},{n}{name},1,1,1\n" for n in range(30))
        return upload(HEADER + "".join([*rows, *shared]))

    message = await deck(file=long_deck("new", 1), compare=long_deck("old", 2), genre_set=9)
    assert len(message.text) <= 2000
    assert all(not text.startswith("…") for text in message.sections.values())
    assert message.sections["Warnings"].endswith("more")


async def test_a_drafting_deck_is_played_and_balanced_on_one_screen(deck, monkeypatch):
    shown = []
    monkeypatch.setattr("cogs.deck.progress_message", lambda job: shown.append(job) or wording.progress_message(job))
    message = await deck(sample="tidepool", play="draft", balance=True, games=200, seed=1, sets="zone=4")
    assert "Shrimp: majority 9 5 2 →" in message.text
    assert "Checked in 200 fresh games" in message.text
    assert len(message.text) < 1000
    assert shown[0].total == 200
    assert read_sheet(message.files["deck-balanced.csv"]).sets != read_sheet(sample_deck(SampleDeck.TIDEPOOL)).sets
    assert {"deck-balance.png", "deck-played.png", "deck-bids.png"} < message.files.keys()


async def test_one_strong_card_is_named_and_mended(deck):
    found = await deck(file=("ships.csv", STRONG_CARD), games=50)
    assert "The card Galleon is too good: 9.00, against 2.00 for a typical card." in found.text
    mended = await deck(file=("ships.csv", STRONG_CARD), games=50, balance=True)
    assert "The card Galleon: points 10 → 3" in mended.text
    assert "To check, send deck-balanced.csv with `play: deal`" in mended.text
    assert changed_cells(STRONG_CARD, mended.files["deck-balanced.csv"]) == {("Galleon", "Points"): ["10", "3"]}


async def test_a_comparison_gives_each_change_once(deck):
    def crops(kale, leek):
        return upload(f"name,copies,points,set points\nKale,4,{kale},0\nLeek,4,{leek},0\n")

    message = await deck(file=crops(1, 2), compare=crops(5, 3), games=20)
    assert message.sections["Since the old deck"].splitlines()[1:] == ["Kale: 5.00 → 1.00", "Leek: 3.00 → 2.00"]


async def test_a_misspelt_heading_gets_no_advice(deck):
    message = await deck(file=("trees.csv", HALF_POINTS.replace(b"Suit bonus", b"Suit bonsu")))
    assert "Did you mean “Suit bonus”?" in message.text
    assert not message.files


@pytest.mark.long
async def test_a_deck_balanced_at_auction_is_found_balanced_when_sent_back(deck):
    first = await deck(file=("garden.csv", GARDEN), play="auction", games=600, balance=True)
    assert "Lily: flower bonus 8 →" in first.text and "June: month bonus 7 →" in first.text
    again = await deck(file=("new.csv", first.files["deck-balanced.csv"]), play="auction", games=600, seed=1)
    assert "Nothing is out of balance." in again.text


@pytest.mark.long
async def test_the_formula_does_not_undo_the_sample_balanced_at_auction(deck):
    first = await deck(play="auction", games=600, balance=True)
    assert "Travel: genre bonus 5 → 10" in first.text
    again = await deck(file=("new.csv", first.files["deck-balanced.csv"]))
    assert "Nothing is out of balance." in again.text


def test_a_table_too_large_to_attach_is_left_out(monkeypatch):
    monkeypatch.setattr(wording, "MAX_BYTES", 10)
    reply = wording.deck_message(finish(study(read_sheet(DECK.encode()), StudyRequest())), DECK.encode(), None)
    assert "deck-values.csv" not in [getattr(each, "name", "") for each in reply.blocks]
    assert "too large" in reply.small_print[0]


async def test_the_options_state_the_real_defaults(stage):
    """Their descriptions are plain strings, so that they can be translated."""
    described = {each.name: each.description for each in stage.client.tree.get_command("deck").parameters}
    defaults = {"players": PLAYERS, "games": f"{GAMES:,}"}
    defaults |= {name: getattr(FormulaRules, name) for name in ("draws", "method", "era_set", "genre_set")}
    for name, default in defaults.items():
        assert re.search(rf"\({default}[ ,)]", described[name])
