"""A member's play log, and which of its plays score on the boards."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from friendless.metrics import DEFAULT_RATE
from friendless.shelf.games import MAX_COUNT, Game, Marks, Play, counted

# A play scores if it is dated at most this long before the last look at the log that did not hold it.
GRACE = timedelta(days=14)
_MOST_CORRECTIONS = 2

Log = Mapping[tuple[int, date | None], int]  # (game, day or undated): plays


class Credit(NamedTuple):
    """One game on one day, however often it was played."""

    game_id: int
    day: date
    prior: int  # plays of the game before that day
    owned: bool  # a friend's game earns no points, but can make a table mate

    @property
    def is_first_play(self) -> bool:
        return self.owned and self.prior == 0


def points(prior: int) -> float:
    """The utilisation that one more play adds to a game, in percentage points."""
    return -100 * math.exp(-DEFAULT_RATE * prior) * math.expm1(-DEFAULT_RATE)


def tally(plays: Iterable[Play]) -> Log:
    log: Counter[tuple[int, date | None]] = Counter()
    for play in plays:
        log[play.game_id, play.day] += play.quantity
    return {key: min(quantity, MAX_COUNT) for key, quantity in log.items() if quantity > 0}


def totals(log: Log) -> Counter[int]:
    plays: Counter[int] = Counter()
    for (game_id, _), quantity in log.items():
        plays[game_id] += quantity
    return plays


def splice(old: Log, recent: Log, since: date) -> Log:
    """The old log with its days from `since` on replaced, so that recent edits and deletions take effect."""
    kept = {key: quantity for key, quantity in old.items() if key[1] is None or key[1] < since}
    return kept | {key: quantity for key, quantity in recent.items() if key[1] is not None and key[1] >= since}


def infer(old: Log, known: Collection[int], games: Sequence[Game], today: date) -> Log:
    """A log for a file of bare counts: a known game's rise is dated today, a new game's plays are undated.

    A fall or two is a correction, and takes back the latest plays. More mark an old file, and leave the log
    alone, so that uploading the new one again scores nothing twice.
    """
    log, highest = dict(old), totals(old)
    fallen = {game.id: highest[game.id] - game.plays for game in games if game.plays < highest[game.id]}
    if len(fallen) <= _MOST_CORRECTIONS:
        for key in sorted((key for key in log if key[0] in fallen), key=lambda key: key[1] or date.min, reverse=True):
            taken = min(log[key], fallen[key[0]])
            fallen[key[0]] -= taken
            log[key] -= taken
    for game in games:
        if (rise := game.plays - highest[game.id]) > 0:
            key = (game.id, today if game.id in known else None)
            log[key] = log.get(key, 0) + rise
    return {key: quantity for key, quantity in log.items() if quantity}


def with_logged_plays(games: Iterable[Game], log: Log) -> list[Game]:
    """BGG may serve a collection from its cache for days, while the log is already ahead."""
    logged = totals(log)
    return [game._replace(plays=min(max(game.plays, logged[game.id]), MAX_COUNT)) for game in games]


def recredit(
    credits: Iterable[Credit], old: Log, new: Log, games: Sequence[Game], marks: Marks, since: date
) -> list[Credit]:
    """The credits once the log has gone from `old` to `new`. Those before `since` can only be withdrawn."""
    ledger = {(credit.game_id, credit.day): credit for credit in credits}
    for game_id, day in old.keys() - new.keys():
        if day:
            ledger.pop((game_id, day), None)

    recent = defaultdict(list)
    for (game_id, day), quantity in new.items():
        if day and day >= since:
            recent[game_id].append((day, quantity))

    logged, on_shelf = totals(new), {game.id: game for game in games}
    scoring = {game.id for game in counted(games, marks)}
    for game_id, days in recent.items():
        game = on_shelf.get(game_id)
        plays = max(logged[game_id], game.plays if game else 0) + (game_id in marks.played_before)
        for day, quantity in sorted(days, reverse=True):
            plays -= quantity
            key = (game_id, day)
            # A game sold since keeps the credit that it had.
            if key not in old or (key in ledger and game):
                ledger[key] = Credit(game_id, day, min(plays, MAX_COUNT), game_id in scoring)
    return list(ledger.values())


def last_played(log: Log) -> dict[int, date]:
    return dict(sorted((game_id, day) for game_id, day in log if day))
