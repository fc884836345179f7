"""An honour that a whole table shares is no honour."""

from collections.abc import Collection
from typing import TypeVar

Tied = TypeVar("Tied")

LARGEST_TIE = 3


def crowned(tied: Collection[Tied]) -> list[Tied]:
    """Those who share a place, or nobody if too many do."""
    return list(tied) if len(tied) <= LARGEST_TIE else []
