"""A room that is to be seated, and what a seating is worth."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from friendless.club.night import Mood, advised_against
from friendless.club.pool import CUPBOARD, PooledGame
from friendless.shelf.games import appeal

NO_SEAT = -20_000
NO_MEMBER = -5_000  # a table of guests has nobody to log its play
LAST_RESORT = -2_000  # a pair, an extra table, a ninth chair, a missing player, or a game that may not fit
TOO_SHORT = -700
OFFERED_CHAIR = 500
SHARED_WISH = 250  # for each of a group who wished for one game, if they all get it
FIRST_PLAY = 200
TEACHER = 50
WISH = 20
SUGGESTED_LAST_TIME = -15
BEST_COUNT, RECOMMENDED_COUNT, ADVISED_AGAINST = 2, 1, -4  # for each seat

LARGEST_TABLE = 8
USUAL_TABLE = 4
_SMALLEST_GROUP = 3
_FEW_WISHES = 5
_FILLER_MINUTES, _LONG_NIGHT_MINUTES = 20, 90


class Table(NamedTuple):
    game_id: int
    bringer: int
    people: tuple[int, ...]
    guests: int = 0

    @property
    def size(self) -> int:
        return len(self.people) + self.guests


class OpenTable(NamedTuple):
    """A table that stays as it is, but may gain players."""

    offer: PooledGame
    table: Table
    chairs: int  # taken or not
    offered: bool = False  # by a member
    has_teacher: bool = False

    @property
    def free_chairs(self) -> int:
        return max(self.chairs - self.table.size, 0)


class Candidate(NamedTuple):
    """A game that could be opened, or an open table that could be filled, and what that would be worth."""

    offer: PooledGame
    values: Mapping[int, float]  # by the number who sit down, whoever they are
    gains: Mapping[int, int]  # what each person adds. The cupboard adds its part to any one table of the game
    teachers: frozenset[int]
    group: frozenset[int] = frozenset()  # those who wished for it, if they are enough for a table
    group_value: float = 0  # for each of them, if they get it together
    place: int | None = None  # among the room's open tables

    @property
    def most_tables(self) -> int:
        return len(self.offer.copies) if self.place is None else 1

    @property
    def group_size(self) -> int:
        """How many of the group make their table."""
        return min(len(self.group), max(self.values), LARGEST_TABLE)

    def worth(self, tables: Sequence[Table]) -> float:
        """Of all its tables together. At an open table, only the newcomers are given."""
        people = {person for table in tables for person in table.people}
        total = sum(self.values[table.size] for table in tables)
        total += sum(self.gains.get(person, 0) for person in (CUPBOARD, *people))
        total += TEACHER * sum(not self.teachers.isdisjoint(table.people) for table in tables)
        if len(self.group & people) >= self.group_size:
            total += self.group_value * self.group_size
        if self.place is None:
            total += NO_MEMBER * sum(not table.people for table in tables)
        return total


def chairs_for(offer: PooledGame, players: int) -> int:
    """The most that a table of this game takes, with its expansion if so many `players` need it."""
    game = offer.as_played_by(players)
    if game.max_players:
        return game.max_players
    return max(game.min_players, LARGEST_TABLE) if game.min_players else USUAL_TABLE


@dataclass(frozen=True)
class Room:
    """Those who have no table yet. A seating lists the open tables first, in their order, and then the new ones."""

    people: Sequence[int]
    guests: int  # those who may sit anywhere
    offers: Sequence[PooledGame]
    mood: Mood
    open_tables: Sequence[OpenTable] = ()
    own_guests: Mapping[int, int] = field(default_factory=dict)  # by the member whom they sit with
    played_by: Mapping[int, Collection[int]] = field(default_factory=dict)  # by game, beside its owners

    def party(self, person: int) -> int:
        return 1 + self.own_guests.get(person, 0)

    @cached_property
    def size(self) -> int:
        return sum(map(self.party, self.people)) + self.guests

    @property
    def usual_tables(self) -> int:
        """With no such limit, the most first plays would come from splitting the room into the smallest tables."""
        offered = sum(each.free_chairs for each in self.open_tables if each.offered)
        return -(-max(self.size - offered, 0) // USUAL_TABLE)

    @cached_property
    def candidates(self) -> list[Candidate]:
        found = [self._to_fill(place, each) for place, each in enumerate(self.open_tables)]
        found += map(self._to_open, self.offers)
        return [candidate for candidate in found if candidate.values]

    def _to_open(self, offer: PooledGame) -> Candidate:
        group = offer.wanted_by.intersection(self.people)
        if len(group) < max(offer.game.min_players or 0, _SMALLEST_GROUP):
            group = frozenset()
        base = appeal(offer.game) / 20
        if offer.game.id in self.mood.recent:
            base += SUGGESTED_LAST_TIME
        if 0 < (offer.game.minutes or 0) <= _FILLER_MINUTES and self.mood.minutes >= _LONG_NIGHT_MINUTES:
            base += TOO_SHORT
        values = {}
        for size in range(2, min(chairs_for(offer, self.size), self.size) + 1):
            game = offer.as_played_by(size)
            if self.mood.allows(game, size):
                in_doubt = not (group or self.mood.is_sure_of(game))
                values[size] = base + _value_of_size(offer, size) + LAST_RESORT * in_doubt
        return Candidate(offer, values, self._gains(offer), self._teachers(offer), group, self._group_value(group))

    @cached_property
    def _wishes(self) -> Counter[int]:
        return Counter(person for offer in self.offers for person in offer.wanted_by)

    def _group_value(self, group: Collection[int]) -> float:
        """Long wish lists overlap by chance, and at full weight would crowd out every first play."""
        return sum(SHARED_WISH * min(_FEW_WISHES / self._wishes[person], 1) ** 2 / len(group) for person in group)

    def _to_fill(self, place: int, open_table: OpenTable) -> Candidate:
        offer, seated = open_table.offer, open_table.table.size
        fewest = max(offer.game.min_players or 0, 2)

        def value_at(size: int) -> float:
            missing = 2 * max(fewest - size, 0)  # twice, since that is worse than a pair
            return _value_of_size(offer, size) + LAST_RESORT * missing + OFFERED_CHAIR * size * open_table.offered

        newcomers = range(1, min(open_table.free_chairs, self.size) + 1)
        values = {number: value_at(seated + number) - value_at(seated) for number in newcomers}
        gains = {person: gain for person, gain in self._gains(offer).items() if person != CUPBOARD}
        is_taught = open_table.has_teacher or not self._have_played(offer).isdisjoint(open_table.table.people)
        return Candidate(offer, values, gains, frozenset() if is_taught else self._teachers(offer), place=place)

    def _gains(self, offer: PooledGame) -> dict[int, int]:
        found = Counter(dict.fromkeys(offer.unplayed_by, FIRST_PLAY))
        found.update(dict.fromkeys(offer.wanted_by, WISH))
        return {person: gain for person, gain in found.items() if person == CUPBOARD or person in self.people}

    def _have_played(self, offer: PooledGame) -> frozenset[int]:
        owners = [owner for owner, plays in offer.plays.items() if plays]
        return frozenset([*owners, *self.played_by.get(offer.game.id, ())])

    def _teachers(self, offer: PooledGame) -> frozenset[int]:
        return self._have_played(offer).intersection(self.people)

    def value(self, tables: Sequence[Table]) -> float:
        new = tables[len(self.open_tables) :]
        total, seated = float(LAST_RESORT * max(len(new) - self.usual_tables, 0)), 0
        for candidate in self.candidates:
            if candidate.place is None:
                own = [table for table in new if table.game_id == candidate.offer.game.id]
            else:
                own = _newcomers(self.open_tables[candidate.place].table, tables[candidate.place])
            if own:
                total += candidate.worth(own)
                seated += sum(table.size for table in own)
        return total + NO_SEAT * (self.size - seated)

    def seating(self, chosen: Sequence[tuple[Candidate, Sequence[int], int]]) -> list[Table]:
        """From each table's candidate, its new people, and how many sit down there, guests included."""
        tables = [each.table for each in self.open_tables]
        spare: dict[int, list[int]] = {}
        for candidate, people, size in chosen:
            guests, game_id = size - len(people), candidate.offer.game.id
            if candidate.place is not None:
                before = tables[candidate.place]
                tables[candidate.place] = before._replace(
                    people=(*before.people, *people), guests=before.guests + guests
                )
                continue
            copies = spare.setdefault(game_id, list(candidate.offer.copies))
            bringer = next((owner for owner in copies if owner in people or owner == CUPBOARD), copies[0])
            copies.remove(bringer)
            tables.append(Table(game_id, bringer, tuple(people), guests))
        return tables


def _value_of_size(offer: PooledGame, size: int) -> float:
    game = offer.as_played_by(size)
    if size in game.best_players:
        fit = BEST_COUNT
    elif advised_against(game, size):
        fit = ADVISED_AGAINST
    else:
        fit = RECOMMENDED_COUNT
    return fit * size + LAST_RESORT * ((size == 2) + max(size - LARGEST_TABLE, 0))


def _newcomers(before: Table, after: Table) -> list[Table]:
    people = tuple(person for person in after.people if person not in before.people)
    return [after._replace(people=people, guests=after.guests - before.guests)] if after.size > before.size else []
