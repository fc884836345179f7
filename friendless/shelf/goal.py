"""A goal within an evening or two, for a shelf whose next Friendless level is far off."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from friendless import metrics
from friendless.shelf.report import MetricsReport

NEAR = 10  # plays: a level within these is a goal in itself
_MOST_PLAYS = 5
_ROUND_FIGURES = (2, 10, 20, 100)  # halves, tenths, twentieths, hundredths


class ShelfGoal(NamedTuple):
    plays: int  # each of whichever game is then the least played
    first_plays: bool  # all of them are
    cfm: float


def goal_for(report: MetricsReport) -> ShelfGoal | None:
    """None while the next level is near enough to aim for."""
    return near_goal([game.plays for game in report.ranked], report.rate) if report.plan.plays > NEAR else None


def near_goal(counts: Sequence[int], rate: float) -> ShelfGoal | None:
    """The roundest CFM that a few plays reach. None on a shelf so large that they would not show."""
    imagined, reached = list(counts), []
    for _ in range(_MOST_PLAYS):
        imagined[imagined.index(min(imagined))] += 1
        reached.append(metrics.cfm(imagined, rate))
    shown = round(metrics.cfm(counts, rate), 2)
    for parts in _ROUND_FIGURES:
        target = (math.floor(shown * parts + 1e-9) + 1) / parts
        for plays, cfm in enumerate(reached, 1):
            if cfm >= target:
                return ShelfGoal(plays, plays <= counts.count(0), target)
    return None
