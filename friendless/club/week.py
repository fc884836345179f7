"""What a finished week adds up to."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import date, datetime
from typing import NamedTuple

from friendless.club.boards import BOARDS, LEAD, BoardRow, Club, podium, standings, top
from friendless.club.tables import Shown
from friendless.club.ties import LARGEST_TIE, crowned
from friendless.days import DAY
from friendless.schedule import Period, Weekly

SHOWN = 5  # places of a board, in a post
_FEW_PLAYERS, _ONE_TABLE, _FEW_GAMES = 4, 6, 2


class Activity(NamedTuple):
    games: int
    players: int
    titles: list[tuple[str, int]]  # with the members of the boards who played each; most first
    withheld: bool

    @property
    def has_plays(self) -> bool:
        return bool(self.games or self.withheld)


def activity_of(week: Shown) -> Activity:
    """Other people's plays, and games that are marked as not counted, only add to the totals."""
    people: dict[int, set[int]] = defaultdict(set)
    for table in week.tables:
        people[table.game_id] |= {seat.member_id for seat in table.seats if seat.on_boards and not seat.not_counted}
    named = [game_id for game_id in people if people[game_id] and not week.games.is_hidden(game_id)]
    popular = sorted(named, key=lambda game_id: (-len(people[game_id]), game_id))
    titles = [(week.games.name(game_id), len(people[game_id])) for game_id in popular]
    return Activity(len(people), len(week.players), titles, week.withheld)


class MonthGoal(NamedTuple):
    """First plays to reach together in a month."""

    month: date
    done: int
    target: int


def goals(week: Period, first_plays: Sequence[date], chosen: int | None, members: int) -> list[MonthGoal]:
    """This month's, after the final count of one that ended this week. With none chosen, one for each member."""
    done, this_month = Counter(day.replace(day=1) for day in first_plays), week.last.replace(day=1)
    months = sorted({week.first.replace(day=1), this_month})
    return [
        MonthGoal(month, done[month], chosen or max(members, 3))
        for month in months
        if done[month] or month == this_month
    ]


class Occasion(NamedTuple):
    """One thing that counts toward a badge. It counts once, in however many servers or weeks it is seen."""

    honour: str
    day: date
    game_id: int = 0


def occasions(
    club: Club, points: Sequence[BoardRow], goals_met: Collection[tuple[int, date]]
) -> dict[int, set[Occasion]]:
    """Each member's, from one week. `goals_met` pairs a member with a month whose goal they helped to meet."""
    found: dict[int, set[Occasion]] = defaultdict(set)
    middle = club.period.last - 3 * DAY  # servers post on different days, so a week goes by its middle
    monday = middle - middle.weekday() * DAY
    for row in podium(points) if len(points) > 1 else ():
        found[row.member_id].add(Occasion("podium", monday))
        if row.rank == 1:
            found[row.member_id].add(Occasion("won", monday))
    for entrant in club.entrants:
        for credit in club.first_plays_joined(entrant):
            found[entrant.member_id].add(Occasion("table_mate", credit.day, credit.game_id))
    for member_id, month in goals_met:
        found[member_id].add(Occasion("goal", month))
    return found


def is_small(club: Club) -> bool:
    """Such a week is one message."""
    players = sum(bool(entrant.credits) for entrant in club.entrants)
    games = {credit.game_id for entrant in club.entrants for credit in entrant.credits}
    return players <= _FEW_PLAYERS or (players <= _ONE_TABLE and len(games) <= _FEW_GAMES)


def is_one_big_tie(rows: Sequence[BoardRow]) -> bool:
    """A board that ranks nobody is not worth a message."""
    return len(rows) > LARGEST_TIE and rows[-1].rank == 1


def leaders(rows: Sequence[BoardRow]) -> frozenset[int]:
    """Those whom a post would show of this board."""
    return frozenset(row.member_id for part in top(rows, SHOWN) for row in part)


def month_before(day: date, weekly: Weekly) -> Period:
    """The last whole month before this day."""
    last = day.replace(day=1) - DAY
    return Period(last.replace(day=1), last, last - (last.weekday() - weekly.weekday) % 7 * DAY)


def winners(club: Club) -> list[BoardRow]:
    return crowned([row for row in standings(BOARDS[LEAD], club) if row.rank == 1])


def badge_server(earned_at: datetime, logged: Sequence[tuple[datetime, int]], servers: Collection[int]) -> int | None:
    """The one server that announces a badge: where its holder had just logged a play, or else their home.

    `logged` is when and where each of their plays was logged, and `servers` are those of theirs that post.
    """
    recent = [(at, server) for at, server in logged if server in servers and earned_at - DAY < at <= earned_at]
    return max(recent)[1] if recent else min(servers, default=None)
