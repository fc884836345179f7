import io
import zipfile

import pytest

from bot.sources.files.catalogue import read_catalogue
from friendless.errors import BadFile
from friendless.shelf.games import Title
from tests.support import case

DUMP = """\
id,name,yearpublished,rank,bayesaverage,average,usersrated,is_expansion,abstracts_rank
1,"Dice, Dice",2018,1,8.4,8.6,500,0,
2,Orléans,0,2,8.3,8.5,900,0,3
3,1830,-2200,0,0,7.1,600,1,
""".encode()


def zipped(name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return out.getvalue()


@pytest.mark.parametrize("data", [DUMP, zipped("boardgames_ranks.csv", DUMP)], ids=["csv", "zip"])
def test_the_most_rated_come_first(data):
    assert read_catalogue(data) == [Title(2, "Orléans"), Title(3, "1830", expansion=True), Title(1, "Dice, Dice", 2018)]


REFUSALS = {
    "not look like BoardGameGeek's ranks dump": case("shelves/same-title.csv"),
    "no games": DUMP.splitlines(keepends=True)[0],
    "damaged": zipped("ranks.csv", DUMP)[:-30],
    "an archive": zipped("ranks.pdf", DUMP),
    "unpacks to more": zipped("ranks.csv", bytes(51 * 2**20)),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_refusals(cause):
    with pytest.raises(BadFile, match=cause):
        read_catalogue(REFUSALS[cause])
