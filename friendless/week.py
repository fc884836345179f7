"""What a finished week adds up to."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from friendless.boards import LEAD, MATES, Row


def club_goal(chosen: int | None, members: int) -> int:
    """First plays to reach together each month: the organiser's figure, or one for each member."""
    return chosen or max(members, 3)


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
