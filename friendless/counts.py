"""Counts that many replies show. Each stands alone: inside a sentence it might need another case."""

from friendless.wording import ngettext, number


def games_count(games: int) -> str:
    return ngettext("{count} game", "{count} games", games).format(count=number(games))


def plays_count(plays: int) -> str:
    return ngettext("{count} play", "{count} plays", plays).format(count=number(plays))
