"""Which game to nudge a member toward, and why."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from random import Random

from friendless import metrics
from friendless.schedule import local_day
from friendless.shelf.games import Game, Marks, appeal, counted
from friendless.shelf.timeline import Waiting, waiting

PATIENCE = 3  # ignored nudges in a row, after which they pause
_EARLIEST = "Pacific/Honolulu"  # for a member whose clock we do not know


@dataclass(frozen=True)
class Suggestion:
    """A game, and what one play of it would do."""

    game: Game
    last_played: date | None
    friendless_before: int
    friendless_after: int
    cfm_gain: float


def choose(
    games: Sequence[Game],
    marks: Marks,
    last_played: Mapping[int, date],
    recent: Sequence[int],
    today: date,
    random: Random,
) -> Waiting | None:
    """An unplayed game or, failing that, a dusty one. `recent` holds the games suggested before, newest first."""
    barred = marks.never_nudge | set(recent[:1])
    playable = [g for g in counted(games, marks) if not (g.for_trade or g.preordered or g.id in barred)]
    candidates = waiting(playable, last_played, today)
    candidates = [each for each in candidates if not each.last_played] or candidates
    candidates = [each for each in candidates if each.game.id not in recent] or candidates
    if not candidates:
        return None
    return random.choices(candidates, [math.exp(appeal(each.game)) for each in candidates])[0]


def explain(chosen: Waiting, shelf: Sequence[Game], rate: float) -> Suggestion:
    """`shelf` is the games that the member counts."""
    before = [game.plays for game in shelf]
    after = [game.plays + 1 if game.id == chosen.game.id else game.plays for game in shelf]
    gain = metrics.cfm(after, rate) - metrics.cfm(before, rate)
    return Suggestion(chosen.game, chosen.last_played, metrics.friendless(before), metrics.friendless(after), gain)


def worked(game_id: int, made_at: datetime, timezone: str | None, plays: Iterable[tuple[int, date]]) -> bool:
    """Whether the game was played on the day of the nudge or later."""
    made_on = local_day(made_at, timezone or _EARLIEST)
    return any(played == game_id and day >= made_on for played, day in plays)
