"""What the boards count, in the reader's language."""

from friendless.counts import games_count, plays_count
from friendless.wording import gettext, ngettext, number


def points(score: float) -> str:
    # Translators: short for "points"; the number has one decimal
    return gettext("{points} pts").format(points=number(score, 1))


def games(score: float) -> str:
    return games_count(int(score))


def plays(score: float) -> str:
    return plays_count(int(score))


def weeks(score: float) -> str:
    return ngettext("{count} week", "{count} weeks", int(score)).format(count=number(score))
