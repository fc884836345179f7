"""How well a shelf is used. Each function takes the play count of every owned game, zeros included."""

import math
from collections import Counter
from collections.abc import Sequence

__all__ = ["DEFAULT_RATE", "EXTSTATS_RATE", "cfm", "coins", "friendless", "h_index", "utilisation"]

DEFAULT_RATE = 0.3
EXTSTATS_RATE = math.log(10) / 10
EARNED = 10  # plays at which a game has earned its keep
_COINS = {"dollar": 100, "half_dollar": 50, "quarter": 25, "dime": 10, "nickel": 5}


def friendless(plays: Sequence[int]) -> int:
    """The plays of the least played game that is not forgiven; below zero, minus the first plays needed for 1."""
    counts = sorted(_checked(plays))
    if not counts:
        return 0
    tens = sum(count >= EARNED for count in counts)
    if tens == len(counts):
        return int(counts[0])
    return int(counts[tens] or tens - counts.count(0))


def utilisation(plays: Sequence[int], rate: float = DEFAULT_RATE) -> float:
    """The mean of 1 − e^(−rate·plays), from 0 to 1."""
    shares = Counter(_checked(plays, rate))
    return math.fsum(-math.expm1(-rate * count) * games for count, games in shares.items()) / max(len(plays), 1)


def cfm(plays: Sequence[int], rate: float = DEFAULT_RATE) -> float:
    """The Continuous Friendless Metric: the plays that every game would need, to give this utilisation."""
    shares = Counter(_checked(plays, rate))
    if not shares:
        return 0.0
    # Log-sum-exp: utilisation itself rounds to 1 on a well-played shelf.
    least = min(shares)
    unused = math.fsum(math.exp(-rate * (count - least)) * games for count, games in shares.items())
    return float(least - math.log(unused / len(plays)) / rate)


def h_index(plays: Sequence[int]) -> int:
    """The largest h such that h games have at least h plays."""
    return int(sum(count >= rank for rank, count in enumerate(sorted(_checked(plays), reverse=True), 1)))


def coins(plays: Sequence[int]) -> dict[str, int]:
    """Games by the highest coin that they reach, from nickel (5 plays) to dollar (100)."""
    purse = dict.fromkeys(reversed(_COINS), 0)
    for count, games in Counter(_checked(plays)).items():
        if coin := next((name for name, least in _COINS.items() if count >= least), None):
            purse[coin] += games
    return purse


def _checked(plays: Sequence[int], rate: float = DEFAULT_RATE) -> Sequence[int]:
    if not 0 < rate < math.inf:
        raise ValueError("rate must be a positive number")
    if min(plays, default=0) < 0:
        raise ValueError("a play count cannot be negative")
    return plays
