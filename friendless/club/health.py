"""How much a club has played, week by week."""

from collections import Counter, defaultdict
from datetime import date
from typing import NamedTuple

from friendless.club.tables import Shown
from friendless.days import WEEK


class Week(NamedTuple):
    first: date
    plays: int
    players: int


def by_week(shown: Shown, first: date, weeks: int) -> list[Week]:
    """Oldest first."""
    plays = Counter[int]()
    players: dict[int, set[int]] = defaultdict(set)
    for (_, day), times in shown.log.items():
        plays[((day or date.min) - first) // WEEK] += times
    for table in shown.tables:
        players[((table.day or date.min) - first) // WEEK].update(seat.member_id for seat in table.seats)
    return [Week(first + week * WEEK, plays[week], len(players[week])) for week in range(weeks)]
