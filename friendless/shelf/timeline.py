"""The metrics over time, and the games that time has left behind."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from friendless import metrics
from friendless.plays.ledger import Log
from friendless.shelf.games import Game, appeal

DUSTY = timedelta(days=365)
_LONGEST = timedelta(days=3653)  # also keeps a mistyped year from flattening the picture
_STEPS = 60


class Moment(NamedTuple):
    day: date
    friendless: int
    cfm: float
    unplayed: int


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
        counts = list(plays.values())
        moments.append(Moment(day, metrics.friendless(counts), metrics.cfm(counts, rate), counts.count(0)))
    return moments[::-1]


class Waiting(NamedTuple):
    game: Game
    last_played: date | None  # None: never


def waiting(games: Sequence[Game], last_played: Mapping[int, date], today: date) -> list[Waiting]:
    """Unplayed games, likeliest first, and then those not played for a year, longest first."""
    unplayed = sorted((game for game in games if not game.plays), key=lambda game: (-appeal(game), game.name))
    played = sorted((last_played[game.id], game.id, game) for game in games if game.plays and game.id in last_played)
    return [Waiting(game, None) for game in unplayed] + [
        Waiting(game, day) for day, _, game in played if today - day >= DUSTY
    ]
