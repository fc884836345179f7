"""Any set-collection deck, as its designer wrote it down."""

from dataclasses import dataclass
from typing import NamedTuple

from friendless.deck.cards import Card

MAX_GROUPINGS = 6


class GroupName(NamedTuple):
    grouping: str | None  # None for a set with set points or a majority
    name: str


class CardRow(NamedTuple):
    """A card and its copies. `groups` and `bonuses` follow the sheet's groupings; a blank group is none."""

    title: str
    copies: int = 1
    points: float = 0.0
    cost: float = 0.0
    groups: tuple[str, ...] = ()
    bonuses: tuple[float, ...] = ()
    set: str = ""  # blank unless the set scores
    icons: int = 1
    author: str = ""

    @property
    def is_penalty(self) -> bool:
        """A card that takes points away, or does nothing, is probably meant to be poor."""
        return self.points < 0 or not (self.points or self.set or any(self.groups))


class ScoredSet(NamedTuple):
    name: str
    totals: tuple[float, ...] = ()  # for holding 1, 2, 3… icons
    repeats: bool = False
    majority: tuple[float, ...] = ()  # for the most icons, the second most…

    def total(self, icons: int) -> float:
        if not self.totals:
            return 0.0
        steps = (0.0, *self.totals)
        if self.repeats:
            full, rest = divmod(icons, len(self.totals))
            return full * steps[-1] + steps[rest]
        return steps[min(icons, len(self.totals))]


@dataclass(frozen=True)
class Sheet:
    rows: tuple[CardRow, ...]
    groupings: tuple[str, ...] = ()  # such as era and genre, or suit and rank
    sets: tuple[ScoredSet, ...] = ()
    points_heading: str = "points"
    cost_heading: str = "cost"
    unused_columns: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return sum(row.copies for row in self.rows)

    @property
    def suits_formula(self) -> bool:
        """The post's formula knows two groupings, with every card in both, and no other way to score."""
        return len(self.groupings) == 2 and not self.sets and all(all(row.groups) for row in self.rows)

    def groups_of(self, row: CardRow) -> list[GroupName]:
        """One for each grouping, and last its set. The name is blank where it is in none."""
        return [*map(GroupName, self.groupings, row.groups), GroupName(None, row.set)]

    def cards(self) -> tuple[Card, ...]:
        """For the formula, which calls the first grouping the era and the second the genre."""
        cards = []
        for row in self.rows:
            (era, genre), (era_bonus, genre_bonus) = row.groups, row.bonuses
            cards.append(
                Card(row.title, row.author, row.cost, row.points, era, genre, era_bonus, genre_bonus, row.copies)
            )
        return tuple(cards)
