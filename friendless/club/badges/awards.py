"""What a badge is, and how it is earned."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property
from itertools import count
from typing import NamedTuple

from friendless.plays.ledger import Credit, Log
from friendless.shelf.games import Game
from friendless.wording import N_, gettext, number, percent

FAMILY_TITLES = {
    "achievement": N_("Achievement badges"),
    "exploration": N_("Exploration badges"),
    # Translators: badges for playing in other people's company
    "company": N_("Company badges"),
    "competition": N_("Competition badges"),
}
FAMILIES = tuple(FAMILY_TITLES)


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

    @cached_property
    def weeks(self) -> set[int]:
        """Those with a play of an owned game."""
        return {_week_number(day) for _, day in self.dated_plays}

    def streak(self, today: date) -> int:
        """Weeks in a row up to this one or, since it is still running, up to the last."""
        latest = _week_number(today)
        if latest not in self.weeks:
            latest -= 1
        return next(run for run in count() if latest - run not in self.weeks)


def _week_number(day: date) -> int:
    return (day.toordinal() - 1) // 7  # Monday to Sunday


Rule = Callable[[History], int]


@dataclass(frozen=True)
class Badge:
    key: str
    name: str  # in English, as is the blurb: a reader gets `badge_name` and `badge_purpose`
    blurb: str
    family: str
    goal: int
    rule: Rule
    percent: bool
    streak: bool  # its progress is the weeks in a row up to now, and so can fall

    def progress(self, done: int) -> str:
        return percent(done / 100) if self.percent else f"{number(done)} / {number(self.goal)}"


BADGES: dict[str, Badge] = {}


def badge(
    name: str, blurb: str, family: str, goal: int = 1, percent: bool = False, streak: bool = False
) -> Callable[[Rule], Rule]:
    """Register a badge. The function's name is its stored key, so it must never change."""
    if family not in FAMILIES:
        raise ValueError(f"family must be one of {FAMILIES}")

    def register(rule: Rule) -> Rule:
        BADGES[rule.__name__] = Badge(rule.__name__, name, blurb, family, goal, rule, percent, streak)
        return rule

    return register


def badge_name(key: str) -> str:
    """In the reader's language."""
    return gettext(BADGES[key].name)


def badge_purpose(key: str) -> str:
    """One sentence that says what earns it, in the reader's language."""
    return gettext(BADGES[key].blurb)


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
        if each.streak and done < each.goal:
            done = history.streak(now.date())
        # With no earlier progress the badge itself is new, and whatever earns it is old history.
        new = Progress(done, now, quiet or old is None) if done == each.goal else Progress(done)
        if new != old:
            changes[key] = new
    return changes


def gains(part: History, before: Mapping[str, Progress], now: datetime, quiet: bool) -> dict[str, Progress]:
    """Like `assess`, for a part of a history: only the progress that has risen, and streaks if it has plays."""
    changes = assess(part, before, now, quiet)
    return {
        key: new
        for key, new in changes.items()
        if new.done > before.get(key, Progress()).done or (BADGES[key].streak and part.log)
    }


def next_badges(progress: Mapping[str, Progress]) -> list[tuple[Badge, int]]:
    """The badges still to earn with how far each has come, nearest first."""
    states = [(each, progress.get(key, Progress())) for key, each in BADGES.items()]
    unearned = [(each, state.done) for each, state in states if not state.earned_at]
    return sorted(unearned, key=lambda pair: (-pair[1] / pair[0].goal, pair[0].goal))
