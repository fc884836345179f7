"""A sheet and the rules of play, as arrays."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from friendless.deck.sheet import GroupName, Sheet


class WayToPlay(StrEnum):
    DEAL = "deal"
    DRAFT = "draft"
    AUCTION = "auction"


@dataclass(frozen=True)
class GameSetup:
    play: WayToPlay
    players: int
    draws: int
    set_sizes: tuple[int, ...] = ()  # one for each grouping
    overbid: float = 0.0

    @property
    def share(self) -> int:
        return self.draws // self.players


class DeckArrays:
    """A card is the number of its row. One more row, `blank`, fills empty places in a hand and scores nothing.

    Groups and scored sets are numbered together, and `no_group` is one past the last.
    """

    def __init__(self, sheet: Sheet, setup: GameSetup) -> None:
        self.sheet, self.setup = sheet, setup
        rows, self.blank = sheet.rows, len(sheet.rows)
        self.copies = np.array([row.copies for row in rows])
        self.pile = np.repeat(np.arange(len(rows)), self.copies)
        self.points = np.array([*(row.points for row in rows), 0.0])
        self.cost = np.array([*(row.cost for row in rows), 0.0]) * (1 + setup.overbid / 100)
        self.icons = np.array([*(row.icons for row in rows), 0])
        self.bonus = np.array([*(row.bonuses for row in rows), [0.0] * len(sheet.groupings)]).T
        self.set_sizes = np.array(setup.set_sizes, dtype=np.int64)

        labels = list(zip(*map(sheet.groups_of, rows), strict=True))
        grouped = dict.fromkeys(label for column in labels[:-1] for label in column if label.name)
        self.names = (*grouped, *(GroupName(None, scored.name) for scored in sheet.sets))
        self.first_set, self.no_group = len(grouped), len(self.names)
        numbers = {name: number for number, name in enumerate(self.names)}
        # A line for each grouping, and a last for the sets: each card's group, and what it counts as there.
        self.member = np.array([[*(numbers.get(n, self.no_group) for n in line), self.no_group] for line in labels])
        self.lines = np.where(self.member == self.no_group, -1, self.member)[:, :-1]  # as verdicts take them
        self.weight = np.ones_like(self.member)
        self.weight[-1] = self.icons
        self.group_of, self.set_of = self.member[:-1], self.member[-1]
        self.contains = (self.member[:, None, :-1] == np.arange(self.no_group)[:, None]).any(axis=0)  # group, row
        self.group_sizes = self.contains @ self.copies
