"""The best seating, as an integer programme for HiGHS.

It chooses how many tables of each size each game gets, and who sits at a game that they gain from or can teach.
Everyone else is alike to it, and takes the chairs that are left. Who has played with whom is never known to it.
"""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from friendless.club.pool import CUPBOARD
from friendless.club.seating.greedy import seat_greedily
from friendless.club.seating.room import (
    LARGEST_TABLE,
    LAST_RESORT,
    NO_MEMBER,
    NO_SEAT,
    TEACHER,
    Candidate,
    Room,
    Table,
)

SECONDS = 10  # after which the best seating so far is taken
_CLOSE_ENOUGH = 1.5  # of value, for each person beyond one large table: never as much as a first play
PROVEN_WITHIN = 0.005  # of the best value, by an exhaustive search
_GAMES_A_PERSON = 12


class Choice(NamedTuple):
    candidate: Candidate
    sizes: list[int]  # of its tables
    keen: list[int]  # those whom the solver put there by name


class Variables(NamedTuple):
    """One candidate's part of the programme."""

    candidate: Candidate
    tables: dict[int, Any]  # how many there are, by size
    sits: dict[int, Any]  # by person


def seat(room: Room, exhaustive: bool = False, seconds: float = SECONDS) -> list[Table]:
    """Those whom no game can take are left out. `exhaustive` considers every game, for as long as that takes."""
    if not room.candidates:
        return room.seating([])
    candidates = room.candidates if exhaustive else shortlist(room)
    chosen, finished = _choose(room, candidates, None if exhaustive else seconds)
    solved = _fill_chairs(room, chosen)
    return solved if finished else max(solved, seat_greedily(room, candidates), key=room.value)


