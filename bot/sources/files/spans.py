"""Player counts and playing times as a box gives them: `2-4`, `4+`, `45 min`, `1h30`. Anything else is unknown."""

import re
import unicodedata
from typing import NamedTuple

from friendless.shelf.games import MAX_COUNT

_LONGEST = 40
_MINUTES_AND_SECONDS_FROM = 15  # 45:00 is not 45 hours
_DATE = re.compile(r"\d{4}-(\d\d)-(\d\d)( 00:00:00)?")
_PLAYERS = re.compile(
    r"(up to |max\.? ?|bis |jusqu'à |hasta )?(?:de |von |ab )?(\d{1,3})(?: ?(?:[-,/]|to|or|bis|à|a) ?(\d{1,3}))*"
    r" ?(\+|or more)? ?(?:[^\W\d]+\.?)?"
)
_PLAYER_WORDS = {"solo": "1", "duo": "2"}
_HOURS = r"h|hrs?|hours?|std|stunden?|heures?|horas?|時間"
_CLOCK = re.compile(rf"(\d{{1,2}}) ?(?::|{_HOURS}) ?(\d\d?)(?::00| ?m[a-z.]*|分)?")
_GROUPED_MINUTES = re.compile(r"^([1-9])[. ](\d{3})(?= ?m|$)")  # 1.200 and 1 200, as German and French write it
_AMOUNT = re.compile(
    rf"(\d{{1,3}}(?:,\d{{3}})|\d{{1,7}})(?:[.,](\d\d?))? ?\+? ?(?:({_HOURS})|mn?|min[a-z]*|分|['’])?\.?\+?"
)


class Players(NamedTuple):
    fewest: int | None = None
    most: int | None = None


def players(cell: str) -> Players:
    text = _plain(cell)
    if date := _DATE.fullmatch(text):  # what a spreadsheet makes of 2-4, in either order
        return Players(*sorted([int(date[1]), int(date[2])]))
    found = _PLAYERS.fullmatch(_PLAYER_WORDS.get(text, text))
    if not found:
        return Players()
    up_to, first, last, or_more = found.groups()
    fewest, most = sorted([int(first), int(last or first)])
    return Players(None if up_to else fewest or None, None if or_more or text.startswith("ab ") else most or None)


def minutes(cell: str, in_hours: bool = False) -> int | None:
    """The upper end of a range, as BGG's playing time is."""
    if _DATE.fullmatch(cell):
        return None
    longest = re.sub(r"^(?:about|ca\.?|env\.?)", "", re.split("-| (?:to|bis|à|a) ", _plain(cell))[-1]).strip(" ~<>")
    if clock := _CLOCK.fullmatch(longest):
        if ":" in longest and int(clock[1]) >= _MINUTES_AND_SECONDS_FROM:
            return int(clock[1])
        return 60 * int(clock[1]) + int(clock[2]) or None
    amount = _AMOUNT.fullmatch(longest if in_hours else _GROUPED_MINUTES.sub(r"\1\2", longest))
    if not amount:
        return None
    number = float(f"{amount[1].replace(',', '')}.{amount[2] or 0}")
    total = round(60 * number if amount[3] or (in_hours and "m" not in longest) else number)
    return total if 0 < total <= MAX_COUNT else None


def _plain(cell: str) -> str:
    if len(cell) > _LONGEST:
        return ""
    words = unicodedata.normalize("NFKC", cell).lower().split()
    return re.sub(r"[‐-―−〜]|(?<=\d)~", "-", " ".join(words))
