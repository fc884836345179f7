"""Badges. A new one is one function in `rules.py`."""

from friendless.club.badges import rules
from friendless.club.badges.awards import (
    BADGES,
    FAMILIES,
    FAMILY_TITLES,
    Badge,
    History,
    Progress,
    assess,
    badge_name,
    badge_purpose,
    gains,
    next_badges,
)

__all__ = [
    "BADGES",
    "FAMILIES",
    "FAMILY_TITLES",
    "Badge",
    "History",
    "Progress",
    "assess",
    "badge_name",
    "badge_purpose",
    "gains",
    "next_badges",
    "rules",
]
