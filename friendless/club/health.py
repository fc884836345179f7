"""How much a club has played, week by week."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from friendless.days import WEEK


class Week(NamedTuple):
    first: date
    plays: int  # a game counts once a day, however many members report it
    players: int


def by_week(plays: Iterable[tuple[int, int, date]], first: date, weeks: int) -> list[Week]:
    """`plays` is (member, game, day). Oldest first."""
    tables: list[set[tuple[int, date]]] = [set() for _ in range(weeks)]
    players: list[set[int]] = [set() for _ in range(weeks)]
    for member_id, game_id, day in plays:
        if 0 <= (week := (day - first) // WEEK) < weeks:
            tables[week].add((game_id, day))
            players[week].add(member_id)
    return [Week(first + week * WEEK, len(tables[week]), len(players[week])) for week in range(weeks)]
