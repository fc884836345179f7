"""What a heading means. The words themselves are in `headings.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib.resources import files

from bot.sources.files.reading import DATE_DOWN, MANY, SheetKind
from bot.sources.files.table import heading_key
from friendless.shelf.titles import title_key

_DATA = tomllib.loads(files(__package__).joinpath("headings.toml").read_text(encoding="utf-8"))


@lru_cache(maxsize=4096)
def key_of(text: str) -> str:
    """`Durée (min)` and `duree` have one key."""
    return title_key(heading_key(unicodedata.normalize("NFKC", text[:100])))


def _keys(by_language: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
    return tuple(key_of(word) for words in by_language.values() for word in words)


_MEANINGS = {
    kind: {meaning: _keys(words) for meaning, words in (_DATA["any"] | _DATA[kind]).items()} for kind in SheetKind
}
WORDS = {name: frozenset(_keys(words)) for name, words in _DATA["words"].items()}
KNOWN = frozenset(key for meanings in _MEANINGS.values() for keys in meanings.values() for key in keys)
MONTH_LANGUAGES: list[str] = _DATA["months"]["languages"]
OTHER_MONTHS: dict[str, int] = _DATA["months"]["others"]


def meanings_for(kind: SheetKind) -> list[str]:
    """Some have no heading: they are told by their cells, or chosen."""
    by_cells = ["person's place", "person's score", DATE_DOWN] if kind == SheetKind.LOG else []
    return [*_MEANINGS[kind], "link", "hours", *by_cells]


def is_title_heading(text: str) -> bool:
    return key_of(text) in _MEANINGS[SheetKind.SHELF]["title"]


def is_vague(heading: str, meaning: str) -> bool:
    return key_of(heading) in map(key_of, _DATA["any"][meaning]["vague"])


def has_word(text: str, words: str) -> bool:
    return not WORDS[words].isdisjoint(map(key_of, re.findall(r"[^\W_]+", text[:100])))


def match(headings: Sequence[str], kind: SheetKind, chosen: Mapping[int, str]) -> dict[int, str]:
    """The meaning of each column that has one, by its place. `chosen` goes first, and in it "" leaves a column out."""
    possible = meanings_for(kind)
    found = {place: meaning for place, meaning in chosen.items() if meaning in possible and place < len(headings)}
    free = {place: key_of(text) for place, text in enumerate(headings) if text and place not in chosen}
    for meaning, keys in _MEANINGS[kind].items():
        if meaning in MANY:
            places = [place for place, key in free.items() if key in keys or re.sub(r"\d", "", key) in keys]
        elif meaning in found.values() or (meaning == "minutes" and "hours" in found.values()):
            continue
        else:
            ranked = sorted((keys.index(key), place) for place, key in free.items() if key in keys)
            places = [place for _, place in ranked[:1]]
        for place in places:
            del free[place]
            found[place] = "hours" if meaning == "minutes" and has_word(headings[place], "hours") else meaning
    return dict(sorted(found.items()))
