"""A deck's cards, and the rules that they are valued under."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from friendless.errors import FriendlessError
from friendless.text import count

MAX_CARDS = 10_000  # copies included
MAX_SET = 30
MAX_OVERBID = 1_000


class Card(NamedTuple):
    title: str
    author: str
    auction_price: float
    store_price: float
    era: str
    genre: str
    era_bonus: float
    genre_bonus: float
    copies: int = 1


class OddsMethod(StrEnum):
    PUBLISHED = "published"
    EXACT = "exact"
    ONE_BONUS = "one-bonus"


@dataclass(frozen=True)
class FormulaRules:
    draws: int = 90
    method: OddsMethod = OddsMethod.ONE_BONUS
    era_set: int = 5
    genre_set: int = 4
    players: int = 1
    overbid: float = 0.0  # per cent above the listed auction price

    def __post_init__(self) -> None:
        if self.draws < 1:
            raise FriendlessError("There must be at least 1 draw.")
        if not 1 <= self.players <= self.draws:
            raise FriendlessError(f"Players must be from 1 to the number of draws, {self.draws:,}.")
        check_sets(self.era_set, self.genre_set)
        if not 0 <= self.overbid <= MAX_OVERBID:
            raise FriendlessError(f"The overbid must be a percentage from 0 to {MAX_OVERBID:,}.")

    @property
    def share(self) -> int:
        """The draws that a set must come from: one player's."""
        return self.draws // self.players

    def check(self, cards: Sequence[Card]) -> None:
        check_size(deck_size(cards), self.draws)


def check_sets(*sizes: int) -> None:
    if not all(1 <= size <= MAX_SET for size in sizes):
        raise FriendlessError(f"A set must have from 1 to {MAX_SET} cards.")


def check_size(size: int, draws: int) -> None:
    if size > MAX_CARDS:
        raise FriendlessError(f"The deck has {size:,} cards, counting copies. The limit is {MAX_CARDS:,}.")
    if draws > size:
        raise FriendlessError(
            f"{count(draws, 'draw')} is more than the deck's {count(size, 'card')}. Set draws to {size:,} or fewer."
        )


def deck_size(cards: Sequence[Card]) -> int:
    return sum(card.copies for card in cards)


def name_key(name: str) -> str:
    """Equal for spellings of one name, such as `Sci-Fi` and `sci fi`."""
    return re.sub(r"[\s_‐-―-]+", " ", unicodedata.normalize("NFKC", name).casefold().strip().removesuffix("."))
