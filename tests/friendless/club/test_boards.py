from datetime import date, timedelta

import pytest

from friendless.club.boards import BOARDS, Club, Entrant, standings
from friendless.days import DaySet
from friendless.plays.ledger import Credit
from friendless.schedule import Period

MONDAY = date(2026, 3, 2)
TUESDAY = MONDAY + timedelta(days=1)
WEEK = Period(MONDAY, MONDAY + timedelta(days=6), MONDAY)


def table(board, *entrants, period=WEEK):
    return [(row.rank, row.name, row.score) for row in standings(BOARDS[board], Club(period, entrants))]


def player(name, *credits, **fields):
    return Entrant(ord(name), name, credits=[Credit(*credit) for credit in credits], **fields)


A = player("a", (1, MONDAY, 0, True), (1, TUESDAY, 1, True))
B = player("b", (1, MONDAY, 4, False), (2, MONDAY, 0, True))
C = player("c", (2, MONDAY, 0, True), (1, TUESDAY, 0, False))
IDLE = player("d")


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ("points", [(1, "a", 45.1), (2, "b", 25.9), (2, "c", 25.9)]),
        ("first_plays", [(1, "a", 1), (1, "b", 1), (1, "c", 1)]),
        ("variety", [(1, "a", 1), (1, "b", 1), (1, "c", 1)]),
        ("table_mate", [(1, "b", 2), (2, "c", 1)]),
    ],
)
def test_activity_boards_share_ranks_and_leave_out_zeros(board, expected):
    assert table(board, IDLE, C, B, A) == expected


def test_a_running_week_does_not_break_a_streak_but_a_finished_one_does():
    regular = player("r", play_days=DaySet.of(MONDAY - timedelta(days=ago) for ago in (1, 8, 15)))
    assert table("streak", regular, period=Period(MONDAY, TUESDAY, MONDAY, running=True)) == [(1, "r", 3)]
    assert table("streak", regular) == []


def test_a_years_streak_is_its_longest():
    days = DaySet.of([date(2026, 1, 5), date(2026, 1, 12), MONDAY])
    year = Period(date(2026, 1, 1), TUESDAY, MONDAY, running=True)
    assert table("streak", player("r", play_days=days), period=year) == [(1, "r", 2)]


def test_standing_tables_need_ten_games_and_list_the_upper_half():
    shelves = [("a", 9, 50.0, 50), ("b", 10, 3.0, -2), ("c", 99, 2.0, 1), ("d", 99, 1.0, -40), ("e", 99, 0.5, -80)]
    entrants = [
        player(name, visible=True, shelf_size=size, cfm=cfm, friendless=level) for name, size, cfm, level in shelves
    ]
    assert table("cfm", *entrants) == [(1, "b", 3), (2, "c", 2)]
    assert table("friendless", *entrants) == [(1, "c", 1)]
