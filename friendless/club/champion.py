"""Who holds a game's title in a club."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple


class Result(NamedTuple):
    """One person's part in one logged play."""

    play_id: int
    member_id: int
    won: bool
    times: int


class Champion(NamedTuple):
    member_id: int
    wins: int


def champion(results: Iterable[Result]) -> Champion | None:
    """The most wins, then the most plays. The holder keeps a tie, so `results` must be oldest first."""
    wins: Counter[int] = Counter()
    plays: Counter[int] = Counter()
    holder: list[int] = []
    for _, table in groupby(results, lambda result: result.play_id):
        rivals = list(holder)  # first, since max() keeps the first of equals
        for result in table:
            wins[result.member_id] += result.won
            plays[result.member_id] += result.times
            if wins[result.member_id]:
                rivals.append(result.member_id)
        if rivals:
            holder = [max(rivals, key=lambda rival: (wins[rival], plays[rival]))]
    return Champion(holder[0], wins[holder[0]]) if holder else None
