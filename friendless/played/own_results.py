"""One person's plays, with what was entered of each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from friendless.played.table import Ending
from friendless.plays.ledger import Log


class OwnPlay(NamedTuple):
    game_id: int
    day: date | None
    times: int
    size: int | None = None  # people and guests
    ending: Ending | None = None
    won: bool = False  # as one of the named winners
    score: float | None = None


def itemised(log: Log, known: Iterable[OwnPlay]) -> Iterator[OwnPlay]:
    """Exactly the log's plays: first those of which more is known, and then the rest of that game and day."""
    by_place = defaultdict(list)
    for play in known:
        by_place[play.game_id, play.day].append(play)
    for place, left in log.items():
        for play in by_place.get(place, ()):
            if times := min(play.times, left):
                yield play._replace(times=times)
                left -= times
        if left:
            yield OwnPlay(*place, left)
