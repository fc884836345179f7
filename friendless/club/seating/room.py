"""A room that is to be seated, and what a seating is worth."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from friendless.club.night import Mood, advised_against
from friendless.club.pool import CUPBOARD, PooledGame
from friendless.shelf.games import appeal

# At one table of up to eight, each aim outweighs all that the next can add.
NO_SEAT = -20_000
LAST_RESORT = -2_000  # a pair, an extra table, a ninth chair, or a game that may not fit
FIRST_PLAY = 200
WISH = 20
SUGGESTED_LAST_TIME = -15
BEST_COUNT, RECOMMENDED_COUNT, ADVISED_AGAINST = 2, 1, -4  # for each seat

LARGEST_TABLE = 8
_USUAL_TABLE = 4


class Table(NamedTuple):
    game_id: int
    bringer: int
    people: tuple[int, ...]
    guests: int = 0

    @property
    def size(self) -> int:
        return len(self.people) + self.guests


@dataclass(frozen=True)
class Room:
    people: Sequence[int]
    guests: int
    offers: Sequence[PooledGame]
    mood: Mood

    @property
    def size(self) -> int:
        return len(self.people) + self.guests

    @property
    def usual_tables(self) -> int:
        """With no such limit, the most first plays would come from splitting the room into the smallest tables."""
        return -(-self.size // _USUAL_TABLE)

    def table_values(self, offer: PooledGame) -> dict[int, float]:
        """For each size that the game can take, what its table is worth whoever sits there."""
        biggest = offer.as_played_by(self.size)
        most = biggest.max_players or (max(biggest.min_players, LARGEST_TABLE) if biggest.min_players else _USUAL_TABLE)
        base = appeal(offer.game) / 20 + SUGGESTED_LAST_TIME * (offer.game.id in self.mood.recent)
        values = {}
        for size in range(2, min(most, self.size) + 1):
            game = offer.as_played_by(size)
            if not self.mood.allows(game, size):
                continue
            if size in game.best_players:
                fit = BEST_COUNT
            else:
                fit = ADVISED_AGAINST if advised_against(game, size) else RECOMMENDED_COUNT
            awkward = (size == 2) + max(size - LARGEST_TABLE, 0) + (not self.mood.is_sure_of(game))
            values[size] = base + fit * size + LAST_RESORT * awkward
        return values

    def gains(self, offer: PooledGame) -> dict[int, int]:
        """What each person adds by sitting at the game. The cupboard adds its part to any one table of it."""
        found = Counter(dict.fromkeys(offer.unplayed_by, FIRST_PLAY))
        found.update(dict.fromkeys(offer.wanted_by, WISH))
        return {person: gain for person, gain in found.items() if person == CUPBOARD or person in self.people}

    def value(self, tables: Sequence[Table]) -> float:
        offers = {offer.game.id: offer for offer in self.offers}
        total = sum(self.table_values(offers[table.game_id])[table.size] for table in tables)
        seats = {(table.game_id, person) for table in tables for person in (CUPBOARD, *table.people)}
        total += sum(self.gains(offers[game_id]).get(person, 0) for game_id, person in seats)
        total += LAST_RESORT * max(len(tables) - self.usual_tables, 0)
        return total + NO_SEAT * (self.size - sum(table.size for table in tables))
