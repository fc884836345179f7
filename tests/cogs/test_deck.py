import csv
from dataclasses import replace
from typing import NamedTuple

import pytest

from bot.charts.deck import Picture
from bot.services.deck import DeckReport
from bot.ui.deck import deck_message
from friendless.deck.wording import Section
from tests.support import say, sections, text_of

HEADER = "title,auction price,store price,era,genre,era bonus,genre bonus,copies\n"
# Drawing all five cards pays every bonus, and the two values are 1 + 3 and 2 + 5.
DECK = HEADER + "=SUM(A1),4,5,Old,Ode,3,9,1\n**Emma** @everyone,10,12,Old,Novel,3,5,4\n"


class Answer(NamedTuple):
    ephemeral: bool
    text: str
    sections: dict[str, str]
    files: list[bytes]


@pytest.fixture
def deck(stage):
    async def command(**options):
        message = await say(stage, stage.member("designer"), "deck", **options)
        return Answer(
            message.ephemeral, text_of(message), sections(message), [await each.read() for each in message.attachments]
        )

    return command


def upload(text):
    return "deck.csv", text.encode()


async def test_a_private_report_with_pictures_and_the_table(deck):
    old = upload(DECK.replace("4,5,Old", "4,9,Old"))
    message = await deck(file=upload(DECK), draws=5, compare=old)
    assert message.ephemeral
    assert "Mean value 6.40, standard deviation 1.20." in message.text
    assert message.sections["Best cards"].startswith("\\*\\*Emma\\*\\* @everyone: 7.00")
    assert message.sections["Cards that changed"] == "=SUM(A1): 8.00 → 4.00"
    *pictures, table = message.files
    assert [picture[:4] for picture in pictures] == [b"\x89PNG"] * 3
    rows = list(csv.DictReader(table.decode("utf-8-sig").splitlines()))
    assert (rows[1]["title"], rows[1]["spm"]) == ("'=SUM(A1)", "4")


async def test_the_sample_shared_with_every_option(deck):
    message = await deck(share=True, draws=80, method="exact", era_set=6, genre_set=3, players=4, overbid=12.5)
    assert not message.ephemeral
    for words in ["invented", "20 for each of 4 players", "6 of an era or 3 of a genre", "12.5%", "Method exact"]:
        assert words in message.text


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
    assert len(message.sections) == 11
    assert len(message.text) <= 4000
    assert all(not text.startswith("…") for text in message.sections.values())
    assert message.sections["Warnings"].endswith("more")


def test_a_table_too_large_to_attach_is_left_out():
    report = DeckReport(False, ["Summary"], [Section("Best", ["Emma"])], [Picture("a.png", b"", "A")], b"")
    reply = deck_message(replace(report, table=bytes(10 * 2**20)))
    assert [each.name for each in reply.blocks if hasattr(each, "name")] == ["a.png"]
    assert "too large" in reply.small_print[0]
