"""What a finished week adds up to."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from friendless.club.boards import LEAD, MATES, Row
from friendless.schedule import Period


class Goal(NamedTuple):
    """First plays to reach together in a month."""

    month: date
    done: int
    target: int


def goals(week: Period, first_plays: Sequence[date], chosen: int | None, members: int) -> list[Goal]:
    """This month's, after the final count of one that ended this week. With none chosen, one for each member."""
    done, this_month = Counter(day.replace(day=1) for day in first_plays), week.last.replace(day=1)
    months = sorted({week.first.replace(day=1), this_month})
    return [
        Goal(month, done[month], chosen or max(members, 3)) for month in months if done[month] or month == this_month
    ]


def honours(tables: Mapping[str, Sequence[Row]], goal_scorers: Collection[int]) -> dict[int, Counter[str]]:
    """What each member takes from this week toward badges. `goal_scorers` helped meet the club goal."""
    earned: dict[int, Counter[str]] = defaultdict(Counter)
    if len(tables[LEAD]) > 1:
        for row in tables[LEAD]:
            if row.rank <= 3:
                earned[row.member_id].update(podium=1, won=int(row.rank == 1))
    for row in tables[MATES]:
        earned[row.member_id]["table_mate"] += int(row.score)
    for member_id in goal_scorers:
        earned[member_id]["goal"] += 1
    return earned
