"""Small pieces of wording that messages, pictures and the terminal share."""

from collections.abc import Sequence
from unicodedata import east_asian_width


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    """With a real minus sign, which is harder to miss than a hyphen."""
    return f"{number:,}".replace("-", "−")


def listed(items: Sequence[str], more: int = 0) -> str:
    """`a, b and c`, or `a, b and 3 more`."""
    words = [*items, f"{more:,} more"] if more else list(items)
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def first_few(items: Sequence[str], most: int) -> str:
    return listed(items[:most], len(items[most:]))


def shorten(text: str, width: int) -> str:
    """Cut to about `width` Latin letters; a CJK character takes the room of two."""
    used = 0
    for index, character in enumerate(text):
        used += 2 if east_asian_width(character) in "WF" else 1
        if used > width:
            return text[: max(index - 1, 1)].rstrip() + "…"
    return text
