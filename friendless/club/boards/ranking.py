"""What a board is, and how scores become ranks."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import NamedTuple

from friendless.club.cupboard import better_credit
from friendless.club.ties import LARGEST_TIE, crowned
from friendless.days import DaySet
from friendless.plays.ledger import Credit
from friendless.schedule import Period
from friendless.text import count
from friendless.wording import number

Sitting = int | tuple[int, date]
PODIUM_ROWS = 3 + LARGEST_TIE  # enough to see whether too many share third place


@dataclass(frozen=True, slots=True)
class Entrant:
    member_id: int
    name: str
    shelf_size: int = 0
    cfm: float = 0
    friendless: int = 0
    play_days: DaySet = field(default_factory=DaySet)
    credits: list[Credit] = field(default_factory=list)  # within the period
    logged: dict[tuple[int, date], list[int]] = field(default_factory=dict)  # (game, day): its plays logged here
    cupboard: dict[tuple[int, date], int] = field(default_factory=dict)  # (game, day): the cupboard's earlier plays
    visible: bool = False  # clubmates may see their shelf's numbers

    def sittings(self, credit: Credit) -> Sequence[Sitting]:
        """A play that was logged here says who was at it. Of any other, we know only the game and the day."""
        key = (credit.game_id, credit.day)
        return self.logged.get(key) or [key]

    @property
    def owned_plays(self) -> list[Credit]:
        """Of their own games and the cupboard's, which belong to every member."""
        credits = self.credits
        if self.cupboard:
            credits = [better_credit(each, self.cupboard.get((each.game_id, each.day))) for each in credits]
        return [credit for credit in credits if credit.owned]


@dataclass(frozen=True)
class Club:
    period: Period
    entrants: Sequence[Entrant]

    @cached_property
    def _first_plays(self) -> Counter[Sitting]:
        """How many members played their own copy for the first time at each sitting."""
        return Counter(
            sitting
            for entrant in self.entrants
            for credit in entrant.credits
            if credit.is_first_play
            for sitting in entrant.sittings(credit)
        )

    def first_plays_joined(self, member: Entrant) -> list[Credit]:
        """The member's plays that were a clubmate's first play of their own copy."""
        return [
            credit
            for credit in member.credits
            if any(self._first_plays[sitting] > credit.is_first_play for sitting in member.sittings(credit))
        ]


Rule = Callable[[Entrant, Club], float | None]  # None: does not qualify
Unit = Callable[[float], str] | str  # words a score in the reader's language; a plain noun stays English


@dataclass(frozen=True)
class Board:
    key: str
    title: str  # in English, like the blurb: whoever shows one translates it
    blurb: str
    rule: Rule
    unit: Unit
    decimals: int
    whole_shelf: bool  # measures the whole shelf as it is now, whatever the period

    def format(self, score: float) -> str:
        if callable(self.unit):
            return self.unit(score)
        if self.unit and not self.decimals:
            return count(int(score), self.unit)
        return f"{number(score, self.decimals)} {self.unit}".strip()


BOARDS: dict[str, Board] = {}


def board(
    title: str, blurb: str, unit: Unit = "", decimals: int = 0, whole_shelf: bool = False
) -> Callable[[Rule], Rule]:
    """Register a board. The function's name is its stored key, so it must never change."""

    def register(rule: Rule) -> Rule:
        BOARDS[rule.__name__] = Board(rule.__name__, title, blurb, rule, unit, decimals, whole_shelf)
        return rule

    return register


class BoardRow(NamedTuple):
    rank: int
    member_id: int
    name: str
    score: float


def standings(board: Board, club: Club) -> list[BoardRow]:
    """Best first; scores that read the same share a rank.

    Nobody is listed for doing badly: a score of zero or less is left off, and so is the lower half of a whole-shelf
    board. Such a board also leaves off those whose numbers are private.
    """
    scores = [
        (round(score, board.decimals), entrant)
        for entrant in club.entrants
        if (score := board.rule(entrant, club)) is not None
    ]
    scores.sort(key=lambda pair: (-pair[0], pair[1].name.casefold(), pair[1].member_id))
    if board.whole_shelf and scores:
        median = scores[(len(scores) - 1) // 2][0]
        scores = [(score, entrant) for score, entrant in scores if score >= median and entrant.visible]
    rows: list[BoardRow] = []
    for position, (score, entrant) in enumerate(scores, 1):
        if score <= 0:
            break
        rank = rows[-1].rank if rows and rows[-1].score == score else position
        rows.append(BoardRow(rank, entrant.member_id, entrant.name, score))
    return rows


def all_standings(club: Club) -> dict[str, list[BoardRow]]:
    return {key: standings(board, club) for key, board in BOARDS.items()}


def top(rows: Sequence[BoardRow], most: int) -> tuple[list[BoardRow], list[BoardRow]]:
    """The first places, and apart from them the whole of a tie that a cut at `most` rows would split."""
    if len(rows) <= most:
        return list(rows), []
    cut = rows[most].rank
    return [row for row in rows[:most] if row.rank < cut], [row for row in rows if row.rank == cut <= most]


def podium(rows: Sequence[BoardRow]) -> list[BoardRow]:
    """Those who have a medal, of a board's first `PODIUM_ROWS` or more."""
    return [row for rank in (1, 2, 3) for row in crowned([each for each in rows if each.rank == rank])]
