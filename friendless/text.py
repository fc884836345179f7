"""Cutting text to size, and counting in English where nothing is translated."""

from unicodedata import east_asian_width


def count(number: int, noun: str, plural: str | None = None) -> str:
    """For the terminal and decks alone. Members' messages use `ngettext`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def shorten(text: str, width: int) -> str:
    """Cut to about `width` Latin letters; a CJK character takes the room of two."""
    used = 0
    for index, character in enumerate(text):
        used += 2 if east_asian_width(character) in "WF" else 1
        if used > width:
            return text[: max(index - 1, 1)].rstrip() + "…"
    return text
