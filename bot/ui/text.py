"""Keeping other people's text as text, and our own within Discord's limits."""

import re
from collections.abc import Sequence
from datetime import datetime

from friendless.shelf.games import Game
from friendless.text import shorten
from friendless.wording import and_list, gettext, ngettext, number

# discord.py's escape_markdown lets links and mentions through.
_MARKUP = re.compile(r"[\\*_~`|<>#\[\]]|^[-+]|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )", re.MULTILINE)
_LIVE = re.compile(r"@|:(?=/|\w+:)|(?<=discord)\.", re.IGNORECASE)  # mentions, addresses, :emoji: and invites


def escape(text: str, width: int = 1500) -> str:
    return _LIVE.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", shorten(text, width)))


def title(name: str) -> str:
    """A game's title, short enough for a list."""
    return escape(name, 60)


def person(name: str) -> str:
    return escape(name, 32)


def people(names: Sequence[str], most: int) -> str:
    """`Ann, Bo and 3 more`."""
    return and_list([person(name) for name in names[:most]], len(names[most:]))


def bold_title(name: str) -> str:
    return f"**{title(name)}**"


def length(text: str) -> int:
    """As Discord counts it: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def fit(lines: Sequence[str], limit: int = 900, most: int | None = None) -> str:
    """As many whole lines as there is room for, and then how many are left out."""
    kept: list[str] = []
    room = limit - 30
    for line in lines[:most]:
        room -= length(line) + 1
        if room < 0:
            break
        kept.append(line)
    if more := len(lines) - len(kept):
        kept.append(ngettext("…and {count} more", "…and {count} more", more).format(count=number(more)))
    return "\n".join(kept)


def ago(moment: datetime) -> str:
    return f"<t:{moment.timestamp():.0f}:R>"


def when(moment: datetime) -> str:
    return f"<t:{moment.timestamp():.0f}:F>"


def meter(done: float, goal: float) -> str:
    filled = min(int(10 * done / goal), 10)
    return "▰" * filled + "▱" * (10 - filled)


def box_facts(game: Game) -> list[str]:
    """Its length and player counts, as far as we know them."""
    facts = [gettext("{minutes} min").format(minutes=number(game.minutes))] if game.minutes else []
    fewest, most = game.min_players or 1, game.max_players
    if fewest == most:
        facts.append(ngettext("{count} player", "{count} players", fewest).format(count=number(fewest)))
    elif most:
        facts.append(gettext("{fewest}–{most} players").format(fewest=fewest, most=most))
    elif game.min_players:
        facts.append(gettext("{fewest}+ players").format(fewest=fewest))
    return facts
