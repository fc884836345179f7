"""The best seating, as an integer programme for HiGHS.

It chooses how many tables of each size each game gets, and who sits at a game that they gain from.
Everyone else is alike to it, and takes the chairs that are left.
"""

import heapq
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from friendless.club.pool import CUPBOARD, PooledGame
from friendless.club.seating.room import LARGEST_TABLE, LAST_RESORT, NO_SEAT, Room, Table

SECONDS = 10  # after which the best seating so far is taken
_CLOSE_ENOUGH = 1.5  # of value, for each person beyond one large table: never as much as a first play
PROVEN_WITHIN = 0.005  # of the best value, by an exhaustive search
_GAMES_A_PERSON = 12


class Candidate(NamedTuple):
    offer: PooledGame
    values: Mapping[int, float]  # by size
    gains: Mapping[int, int]  # by person


class Choice(NamedTuple):
    offer: PooledGame
    sizes: list[int]  # of its tables
    keen: list[int]  # those who sit at it for a first play or a wish


def seat(room: Room, exhaustive: bool = False) -> list[Table]:
    """Those whom no game can take are left out. `exhaustive` considers every game, for as long as that takes."""
    candidates = [Candidate(offer, room.table_values(offer), room.gains(offer)) for offer in room.offers]
    candidates = [each for each in candidates if each.values]
    if not candidates:
        return []
    return _fill_chairs(room, _choose(room, candidates if exhaustive else _shortlist(room, candidates), exhaustive))


def _shortlist(room: Room, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Each person's most promising games, and enough of the best for each size to fill the room."""
    for_person, for_size = defaultdict(list), defaultdict(list)
    for place, (_, values, gains) in enumerate(candidates):
        keenest = sorted(gains.values(), reverse=True)
        promise = {size: value + sum(keenest[:size]) for size, value in values.items()}
        for person, gain in gains.items():
            for_person[person, gain].append((max(promise.values()), place))
        for size, value in values.items():
            for_size[size, "keen"].append((promise[size], place))
            for_size[size, "anyone"].append((value + gains.get(CUPBOARD, 0), place))
    kept = {place for games in for_person.values() for _, place in heapq.nlargest(_GAMES_A_PERSON, games)}
    for (size, _), games in for_size.items():
        kept |= {place for _, place in heapq.nlargest(room.size // size + _GAMES_A_PERSON, games)}
    return [candidates[place] for place in sorted(kept)]


def _choose(room: Room, candidates: Sequence[Candidate], exhaustive: bool) -> list[Choice]:
    import highspy  # here, so that only a worker pays for it

    model = highspy.Highs()  # type: ignore[no-untyped-call]
    model.silent()
    model.setOptionValue("threads", 1)
    model.setOptionValue("presolve", "off")  # it finds little here, and takes long
    # The bot's is not a relative gap, which one last resort would widen past a first play.
    model.setOptionValue("mip_rel_gap", PROVEN_WITHIN if exhaustive else 0.0)
    model.setOptionValue("mip_abs_gap", 0.0 if exhaustive else _CLOSE_ENOUGH * max(room.size - LARGEST_TABLE, 0))
    if not exhaustive:
        model.setOptionValue("time_limit", float(SECONDS))

    variables, all_tables, all_chairs, places = [], [], [], defaultdict(list)
    for offer, values, gains in candidates:
        tables = {size: model.addIntegral(ub=len(offer.copies), obj=value) for size, value in values.items()}
        sits = {person: model.addBinary(obj=gain) for person, gain in gains.items()}
        count = model.qsum(tables.values())
        chairs = model.qsum(size * number for size, number in tables.items())
        model.addConstr(count <= len(offer.copies))
        if expanded := [number for size, number in tables.items() if offer.needs_expansion(size)]:
            model.addConstr(model.qsum(expanded) <= 1)
        for sitting in sits.values():
            model.addConstr(sitting <= count)
        sits.pop(CUPBOARD, None)  # it takes no chair
        if len(sits) > min(values):
            model.addConstr(model.qsum(sits.values()) <= chairs)
        for person, sitting in sits.items():
            places[person].append(sitting)
        variables.append((offer, tables, sits))
        all_tables.append(count)
        all_chairs.append(chairs)

    for choices in places.values():
        model.addConstr(model.qsum(choices) <= 1)
    model.addConstr(model.qsum(all_chairs) + model.addIntegral(obj=NO_SEAT) == room.size)
    model.addConstr(model.qsum(all_tables) - model.addIntegral(obj=LAST_RESORT) <= room.usual_tables)
    model.changeObjectiveSense(highspy.ObjSense.kMaximize)
    model.run()

    solution = model.getSolution()
    if not solution.value_valid:
        return []
    taken = [round(value) for value in solution.col_value]
    chosen = []
    for offer, tables, sits in variables:
        if sizes := [size for size, number in tables.items() for _ in range(taken[number.index])]:
            chosen.append(Choice(offer, sizes, [person for person, sitting in sits.items() if taken[sitting.index]]))
    return chosen


def _fill_chairs(room: Room, chosen: Sequence[Choice]) -> list[Table]:
    """Those who gain from a game sit first, then its other owners, then anyone, and the guests last."""
    free = [person for person in room.people if not any(person in choice.keen for choice in chosen)]
    for offer, sizes, keen in chosen:
        owners = [person for person in free if person in offer.plays][: sum(sizes) - len(keen)]
        keen += owners
        free = [person for person in free if person not in owners]
    for person in free:  # spread out, since a table of guests has nobody to log its play
        if unfilled := [choice for choice in chosen if len(choice.keen) < sum(choice.sizes)]:
            min(unfilled, key=lambda choice: len(choice.keen) / len(choice.sizes)).keen.append(person)

    tables = []
    for offer, sizes, people in chosen:
        copies = list(offer.copies)
        chairs = sorted((chair, number) for number, size in enumerate(sizes) for chair in range(size))
        for number, size in enumerate(sizes):
            seated = [person for person, (_, table) in zip(people, chairs, strict=False) if table == number]
            bringer = next((owner for owner in copies if owner in seated or owner == CUPBOARD), copies[0])
            copies.remove(bringer)
            tables.append(Table(offer.game.id, bringer, tuple(seated), size - len(seated)))
    return tables
