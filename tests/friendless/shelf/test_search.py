import pickle
from random import Random

import pytest
from anyascii import anyascii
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
        ("uprising (1975)", [6, 5]),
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
    keys = [anyascii(title_key(name)).lower() for name in names]
    for typed in names[:100]:
        key = anyascii(title_key(typed)).lower()
        assert ids(index.exact(typed)) == [n for n, other in enumerate(names) if title_key(other) == title_key(typed)]
        near = {
            n for n, other in enumerate(keys) if other.startswith(key) or OSA.distance(key, other) <= (len(key) > 2)
        }
        assert near <= set(ids(index.search(typed, most=400)))


AS_LISTED = ["Harbour Lights", "7 Towers", "Empire: Fourth Edition", "Łódź Główna", "カタカナ", "Two Rooms", "Reef II"]
LISTED = TitleIndex(
    [Title(number, name) for number, name in enumerate([*AS_LISTED, "Empire", "Harbour", "🎲"], 1)],
    other_names={1: ["Hafenlichter", "Les Feux du port"]},
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[
            (f"Harbour Lights{ending}", 1)
            for ending in (
                " (English second edition)",
                " (New Ed.)",
                " XL",
                ": 10th Anniversary Edition",
                " – Big Box",
                " [DE]",
                " (English sec",
            )
        ],
        ("Hafenlichter 2. Auflage", 1),
        ("Seven Towers", 2),
        ("seven towers (second edition)", 2),
        ("Empire 4th Edition", 3),
        ("Empire (4th ed.)", 3),
        ("Lodz Glowna", 4),
        ("かたかな", 5),
        ("katakana", 5),
        ("2 Rooms", 6),
        ("Reef 2", 7),
    ],
)
def test_a_title_as_people_write_it_is_offered_first_but_is_not_the_same(typed, meant):
    assert ids(LISTED.search(typed))[0] == ids(LISTED.close(typed))[0] == meant
    assert not LISTED.exact(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "hafenlichter",
        "LES FEUX DU PORT",
        "https://boardgamegeek.com/boardgame/1/an-old-name",
        "<https://www.boardgamegeek.com/boardgame/1/an-old-name/ratings?rated=1>",
        " boardgamegeek.com/thing/1 ",
    ],
)
def test_another_name_or_an_address_is_an_exact_match(typed):
    assert ids(LISTED.exact(typed)) == ids(LISTED.search(typed)) == [1]


@pytest.mark.parametrize(
    "typed", ["https://boardgamegeek.com/boardgame/99/harbour", "boardgamegeek.com/boardgamedesigner/1", "Reefs and me"]
)
def test_what_is_close_to_nothing(typed):
    assert LISTED.exact(typed) == LISTED.close(typed) == []


@pytest.mark.parametrize(("typed", "meant"), [("seven tow", 2), ("feux", 1), ("hafenlcihter", 1), ("🎲", 10)])
def test_a_part_of_a_title_that_is_written_otherwise(typed, meant):
    assert ids(LISTED.search(typed)) == [meant]
