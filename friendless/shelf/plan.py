"""The fewest plays that reach the next Friendless level."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from friendless.metrics import EARNED, friendless


@dataclass(frozen=True)
class PlayPlan:
    level: int
    steps: dict[int, int]  # position on the shelf: further plays

    @property
    def plays(self) -> int:
        return sum(self.steps.values())


def next_level(ranked: Sequence[int]) -> PlayPlan:
    """Plan the fewest plays that reach the next level.

    `ranked` is the play counts, most played first. Among equal games the earlier is chosen.
    """
    level = max(friendless(ranked) + 1, 1)
    every_game = PlayPlan(level, {index: level - count for index, count in enumerate(ranked) if count < level})
    some_games = _close_the_gap(ranked, level)
    if some_games and some_games.plays < every_game.plays:
        return some_games
    return every_game


@dataclass(frozen=True)
class _Option:
    """One way to close the gap, as the number of games that cross each threshold."""

    plays: int
    lifted: int  # low games that cross the lower threshold
    promoted: int  # middle games that cross the upper one
    twice: int  # lifted games that go on to cross the upper one too


def _close_the_gap(ranked: Sequence[int], level: int) -> PlayPlan | None:
    """Find the cheapest plan that lets games stay below the level, if there is one.

    A shelf stands at a level when no more games are below it than have earned their keep. So a game closes
    the gap by one for each of two thresholds that it crosses, the level and ten plays.
    """
    lower, upper = sorted((level, EARNED))
    below_level = sum(count < level for count in ranked)
    earned = sum(count >= EARNED for count in ranked)
    gap = below_level - earned
    low = [index for index, count in enumerate(ranked) if count < lower]
    middle = [index for index, count in enumerate(ranked) if lower <= count < upper]
    # The plays that take the first 0, 1, 2... games of each list to their next threshold.
    low_cost = [0, *accumulate(lower - ranked[index] for index in low)]
    middle_cost = [0, *accumulate(upper - ranked[index] for index in middle)]

    liftable = len(low)
    if level > EARNED:
        liftable -= 1  # once every game has ten plays nothing is forgiven, so one must stay behind

    options = []
    for lifted in range(min(gap, liftable) + 1):
        promoted = min(gap - lifted, len(middle))
        twice = gap - lifted - promoted
        if twice <= lifted:
            plays = low_cost[lifted] + middle_cost[promoted] + twice * (upper - lower)
            options.append(_Option(plays, lifted, promoted, twice))
    if not options:
        return None

    best = min(options, key=lambda option: (option.plays, -option.lifted))  # a tie goes to the least played games
    targets = dict.fromkeys(low[: best.lifted], lower)
    for index in low[: best.twice] + middle[: best.promoted]:
        targets[index] = upper
    return PlayPlan(level, {index: target - ranked[index] for index, target in targets.items()})
