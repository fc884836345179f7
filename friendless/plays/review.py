"""All the statistics of a period, from one pass over the log."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from friendless import metrics
from friendless.plays.details import Timed
from friendless.plays.ledger import Log
from friendless.plays.span import Span

MISSED_AFTER = 30  # days
LIKED = 7  # the rating from which a game is one that you should play
NEARLY = 3  # plays from which a game is nearly a nickel


class GamePlays(NamedTuple):
    game_id: int
    plays: int


@dataclass(frozen=True)
class Review:
    span: Span
    ranked: Sequence[GamePlays]  # most played first
    by_day: Mapping[date, int]
    undated: int
    new: Sequence[GamePlays]  # first played in the period
    last_played: Mapping[int, date]  # in any period
    # These two are of a calendar year: the period's or, for all time, the present one.
    year: int
    in_year: Sequence[GamePlays]
    dropped: Sequence[GamePlays]  # with their plays of the year before

    @property
    def plays(self) -> int:
        return sum(each.plays for each in self.ranked)

    @property
    def h_index(self) -> int:
        return metrics.h_index([each.plays for each in self.ranked])

    @property
    def ten_by_ten(self) -> int:
        return sum(min(each.plays, 10) for each in self.ranked[:10])

    @property
    def next_h(self) -> list[tuple[int | None, int]]:
        """The fewest further plays that raise the h-index, by game. None is a game that has yet to be played."""
        goal = self.h_index + 1
        steps: list[tuple[int | None, int]] = [
            (game_id, goal - plays) for game_id, plays in self.ranked[:goal] if plays < goal
        ]
        return steps if len(self.ranked) >= goal else [*steps, (None, goal)]

    @property
    def coins(self) -> dict[str, list[GamePlays]]:
        """The year's games by coin, highest first, and then those that are nearly a nickel."""
        found: dict[str, list[GamePlays]] = defaultdict(list)
        for each in self.in_year:
            if each.plays >= NEARLY:
                found[_coin(each.plays)].append(each)
        return dict(found)

    def covers(self, day: date | None) -> bool:
        return self.span.first <= day <= self.span.last if day else not self.span.year

    def time_spent(self, lengths: Mapping[int, int], timed: Mapping[int, Timed]) -> Timed:
        """As they were logged, or else by the game's length. Plays with neither are left out."""
        plays = minutes = 0
        for game_id, played in self.ranked:
            logged, length = timed.get(game_id, Timed()), lengths.get(game_id)
            plays += played if length else logged.plays
            minutes += logged.minutes + (played - logged.plays) * (length or 0)
        return Timed(plays, minutes)

    def minutes(self, lengths: Mapping[int, int]) -> int:
        """Of the games whose length is known."""
        return self.time_spent(lengths, {}).minutes

    def should_play(self, ratings: Mapping[int, float], today: date) -> list[int]:
        """Well-rated games, by rating⁴ × the days since their last play. Highest first."""
        longing = {
            game_id: rating**4 * (today - self.last_played[game_id]).days
            for game_id, rating in ratings.items()
            if rating >= LIKED and (today - self.last_played.get(game_id, today)).days >= MISSED_AFTER
        }
        return sorted(longing, key=lambda game_id: (-longing[game_id], game_id))


def review(log: Log, span: Span, today: date) -> Review:
    """An undated play counts for all time only, and came before every other."""
    first, last, year = span.first, span.last, span.year or today.year
    year_before, year_start, year_end = date(year - 1, 1, 1), date(year, 1, 1), date(year, 12, 31)
    in_span: dict[int, int] = defaultdict(int)
    in_year: dict[int, int] = defaultdict(int)
    in_year_before: dict[int, int] = defaultdict(int)
    undated: dict[int, int] = {}
    by_day: dict[date, int] = defaultdict(int)
    last_played: dict[int, date] = defaultdict(lambda: date.min)
    earlier = set()
    for (game_id, day), plays in log.items():
        if day is None:
            undated[game_id] = plays
            continue
        if day > last_played[game_id]:
            last_played[game_id] = day
        if day < first:
            earlier.add(game_id)
        elif day <= last:
            in_span[game_id] += plays
            by_day[day] += plays
        if year_before <= day <= year_end:
            (in_year if day >= year_start else in_year_before)[game_id] += plays

    if span.year:
        earlier.update(undated)
        undated = {}
    for game_id, plays in undated.items():
        in_span[game_id] += plays
    ranked = _ranked(in_span.items())
    return Review(
        span=span,
        ranked=ranked,
        by_day=dict(by_day),
        undated=sum(undated.values()),
        new=[each for each in ranked if each.game_id not in earlier],
        last_played=dict(last_played),
        year=year,
        in_year=_ranked(in_year.items()),
        dropped=[each for each in _ranked(in_year_before.items()) if each.plays >= 2 and each.game_id not in in_year],
    )


@lru_cache(maxsize=1024)
def _coin(plays: int) -> str:
    return next((coin for coin, games in metrics.coins([plays]).items() if games), "nearly")


def _ranked(counts: Iterable[tuple[int, int]]) -> list[GamePlays]:
    return [GamePlays(*pair) for pair in sorted(counts, key=lambda pair: (-pair[1], pair[0]))]
