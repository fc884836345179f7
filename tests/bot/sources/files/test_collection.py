import json
from datetime import date

import pytest

from bot.demo.fake_bgg import collection_xml
from bot.sources.files.collection import read_collection
from friendless.errors import BadFile
from tests.support import HOSTILE, case, games


def counts(data):
    return {game.name: game.plays for game in read_collection(data).games}


def test_copies_are_one_game_and_never_summed():
    assert counts(case("duplicates.xml")) == {"Alder": 6, "Birch": 2, "Cedar": 0}
    assert not read_collection(case("duplicates.xml")).expansions_known


def test_awkward_xml():
    assert counts(case("entities.xml")) == {"Alder '88": 10, "Birch & Cedar": 11}
    assert counts(case("control-character.xml")) == {"Alder": 2}
    alder = read_collection(case("not-ranked.xml")).games[0]
    assert (alder.rating, alder.bgg_rating, alder.min_players, alder.max_players) == (None, None, 2, 4)


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: ("\r\n\r\n" + text).encode(),
        lambda text: text.replace("&amp;", "&amp;amp;").encode(),
        lambda text: ("This XML file has no style.\n" + text.partition("\n")[2].replace("&amp;", "&")).encode(),
    ],
)
def test_xml_however_it_was_saved(save):
    assert counts(save(collection_xml([games(3)[0]._replace(name=HOSTILE)]))) == {HOSTILE: 3}


def test_bgstats_counts_expansion_plays_and_skips_ignored_ones():
    shelf = read_collection(case("bgstats-expansion-plays.json"))
    found = {game.name: (game.plays, game.expansion) for game in shelf.games}
    assert found == {
        "Alder": (2, False),
        "Alder: Standalone": (2, False),
        "Alder: Roots": (1, True),
        "Homemade": (0, False),
    }
    assert {play.day for play in shelf.plays} == {date(2024, 3, 1)}


@pytest.mark.long
def test_the_promised_sizes_are_read():
    assert len(read_collection(collection_xml(games(*[1] * 20_000)).encode()).games) == 20_000
    owned = {"id": 1, "name": "A", "copies": [{"statusOwned": 1}]}
    export = {"games": [owned], "plays": [{"gameRefId": 1, "playDate": "2024-03-01 10:00:00"}] * 100_000}
    assert counts(json.dumps(export).encode()) == {"A": 100_000}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (case("brief.xml"), "no play counts"),
        (case("queued.xml"), "accepted"),
        (case("web-page.html"), "web page"),
        (case("plays-page2.xml"), "not a collection"),
        (case("thing-poll.xml"), "not anyone's collection"),
        (case("duplicates.xml")[:-20], "cut off"),
        (case("duplicates.xml").replace(b">6<", b">-6<"), "play count of “Alder”"),
        (b"<items/>", "no games marked as owned"),
        (b'<!DOCTYPE items [<!ENTITY a "b">]><items/>', "DOCTYPE"),
        (case("bgstats-expansion-plays.json")[:-20], "cut off"),
        (b'{"a": 1}', "not a file from BG Stats"),
        (b'{"games": [{"id": "x"}], "plays": []}', "games 1 id"),
        (b"[" * 100_000, "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadFile, match=cause):
        read_collection(data)


def test_past_the_limits():
    with pytest.raises(BadFile, match="limit of 200 MB"):
        read_collection(bytes(200 * 2**20 + 1))
    with pytest.raises(BadFile, match="plays than the limit of 250,000"):
        read_collection(json.dumps({"games": [], "plays": [{"gameRefId": 1}] * 250_001}).encode())
