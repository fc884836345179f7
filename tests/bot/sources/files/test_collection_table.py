import io
from datetime import date

import pytest
from openpyxl import Workbook

from bot.sources.files.collection import read_collection
from friendless.errors import BadFile
from friendless.shelf.games import Game

EXPORT = """\
objectname,objectid,rating,numplays,own,fortrade,wanttoplay,preordered,comment,average,objecttype,\
minplayers,maxplayers,playingtime,bggrecplayers,bggbestplayers,itemtype,privatecomment
"Lantern Bay",11,7.125,12,1,1,1,0,"Two
lines",6.93412,thing,2,5,45,"2,3",4,standalone,In the attic
"Lantern Bay",11,0,12,1,0,0,0,,6.93412,thing,2,5,45,"2,3",4,standalone,
"Lantern Bay: Tides",12,0,,1,0,0,1,,0,thing,0,0,0,,,expansion,
"Sold Long Ago",13,5,80,0,0,0,0,,5.5,thing,1,4,30,,,standalone,
"Metal Coins",14,0,0,1,0,0,0,,8,thing,0,0,0,,,accessory,
"Dungeon Manual",15,0,3,1,0,0,0,,8,thing,0,0,0,,,rpgitem,
"""


def test_each_owned_game_once_with_every_field():
    shelf = read_collection(EXPORT.encode())
    assert shelf.games == (
        Game(11, "Lantern Bay", 12, False, 7.125, 6.93412, 2, 5, 45, True, False, False, (2, 3, 4), (4,)),
        Game(12, "Lantern Bay: Tides", 0, expansion=True, preordered=True),
    )
    assert shelf.expansions_known
    assert shelf.plays is None


def test_saved_again_by_a_german_spreadsheet_without_itemtype():
    shelf = read_collection(
        "Own;ObjectID;ObjectName;NumPlays;Rating\r\nWAHR;230.802;Mühle;1.200;7,5\r\n".encode("cp1252")
    )
    assert shelf.games == (Game(230802, "Mühle", 1200, rating=7.5),)
    assert not shelf.expansions_known


@pytest.mark.parametrize(("cell", "counts"), [(3.4, (3, 4)), (3, (3,)), (234, ()), (9.1, ()), (date(2004, 3, 2), ())])
def test_mangled_optional_cells_do_not_refuse_a_workbook(cell, counts):
    workbook, out = Workbook(), io.BytesIO()
    workbook.active.append(["objectname", "objectid", "numplays", "own", "bggbestplayers", "average", "fortrade"])
    workbook.active.append([1830, 421, 2, True, cell, 788931, "maybe"])
    workbook.save(out)
    assert read_collection(out.getvalue()).games == (
        Game(421, "1830", 2, recommended_players=counts, best_players=counts),
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (EXPORT[:-30], "cut off in row 7"),
        (EXPORT[: EXPORT.index("lines")], "Row 2 .* cut off"),
        (EXPORT.replace("7.125,12", "7.125,-1"), "Row 2, column “numplays”"),
        (EXPORT.replace("5,80,0", "5,80,perhaps"), "Row 5, column “own”"),
        (EXPORT.replace("numplays", "games"), "no play counts"),
        ("title,era\nEmma,1815\n", "no play counts"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(BadFile, match=cause):
        read_collection(text.encode())


def test_the_limit_counts_owned_games(monkeypatch):
    monkeypatch.setattr("bot.sources.files.collection_table.MAX_GAMES", 2)
    assert len(read_collection(EXPORT.encode()).games) == 2
    with pytest.raises(BadFile, match="more games than the limit of 2"):
        read_collection(EXPORT.replace("5,80,0", "5,80,1").encode())
