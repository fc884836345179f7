"""Which of a file's rows the club has already. A row is known by its game, day and people, never by its place."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from friendless.club_history.rows import Claim, GroupLog, Row

Results = Mapping[int, tuple[bool, float | None]]  # by member: whether they won, and their score
Keys = Callable[[Results], Iterable[Hashable]]


class KnownTable(NamedTuple):
    play_id: int
    game_id: int
    day: date
    times: int
    people: Results  # those who are seated, and those of whom a file has said so
    from_history: bool  # no file adds anyone to a table that was logged by hand
    same_sender: bool = False
    declined: frozenset[int] = frozenset()  # of its people: they have said Not me


@dataclass
class Additions:
    rows: dict[int, Row] = field(default_factory=dict)  # by their places in the file
    at_new: dict[int, list[Claim]] = field(default_factory=dict)  # by member; at those places
    at_known: dict[int, list[Claim]] = field(default_factory=dict)  # by member; at tables from earlier files
    known: int = 0  # rows
    in_the_way: set[int] = field(default_factory=set)  # members who may hold a seat that is now another's

    def __bool__(self) -> bool:
        return bool(self.rows or self.at_known)

    def claims(self, play_ids: Mapping[int, int]) -> dict[int, list[Claim]]:
        """All of each member's, once the rows at these places have become these plays."""
        found = {member_id: list(claims) for member_id, claims in self.at_known.items()}
        for member_id, claims in self.at_new.items():
            found.setdefault(member_id, []).extend(Claim(play_ids[each.table], *each[1:]) for each in claims)
        return found


def additions(log: GroupLog, known: Iterable[KnownTable], club_id: Callable[[int], int]) -> Additions:
    """`club_id` gives one id for all that a game goes by."""
    club_ids = {game_id: club_id(game_id) for game_id in log.titles}
    places: dict[tuple[int, date], list[int]] = defaultdict(list)
    for place, row in enumerate(log.rows):
        places[club_ids[row.game_id], row.day].append(place)
    alike: dict[tuple[int, date], list[KnownTable]] = defaultdict(list)
    for table in known:
        alike[club_id(table.game_id), table.day].append(table)

    found, at_each_row = Additions(), log.at_each_row()
    for key, of_one_day in places.items():
        rows = {place: log.rows[place] for place in of_one_day}
        _add_day(found, rows, at_each_row, alike.get(key, ()))
    return found


def _add_day(
    found: Additions, rows: Mapping[int, Row], claims: Sequence[Mapping[int, Claim]], known: Sequence[KnownTable]
) -> None:
    """All are of one game and day. However they pair off, nobody ends with more plays than either side gives them."""
    left = {place: row.times for place, row in rows.items()}
    pairs = _pair_off(left, claims, known) if known else []
    due: Counter[int] = Counter()
    for place, row in rows.items():
        for member_id in claims[place]:
            due[member_id] += row.times
    for table in known:
        for member_id in table.people:
            due[member_id] -= table.times

    for place, times in left.items():
        if not times:
            found.known += 1
            continue
        found.rows[place] = rows[place]._replace(times=times)
        for member_id, claim in claims[place].items():
            if due[member_id] > 0:
                due[member_id] -= times
                found.at_new.setdefault(member_id, []).append(claim)
    claimed = set()
    for place, table in pairs:
        # A name that was matched to the wrong member has one seat, and the right one must not take a third person's.
        replaced = table.people.keys() - table.declined - claims[place].keys() if table.same_sender else set()
        for member_id in claims[place].keys() - table.people.keys() if table.from_history else ():
            if due[member_id] > 0 and replaced:
                found.in_the_way |= replaced
            elif due[member_id] > 0 and (member_id, table.play_id) not in claimed:
                due[member_id] -= table.times
                claimed.add((member_id, table.play_id))
                found.at_known.setdefault(member_id, []).append(claims[place][member_id]._replace(table=table.play_id))


def _pair_off(
    left: dict[int, int], claims: Sequence[Mapping[int, Claim]], known: Sequence[KnownTable]
) -> list[tuple[int, KnownTable]]:
    """The most alike first. `left` has each row's plays, and is left with those that no known table accounts for."""
    seen = {member_id for table in known for member_id in table.people}
    results = {
        place: {who: (claim.won, claim.score) for who, claim in claims[place].items() if who in seen} for place in left
    }
    room = {table.play_id: table.times for table in known}
    pairs = []

    def pair(tables: Iterable[KnownTable], places: Iterable[int], keys: Keys) -> None:
        waiting: dict[Hashable, deque[KnownTable]] = defaultdict(deque)
        for table in tables:
            for key in keys(table.people) if room[table.play_id] else ():
                waiting[key].append(table)
        for place in places:
            for queue in (waiting[key] for key in keys(results[place])) if left[place] else ():
                while queue and left[place]:
                    if taken := min(room[queue[0].play_id], left[place]):
                        room[queue[0].play_id] -= taken
                        left[place] -= taken
                        pairs.append((place, queue[0]))
                    if not room[queue[0].play_id]:
                        queue.popleft()

    pair(known, left, lambda people: [frozenset(people.items())] if people else [])
    pair(known, left, lambda people: people.items())
    pair(known, left, lambda people: people.keys())
    # With no player in common they are two tables, unless one side names no member, or the sender has matched anew.
    pair([table for table in known if table.same_sender or not table.people], left, lambda _: [None])
    pair(known, [place for place in left if not claims[place]], lambda _: [None])
    return pairs
