"""What a source says of plays beyond their number: how long they took, how they ended, and which were not plays of
their own. No count on a shelf, and no point, depends on any of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from friendless.shelf.games import MAX_COUNT, Play

GameDay = tuple[int, date | None]


class PlayDetail(NamedTuple):
    """One source's plays of one game on one day."""

    source: str
    game_id: int
    day: date | None
    play_id: int = 0  # where the source's files add up by lasting ids
    mixed_in: int = 0  # plays of another game, in which this box was used
    timed: int = 0  # plays whose length was logged
    minutes: int = 0  # of those
    decided: int = 0  # plays that the member won or lost
    wins: int = 0
    best_score: float | None = None

    @property
    def key(self) -> tuple[str, int, date | None, int]:
        return self.source, self.game_id, self.day, self.play_id

    def plus(self, other: "PlayDetail") -> "PlayDetail":
        scores = [score for score in (self.best_score, other.best_score) if score is not None]
        return self._replace(
            mixed_in=min(self.mixed_in + other.mixed_in, MAX_COUNT),
            timed=min(self.timed + other.timed, MAX_COUNT),
            minutes=min(self.minutes + other.minutes, MAX_COUNT),
            decided=min(self.decided + other.decided, MAX_COUNT),
            wins=min(self.wins + other.wins, MAX_COUNT),
            best_score=max(scores, default=None),
        )


def details_of(source: str, plays: Iterable[Play], by_id: bool = False) -> list[PlayDetail]:
    return added_up(
        PlayDetail(
            source,
            play.game_id,
            play.day,
            play_id=play.id if by_id else 0,
            mixed_in=play.quantity if play.mixed_in else 0,
            timed=play.quantity if play.minutes else 0,
            minutes=play.minutes or 0,
            decided=0 if play.won is None else play.quantity,
            wins=play.quantity if play.won else 0,
            best_score=play.score,
        )
        for play in plays
        if play.quantity and (play.mixed_in or play.minutes or play.won is not None or play.score is not None)
    )


def added_up(details: Iterable[PlayDetail]) -> list[PlayDetail]:
    """Those with one key become one."""
    found: dict[tuple[object, ...], PlayDetail] = {}
    for detail in details:
        twin = found.get(detail.key)
        found[detail.key] = twin.plus(detail) if twin else detail
    return list(found.values())


def fullest(details: Iterable[PlayDetail], size: Callable[[PlayDetail], int]) -> dict[GameDay, PlayDetail]:
    """One play counts once: for each game and day, the word of the source that says the most."""
    by_source = added_up(detail._replace(play_id=0) for detail in details if size(detail))
    return {(detail.game_id, detail.day): detail for detail in sorted(by_source, key=size)}


def without_mixed_in(log: Mapping[GameDay, int], details: Iterable[PlayDetail]) -> dict[GameDay, int]:
    """A box that was mixed into another game's play was used, but that was one play and not two."""
    mixed = fullest(details, lambda detail: detail.mixed_in)
    left = ((key, plays - mixed[key].mixed_in if key in mixed else plays) for key, plays in log.items())
    return {key: plays for key, plays in left if plays > 0}


class Timed(NamedTuple):
    plays: int = 0
    minutes: int = 0


def timed_plays(
    log: Mapping[GameDay, int], details: Sequence[PlayDetail], covers: Callable[[date | None], bool]
) -> dict[int, Timed]:
    """For each game, its plays in the log whose length was logged, on the days that `covers` accepts."""
    found: dict[int, Timed] = defaultdict(Timed)
    for (game_id, day), detail in fullest(details, lambda detail: detail.timed).items():
        if covers(day) and (plays := min(detail.timed, log.get((game_id, day), 0))):
            so_far = found[game_id]
            found[game_id] = Timed(so_far.plays + plays, so_far.minutes + detail.minutes * plays // detail.timed)
    return dict(found)
