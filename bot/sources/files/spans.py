"""Player counts and playing times as a box gives them: `2-4`, `4+`, `45 min`, `1h30`. Anything else is unknown."""

import re
from typing import NamedTuple

from friendless.shelf.games import MAX_COUNT

_LONGEST = 40
_DATE = re.compile(r"\d{4}-(\d\d)-(\d\d)( 00:00:00)?")
_PLAYERS = re.compile(r"(up to |max\.? ?)?(\d{1,3})(?: ?(?:[-–—,/]|to|or) ?(\d{1,3}))* ?(\+|or more)? ?(?:p|players?)?")
_CLOCK = re.compile(r"(\d{1,2}) ?(?::|h|hrs?|hours?) ?(\d\d?)(?::00| ?m[a-z.]*)?")
_AMOUNT = re.compile(
    r"(\d{1,3}(?:,\d{3})|\d{1,7})(?:[.,](\d\d?))? ?\+? ?(?:(h|hrs?|hours?|std)|m|min[a-z]*|['’])?\.?\+?"
)


class Players(NamedTuple):
    fewest: int | None = None
    most: int | None = None


def players(cell: str) -> Players:
    text = _plain(cell)
    if date := _DATE.fullmatch(text):  # what a spreadsheet makes of 2-4, in either order
        return Players(*sorted([int(date[1]), int(date[2])]))
    found = _PLAYERS.fullmatch("1" if text == "solo" else text)
    if not found:
        return Players()
    up_to, first, last, or_more = found.groups()
    fewest, most = sorted([int(first), int(last or first)])
    return Players(None if up_to else fewest or None, None if or_more else most or None)


def minutes(cell: str, in_hours: bool = False) -> int | None:
    """The upper end of a range, as BGG's playing time is."""
    if _DATE.fullmatch(cell):
        return None
    longest = re.split("[-–—]| to ", _plain(cell))[-1].removeprefix("about").strip(" ~<>")
    if clock := _CLOCK.fullmatch(longest):
        return 60 * int(clock[1]) + int(clock[2]) or None
    amount = _AMOUNT.fullmatch(longest)
    if not amount:
        return None
    number = float(f"{amount[1].replace(',', '')}.{amount[2] or 0}")
    total = round(60 * number if amount[3] or (in_hours and "m" not in longest) else number)
    return total if 0 < total <= MAX_COUNT else None


def _plain(cell: str) -> str:
    return " ".join(cell.lower().split()) if len(cell) <= _LONGEST else ""
