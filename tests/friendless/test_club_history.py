"""However a log is cut up, sorted and sent again, each row ends as one table, and each member with their own plays."""

from collections import Counter
from datetime import date
from random import Random

import pytest

from friendless.club_history.names import Person, likely_matches, name_id, names_in
from friendless.club_history.overlap import KnownTable, additions
from friendless.club_history.rows import LeftOut, group_log
from friendless.plays.files import NamedSeat, NamedTable
from friendless.shelf.games import Title

GAMES = {number: Title(number, f"Game {number}") for number in (1, 2)} | {3: Title(3, "More", expansion=True)}
MEMBERS = {"Ann": 1, "Bo": 2, "Cy": 3, "Di": 4, "Ed": 5}
TODAY = date(2026, 1, 1)


def table(names, game_id=1, day=date(2025, 1, 1), times=1):
    """The first has won."""
    return NamedTable(game_id, day, times, tuple(NamedSeat(name, name == names[0]) for name in names))


def log_of(tables, names=MEMBERS):
    return group_log(tables, GAMES, {name_id(name): Person(MEMBERS[name], name) for name in names}, TODAY)


def send(club, tables, names=MEMBERS, same_sender=True):
    """`club` is a list of tables, whose ids are their places."""
    new = additions(log_of(tables, names), [each._replace(same_sender=same_sender) for each in club], lambda each: each)
    play_ids = {}
    for place, row in new.rows.items():
        play_ids[place] = len(club)
        club.append(KnownTable(len(club), row.game_id, row.day, row.times, {}, from_history=True))
    for member_id, claims in new.claims(play_ids).items():
        for claim in claims:
            assert member_id not in club[claim.table].people
            club[claim.table].people[member_id] = (claim.won, claim.score)
    return new


def told(club):
    return Counter((each.game_id, each.day, frozenset(each.people.items())) for each in club)


def truth(tables):
    def people(each):
        return frozenset((MEMBERS[seat.name], (seat.won, None)) for seat in each.seats)

    return Counter((each.game_id, each.day, people(each)) for each in tables)


def random_log(random):
    return [
        table(
            random.sample(list(MEMBERS), random.randint(2, 4)),
            random.randint(1, 2),
            date(2025, 1, random.randint(1, 2)),
        )
        for _ in range(random.randint(1, 16))
    ]


@pytest.mark.parametrize("same_sender", [True, False])
def test_a_longer_version_in_any_order_adds_only_its_new_rows(same_sender):
    for seed in range(200):
        random, club = Random(seed), []
        tables = random_log(random)
        send(club, tables[: len(tables) // 2])
        random.shuffle(tables)
        send(club, tables, same_sender=same_sender)
        assert told(club) == truth(tables), seed
        assert not send(club, tables[::-1], same_sender=same_sender)


def test_a_name_that_is_matched_later_takes_its_seats_at_the_same_tables():
    for seed in range(200):
        random, club = Random(seed), []
        tables = random_log(random)
        send(club, tables, random.sample(list(MEMBERS), random.randint(0, 4)))
        random.shuffle(tables)
        assert not send(club, tables).rows
        assert told(club) == truth(tables), seed


def test_two_keepers_tables_of_one_game_and_day_are_one_only_if_they_share_a_player():
    club = []
    send(club, [table(["Ann", "Bo"])])
    assert not send(club, [table(["Bo", "Ann"])], same_sender=False)
    assert len(send(club, [table(["Cy", "Di"])], same_sender=False).rows) == 1


@pytest.mark.parametrize(("logged", "rows", "added"), [([3], [1, 1, 1], 0), ([1, 1], [3], 1), ([2], [1, 1, 1], 1)])
def test_plays_are_compared_and_not_rows(logged, rows, added):
    both = {1: (False, None), 2: (False, None)}
    club = [KnownTable(place, 1, date(2025, 1, 1), times, both, False) for place, times in enumerate(logged)]
    new = send(club, [table(["Ann", "Bo", "Cy"], times=times) for times in rows])
    assert sum(row.times for row in new.rows.values()) == added
    assert not new.at_known


def test_rows_that_cannot_be_tables_are_counted_by_their_cause():
    rows = [table(["Ann"], day=None), table(["Ann"], day=date(2026, 1, 2)), table(["Ann"], times=51), table(["Ann"], 3)]
    log = log_of([*rows, table(["Ann"], day=TODAY, times=50)])
    assert len(log.rows) == 1
    assert log.left_out == dict.fromkeys(set(LeftOut) - {LeftOut.NOT_THE_CLUBS}, 1)


def test_a_name_is_suggested_only_where_one_member_fits():
    names = names_in([table(["Zoë", "Sam", "Bo", "Al"]), table(["zoe"])])
    assert [(each.name, each.tables) for each in names[:2]] == [("Zoë", 2), ("Sam", 1)]
    found = likely_matches(names, {1: "ZOE", 2: "Sam One", 3: "Sam Two", 4: "Bo Sample", 5: "Alf"})
    assert {key: person.member_id for key, person in found.items()} == {name_id("Zoë"): 1, name_id("Bo"): 4}
