"""Sentences about a period's plays that Discord and the terminal share."""

from collections.abc import Callable, Sequence

from friendless.plays.review import GamePlays, Review
from friendless.text import count
from friendless.wording import N_, and_list

Name = Callable[[int], str]  # a game's title, dressed for wherever it is shown

WITHHELD = N_("Too few have played to show more than the tables that were posted here. It takes three people.")
COINS = {
    "dollar": "Dollars (100+)",
    "half_dollar": "Half-dollars (50+)",
    "quarter": "Quarters (25+)",
    "dime": "Dimes (10+)",
    "nickel": "Nickels (5+)",
    "nearly": "Nearly (3 or 4)",
}


def with_plays(games: Sequence[GamePlays], name: Name, most: int) -> str:
    named = [f"{name(game_id)} ({plays:,})" for game_id, plays in games[:most]]
    return and_list(named, len(games) - len(named))


def next_h_words(found: Review, name: Name, most: int = 4) -> str:
    steps = found.next_h
    named = [
        ("a new game" if game_id is None else name(game_id)) + (f" ×{plays:,}" if plays > 1 else "")
        for game_id, plays in steps[:most]
    ]
    total = count(sum(plays for _, plays in steps), "more play takes", "more plays take")
    return f"{total} it to {found.h_index + 1}: {and_list(named, len(steps) - len(named))}."
