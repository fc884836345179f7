"""All that is held on one member's games and plays, and what a change to the evidence does to it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from friendless.club.badges import BADGES, History, Progress, assess
from friendless.plays.evidence import GRACE, Evidence, ReportKind
from friendless.plays.ledger import Ledger, rebuild, totals
from friendless.shelf.edits import loses_much
from friendless.shelf.games import NO_MARKS, Marks, counted

_FEW_PLAYS = 9  # a correction to counts that needs no question


@dataclass(frozen=True)
class Record:
    evidence: Evidence = field(default_factory=Evidence)
    marks: Marks = NO_MARKS
    ledger: Ledger = field(default_factory=Ledger)
    badges: Mapping[str, Progress] = field(default_factory=dict)
    honours: Counter[str] = field(default_factory=Counter)

    @property
    def history(self) -> History:
        return History(counted(self.ledger.games, self.marks), self.ledger.log, self.ledger.credits, self.honours)

    @property
    def points(self) -> float:
        return sum(credit.points for credit in self.ledger.credits)

    @property
    def earned(self) -> list[str]:
        return [key for key, progress in self.badges.items() if progress.earned_at and key in BADGES]


def settle(old: Record, evidence: Evidence, marks: Marks, now: datetime) -> Record:
    """The record under new evidence or marks. A badge is news only if a play that scores has earned it."""
    new = replace(old, evidence=evidence, marks=marks, ledger=rebuild(evidence, marks, old.ledger.credits, now.date()))
    history = new.history
    badges = dict(old.badges)
    for key in _withdrawn_badges(old, new, now):
        badges[key] = Progress()
    credited = {(credit.game_id, credit.day) for credit in old.ledger.credits}
    quiet = all((credit.game_id, credit.day) in credited for credit in new.ledger.credits)
    return replace(new, badges=badges | assess(history, badges, now, quiet))


def _withdrawn_badges(old: Record, new: Record, now: datetime) -> list[str]:
    """A badge is kept for good, unless it is days old and the plays that earned it are taken back."""
    recent = recent_badges(old, now)
    if not recent or not totals(old.ledger.log) - totals(new.ledger.log):
        return []
    # On the old shelf, so that a game bought or sold at the same time makes no difference.
    played = totals(new.ledger.log)
    games = [game._replace(plays=played[game.id]) for game in old.ledger.games]
    before, after = old.history, replace(new, marks=old.marks, ledger=replace(new.ledger, games=games)).history
    return no_longer_earned(recent, before, after)


def recent_badges(record: Record, now: datetime) -> list[str]:
    return [key for key in record.earned if (record.badges[key].earned_at or now) > now - GRACE]


def no_longer_earned(keys: Iterable[str], before: History, after: History) -> list[str]:
    return [key for key in keys if BADGES[key].rule(after) < BADGES[key].goal <= BADGES[key].rule(before)]


class Losses(NamedTuple):
    """What a change would drop. With none of these, it needs no question."""

    points: float = 0
    badges: tuple[str, ...] = ()
    games: int = 0  # only if they are much of the shelf
    plays: int = 0
    link: str | None = None


def losses(old: Record, new: Record) -> Losses:
    gone = {game.id for game in old.ledger.games} - {game.id for game in new.ledger.games}
    fewer_plays = sum(old.ledger.log.values()) - sum(new.ledger.log.values())
    loses_dates = fewer_plays > 0 and _with_dates(new.evidence) < _with_dates(old.evidence)
    return Losses(
        points=max(round(old.points - new.points - sum(repriced(old, new).values()), 1), 0),
        badges=tuple(key for key in old.earned if key not in new.earned),
        games=len(gone) if loses_much(old.ledger.games, new.ledger.games, old.marks) else 0,
        plays=fewer_plays if loses_dates or fewer_plays > _FEW_PLAYS else 0,
    )


def repriced(old: Record, new: Record) -> dict[int, float]:
    """The points that each game gives up only because its plays turn out to have had others before them.

    That is a correction and no loss: every play still scores.
    """
    change: dict[int, float] = defaultdict(float)
    scoring: Counter[int] = Counter()
    for sign, record in ((-1, old), (1, new)):
        for credit in record.ledger.credits:
            change[credit.game_id] += sign * credit.points
            scoring[credit.game_id] += sign * credit.owned
    more_played = totals(new.ledger.log) - totals(old.ledger.log)
    return {game_id: -change[game_id] for game_id in more_played if change[game_id] < -0.05 and scoring[game_id] >= 0}


def _with_dates(evidence: Evidence) -> int:
    return sum(report.quantity for report in evidence.reports if report.kind == ReportKind.DATED)
