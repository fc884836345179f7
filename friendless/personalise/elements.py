"""The things that the bot can show (a board, a family of badges, or challenges), and choosing among them."""

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import Enum, auto
from random import Random
from statistics import fmean
from typing import NamedTuple

from friendless.club.badges import FAMILIES, FAMILY_TITLES
from friendless.club.boards import BOARDS
from friendless.personalise.choice import Estimate, Pick, draw
from friendless.wording import N_, gettext

LIKE, DISLIKE = "👍", "👎"
_DISLIKES = {DISLIKE, "😴", "🥱", "💤", "🙄", "😒", "😡", "🤮", "💩", "❌", "🚫"}
_TONES = re.compile("[\U0001f3fb-\U0001f3ff\ufe0f]")

BOARD_ELEMENTS = {f"board:{key}": board for key, board in BOARDS.items()}
BADGE_ELEMENTS = {f"badges:{family}": family for family in FAMILIES}
CHALLENGES = "challenges"
NOTHING = "nothing"  # in the log, where chance withheld the model's pick
TITLES = {
    **{element: board.title for element, board in BOARD_ELEMENTS.items()},
    **{element: FAMILY_TITLES[family] for element, family in BADGE_ELEMENTS.items()},
    CHALLENGES: N_("Challenges"),
}


def element_title(element: str) -> str:
    """In the reader's language."""
    return gettext(TITLES[element])


def board_element(key: str) -> str:
    return f"board:{key}"


def badge_element(family: str) -> str:
    return f"badges:{family}"


class Tally(NamedTuple):
    shown: int = 0
    likes: int = 0
    dislikes: int = 0


class Said(Enum):
    """The ways in which a member tells us what they like."""

    ANSWER = auto()  # to "which appeal?"
    PRESS = auto()  # More or Less
    REACTION = auto()


class Opinion(NamedTuple):
    liked: bool
    how: Said


def vote(emoji: Iterable[str]) -> int:
    """Count one person's reactions to one message as one vote: +1, −1, or 0 if they point both ways."""
    toneless = {_TONES.sub("", each) for each in emoji}
    liked = bool(toneless - _DISLIKES)
    disliked = bool(toneless & _DISLIKES)
    return int(liked) - int(disliked)


def popularity(tallies: Mapping[str, Tally]) -> Estimate:
    """Estimate from anonymous totals: the balance of votes, with a bonus for what has seldom been shown."""
    mean, ucb = {}, {}
    for element in TITLES:
        shown, likes, dislikes = tallies.get(element, Tally())
        mean[element] = (likes - dislikes) / (likes + dislikes + 2 * shown + 4)
        ucb[element] = mean[element] + 0.4 / math.sqrt(1 + shown)
    return Estimate(mean, ucb)


def average(estimates: Sequence[Estimate]) -> Estimate:
    """Average several estimates, element by element."""
    mean = {element: fmean(each.mean[element] for each in estimates) for element in TITLES}
    ucb = {element: fmean(each.ucb[element] for each in estimates) for element in TITLES}
    return Estimate(mean, ucb)


def ranked(estimate: Estimate, elements: Iterable[str], pins: Mapping[str, bool]) -> list[str]:
    """Sort elements: pinned first, hidden last, and otherwise by how much they are liked."""
    place = {True: 0, None: 1, False: 2}  # pinned, neither, hidden
    return sorted(elements, key=lambda element: (place[pins.get(element)], -estimate.ucb[element]))


def personal_pick(
    estimate: Estimate, allowed: Collection[str], pins: Mapping[str, bool], recent: Sequence[str], random: Random
) -> Pick:
    """Choose an element for one member. Pins take turns and overrule the model; hidden elements never show."""

    def showings_since(element: str) -> int:
        return recent.index(element) if element in recent else len(recent)

    pinned = [element for element in allowed if pins.get(element)]
    if pinned:
        return Pick(max(pinned, key=showings_since), 1.0)
    not_hidden = [element for element in allowed if element not in pins]
    return draw(estimate, not_hidden, recent, random)


def popular_pick(estimate: Estimate, allowed: Collection[str], turn: int) -> str | None:
    """Choose for someone whose showings are not logged: the three best liked, and any that tie, take turns."""
    liked = [element for element in ranked(estimate, allowed, {}) if estimate.ucb[element] > 0]
    if not liked:
        return None
    cutoff = min(estimate.ucb[element] for element in liked[:3])
    best = [element for element in liked if estimate.ucb[element] >= cutoff]
    return best[turn % len(best)]


def follow_ups(estimate: Estimate, allowed: Collection[str], recent: Sequence[str]) -> list[str]:
    """Choose the one or two boards that follow shelf points. `recent` is earlier posts' boards, newest first."""

    def worth(element: str) -> float:  # a board rests a little after each outing
        ages = [age for age, earlier in enumerate(recent) if earlier == element]
        return estimate.ucb[element] - sum(0.1 / (1 + age // 2) for age in ages)

    best = sorted(allowed, key=worth, reverse=True)
    if len(best) > 1 and estimate.ucb[best[1]] > 0:
        return best[:2]
    return best[:1]
