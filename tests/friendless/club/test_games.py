from datetime import UTC, datetime

import pytest

from friendless.club.games import ClubGames, Detail, Edit, Listing
from friendless.club.identity import ListedName, Mention, Place
from friendless.shelf.games import Game
from friendless.shelf.titles import typed_id

KITES = typed_id("Kites")


def on(day):
    return datetime(2026, 1, day, tzinfo=UTC)


def copy(member_id, game_id, name, day=1, **facts):
    return Mention(Game(game_id, name, 0, **facts), Place.SHELF, member_id, since=on(day))


def listed(game_id, name, year=None):
    return ListedName(game_id, typed_id(name), year)


@pytest.mark.parametrize(
    ("others", "names", "expected"),
    [
        ([copy(2, 50, "KITES!")], [], 50),
        ([copy(2, 50, "Drachen", original_name="Kites")], [], 50),
        ([], [listed(50, "Drachen"), listed(50, "Kites")], 50),
        ([copy(2, 50, "The Kites")], [], KITES),  # only close
        ([copy(2, 50, "Kites"), copy(3, 51, "Kites")], [], KITES),
        ([], [listed(50, "Kites"), listed(51, "Kites")], KITES),
        ([copy(2, 51, "Kites")], [listed(50, "Kites"), listed(51, "Kites")], 51),  # the one that the club has
        ([copy(2, 11, "Kites")], [listed(50, "Kites"), listed(11, "Harbour Lights")], KITES),
        ([copy(2, 50, "Kites", year=2015)], [], KITES),
        ([copy(2, 50, "Kites", year=2016), copy(3, 51, "Kites", year=1990)], [], 50),
    ],
)
def test_a_typed_title_is_the_one_bgg_game_of_that_title(others, names, expected):
    assert ClubGames([copy(1, KITES, "Kites", year=2020), *others], names=names).id_of(KITES) == expected


def test_an_apps_own_number_goes_by_its_title():
    club = ClubGames([copy(1, -5, "Kites"), copy(2, -6, "kites"), copy(3, KITES, "Kites")])
    assert club.ids_of(-5) == {-5, -6, KITES}
    assert [club.own_copy(member_id, -5) for member_id in (1, 2, 3, 4)] == [-5, -6, KITES, KITES]


def test_a_ring_of_statements_is_one_game():
    one, two, three = map(typed_id, "abc")
    ring = [Edit(game, Detail.SAME_AS, other, None, on(1)) for game, other in ((one, two), (two, three), (three, two))]
    assert ClubGames(edits=ring).ids_of(one) == {one, two, three}


def test_the_name_and_each_fact_come_from_the_first_who_gives_them():
    mentions = [copy(1, 11, "Younger", 3, minutes=10), copy(2, 11, "Older", 2, minutes=20)]
    listings, edits = [], []

    def said():
        game = ClubGames(mentions, listings, edits=edits).game(11)
        return game.name, game.minutes

    assert said() == ("Older", 20)
    mentions.append(copy(3, 11, "Younger", 4, minutes=10))
    assert said() == ("Younger", 10)
    listings.append(Listing(Game(11, "The catalogue's", 0, minutes=30)))
    assert said() == ("The catalogue's", 30)
    mentions.append(Mention(Game(11, "The cupboard's", 0), Place.CUPBOARD))
    assert said() == ("The cupboard's", 30)
    edits += [Edit(11, Detail.NAME, "Ours", None, on(1)), Edit(11, Detail.MINUTES, 50, 1, on(1))]
    assert said() == ("Ours", 50)


def test_player_counts_are_not_mixed_from_two_sources():
    game = ClubGames([copy(1, 11, "A", 1, min_players=5), copy(2, 11, "A", 2, min_players=2, max_players=4)]).game(11)
    assert (game.min_players, game.max_players) == (5, None)
