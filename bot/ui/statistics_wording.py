"""Sentences about a period's plays that Discord and the terminal share."""

from collections.abc import Callable, Sequence

from friendless.plays.review import GamePlays, Review
from friendless.wording import N_, and_list, gettext, ngettext, number

Name = Callable[[int], str]  # a game's title, dressed for wherever it is shown

WITHHELD = N_("Too few have played to show more than the tables that were posted here. It takes three people.")
COINS = {
    # Translators: this and the next four are US coins, which players use for games played that many times
    "dollar": N_("Dollars (100+)"),
    "half_dollar": N_("Half-dollars (50+)"),
    "quarter": N_("Quarters (25+)"),
    "dime": N_("Dimes (10+)"),
    "nickel": N_("Nickels (5+)"),
    "nearly": N_("Nearly (3 or 4)"),
}


def with_plays(games: Sequence[GamePlays], name: Name, most: int) -> str:
    named = [f"{name(game_id)} ({number(plays)})" for game_id, plays in games[:most]]
    return and_list(named, len(games) - len(named))


def next_h_words(found: Review, name: Name, most: int = 4) -> str:
    # Translators: an item in a list of games
    steps, new_game = found.next_h, gettext("a new game")
    named = [
        (new_game if game_id is None else name(game_id)) + (f" ×{number(plays)}" if plays > 1 else "")
        for game_id, plays in steps[:most]
    ]
    total = sum(plays for _, plays in steps)
    # Translators: "it" is the h-index, and a list of games follows
    lead = ngettext("{count} more play takes it to {level}:", "{count} more plays take it to {level}:", total)
    games = and_list(named, len(steps) - len(named))
    return f"{lead.format(count=number(total), level=number(found.h_index + 1))} {games}."
