"""From what the model believes about one member to what they are shown."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

LONGEST_RUN = 3


@dataclass(frozen=True)
class Estimate:
    """One member's expected utility by element; ``hope`` adds the value of finding out."""

    mean: dict[str, float]
    hope: dict[str, float]


def pick(estimate: Estimate, allowed: Collection[str], recent: Sequence[str]) -> str | None:
    """The element to show, or None when nothing is best. ``recent`` is newest first."""
    worthwhile = [name for name, hope in estimate.hope.items() if hope > 0 and name in allowed]
    fresh = [name for name in worthwhile if list(recent[:LONGEST_RUN]) != [name] * LONGEST_RUN]
    return max(fresh or worthwhile, key=estimate.hope.__getitem__, default=None)
