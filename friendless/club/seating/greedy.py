"""A quick seating, for when the solver runs out of time with none."""

from collections.abc import Iterator, Sequence

from friendless.club.seating.room import LAST_RESORT, NO_SEAT, USUAL_TABLE, Candidate, Room, Table


def seat_greedily(room: Room, candidates: Sequence[Candidate]) -> list[Table]:
    """The table that is worth most for each chair, again and again."""
    free, guests = list(room.people), room.guests
    taken: list[list[Table]] = [[] for _ in candidates]
    while True:
        left = sum(map(room.party, free)) + guests
        tables_left = room.usual_tables - sum(
            len(tables) for each, tables in zip(candidates, taken, strict=True) if each.place is None
        )
        found = []
        for number, (candidate, before) in enumerate(zip(candidates, taken, strict=True)):
            for table in _next_tables(room, candidate, before, free, guests):
                gain = candidate.worth([*before, table]) - (candidate.worth(before) if before else 0)
                gain += _cost_of_leaving(left - table.size, tables_left - (candidate.place is None))
                found.append((gain / table.size, number, table))
        if not found:
            break
        _, number, table = max(found)
        taken[number].append(table)
        free = [person for person in free if person not in table.people]
        guests -= table.size - sum(map(room.party, table.people))
    return room.seating(
        [(each, table.people, table.size) for each, tables in zip(candidates, taken, strict=True) for table in tables]
    )


def _next_tables(
    room: Room, candidate: Candidate, before: Sequence[Table], free: Sequence[int], guests: int
) -> Iterator[Table]:
    """One of each size, with its share of the guests and the people who gain most."""
    offer = candidate.offer
    if len(before) >= candidate.most_tables or not (free or guests):
        return
    keenest = sorted(
        free,
        key=lambda person: (person in candidate.group, candidate.gains.get(person, 0), person in candidate.teachers),
        reverse=True,
    )
    expansion_is_taken = any(offer.needs_expansion(table.size) for table in before)
    for size in candidate.values:
        if expansion_is_taken and offer.needs_expansion(size):
            continue
        people, chairs = [], size
        for_guests = min(size * guests // (sum(map(room.party, free)) + guests), size - 1)
        for person in keenest:
            if room.party(person) <= chairs - for_guests:
                people.append(person)
                chairs -= room.party(person)
        if chairs <= guests:
            yield Table(offer.game.id, 0, tuple(people), size - len(people))  # `Room.seating` finds who brings it


def _cost_of_leaving(people: int, tables: int) -> int:
    """What the tables that are still to come will lose by it."""
    if people == 1:
        return NO_SEAT
    return LAST_RESORT if people == 2 or people > USUAL_TABLE * tables else 0
