import pickle
from random import Random

import pytest
from rapidfuzz.distance import OSA

from friendless.shelf.games import Title
from friendless.shelf.search import TitleIndex
from friendless.shelf.titles import title_key

TITLES = [
    Title(1, "Catan: Seafarers", 1997, expansion=True),
    Title(2, "Catan", 1995),
    Title(3, "Flügelschlag", 2019, "Wingspan"),
    Title(4, "Orléans"),
    Title(5, "Uprising", 2012),
    Title(6, "Uprising", 1975),
    Title(7, "Ticket to Ride: Europe"),
    Title(8, "Dice, Dice & Dumplings"),
    Title(9, "The Harbour Lights"),
    Title(10, "新版囲碁入門"),
    Title(11, "Go"),
    Title(12, "Space (1999)", 1976),
    Title(-(2**40), "?!"),
]
INDEX = TitleIndex(TITLES)


def ids(titles):
    return [title.id for title in titles]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("CAT", [1, 2]),
        ("catan", [2, 1]),
        ("catn", [2, 1]),
        ("seaf", [1]),
        ("flugel", [3]),
        ("wingsapn", [3]),
        ("ORLEANS!", [4]),
        ("uprising (1975)", [6]),
        ("europe ticket", [7]),
        ("to ride eur", [7]),
        ("tikcet to", [7]),
        ("dice and dump", [8]),
        ("harbor", [9]),
        ("the harbor lihgts", [9]),
        ("囲碁", [10]),
        ("?!", [-(2**40)]),
        ("chess", []),
        ("x" * 100_000, []),
    ],
    ids=lambda value: str(value)[:20],
)
def test_search(typed, found):
    assert ids(INDEX.search(typed)) == found


def test_nothing_typed_gives_the_first_titles_whole():
    assert pickle.loads(pickle.dumps(INDEX)).search(" ") == TITLES
    assert INDEX.search("", most=2) == TITLES[:2]


def test_an_empty_index():
    index = TitleIndex([])
    assert index.search("") == index.search("harbour lights") == index.close("harbour lights") == index.exact("a") == []


@pytest.mark.parametrize(
    ("typed", "exact", "close"),
    [
        (" catan ", [2], [1]),
        ("wingspan", [3], []),
        ("Uprising", [5, 6], []),
        ("Uprising (2012)", [5], [6]),
        ("Uprising (1999)", [], [5, 6]),
        ("Space (1999)", [12], []),
        ("Orlaens", [], [4]),
        ("Harbour Lights", [], [9]),
        ("Tickit to Ride Europa", [], [7]),
        ("No", [], []),
        ("Granny's quiz", [], []),
        ("", [], []),
    ],
)
def test_exact_and_close(typed, exact, close):
    assert (ids(INDEX.exact(typed)), ids(INDEX.close(typed))) == (exact, close)


def test_against_a_scan_of_every_title():
    random = Random(1)
    names = ["".join(random.choices("abÉ& -囲", k=random.randint(1, 7))) + "a" for _ in range(400)]
    index = TitleIndex([Title(number, name) for number, name in enumerate(names)])
    keys = list(map(title_key, names))
    for typed in names[:100]:
        key = title_key(typed)
        assert ids(index.exact(typed)) == [number for number, other in enumerate(keys) if other == key]
        near = {
            n for n, other in enumerate(keys) if other.startswith(key) or OSA.distance(key, other) <= (len(key) > 2)
        }
        assert near <= set(ids(index.search(typed, most=400)))
