"""Who holds a game's title in a club."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from friendless.club.tables import PlayedTable


class Champion(NamedTuple):
    member_id: int
    wins: int


def champion(tables: Iterable[PlayedTable]) -> Champion | None:
    """The most wins, then the most plays. The holder keeps a tie, so `tables` must be oldest first."""
    wins: Counter[int] = Counter()
    plays: Counter[int] = Counter()
    holder: list[int] = []
    for table in tables:
        rivals = list(holder)  # first, since max() keeps the first of equals
        for seat in (seat for seat in table.seats if seat.on_boards):
            wins[seat.member_id] += seat.won
            plays[seat.member_id] += seat.times
            if wins[seat.member_id]:
                rivals.append(seat.member_id)
        if rivals:
            holder = [max(rivals, key=lambda rival: (wins[rival], plays[rival]))]
    return Champion(holder[0], wins[holder[0]]) if holder else None
