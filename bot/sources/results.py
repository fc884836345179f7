"""Who played and how it ended, as BGG and the apps record it: a list of players, one of whom keeps the log."""

import re
from collections.abc import Sequence
from functools import lru_cache

from friendless.plays.files import MAX_SEATS, NamedSeat, NamedTable, usable_score
from friendless.shelf.games import Play

_TERM = r"\d{1,9}(?:\.\d{1,6})?"
_SUM = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM}){{0,40}}")


@lru_cache(maxsize=4096)
def typed_score(text: str) -> float | None:
    """A number, or a sum such as `12+30-2`, which BG Stats keeps as it was typed."""
    plain = text.replace(" ", "")
    plain = re.sub(r",(?=\d{3}(?!\d))", "", plain).replace(",", ".")
    return usable_score(sum(map(float, re.findall(rf"[+-]?{_TERM}", plain)))) if _SUM.fullmatch(plain) else None


def with_own_result(play: Play, own: NamedSeat | None, seats: Sequence[NamedSeat], cooperative: bool = False) -> Play:
    """A game with no winner was lost if it is cooperative. Otherwise nobody said how it ended."""
    if not own:
        return play
    decided = cooperative or any(seat.won for seat in seats)
    return play._replace(won=own.won if decided else None, score=own.score)


def table_of(play: Play, seats: Sequence[NamedSeat], cooperative: bool = False) -> NamedTable:
    """Seats with no name are only counted."""
    outcomes = {seat.won for seat in seats}
    together = outcomes.pop() if cooperative and len(outcomes) == 1 else None
    named = tuple(seat for seat in seats[:MAX_SEATS] if seat.name)
    return NamedTable(play.game_id, play.day, play.quantity, named, len(seats), together, play.minutes, play.id)
