"""The pieces that every report on a deck is made of. All of it is plain text."""

from typing import NamedTuple

from friendless.deck.game import GroupName
from friendless.deck.study import Job, Stage
from friendless.text import shorten

NAME_WIDTH = 48
EXTREMES = 3
STAGES = {
    Stage.VALUING: "Valuing the cards",
    Stage.PLAYING: "Playing the deck",
    Stage.OTHER_TABLES: "Trying other player counts",
    Stage.OLD_DECK: "Playing the old deck",
    Stage.BALANCING: "Trying changes",
    Stage.CHECKING: "Checking the changes in fresh games",
}


class Section(NamedTuple):
    heading: str
    lines: list[str]


def name(text: str) -> str:
    return shorten(text, NAME_WIDTH)


def group_name(group: GroupName) -> str:
    return f"{name(group.name)} ({group.grouping})" if group.grouping else name(group.name)


def one_of(word: str) -> str:
    return f"{'an' if word.startswith(tuple('aeio')) else 'a'} {word}"


def figure(value: float) -> str:
    """As a designer would write it on a card."""
    return f"{value:z,.2f}".rstrip("0").removesuffix(".").replace("-", "−")


def doing(job: Job) -> str:
    return f"{STAGES[job.stage]}: {job.done:,} of {job.total:,} games" if job.total else STAGES[job.stage]
