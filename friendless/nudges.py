"""Which game to nudge a member toward, and why."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from random import Random
from typing import NamedTuple

from friendless import metrics
from friendless.schedule import local_day
from friendless.shelf.games import Game, Marks, appeal
from friendless.shelf.suggestions import to_play
from friendless.shelf.timeline import Waiting, waiting

PATIENCE = 3  # ignored nudges in a row, after which they pause
WINDOW = timedelta(days=28)  # in which a play counts for a nudge, or for its control
_AS_SUITABLE = 2.0  # points of appeal between a game and its control, at most
_EARLIEST = "Pacific/Honolulu"  # for a member whose clock we do not know


@dataclass(frozen=True)
class Suggestion:
    """A game, and what one play of it would do."""

    game: Game
    last_played: date | None
    friendless_before: int
    friendless_after: int


class Drawn(NamedTuple):
    sent: Waiting
    control: int | None  # the game that the coin passed over, if there was another as suitable


def choose(
    games: Sequence[Game],
    marks: Marks,
    last_played: Mapping[int, date],
    recent: Collection[int],
    today: date,
    random: Random,
    *,
    controls: Collection[int] = (),
    just_seen: int | None = None,
    preferred: Collection[int] = (),
) -> Drawn | None:
    """Draw two unplayed games (failing that dusty ones, and then the least played), and toss a coin for which to send.

    `recent` and `controls` are the games of earlier nudges, which come up again only for want of others.
    Those of a challenge are `preferred`.
    """
    playable = [game for game in to_play(games, marks) if game.id != just_seen]
    candidates = waiting(playable, last_played, today) or _least_played(playable, last_played)
    candidates = [each for each in candidates if not each.game.plays] or candidates
    candidates = [each for each in candidates if each.game.id not in recent] or candidates
    candidates = [each for each in candidates if each.game.id in preferred] or candidates
    candidates = [each for each in candidates if each.game.id not in controls] or candidates
    if not candidates:
        return None
    first = _by_appeal(candidates, random)
    level = appeal(first.game)
    rivals = [each for each in candidates if each is not first and abs(appeal(each.game) - level) <= _AS_SUITABLE]
    if not rivals:
        return Drawn(first, None)
    sent, control = random.sample([first, _by_appeal(rivals, random)], 2)
    return Drawn(sent, control.game.id)


def _least_played(games: Sequence[Game], last_played: Mapping[int, date]) -> list[Waiting]:
    """The bottom quarter of the games that have only a count, which cannot tell whether they are dusty."""
    undated = [game for game in games if game.id not in last_played]
    counts = sorted(game.plays for game in undated)
    return [Waiting(game, None) for game in undated if game.plays <= counts[len(counts) // 4]]


def _by_appeal(candidates: Sequence[Waiting], random: Random) -> Waiting:
    return random.choices(candidates, [math.exp(appeal(each.game)) for each in candidates])[0]


def explain(chosen: Waiting, shelf: Sequence[Game]) -> Suggestion:
    """`shelf` is the games that the member counts."""
    before = [game.plays for game in shelf]
    after = [game.plays + 1 if game.id == chosen.game.id else game.plays for game in shelf]
    return Suggestion(chosen.game, chosen.last_played, metrics.friendless(before), metrics.friendless(after))


def worked(game_id: int, made_at: datetime, timezone: str | None, plays: Iterable[tuple[int, date]]) -> bool:
    """Whether the game was played in the `WINDOW` that starts on the day of the nudge."""
    made_on = local_day(made_at, timezone or _EARLIEST)
    return any(played == game_id and made_on <= day < made_on + WINDOW for played, day in plays)
