"""What did the club play? Each table once, and nothing that would give one member's private log away."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from friendless.club.games import ClubGames
from friendless.played.table import Ending
from friendless.plays.ledger import Log

FEWEST_PEOPLE = 3  # behind a figure that draws on files, links, DMs or solo entries


class Seat(NamedTuple):
    member_id: int
    game_id: int  # in their own ledger, as are the day and the times
    day: date | None
    times: int
    on_boards: bool
    not_counted: bool  # they have left the game out of their numbers
    won: bool = False  # as one of the named winners
    score: float | None = None


class PlayedTable(NamedTuple):
    day: date | None
    play_id: int | None  # None unless it was logged in this server
    game_id: int
    times: int  # 0 where another entry tells of the same plays
    size: int  # with its guests
    posted: bool = False  # the channel has seen it
    only_player: int | None = None  # of an entry that may be one person's word for a larger table
    seats: Sequence[Seat] = ()
    from_history: bool = False  # it came in a file of the club's past plays
    ending: Ending | None = None
    other_winners: int = 0  # than those among the seats: a guest, and anyone who has yet to say That's me
    guests: int = 0  # at a table of history, where they include the members who have not answered
    members: int = 0  # for whom a table that was logged by hand counts, unless it is known to be a further play
    kept_place: int | None = None  # the cupboard's logged plays before it, as they were when an older entry changed

    @property
    def has_a_loser(self) -> bool:
        return self.size > self.other_winners + sum(seat.won for seat in self.seats)


def each_once(logged: Iterable[PlayedTable], games: ClubGames) -> list[PlayedTable]:
    """The tables under their club games, oldest first.

    People at one table may each press We played this, which logs only the presser. So of the entries that name one
    person, only one person's count, and none if a whole table logged that game that day.
    """
    tables = list(_without_logged_again([table._replace(game_id=games.id_of(table.game_id)) for table in logged]))
    speaker: dict[tuple[int, date | None], int | None] = {}
    for table in sorted(tables, key=lambda each: (each.only_player is not None, -each.times, each.play_id)):
        speaker.setdefault((table.game_id, table.day), table.only_player)
    return [
        table if table.only_player in (None, speaker[table.game_id, table.day]) else table._replace(times=0)
        for table in sorted(tables, key=lambda each: (each.day, each.play_id))
    ]


def _without_logged_again(tables: Sequence[PlayedTable]) -> Iterator[PlayedTable]:
    """A table adds no play to history of its game and day, if its members may be the guests there.

    Nobody asked them whether it is the same play, since they had no seat. Tables that were logged before a file were
    compared with it when it was added.
    """
    past: dict[tuple[int, date | None], list[PlayedTable]] = defaultdict(list)
    for table in tables:
        if table.guests:
            past[table.game_id, table.day].append(table)
    covered: Counter[int | None] = Counter()
    for table in tables:
        times = table.times
        for old in past.get((table.game_id, table.day), ()) if table.members and not table.only_player else ():
            if (old.play_id or 0) < (table.play_id or 0) and table.members <= old.guests:
                same = min(times, old.times - covered[old.play_id])
                covered[old.play_id] += same
                times -= same
        yield table if times == table.times else table._replace(times=times)


def played_elsewhere(ledgers: Iterable[Seat], here: Sequence[PlayedTable], games: ClubGames) -> list[PlayedTable]:
    """What members' ledgers hold beyond the tables that were logged here.

    Such plays do not say who was there, so members who played a game on one day are taken to have played it together.
    """
    seated: Counter[tuple[int, int, date | None]] = Counter()
    seated_at: dict[tuple[int, int, date | None], int] = {}
    logged: Counter[tuple[int, date | None]] = Counter()
    for table in here:
        logged[table.game_id, table.day] += table.times
        for seat in table.seats:
            seated[seat.member_id, seat.game_id, seat.day] += seat.times
            seated_at[seat.member_id, seat.game_id, seat.day] = table.game_id
    together: dict[tuple[int, date | None], list[Seat]] = defaultdict(list)
    for seat in ledgers:
        own = (seat.member_id, seat.game_id, seat.day)
        if seat.times > seated[own]:
            together[seated_at.get(own) or games.id_of(seat.game_id), seat.day].append(seat)
    tables = []
    for (game_id, day), seats in together.items():
        further = max(max(seat.times for seat in seats) - logged[game_id, day], 0)
        tables.append(PlayedTable(day, None, game_id, further, size=len(seats), seats=seats))
    return tables


@dataclass(frozen=True)
class Shown:
    """The tables of a period that anyone in the server may see."""

    games: ClubGames
    tables: Sequence[PlayedTable]
    withheld: bool  # there are others, of too few people

    @property
    def players(self) -> set[int]:
        return {seat.member_id for table in self.tables for seat in table.seats}

    @property
    def has_unknown_players(self) -> bool:
        """History may be nearly all guests, so that a number of members says little of how many played."""
        return any(table.guests for table in self.tables)

    @property
    def log(self) -> Log:
        """Of base games: an expansion is played with one."""
        log: Counter[tuple[int, date | None]] = Counter()
        for table in self.tables:
            if table.times and not self.games.game(table.game_id).expansion:
                log[table.game_id, table.day] += table.times
        return log


class ClubTables:
    """The only way to the private tables is through `shown`. `open_logs` are of those who need no such cover."""

    def __init__(self, games: ClubGames, tables: Iterable[PlayedTable], open_logs: Collection[int]) -> None:
        self.games, self._open_logs = games, set(open_logs)
        self._tables = list(tables)

    @property
    def logged_here(self) -> list[PlayedTable]:
        """For the cupboard, whose games are the club's own, whoever plays them."""
        return [table for table in self._tables if table.play_id]

    def shown(self, first: date = date.min, last: date = date.max) -> Shown:
        """An undated play belongs to all time only."""
        tables = [
            table
            for table in self._tables
            if first <= (table.day or date.min) <= last
            and (table.posted or any(seat.on_boards for seat in table.seats))
        ]
        if len({seat.member_id for table in tables for seat in table.seats}) >= FEWEST_PEOPLE:
            return Shown(self.games, tables, withheld=False)
        private = {seat.member_id for table in tables if not table.posted for seat in table.seats}
        if private <= self._open_logs:
            return Shown(self.games, tables, withheld=False)
        return Shown(self.games, [table for table in tables if table.posted], withheld=True)
