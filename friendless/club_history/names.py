"""The names in a file of plays, and whose they may be."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from friendless.plays.files import NamedTable, PlayFile, name_key
from friendless.shelf.games import Play

MAX_NAMES = 300  # that can be matched; the rarer ones are guests


class FileName(NamedTuple):
    id: int
    name: str
    tables: int


class Person(NamedTuple):
    member_id: int
    name: str  # in Discord


Matches = Mapping[int, Person]  # by the id of a file's name


@lru_cache(maxsize=4096)
def name_id(name: str) -> int:
    """It stands for the name in a menu and in the database. `Zoë` and `zoe` have the same."""
    return 1 + int.from_bytes(hashlib.sha256(name_key(name).encode(errors="replace")).digest()[:6], "big")


def names_in(tables: Iterable[NamedTable]) -> list[FileName]:
    """The commonest first, each as it is first spelt."""
    spelt = Counter(seat.name for table in tables for seat in table.seats)
    found: dict[int, FileName] = {}
    for name, times in spelt.items():
        known = found.get(name_id(name), FileName(name_id(name), name, 0))
        found[known.id] = known._replace(tables=known.tables + times)
    return sorted(found.values(), key=lambda each: -each.tables)


def likely_matches(names: Iterable[FileName], people: Mapping[int, str]) -> dict[int, Person]:
    """A name that is one person's whole name in Discord or, failing that, one person's first word."""
    whole: dict[int, list[Person]] = defaultdict(list)
    first_word: dict[int, list[Person]] = defaultdict(list)
    for person in map(Person._make, people.items()):
        whole[name_id(person.name)].append(person)
        first_word[name_id(person.name.partition(" ")[0])].append(person)
    candidates = {each.id: whole.get(each.id) or first_word.get(each.id, []) for each in names}
    return {key: found[0] for key, found in candidates.items() if len(found) == 1}


def plays_of_one(file: PlayFile, tables: Iterable[NamedTable], own_id: int) -> PlayFile:
    """The file as the log of the person with that name, with their results."""
    plays = []
    for number, table in enumerate(tables, start=1):
        own = next((seat for seat in table.seats if name_id(seat.name) == own_id), None)
        if own:
            won = own.won if any(seat.won for seat in table.seats) else table.won_together
            play = Play(table.play_id or number, table.game_id, table.day, table.times, table.minutes)
            plays.append(play._replace(won=won, score=own.score))
    played = {play.game_id for play in plays}
    titles = tuple(title for title in file.titles if title.id in played)
    undated = min(file.unreadable_dates, sum(not play.day for play in plays))
    return replace(file, plays=tuple(plays), titles=titles, unreadable_dates=undated)
