"""What a game's page says of its results in a club: only wins, and the best score."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from friendless.club.tables import PlayedTable
from friendless.club.ties import crowned
from friendless.played.table import Ending


class Champion(NamedTuple):
    member_id: int
    wins: int


def champion(tables: Iterable[PlayedTable]) -> Champion | None:
    """The most wins over someone, then the most plays. The holder keeps a small tie, so pass the oldest first."""
    wins: Counter[int] = Counter()
    plays: Counter[int] = Counter()
    holder: list[int] = []
    for table in tables:
        rivals = list(holder)  # first, since max() keeps the first of equals
        for seat in (seat for seat in table.seats if seat.on_boards):
            wins[seat.member_id] += seat.won and table.has_a_loser
            plays[seat.member_id] += seat.times
            if wins[seat.member_id]:
                rivals.append(seat.member_id)
        if rivals:
            holder = [max(rivals, key=lambda rival: (wins[rival], plays[rival]))]
    if not holder:
        return None
    best = wins[holder[0]], plays[holder[0]]
    level = [member_id for member_id in wins if (wins[member_id], plays[member_id]) == best]
    return Champion(holder[0], wins[holder[0]]) if crowned(level) else None


class BestScore(NamedTuple):
    member_id: int
    score: float


def lowest_wins(tables: Iterable[PlayedTable]) -> bool:
    """As in golf. Nothing says so but the scores that the game's winners had."""
    votes = 0
    for table in tables:
        won = [seat.score for seat in table.seats if seat.score is not None and seat.won]
        rest = [seat.score for seat in table.seats if seat.score is not None and not seat.won]
        if won and rest:
            votes += (max(won) < min(rest)) - (min(won) > max(rest))
    return votes > 0


def best_score(tables: Sequence[PlayedTable], *, lowest: bool) -> BestScore | None:
    """Of the members of the boards. Whoever reached it first keeps it, until too many share it."""
    scores = [
        BestScore(seat.member_id, seat.score)
        for table in tables
        for seat in table.seats
        if seat.on_boards and seat.score is not None
    ]
    best = (min if lowest else max)(scores, key=lambda each: each.score, default=None)
    return best if best and crowned({each.member_id for each in scores if each.score == best.score}) else None


class AgainstTheGame(NamedTuple):
    won: int
    tried: int


def against_the_game(tables: Iterable[PlayedTable]) -> AgainstTheGame:
    endings = Counter(table.ending for table in tables if table.times)
    return AgainstTheGame(endings[Ending.WON_TOGETHER], endings[Ending.WON_TOGETHER] + endings[Ending.LOST_TOGETHER])
