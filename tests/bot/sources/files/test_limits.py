"""Small files that describe huge ones. What they cost is measured by `benchmarks.uploads`."""

import json

import pytest

from benchmarks.workbooks import LONG_STRING, workbook
from bot.decks.reader import read_sheet
from bot.sources.files.upload import read_upload
from friendless.errors import BadFile

WORKBOOKS = [
    ("50 MB of text", lambda: workbook('<row><c t="s"><v>0</v></c></row>' * 51, LONG_STRING)),
    ("50 MB of text", lambda: workbook("<row><x:c t = 's'><x:v/></x:c></row>" * 51, LONG_STRING)),
    ("spans more cells", lambda: workbook('<row><c a=">" r = "XFD9999"><v>1</v></c></row>')),
    (
        "spans more cells",
        lambda: workbook(f"<row>{'<c/>' * 3000}<c><v>1</v></c></row>" + "<row><c><v>1</v></c></row>" * 3000),
    ),
    ("filled cells than the limit of about 500,000", lambda: workbook("<c/>" * 2_000_000)),
    ("damaged", lambda: workbook("<a>" * 60 + "</a>" * 60)),
    ("not look like", lambda: workbook(' r="A1"' * 100_000)),
]


@pytest.mark.parametrize("read", [read_upload, read_sheet])
@pytest.mark.parametrize(("cause", "make"), WORKBOOKS)
def test_workbooks(read, cause, make):
    with pytest.raises(BadFile, match=cause):
        read(make())


def expansion_plays():
    play = {"gameRefId": 1, "expansionPlays": [{"gameRefId": 1}] * 250_000}
    return json.dumps({"games": [{"id": 1, "name": "A"}], "plays": [play]})


def catalog_expansion_plays():
    games = [{"id": number, "bggId": number, "name": "A"} for number in range(1, 1001)]
    play = {"gameId": 1, "expansionBggIds": ",".join(map(str, range(2, 1001)))}
    return json.dumps({"games": games, "plays": [play] * 251, "playersPlays": []})


TEXTS = [
    ("plays than the limit of 250,000", expansion_plays),
    ("plays than the limit of 250,000", catalog_expansion_plays),
    ("plays than the limit of 250,000", lambda: f"<plays>{'<play/>' * 125_001}</plays>" * 2),
    (
        "“games 1 copies 1”",
        lambda: json.dumps({"games": [{"id": 1, "name": "A", "copies": [1] * 500_000}], "plays": []}),
    ),
    ("2,500,000 for brackets", lambda: "[" * 2_500_001),
    ("one entry is larger", lambda: "<items>" + "<a>" * 400_000),
    ("one entry is larger", lambda: "<items>" + ("<a>" * 1000 + "<item/>") * 400),
    ("pages than the limit of 5,000", lambda: "<plays/>" * 5001),
    ("line longer", lambda: "game,plays\n" + "a," * 2**20),
    ("limit of 16,384", lambda: "game,plays\n" + "a," * 2**14),
    (
        "dates than the limit of 50,000",
        lambda: "date,game\n" + "".join(f"June {number},Go\n" for number in range(50_001)),
    ),
    ("limit of 50,000", lambda: "Go\n" * 50_001),
    ("characters than the limit of 4,000,000", lambda: "".join(f"{number}{'ﷺ' * 190}\n" for number in range(1200))),
]


@pytest.mark.parametrize(("cause", "make"), TEXTS)
def test_text(cause, make):
    with pytest.raises(BadFile, match=cause):
        read_upload(make().encode())


def test_a_long_cell_is_cut_before_any_pattern_sees_it():
    [game] = read_upload(f"objectname,bggbestplayers\n{'A' * 100_000},1{' ' * 100_000}x\n".encode()).games
    assert (game.name, game.best_players) == ("A" * 200, (1,))
