"""Challenges. A new kind is one function: from the plays of its period to its steps."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

from friendless.wording import N_

HONOUR = "challenge"


class Whose(StrEnum):
    """These are stored, so none may change."""

    MEMBER = "member"
    CLUB = "club"  # the plays of everyone on a server's boards, each table once
    CUPBOARD = "cupboard"


@dataclass(frozen=True)
class Challenge:
    challenge_id: int
    kind: str
    whose: str
    member_id: int | None
    guild_id: int | None
    first: date
    last: date
    finished_at: datetime | None = None
    chosen: tuple[int, ...] = ()  # its games, for a kind that has them

    @property
    def server(self) -> int:
        """Of one that is the club's or the cupboard's."""
        assert self.guild_id
        return self.guild_id


class Step(NamedTuple):
    game_id: int | None  # None: any further game
    done: int
    goal: int


Rule = Callable[[Counter[int], Sequence[int]], list[Step]]


@dataclass(frozen=True)
class ChallengeKind:
    key: str
    title: str  # in English, until it is shown
    rule: Rule
    chosen_games: bool  # and a last day; otherwise it runs for the calendar year


KINDS: dict[str, ChallengeKind] = {}


def kind(title: str, chosen_games: bool = False) -> Callable[[Rule], Rule]:
    """Register a kind of challenge. The function's name is its stored key, so it must never change."""

    def register(rule: Rule) -> Rule:
        KINDS[rule.__name__] = ChallengeKind(rule.__name__, title, rule, chosen_games)
        return rule

    return register


# Translators: the name of a challenge: ten games, ten times each
@kind(N_("10×10"))
def ten_by_ten(plays: Counter[int], chosen: Sequence[int]) -> list[Step]:
    steps = [Step(game_id, min(times, 10), 10) for game_id, times in plays.most_common(10)]
    return steps + [Step(None, 0, 10)] * (10 - len(steps))


# Translators: the name of a challenge: play each of some chosen games by a certain day
@kind(N_("Play these"), chosen_games=True)
def play_these(plays: Counter[int], chosen: Sequence[int]) -> list[Step]:
    return [Step(game_id, min(plays[game_id], 1), 1) for game_id in chosen]


@dataclass(frozen=True)
class Standing:
    challenge: Challenge
    steps: Sequence[Step]
    names: Mapping[int, str]
    ended: bool = False  # its last day has passed
    withheld: bool = False  # some of a club's plays are left out, being those of too few people
    helpers: frozenset[int] = frozenset()  # the members of the boards whose plays count toward a club's

    @property
    def done(self) -> int:
        return sum(step.done for step in self.steps)

    @property
    def goal(self) -> int:
        return sum(step.goal for step in self.steps)

    @property
    def complete(self) -> bool:
        return 0 < self.goal == self.done

    @property
    def next_game(self) -> int | None:
        """The one that is nearest to being done."""
        open_steps = [step for step in self.steps if step.game_id is not None and step.done < step.goal]
        return min(open_steps, key=lambda step: step.goal - step.done).game_id if open_steps else None
