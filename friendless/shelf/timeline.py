"""The metrics over time, and the games that time has left behind."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from friendless import metrics
from friendless.plays.ledger import Log
from friendless.shelf.games import MIN_SHELF, Game, appeal

DUSTY = timedelta(days=365)
_LONGEST = timedelta(days=3653)  # also keeps a mistyped year from flattening the picture
_SHORTEST_DRAWN = timedelta(days=7)
_STEPS = 60
_MOST_RECORDED = 400  # days drawn


class Moment(NamedTuple):
    day: date
    friendless: int
    cfm: float
    unplayed: int
    games: int
    recorded: bool  # False for an estimate from the dates of plays


def _moment(day: date, counts: Sequence[int], rate: float, recorded: bool) -> Moment:
    return Moment(day, metrics.friendless(counts), metrics.cfm(counts, rate), counts.count(0), len(counts), recorded)


def history(
    games: Sequence[Game],
    log: Log,
    figures: Mapping[date, Counter[int]],
    arrivals: Mapping[int, date],
    rate: float,
    today: date,
) -> list[Moment]:
    """The figures that were kept, led up to by an estimate. Oldest first, and ending today.

    The estimate leaves out the games that came later, so that buying one does not rewrite the past.
    """
    start = _record_start(games, figures, arrivals, today)
    first_games = [game for game in games if arrivals.get(game.id, start) <= start]
    estimated = [moment for moment in timeline(first_games, log, rate, today) if moment.day < start]
    days = sorted(day for day in figures if start <= day < today)
    days = days[:: len(days) // _MOST_RECORDED + 1]
    recorded = [_moment(day, list(figures[day].elements()), rate, True) for day in days]
    return [*estimated, *recorded, _moment(today, [game.plays for game in games], rate, True)]


def is_worth_drawing(moments: Sequence[Moment]) -> bool:
    """A few days, or lines that are all flat, would make an empty chart."""
    figures = {(each.friendless, round(each.cfm, 2), each.unplayed, each.games) for each in moments}
    return len(figures) > 1 and moments[-1].day - moments[0].day >= _SHORTEST_DRAWN


def _record_start(games: Sequence[Game], days: Collection[date], arrivals: Mapping[int, date], today: date) -> date:
    """Most of a shelf arriving on one day is its first real import, not shopping: what came before was a trial."""
    arrived = Counter(arrivals[game.id] for game in games if game.id in arrivals)
    for day, number in arrived.most_common(1):
        if number >= MIN_SHELF and number > len(games) / 2:
            return day
    return min(days, default=today)


def timeline(games: Sequence[Game], log: Log, rate: float, today: date) -> list[Moment]:
    """Today's shelf with its dated plays taken back one by one; empty when none is dated. Oldest first."""
    plays = {game.id: game.plays for game in games}
    dated = sorted((day, game_id, quantity) for (game_id, day), quantity in log.items() if day and game_id in plays)
    first = next((day for day, _, _ in dated if today - _LONGEST <= day <= today), None)
    if first is None:
        return []
    span = (today - first).days + 1
    moments = []
    for days_ago in sorted({round(span * step / _STEPS) for step in range(_STEPS + 1)}):
        day = today - timedelta(days=days_ago)
        while days_ago and dated and dated[-1][0] > day:
            _, game_id, quantity = dated.pop()
            plays[game_id] = max(plays[game_id] - quantity, 0)
        moments.append(_moment(day, list(plays.values()), rate, recorded=False))
    return moments[::-1]


class Waiting(NamedTuple):
    game: Game
    last_played: date | None  # None: never, or on no known day


def waiting(games: Sequence[Game], last_played: Mapping[int, date], today: date) -> list[Waiting]:
    """Unplayed games, likeliest first, and then those not played for a year, longest first."""
    unplayed = sorted((game for game in games if not game.plays), key=lambda game: (-appeal(game), game.name))
    played = sorted((last_played[game.id], game.id, game) for game in games if game.plays and game.id in last_played)
    return [Waiting(game, None) for game in unplayed] + [
        Waiting(game, day) for day, _, game in played if today - day >= DUSTY
    ]
