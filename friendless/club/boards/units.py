"""What the boards count, in the reader's language."""

from friendless.wording import gettext, ngettext, number


def points(score: float) -> str:
    # Translators: short for "points"; the number has one decimal
    return gettext("{points} pts").format(points=number(score, 1))


def games(score: float) -> str:
    return ngettext("{count} game", "{count} games", int(score)).format(count=number(score))


def plays(score: float) -> str:
    return ngettext("{count} play", "{count} plays", int(score)).format(count=number(score))


def weeks(score: float) -> str:
    return ngettext("{count} week", "{count} weeks", int(score)).format(count=number(score))
