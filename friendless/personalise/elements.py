"""The things that the bot can show (a board, or a family of badges), and choosing among them."""

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from friendless.club.badges import FAMILIES
from friendless.club.boards import BOARDS
from friendless.personalise import Estimate, pick

LIKE, DISLIKE = "👍", "👎"
_DISLIKES = {DISLIKE, "😴", "🥱", "💤", "🙄", "😒", "😡", "🤮", "💩", "❌", "🚫"}
_TONES = re.compile("[\U0001f3fb-\U0001f3ff\ufe0f]")

BOARD_ELEMENTS = {f"board:{key}": board for key, board in BOARDS.items()}
BADGE_ELEMENTS = {f"badges:{family}": family for family in FAMILIES}
TITLES = {element: board.title for element, board in BOARD_ELEMENTS.items()} | {
    element: f"{family.capitalize()} badges" for element, family in BADGE_ELEMENTS.items()
}


def board_element(key: str) -> str:
    return f"board:{key}"


def badge_element(family: str) -> str:
    return f"badges:{family}"


class Tally(NamedTuple):
    shown: int = 0
    likes: int = 0
    dislikes: int = 0


def vote(emoji: Iterable[str]) -> int:
    """One person's reactions to one message count once: +1, −1, or 0 if they point both ways."""
    return sum({-1 if _TONES.sub("", each) in _DISLIKES else 1 for each in emoji})


def popularity(tallies: Mapping[str, Tally]) -> Estimate:
    """From anonymous totals: the share of votes in favour, with a bonus for what has seldom been shown."""
    mean, ucb = {}, {}
    for element in TITLES:
        shown, likes, dislikes = tallies.get(element, Tally())
        mean[element] = (likes - dislikes) / (likes + dislikes + 2 * shown + 4)
        ucb[element] = mean[element] + 0.4 / math.sqrt(1 + shown)
    return Estimate(mean, ucb)


def average(estimates: Sequence[Estimate]) -> Estimate:
    return Estimate(
        {element: math.fsum(each.mean[element] for each in estimates) / len(estimates) for element in TITLES},
        {element: math.fsum(each.ucb[element] for each in estimates) / len(estimates) for element in TITLES},
    )


def ranked(estimate: Estimate, elements: Iterable[str], pins: Mapping[str, bool]) -> list[str]:
    """Pinned first, hidden last, and the rest by how much they are liked."""
    place = {True: 0, None: 1, False: 2}
    return sorted(elements, key=lambda element: (place[pins.get(element)], -estimate.ucb[element]))


def personal_pick(
    estimate: Estimate, allowed: Collection[str], pins: Mapping[str, bool], recent: Sequence[str]
) -> str | None:
    """A member's own word comes before the model's: pins take turns, and hidden elements never show."""
    if pinned := [element for element in allowed if pins.get(element)]:
        return max(pinned, key=lambda element: recent.index(element) if element in recent else len(recent))
    return pick(estimate, [element for element in allowed if element not in pins], recent)


def popular_pick(estimate: Estimate, allowed: Collection[str], turn: int) -> str | None:
    """For someone whose showings are not logged: the three best liked take turns. Ties are all let in."""
    liked = [element for element in ranked(estimate, allowed, {}) if estimate.ucb[element] > 0]
    best = [element for element in liked if estimate.ucb[element] >= estimate.ucb[liked[:3][-1]]]
    return best[turn % len(best)] if best else None


def follow_ups(estimate: Estimate, allowed: Collection[str], recent: Sequence[str]) -> list[str]:
    """The one or two boards that follow shelf points. `recent` is earlier posts' boards, newest first."""

    def worth(element: str) -> float:  # a board rests a little after each outing
        return estimate.ucb[element] - sum(0.1 / (1 + age // 2) for age, old in enumerate(recent) if old == element)

    best = sorted(allowed, key=worth, reverse=True)
    return best[:1] + [element for element in best[1:2] if estimate.ucb[element] > 0]
