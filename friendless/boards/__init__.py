"""Leaderboards. A new one is one function in `rules.py`."""

from friendless.boards import rules
from friendless.boards.ranking import BOARDS, Board, Club, Entrant, Row, standings

LEAD = rules.points.__name__
MATES = rules.table_mate.__name__

__all__ = ["BOARDS", "LEAD", "MATES", "Board", "Club", "Entrant", "Row", "standings"]
