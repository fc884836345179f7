"""Which cards and groups are out of balance, by the formula or in played games.

Everything is measured from medians, so that a fault does not move the line by which it is judged.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from friendless.deck.odds import Counts, Flags, Floats

GROUP_TOLERANCE = 0.2  # of what a typical card is worth
CARD_TOLERANCE = 0.4
CARD_DEVIATIONS = 3.0  # median deviations, for decks whose cards are meant to differ, such as ranks from 1 to 13
THIN_MARGIN = 0.25  # of a card's value: where costs take nearly all of it, tolerances are shares of this
NEGLIGIBLE = 0.005  # a difference that two decimal places would not show
SURE = 2.0  # standard errors


class Verdict(StrEnum):
    TOO_GOOD = "too good"
    FAIR = "fair"
    TOO_POOR = "too poor"


class Tolerance(NamedTuple):
    """How many points from the typical are still fair."""

    card: float
    group: float


@dataclass(frozen=True)
class Gaps:
    tolerance: Tolerance
    typical: float  # the median card's margin
    cards: Floats  # each card's margin, less that
    own: Floats  # the part of it that the card's groups do not account for
    peers: Floats  # for each group, the median group of its kind: a suit is compared with suits
    groups: Floats  # each group's mean less that, leaving out cards that have faults of their own

    def excess(self, line: float = 1) -> float:
        """How far all cards and groups lie beyond the line. Both are in tolerances."""
        far = np.append(np.abs(self.own) / self.tolerance.card, np.abs(self.groups) / self.tolerance.group)
        return float(np.maximum(far - line, 0).sum())


def measure(margins: Floats, costs: Floats, copies: Counts, member: Counts, fixed: Tolerance | None = None) -> Gaps:
    """`member` has a line for each kind of group: each card's group, numbered across all lines, or −1 for none."""
    typical, groups = _median(margins, copies), int(member.max(initial=-1)) + 1
    cards = unexplained = margins - typical
    for line in member:
        unexplained = unexplained - np.where(line < 0, 0, _group_medians(unexplained, line))
    own = np.clip(unexplained, np.minimum(cards, 0), np.maximum(cards, 0))
    tolerance = fixed or _tolerance(typical, np.abs(margins + costs), unexplained, copies)

    counted = copies * np.where(np.abs(own) > tolerance.card, 1e-9, 1)
    means, peers = np.zeros(groups + 1), np.zeros(groups + 1)  # the last place is for the cards in no group
    for line in member:
        numbers, places = np.unique(line, return_inverse=True)
        means[numbers] = np.bincount(places, margins * counted) / np.bincount(places, counted)
        peers[numbers] = _median(means[line], copies)
    return Gaps(tolerance, typical, cards, own, peers[:-1], (means - peers)[:-1])


def verdict(gap: float, tolerance: float) -> Verdict:
    if abs(gap) <= tolerance * (1 + 1e-9):
        return Verdict.FAIR
    return Verdict.TOO_GOOD if gap > 0 else Verdict.TOO_POOR


def _tolerance(typical: float, values: Floats, unexplained: Floats, copies: Counts) -> Tolerance:
    scoring: Flags = values > NEGLIGIBLE
    worth = max(abs(typical), THIN_MARGIN * _median(values[scoring], copies[scoring]) if scoring.any() else 0)
    card = max(CARD_TOLERANCE * worth, CARD_DEVIATIONS * _median(np.abs(unexplained), copies), NEGLIGIBLE)
    return Tolerance(card, max(GROUP_TOLERANCE * worth, NEGLIGIBLE))


def _median(values: Floats, copies: Counts) -> float:
    return float(np.median(np.repeat(values, copies)))


def _group_medians(values: Floats, line: Counts) -> Floats:
    """For each card, the median of its group. Copies count once, or one broken card could speak for a small group."""
    _, places, sizes = np.unique(line, return_inverse=True, return_counts=True)
    ranked, starts = values[np.lexsort((values, line))], sizes.cumsum() - sizes
    medians: Floats = (ranked[starts + (sizes - 1) // 2] + ranked[starts + sizes // 2]) / 2
    return medians[places]
