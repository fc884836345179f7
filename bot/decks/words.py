"""The pieces that every report on a deck is made of. All of it is plain text."""

from typing import NamedTuple

from friendless.deck.playing import StudyStage, StudyStep
from friendless.deck.sheet import GroupName
from friendless.text import shorten
from friendless.wording import N_, gettext

NAME_WIDTH = 48
EXTREMES = 3
STAGES = {
    StudyStage.VALUING: "Valuing the cards",
    StudyStage.LEARNING: "The bidders are learning the deck",
    StudyStage.PLAYING: "Playing the deck",
    StudyStage.OTHER_TABLES: "Trying other player counts",
    StudyStage.OLD_DECK: "Playing the old deck",
    StudyStage.BALANCING: "Trying changes",
    StudyStage.CHECKING: "Checking the changes in fresh games",
}

FORMULA_CAVEAT = N_("These are a formula's values: no player chooses or bids. If played games disagree, believe them.")


class ReportSection(NamedTuple):
    heading: str
    lines: list[str]


def name(text: str) -> str:
    return shorten(text, NAME_WIDTH)


def group_name(group: GroupName) -> str:
    return f"{name(group.name)} ({group.grouping})" if group.grouping else name(group.name)


def broken_card(title: str, value: float, typical: float) -> str:
    if value > typical:
        sentence = gettext("The card {title} is too good: {value}, against {typical} for a typical card.")
    else:
        sentence = gettext("The card {title} is too poor: {value}, against {typical} for a typical card.")
    return sentence.format(title=name(title), value=amount(value), typical=amount(typical))


def one_of(word: str) -> str:
    return f"{'an' if word.startswith(tuple('aeio')) else 'a'} {word}"


def amount(value: float, places: int = 2) -> str:
    return f"{value:z,.{places}f}".replace("-", "−")


def figure(value: float) -> str:
    """As a designer would write it on a card."""
    return amount(value).rstrip("0").removesuffix(".")


def doing(step: StudyStep) -> str:
    return f"{STAGES[step.stage]}: {step.done:,} of {step.total:,} games" if step.total else STAGES[step.stage]
