"""What to say of a file that is larger than we read."""

from friendless.errors import BadFile
from friendless.shelf.games import MAX_GAMES, MAX_PLAYS
from friendless.wording import gettext, number


def too_many_games(limit: int = MAX_GAMES) -> BadFile:
    return BadFile(gettext("The file has more games than the limit of {limit}.").format(limit=number(limit)))


def too_many_plays() -> BadFile:
    sentence = gettext("The file has more plays than the limit of {limit}, counting those of expansions.")
    return BadFile(sentence.format(limit=number(MAX_PLAYS)))
