"""The pieces that every report on a deck is made of. All of it is plain text."""

from typing import NamedTuple

from friendless.deck.game import GroupName
from friendless.deck.study import StudyStage, StudyStep
from friendless.text import shorten

NAME_WIDTH = 48
EXTREMES = 3
STAGES = {
    StudyStage.VALUING: "Valuing the cards",
    StudyStage.PLAYING: "Playing the deck",
    StudyStage.OTHER_TABLES: "Trying other player counts",
    StudyStage.OLD_DECK: "Playing the old deck",
    StudyStage.BALANCING: "Trying changes",
    StudyStage.CHECKING: "Checking the changes in fresh games",
}


class ReportSection(NamedTuple):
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


def doing(job: StudyStep) -> str:
    return f"{STAGES[job.stage]}: {job.done:,} of {job.total:,} games" if job.total else STAGES[job.stage]
