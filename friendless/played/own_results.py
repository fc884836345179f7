"""One person's plays, with what was entered of each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from friendless.played.table import Ending
from friendless.plays.details import GameDay, PlayDetail, fullest
from friendless.plays.ledger import Log


class OwnPlay(NamedTuple):
    game_id: int
    day: date | None
    times: int
    size: int | None = None  # people and guests
    ending: Ending | None = None
    won: bool = False  # as one of the named winners
    score: float | None = None


class OwnRecord(NamedTuple):
    """At one game."""

    wins: int
    lowest: float | None  # of their scores
    highest: float | None


def _imported(details: Iterable[PlayDetail]) -> dict[GameDay, PlayDetail]:
    return fullest(details, lambda detail: detail.decided + (detail.best_score is not None))


def own_record(logged: Mapping[GameDay, OwnRecord], details: Iterable[PlayDetail], log: Log) -> OwnRecord:
    """One play counts once: a day has the most wins that any source gives it."""
    imported = {place: detail for place, detail in _imported(details).items() if log.get(place)}
    wins = Counter({place: record.wins for place, record in logged.items()})
    wins |= Counter({place: min(detail.wins, log[place]) for place, detail in imported.items()})
    scores = [score for record in logged.values() for score in (record.lowest, record.highest) if score is not None]
    scores += [detail.best_score for detail in imported.values() if detail.best_score is not None]
    return OwnRecord(wins.total(), min(scores, default=None), max(scores, default=None))


def with_imported(logged: Sequence[OwnPlay], details: Iterable[PlayDetail]) -> list[OwnPlay]:
    """A file's or BGG's results, on days for which none was entered here. Of its scores, the day's best is kept."""
    entered = {(play.game_id, play.day) for play in logged if play.ending or play.score is not None}
    sizes = {(play.game_id, play.day): play.size for play in logged}
    imported = []
    for place, detail in _imported(details).items():
        if place not in entered:
            first = OwnPlay(*place, 1, sizes.get(place), Ending.WINNERS if detail.decided else None, detail.wins > 0)
            wins = max(detail.wins - 1, 0)
            losses = max(detail.decided - 1 - wins, 0)
            rest = [first._replace(times=wins, won=True), first._replace(times=losses, won=False)]
            imported += [first._replace(score=detail.best_score), *(play for play in rest if play.times)]
    return [*imported, *logged]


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
