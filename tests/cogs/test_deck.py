import csv
from dataclasses import replace
from typing import NamedTuple

import discord
import pytest

from bot.charts.deck import Picture
from bot.services.deck import DeckReport
from bot.ui.deck import deck_message
from friendless.deck.wording import Section
from tests.support import say

HEADER = "title,auction price,store price,era,genre,era bonus,genre bonus,copies\n"
# Drawing all five cards pays every bonus, and the two values are 1 + 3 and 2 + 5.
DECK = HEADER + "=SUM(A1),4,5,Old,Ode,3,9,1\n**Emma** @everyone,10,12,Old,Novel,3,5,4\n"


class Answer(NamedTuple):
    ephemeral: bool
    embed: discord.Embed
    files: list[bytes]


@pytest.fixture
def deck(stage):
    async def command(**options):
        message = await say(stage, stage.member("designer"), "deck", **options)
        return Answer(message.ephemeral, message.embeds[0], [await each.read() for each in message.attachments])

    return command


def upload(text):
    return "deck.csv", text.encode()


def sections(message):
    return {field.name: field.value for field in message.embed.fields}


async def test_a_private_report_with_pictures_and_the_table(deck):
    old = upload(DECK.replace("4,5,Old", "4,9,Old"))
    message = await deck(file=upload(DECK), draws=5, compare=old)
    assert message.ephemeral
    assert "Mean value 6.40, standard deviation 1.20." in message.embed.description
    assert sections(message)["Best cards"].startswith("\\*\\*Emma\\*\\* @\u200beveryone: 7.00")
    assert sections(message)["Cards that changed"] == "=SUM(A1): 8.00 → 4.00"
    *pictures, table = message.files
    assert [picture[:4] for picture in pictures] == [b"\x89PNG"] * 3
    rows = list(csv.DictReader(table.decode("utf-8-sig").splitlines()))
    assert (rows[1]["title"], rows[1]["spm"]) == ("'=SUM(A1)", "4")


async def test_the_sample_shared_with_every_option(deck):
    message = await deck(share=True, draws=80, method="exact", era_set=6, genre_set=3, players=4, overbid=12.5)
    assert not message.ephemeral
    for words in ["invented", "20 for each of 4 players", "6 of an era or 3 of a genre", "12.5%", "Method exact"]:
        assert words in message.embed.description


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
    assert cause in message.embed.description


async def test_the_longest_names_stay_within_discords_limits(deck):
    def long_deck(mark, step):
        name = "*@" * 95
        rows = (f"{mark}{n}{name},0,{n**6 // step},{n}{name},{n}{name},1,1,3\n" for n in range(30))
        shared = (f"{n}{name},0,{n * step},{n}{name},{n}{name},1,1,1\n" for n in range(30))
        return upload(HEADER + "".join([*rows, *shared]))

    message = await deck(file=long_deck("new", 1), compare=long_deck("old", 2), genre_set=9)
    assert len(sections(message)) == 11
    assert len(message.embed) <= 6000
    assert all(len(text) <= 1024 and not text.startswith("…") for text in sections(message).values())
    assert sections(message)["Warnings"].endswith("more")


def test_a_table_too_large_to_attach_is_left_out():
    report = DeckReport(False, ["Summary"], [Section("Best", ["Emma"])], [Picture("a.png", b"", "A")], b"")
    reply = deck_message(replace(report, table=bytes(10 * 2**20)))
    assert [each.name for each in reply.uploads] == ["a.png"]
    assert "too large" in reply.embed.footer.text
