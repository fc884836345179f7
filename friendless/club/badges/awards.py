"""What a badge is, and how it is earned."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple

from friendless.plays.ledger import Credit, Log
from friendless.shelf.games import Game

FAMILIES = ("achievement", "exploration", "company", "competition")


@dataclass(frozen=True)
class History:
    games: Sequence[Game] = ()  # the counted ones
    log: Log = field(default_factory=dict)
    credits: Sequence[Credit] = ()
    honours: Counter[str] = field(default_factory=Counter)  # from weekly posts: see `friendless.club.week.occasions`

    @cached_property
    def plays(self) -> list[int]:
        return [game.plays for game in self.games]

    @cached_property
    def dated_plays(self) -> list[tuple[int, date]]:
        """Each owned game with each day on which it was played, in order."""
        owned = {game.id for game in self.games}
        return sorted((game_id, day) for game_id, day in self.log if day and game_id in owned)


Rule = Callable[[History], int]


@dataclass(frozen=True)
class Badge:
    key: str
    name: str
    blurb: str
    family: str
    goal: int
    rule: Rule
    percent: bool

    def progress(self, done: int) -> str:
        return f"{done}%" if self.percent else f"{done} / {self.goal}"


BADGES: dict[str, Badge] = {}


def badge(name: str, blurb: str, family: str, goal: int = 1, percent: bool = False) -> Callable[[Rule], Rule]:
    """Register a badge. The function's name is its stored key, so it must never change."""
    if family not in FAMILIES:
        raise ValueError(f"family must be one of {FAMILIES}")

    def register(rule: Rule) -> Rule:
        BADGES[rule.__name__] = Badge(rule.__name__, name, blurb, family, goal, rule, percent)
        return rule

    return register


class Progress(NamedTuple):
    done: int = 0
    earned_at: datetime | None = None
    quiet: bool = False  # earned by old history, so never announced


def assess(history: History, before: Mapping[str, Progress], now: datetime, quiet: bool) -> dict[str, Progress]:
    """The progress that has changed. An earned badge is never looked at again, so it is kept."""
    changes = {}
    for key, each in BADGES.items():
        old = before.get(key)
        if old and old.earned_at:
            continue
        done = min(each.rule(history), each.goal)
        # With no earlier progress the badge itself is new, and whatever earns it is old history.
        new = Progress(done, now, quiet or old is None) if done == each.goal else Progress(done)
        if new != old:
            changes[key] = new
    return changes


def gains(part: History, before: Mapping[str, Progress], now: datetime, quiet: bool) -> dict[str, Progress]:
    """Like `assess`, for a part of a history: only the progress that has risen."""
    changes = assess(part, before, now, quiet)
    return {key: new for key, new in changes.items() if new.done > before.get(key, Progress()).done}


def next_badges(progress: Mapping[str, Progress]) -> list[tuple[Badge, int]]:
    """The badges still to earn with how far each has come, nearest first."""
    states = [(each, progress.get(key, Progress())) for key, each in BADGES.items()]
    unearned = [(each, state.done) for each, state in states if not state.earned_at]
    return sorted(unearned, key=lambda pair: (-pair[1] / pair[0].goal, pair[0].goal))
