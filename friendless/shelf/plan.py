"""The fewest plays that reach the next Friendless level."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from friendless.metrics import EARNED, friendless


@dataclass(frozen=True)
class Plan:
    level: int
    steps: dict[int, int]  # position on the shelf: further plays

    @property
    def plays(self) -> int:
        return sum(self.steps.values())


def next_level(ranked: Sequence[int]) -> Plan:
    """Plan for counts ranked most played first; among equals the earlier game is chosen.

    A shelf stands at a level when no more games are below it than have earned their keep. So a game closes
    the gap by one for each of two thresholds that it crosses, the level and ten plays.
    """
    level = max(friendless(ranked) + 1, 1)
    lower, upper = sorted((level, EARNED))
    gap = sum(count < level for count in ranked) - sum(count >= EARNED for count in ranked)
    low = [index for index, count in enumerate(ranked) if count < lower]
    middle = [index for index, count in enumerate(ranked) if lower <= count < upper]
    low_cost = [0, *accumulate(lower - ranked[index] for index in low)]
    middle_cost = [0, *accumulate(upper - ranked[index] for index in middle)]

    options = []
    # Once every game has ten plays nothing is forgiven, so above that level one game must stay behind.
    for lifted in range(min(gap, len(low) - (level > EARNED)) + 1):
        promoted = min(gap - lifted, len(middle))
        twice = gap - lifted - promoted
        if twice <= lifted:
            cost = low_cost[lifted] + middle_cost[promoted] + twice * (upper - lower)
            options.append((cost, -lifted, promoted, twice))

    everything = Plan(level, {index: level - count for index, count in enumerate(ranked) if count < level})
    if not options or min(options)[0] >= everything.plays:
        return everything
    _, fewest_lifted, promoted, twice = min(options)
    targets = dict.fromkeys(low[:-fewest_lifted], lower) | dict.fromkeys(low[:twice] + middle[:promoted], upper)
    return Plan(level, {index: target - ranked[index] for index, target in targets.items()})
