"""Other ways in which people write a title. They are for searching: only `title_key` says that two are the same."""

import re
import unicodedata
from itertools import islice, product
from urllib.parse import unquote

from anyascii import anyascii

from friendless.shelf.games import MAX_ID, Title, clean_title
from friendless.shelf.titles import title_key

_MOST_RESPELLINGS = 9
_NUMBERS = """
    0 zero, 1 one i, 2 two ii, 3 three iii, 4 four iv, 5 five v, 6 six vi, 7 seven vii, 8 eight viii, 9 nine ix,
    10 ten x, 11 eleven, 12 twelve, 13 thirteen, 14 fourteen, 15 fifteen, 16 sixteen, 17 seventeen, 18 eighteen,
    19 nineteen, 20 twenty, 30 thirty, 40 forty, 50 fifty, 60 sixty, 70 seventy, 80 eighty, 90 ninety, 100 hundred,
    1000 thousand, 1st first, 2nd second, 3rd third, 4th fourth, 5th fifth, 6th sixth, 7th seventh, 8th eighth,
    9th ninth, 10th tenth, 11th eleventh, 12th twelfth, 15th fifteenth, 20th twentieth, ed edition
"""
_SAME = {word: group.split() for group in _NUMBERS.split(",") for word in group.split()}
_BRACKETS = re.compile(r"\s*[(\[（][^()\[\]（）]*[)\]）]?\s*$")
_SUFFIX = re.compile(r"x?xl|deluxe|revised|classic|retail|kickstarter|ks|reprint|neuauflage|\de|v\d", re.IGNORECASE)
_EDITION = re.compile(r"[eé]dition|edici[oó]n|ed|versi[oó]n|auflage|ausgabe|printing|anniversary|box", re.IGNORECASE)
_LONGEST_EDITION = 4  # words, as in "English 10th anniversary edition"
_ADDRESS = re.compile(
    r"<?(?:https?://)?(?:www\.)?(?:boardgamegeek\.com|bgg\.cc)/(?P<kind>boardgame|boardgameexpansion|thing|game)"
    r"/(?P<id>[0-9]{1,10})(?:/(?P<name>[^/?#>\s]*))?(?:[/?#]\S*)?>?",
    re.IGNORECASE,
)


def folded(title: str) -> str:
    """`title_key` in plain ASCII: *Łódź* is `lodz`, and both kinds of kana are the same letters."""
    if title.isascii() and (plain := "".join(filter(str.isalnum, title.replace("&", "and")))):
        return plain.lower()  # the same, by a shorter way
    letters = anyascii(unicodedata.normalize("NFC", title_key(title))).lower()
    return "".join(filter(str.isalnum, letters)) or "".join(letters.split())


def respelt(title: str) -> list[str]:
    """With its numbers written in the other ways: *Seven Towers* gives `7 towers` and `vii towers`."""
    parts = re.split(r"(\w+)", title.lower())
    ways = [[part, *(other for other in _SAME.get(part, ()) if other != part)] for part in parts]
    return ["".join(way) for way in islice(product(*ways), 1, _MOST_RESPELLINGS)]


def beginnings(title: str) -> list[str]:
    """The title without its last word, without its last two, and so on."""
    return [title[: word.start()] for word in re.finditer(r"\w+", title)][:0:-1]


def without_edition(title: str) -> list[str]:
    """What may be left when an ending such as `(New Ed.)`, `XL` or `Second Edition` is dropped, the longest first."""
    bare = _BRACKETS.sub("", title) or title
    found = [bare] if bare != title else []
    last_words = re.findall(r"\w+", bare)[::-1]
    if last_words and _SUFFIX.fullmatch(last_words[0]):
        return found + beginnings(bare)[:1]
    if any(_EDITION.fullmatch(word) for word in last_words[:2]):  # French and Spanish put it before its adjective
        return found + beginnings(bare)[:_LONGEST_EDITION]
    return found


def at_address(text: str) -> Title | None:
    """The game at a pasted address of BGG's, under the name that the address gives it."""
    address = _ADDRESS.fullmatch(text.strip())
    if not address or not 0 < int(address["id"]) <= MAX_ID:
        return None
    name = unquote(address["name"] or "").replace("-", " ").title() or f"BGG {address['id']}"
    return Title(int(address["id"]), clean_title(name), expansion=address["kind"].lower() == "boardgameexpansion")
