"""Whether nudges and picks get games played, measured against what chance withheld."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import NormalDist
from typing import NamedTuple

from friendless.days import DAY, WEEK
from friendless.nudges import WINDOW, worked

CONFIDENCE = 0.99  # an organiser looks again and again, and at 0.95 would too often meet a fluke
SMALLEST_GROUP = 5  # different people behind any figure that comes from private doings
FEWEST_TRIALS = 20  # on each side
WORTH_FINDING = 0.05  # a difference in the chance of a play


class Trial(NamedTuple):
    member_id: int
    day: date
    treated: bool
    played: bool
    chance: float  # of having fallen on this side


@dataclass(frozen=True)
class Effect:
    """The chance of a play with and without, and the margin of error of their difference."""

    treated: float
    control: float
    margin: float
    trials: int  # of the treated
    members: int
    span: timedelta  # over which the trials were gathered

    @property
    def difference(self) -> float:
        return self.treated - self.control

    @property
    def interval(self) -> tuple[float, float]:
        return max(self.difference - self.margin, -1), min(self.difference + self.margin, 1)

    @property
    def is_clear(self) -> bool:
        return abs(self.difference) > self.margin

    @property
    def wait(self) -> timedelta:
        """Roughly how much longer, at the same pace, until a difference of this size or `WORTH_FINDING` would show."""
        sought = max(abs(self.difference), WORTH_FINDING)
        return self.span * max((self.margin / sought) ** 2 - 1, 0)


class Pair(NamedTuple):
    """A nudge and its control."""

    member_id: int
    made_at: datetime
    timezone: str | None
    game_id: int
    control_id: int


def nudge_effect(pairs: Iterable[Pair], plays: Iterable[tuple[int, int, date]], now: datetime) -> Effect | None:
    """`plays` is (member, game, day). A nudge counts however it was answered, or the coin would not be fair."""
    by_game = defaultdict(list)
    for member_id, game_id, day in plays:
        by_game[member_id, game_id].append((game_id, day))
    trials = []
    for pair in pairs:
        if pair.made_at + WINDOW <= now:
            for game_id in (pair.game_id, pair.control_id):
                played = worked(game_id, pair.made_at, pair.timezone, by_game[pair.member_id, game_id])
                trials.append(Trial(pair.member_id, pair.made_at.date(), game_id == pair.game_id, played, 0.5))
    return compare(trials)


class PickTrial(NamedTuple):
    """An occasion on which the model's pick was either shown or, by chance, withheld."""

    member_id: int
    day: date
    shown: bool
    chance: float


def pick_effect(offers: Iterable[PickTrial], play_days: Collection[tuple[int, date]], today: date) -> Effect | None:
    """Compare the weeks that follow the model's picks with those that follow none. `play_days` is (member, day)."""
    trials = []
    for member_id, day, shown, chance in offers:
        if day + WEEK <= today:
            played = any((member_id, day + later * DAY) in play_days for later in range(1, 8))
            trials.append(Trial(member_id, day, shown, played, chance))
    return compare(trials)


def compare(trials: Sequence[Trial]) -> Effect | None:
    """Estimate the difference by inverse-probability weighting. None while either side has too little behind it.

    The rates are Hájek's (1971) weighted means, and the error is clustered by member, as in Liang and Zeger,
    "Longitudinal Data Analysis Using Generalized Linear Models" (1986).
    """
    treated, control = ([each for each in trials if each.treated is side] for side in (True, False))
    if not (_is_enough(treated) and _is_enough(control)):
        return None
    influence: dict[int, float] = defaultdict(float)
    rates, unclustered = [], 0.0
    for sign, side in ((1, treated), (-1, control)):
        total = sum(1 / each.chance for each in side)
        rate = sum(each.played / each.chance for each in side) / total
        for each in side:
            influence[each.member_id] += sign * (each.played - rate) / each.chance / total
        rates.append(rate)
        smoothed = (rate * len(side) + 1) / (len(side) + 2)
        unclustered += smoothed * (1 - smoothed) / (len(side) + 2)
    members = len(influence)
    clustered = sum(each**2 for each in influence.values()) * members / (members - 1)
    # A few members can agree by luck, so the margin is never less than Agresti and Caffo's (2000).
    normal = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    margin = max(_student(normal, members - 1) * math.sqrt(clustered), normal * math.sqrt(unclustered))
    days = [each.day for each in trials]
    return Effect(rates[0], rates[1], margin, len(treated), members, max(days) - min(days) + WEEK)


def _is_enough(side: Sequence[Trial]) -> bool:
    return len(side) >= FEWEST_TRIALS and len({each.member_id for each in side}) >= SMALLEST_GROUP


def _student(z: float, freedom: int) -> float:
    """Turn a normal quantile into Student's: Abramowitz and Stegun, formula 26.7.5."""
    terms = [
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    ]
    return sum(term / freedom**power for power, term in enumerate(terms))