def shortlist(room: Room) -> list[Candidate]:
    """Open tables, shared wishes, each person's most promising games, and enough of each size to fill the room."""
    for_person, for_size = defaultdict(list), defaultdict(list)
    kept = set()
    for number, candidate in enumerate(room.candidates):
        if candidate.group or candidate.place is not None:
            kept.add(number)
        keenest = sorted(candidate.gains.values(), reverse=True)
        taught = TEACHER if candidate.teachers else 0
        promise = {size: value + taught + sum(keenest[:size]) for size, value in candidate.values.items()}
        for person, gain in candidate.gains.items():
            for_person[person, gain].append((max(promise.values()), number))
        for size, value in candidate.values.items():
            for_size[size, "keen"].append((promise[size], number))
            for_size[size, "anyone"].append((value + taught + candidate.gains.get(CUPBOARD, 0), number))
    kept |= {number for games in for_person.values() for _, number in heapq.nlargest(_GAMES_A_PERSON, games)}
    for (size, _), games in for_size.items():
        kept |= {number for _, number in heapq.nlargest(room.size // size + _GAMES_A_PERSON, games)}
    return [room.candidates[number] for number in sorted(kept)]


def _choose(room: Room, candidates: Sequence[Candidate], seconds: float | None) -> tuple[list[Choice], bool]:
    """Also says whether the search was finished in time."""
    import highspy  # here, so that only a worker pays for it

    model = highspy.Highs()  # type: ignore[no-untyped-call]
    model.silent()
    model.setOptionValue("threads", 1)
    model.setOptionValue("presolve", "off")  # it finds little here, and takes long
    if seconds is None:
        model.setOptionValue("mip_rel_gap", PROVEN_WITHIN)
    else:
        model.setOptionValue("time_limit", float(seconds))
        model.setOptionValue("mip_rel_gap", 0.0)  # one last resort would widen a relative gap past a first play
        model.setOptionValue("mip_abs_gap", _CLOSE_ENOUGH * max(room.size - LARGEST_TABLE, 0))

    parts = [_add_candidate(model, room, candidate) for candidate in candidates]
    _add_room(model, room, parts)
    model.changeObjectiveSense(highspy.ObjSense.kMaximize)
    model.run()

    solution = model.getSolution()
    if not solution.value_valid:
        return [], False
    taken = [round(value) for value in solution.col_value]
    chosen = []
    for candidate, tables, sits in parts:
        if sizes := [size for size, number in tables.items() for _ in range(taken[number.index])]:
            chosen.append(Choice(candidate, sizes, [person for person, there in sits.items() if taken[there.index]]))
    return chosen, model.getModelStatus() == highspy.HighsModelStatus.kOptimal


def _add_candidate(model: Any, room: Room, candidate: Candidate) -> Variables:
    most = candidate.most_tables
    tables = {size: model.addIntegral(ub=most, obj=value) for size, value in candidate.values.items()}
    count = model.qsum(tables.values())
    model.addConstr(count <= most)
    if expanded := [number for size, number in tables.items() if candidate.offer.needs_expansion(size)]:
        model.addConstr(model.qsum(expanded) <= 1)

    hosts = [person for person in room.people if 1 < room.party(person) <= max(tables)]
    named = sorted({*candidate.gains, *candidate.teachers, *hosts})
    sits = {person: model.addBinary(obj=candidate.gains.get(person, 0)) for person in named}
    for there in sits.values():
        model.addConstr(there <= count)
    sits.pop(CUPBOARD, None)  # it takes no chair
    if sum(map(room.party, sits)) > min(tables):
        chairs = model.qsum(size * number for size, number in tables.items())
        model.addConstr(model.qsum(room.party(person) * there for person, there in sits.items()) <= chairs)
    if most > 1:
        for person, there in sits.items():
            if room.party(person) > 1:  # the chairs of two tables would add up, but a party cannot be split
                model.addConstr(count + (most - 1) * there <= most)

    if candidate.teachers:
        taught = model.addVariable(ub=most, obj=TEACHER)
        model.addConstr(taught <= count)
        model.addConstr(taught <= model.qsum(sits[person] for person in candidate.teachers))
    if candidate.group:
        together = model.addBinary(obj=candidate.group_value * candidate.group_size)
        model.addConstr(candidate.group_size * together <= model.qsum(sits[person] for person in candidate.group))
        if candidate.group_size == len(candidate.group):  # implied, but it shortens the search
            for person in candidate.group:
                model.addConstr(together <= sits[person])
    return Variables(candidate, tables, sits)


def _add_room(model: Any, room: Room, parts: Sequence[Variables]) -> None:
    places = defaultdict(list)
    for part in parts:
        for person, there in part.sits.items():
            places[person].append(there)
    for choices in places.values():
        model.addConstr(model.qsum(choices) <= 1)

    unseated = model.addIntegral(obj=NO_SEAT)
    chairs = model.qsum(size * number for part in parts for size, number in part.tables.items())
    model.addConstr(chairs + unseated == room.size)
    if hosts := [person for person in room.people if room.party(person) > 1]:  # seated by name, or not at all
        placed = model.qsum(room.party(person) * there for person in hosts for there in places[person])
        model.addConstr(placed + unseated >= sum(map(room.party, hosts)))

    new = [part for part in parts if part.candidate.place is None]
    opened = model.qsum(number for part in new for number in part.tables.values())
    model.addConstr(opened - model.addIntegral(obj=LAST_RESORT) <= room.usual_tables)
    if room.guests:  # each table with nobody named at it takes one of the members who are left
        lacking = [model.addVariable() for _ in new]
        for part, lack in zip(new, lacking, strict=True):
            model.addConstr(model.qsum(part.tables.values()) - model.qsum(part.sits.values()) <= lack)
        alone = [person for person in room.people if room.party(person) == 1]
        named = [there for person in alone for there in places[person]]
        model.addConstr(model.qsum([*lacking, *named]) - model.addIntegral(obj=NO_MEMBER) <= len(alone))


@dataclass
class _Filling:
    candidate: Candidate
    size: int
    chairs_taken: int = 0
    people: list[int] = field(default_factory=list)

    @property
    def members(self) -> int:
        return len(self.people) + (self.candidate.place is not None)  # an open table has some already


def _fill_chairs(room: Room, chosen: Sequence[Choice]) -> list[Table]:
    """The keen sit first, then a member at each table with none, then owners, then anyone, and the guests last."""

    def sit(person: int, tables: Sequence[_Filling]) -> bool:
        roomy = [table for table in tables if table.chairs_taken + room.party(person) <= table.size]
        if roomy:
            emptiest = min(roomy, key=lambda table: table.members)
            emptiest.people.append(person)
            emptiest.chairs_taken += room.party(person)
        return bool(roomy)

    tables: list[_Filling] = []
    for candidate, sizes, keen in chosen:
        own = [_Filling(candidate, size) for size in sizes]
        for person in sorted(keen, key=lambda person: person not in candidate.teachers):
            sit(person, own)
        tables += own

    seated = {person for table in tables for person in table.people}
    free = [person for person in room.people if person not in seated and room.party(person) == 1]
    for table in tables:
        if free and not table.members:
            first = next((person for person in free if person in table.candidate.offer.plays), free[0])
            sit(first, [table])
            free.remove(first)
    free = [person for person in free if not sit(person, [t for t in tables if person in t.candidate.offer.plays])]
    for person in free:
        sit(person, tables)
    return room.seating([(table.candidate, table.people, table.size) for table in tables])
