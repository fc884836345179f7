"""The ledger: a member's games, plays and points, all derived from their evidence by one function."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from friendless.days import DAY
from friendless.metrics import DEFAULT_RATE
from friendless.plays.evidence import GRACE, Evidence
from friendless.plays.merge import MergedPlays, by_game, merge
from friendless.shelf.games import MAX_COUNT, Game, Marks, Play, counted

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

    @property
    def points(self) -> float:
        return points(self.prior) if self.owned else 0.0


@dataclass(frozen=True)
class Ledger:
    games: Sequence[Game] = ()
    log: Log = field(default_factory=dict)
    credits: Sequence[Credit] = ()


def rebuild(evidence: Evidence, marks: Marks, earlier: Iterable[Credit], today: date) -> Ledger:
    """Each game is worked out by itself, so the evidence of one game gives that game's part of the ledger."""
    on_shelf = {game.id for game in evidence.games}
    scoring = {game.id for game in counted(evidence.games, marks)}
    # Older credits keep their worth, and so do those of a game that has been sold.
    settled: dict[int, dict[date, Credit]] = defaultdict(dict)
    for credit in earlier:
        if credit.day < today - GRACE or (credit.owned and credit.game_id not in on_shelf):
            settled[credit.game_id][credit.day] = credit

    log: dict[tuple[int, date | None], int] = {}
    credits: list[Credit] = []
    for game_id, reports in by_game(evidence.reports).items():
        plays = merge(reports)
        for each in plays:
            key = (game_id, each.day)
            log[key] = min(log.get(key, 0) + each.quantity, MAX_COUNT)
        due = _credits_due(game_id, plays, game_id in scoring, game_id in marks.played_before, today)
        credits += _pay_once(due, _standing_for(plays, settled[game_id]))
    played = totals(log)
    games = [game._replace(plays=min(played[game.id], MAX_COUNT)) for game in evidence.games]
    return Ledger(games, log, credits)


def _credits_due(
    game_id: int, plays: Iterable[MergedPlays], owned: bool, played_before: bool, today: date
) -> list[Credit]:
    """One for each day with a play that scores, oldest first."""
    prior, due = int(played_before), {}
    for day, earns_points, quantity in sorted(
        (each.day or date.min, each.earns_points, each.quantity) for each in plays
    ):
        # A date far ahead waits until it comes. Tomorrow may be today on the member's own clock.
        if earns_points and date.min < day <= today + DAY and day not in due:
            due[day] = Credit(game_id, day, min(prior, MAX_COUNT), owned)
        prior += quantity
    return list(due.values())


def _standing_for(plays: Sequence[MergedPlays], settled: Mapping[date, Credit]) -> dict[date | None, Credit]:
    """The settled credit of each day's play. One that a later source has re-dated keeps the credit that it had."""
    if not settled:
        return {}
    found: dict[date | None, Credit] = {
        each.day: settled[each.day] for each in plays if each.day and each.day in settled and each.earns_points
    }
    unclaimed = settled.keys() - found.keys()
    for each in sorted(plays, key=lambda each: each.day or date.min) if unclaimed else ():
        days = unclaimed & {report.day for report in each.reports if report.earns_points}
        if days and each.day and each.earns_points and each.day not in found:
            found[each.day] = settled[min(days)]
            unclaimed.remove(min(days))
    return found


def _pay_once(due: Sequence[Credit], settled: Mapping[date | None, Credit]) -> list[Credit]:
    """Settled credits go first. Any credit that claims a play already paid takes the next one."""
    standing = [settled[credit.day] for credit in due if credit.day in settled]
    credits, paid = [], set()
    for credit in standing + [credit for credit in due if credit.day not in settled]:
        prior = credit.prior
        while prior in paid:
            prior += 1
        paid.add(prior)
        credits.append(credit._replace(prior=prior))
    return credits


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


def last_played(log: Log) -> dict[int, date]:
    return dict(sorted((game_id, day) for game_id, day in log if day))
