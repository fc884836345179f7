"""Leaderboards. A new one is one function in `rules.py`."""

from friendless.club.boards import rules
from friendless.club.boards.ranking import BOARDS, Board, BoardRow, Club, Entrant, all_standings, podium, standings, top

LEAD = rules.points.__name__
PLAYED = rules.games_played.__name__
Row = BoardRow  # its name in 0.1

__all__ = [
    "BOARDS",
    "LEAD",
    "PLAYED",
    "Board",
    "BoardRow",
    "Club",
    "Entrant",
    "Row",
    "all_standings",
    "podium",
    "standings",
    "top",
]
