"""Badges. A new one is one function in `rules.py`."""

from friendless.club.badges import rules
from friendless.club.badges.awards import BADGES, FAMILIES, Badge, History, Progress, assess, gains, next_badges

__all__ = ["BADGES", "FAMILIES", "Badge", "History", "Progress", "assess", "gains", "next_badges", "rules"]
