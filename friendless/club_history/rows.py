"""A file's tables once its names are matched. From here on, a guest is only a number."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from friendless.club_history.names import Matches, name_id
from friendless.played.table import MAX_GUESTS, MAX_TIMES, Ending, Result
from friendless.plays.files import NamedTable
from friendless.shelf.games import Title


class Row(NamedTuple):
    """A table, without its people."""

    game_id: int
    day: date
    times: int
    size: int
    ending: Ending | None


class Claim(NamedTuple):
    """What a file says of one member at one table. It becomes their seat when they say That's me."""

    table: int  # the row's place in the file, and its play's id once the file is added
    won: bool
    score: float | None
    winners: int  # at the table, guests included


class WhoWins(StrEnum):
    """At tables with scores and no winners. These are in a menu's values."""

    HIGHEST = "highest"
    LOWEST = "lowest"
    UNSAID = "unsaid"


def has_only_scores(tables: Collection[NamedTable]) -> bool:
    """At any of them."""
    return any(not _ending(table) and len(set(_scores(table))) > 1 for table in tables)


def won_by_score(table: NamedTable, rule: WhoWins) -> NamedTable:
    """Equal best scores share the win. If all are equal, they may be a team's, and nothing is said."""
    scores = set(_scores(table))
    if rule == WhoWins.UNSAID or len(scores) < 2 or _ending(table):
        return table
    best = max(scores) if rule == WhoWins.HIGHEST else min(scores)
    return table._replace(seats=tuple(seat._replace(won=seat.score == best) for seat in table.seats))


def _scores(table: NamedTable) -> list[float]:
    return [seat.score for seat in table.seats if seat.score is not None]


class LeftOut(Enum):
    UNDATED = auto()
    IN_THE_FUTURE = auto()
    TOO_MANY_TIMES = auto()
    EXPANSION = auto()
    NOT_THE_CLUBS = auto()


@dataclass
class GroupLog:
    titles: dict[int, str] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    claims: dict[int, list[Claim]] = field(default_factory=dict)  # by member
    play_ids: list[int] = field(default_factory=list)  # the file's own, for each row
    left_out: Counter[LeftOut] = field(default_factory=Counter)

    def at_each_row(self) -> list[dict[int, Claim]]:
        """By member."""
        found: list[dict[int, Claim]] = [{} for _ in self.rows]
        for member_id, claims in self.claims.items():
            for claim in claims:
                found[claim.table][member_id] = claim
        return found


def group_log(
    tables: Iterable[NamedTable], games: Mapping[int, Title], matches: Matches, today: date, fewest_members: int = 0
) -> GroupLog:
    """`games` are by the file's ids. Of two names at one table that mean one member, the second is a guest."""
    log = GroupLog()
    for table in tables:
        game = games[table.game_id]
        matched = [(matches.get(name_id(seat.name)), seat) for seat in reversed(table.seats)]
        seats = {person.member_id: seat for person, seat in matched if person}
        if not table.times:
            continue
        if len(seats) < fewest_members:
            log.left_out[LeftOut.NOT_THE_CLUBS] += 1
        elif game.expansion:
            log.left_out[LeftOut.EXPANSION] += 1
        elif not table.day:
            log.left_out[LeftOut.UNDATED] += 1
        elif table.day > today:
            log.left_out[LeftOut.IN_THE_FUTURE] += 1
        elif table.times > MAX_TIMES:
            log.left_out[LeftOut.TOO_MANY_TIMES] += 1
        else:
            ending = _ending(table)
            winners = sum(seat.won for seat in table.seats) if ending == Ending.WINNERS else 0
            for member_id, seat in seats.items():
                claim = Claim(len(log.rows), seat.won and winners > 0, seat.score, winners)
                log.claims.setdefault(member_id, []).append(claim)
            size = min(max(table.size, len(table.seats), 1), MAX_GUESTS)
            log.rows.append(Row(game.id, table.day, table.times, size, ending))
            log.play_ids.append(table.play_id)
            log.titles[game.id] = game.name
    return log


def _ending(table: NamedTable) -> Ending | None:
    if table.won_together is not None:
        return Ending.WON_TOGETHER if table.won_together else Ending.LOST_TOGETHER
    return Ending.WINNERS if any(seat.won for seat in table.seats) else None


def result_of(row: Row, claims: Mapping[int, Claim]) -> Result:
    """With these members seated. Any other winner is a guest."""
    winners = frozenset(member_id for member_id, claim in claims.items() if claim.won)
    in_all = max((claim.winners for claim in claims.values()), default=1)
    scores = {member_id: claim.score for member_id, claim in claims.items() if claim.score is not None}
    return Result(row.ending, winners, row.ending == Ending.WINNERS and len(winners) < in_all, scores)
