"""Hypergeometric odds of completing sets, for many kinds of card and many draw counts at once.

Every result has a row for each kind of card and a column for each draw count. The sums run over the few
ways to fall short of a set, so their length follows the set size and not the deck's.
"""

import math

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.int64]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]


class Pile:
    """`size` shuffled cards, of which each count in `draws` is drawn."""

    def __init__(self, size: int, draws: Counts) -> None:
        self._size = size
        self._draws = draws
        self._log_factorial = np.array([math.lgamma(n + 1) for n in range(size + 1)])

    def at_least(self, needed: int, kind: Counts) -> Floats:
        """The odds of drawing `needed` or more of the `kind` cards."""
        short = self._chance(self._ways(kind, needed), kind)
        possible = np.minimum(kind[:, None], self._draws) >= needed
        return np.where(possible, np.clip(1 - short, 0, 1), 0.0)

    def short_of_both(self, needed: tuple[int, int], first: Counts, second: Counts, shared: Counts) -> Floats:
        """The odds of completing neither of two sets, whose kinds have `shared` cards in common."""
        first_needed, second_needed = needed
        of_shared = self._ways(shared, min(needed))
        of_first = self._ways(first - shared, first_needed)
        of_second = self._ways(second - shared, second_needed)
        ways = np.zeros((len(shared), first_needed + second_needed))
        for in_both in range(min(needed)):
            seconds = of_shared[:, [in_both]] * of_second[:, : second_needed - in_both]
            for in_first in range(first_needed - in_both):
                ways[:, in_both + in_first : second_needed + in_first] += of_first[:, [in_first]] * seconds
        return self._chance(ways, first + second - shared)

    def _ways(self, kind: Counts, below: int) -> Floats:
        """Column m: the ways to choose m of the `kind` cards."""
        return np.exp(self._log_choose(kind[:, None], np.arange(below)))

    def _chance(self, ways: Floats, kind: Counts) -> Floats:
        """The odds of an event that happens in `ways[:, m]` ways when exactly m `kind` cards are drawn."""
        others = self._size - kind[:, None]
        log_hands = self._log_choose(np.array(self._size), self._draws)
        chance = np.zeros((len(kind), len(self._draws)))
        for m in range(ways.shape[1]):
            chance += ways[:, [m]] * np.exp(self._log_choose(others, self._draws - m) - log_hands)
        return chance

    def _log_choose(self, n: Counts, k: Counts) -> Floats:
        table = self._log_factorial
        logs = table[n] - table.take(k, mode="clip") - table.take(n - k, mode="clip")
        return np.where((k >= 0) & (k <= n), logs, -np.inf)
