"""Keeping other people's text as text, and our own within Discord's limits."""

import re
from collections.abc import Sequence
from datetime import date, datetime

from friendless.shelf.games import Game
from friendless.text import count, shorten
from friendless.wording import and_list, ngettext, number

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
    shown, more = [person(name) for name in names[:most]], len(names[most:])
    if more:
        shown.append(ngettext("{count} more", "{count} more", more).format(count=number(more)))
    return and_list(shown)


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
    return "\n".join([*kept, f"…and {len(lines) - len(kept):,} more"] if len(kept) < len(lines) else kept)


def ago(moment: datetime) -> str:
    return f"<t:{moment.timestamp():.0f}:R>"


def when(moment: datetime) -> str:
    return f"<t:{moment.timestamp():.0f}:F>"


def meter(done: float, goal: float) -> str:
    filled = min(int(10 * done / goal), 10)
    return "▰" * filled + "▱" * (10 - filled)


def short_day(day: date, year: bool = False) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}" if year else f"{day:%a} {day.day} {day:%b}"


def box_facts(game: Game) -> list[str]:
    """Its length and player counts, as far as we know them."""
    facts = [f"{game.minutes:,} min"] if game.minutes else []
    if game.max_players:
        least = game.min_players or 1
        facts.append(count(least, "player") if least == game.max_players else f"{least}–{game.max_players} players")
    elif game.min_players:
        facts.append(f"{game.min_players}+ players")
    return facts
