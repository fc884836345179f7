"""Finding a game by what someone types.

Every title's key is kept in one long string. Two sorted lists of places in it, where titles start and where their
later words do, turn each question into binary searches. A typing slip is undone by trying only the letters that
some title has at that point.
"""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from friendless.shelf.games import MAX_TITLE, Title
from friendless.shelf.titles import title_key

Ranks = NDArray[np.int32]  # places in the list of titles, so the lowest is the most popular

_END = "\n"
_SHORTEST_SLIP = 4  # letters; with fewer, a slip is near to almost anything
_MOST_WORDS = 8
_CJK = "\u3040-\u30ff\u3400-\u9fff"  # written without spaces, so any character may start a word
_WORD = re.compile(rf"[{_CJK}]|&|[^\s!-/:-@\[-`{{-~–—’{_CJK}]+")
_WITH_YEAR = re.compile(r"(.*\S) ?\((\d{1,4})\)")


class _Span(NamedTuple):
    """The run of sorted places at which the text starts with `prefix`."""

    prefix: str
    low: int
    high: int


class _Places:
    """Places in a text, sorted by what follows each, with the rank of the title that each is in."""

    def __init__(self, text: str, places: Sequence[int], ranks: Sequence[int]) -> None:
        tails = [text[place : text.index(_END, place) + 1] for place in places]
        order = sorted(range(len(tails)), key=tails.__getitem__)
        self.text = text
        self.places = array("i", [places[each] for each in order])
        self.ranks = np.array(ranks, np.int32)[order]

    def find(self, more: str, within: _Span | None = None) -> _Span:
        """Where `more` follows the prefix of `within`."""
        prefix, low, high = within or _Span("", 0, len(self.places))
        text, start, end = self.text, len(prefix), len(prefix) + len(more)

        def following(place: int) -> str:
            return text[place + start : place + end]

        low = bisect_left(self.places, more, low, high, key=following)
        if low == high or following(self.places[low]) != more:
            return _Span(prefix + more, low, low)
        return _Span(prefix + more, low, bisect_right(self.places, more, low, high, key=following))

    def slips(self, key: str) -> list[_Span]:
        """The spans of whatever `key` would be without one wrong, missing, extra or swapped letter."""
        found = []
        right = self.find("")
        for place, letter in enumerate(key):
            rest = key[place + 1 :]
            found.append(self.find(rest, right))
            if rest:
                found.append(self.find(rest[0] + letter + rest[1:], right))
            for branch in self._branches(right):
                found += [self.find(rest, branch), self.find(letter + rest, branch)]
            right = self.find(letter, right)
            if right.low == right.high:
                break
        found += self._branches(right)
        return [span for span in found if span.low < span.high]

    def _branches(self, span: _Span) -> Iterator[_Span]:
        """The span, split by the next letter."""
        while span.low < span.high:
            letter = self.text[self.places[span.low] + len(span.prefix)]
            branch = self.find(letter, span)
            if letter != _END:
                yield branch
            span = _Span(span.prefix, branch.high, span.high)

    def ranks_in(self, *spans: _Span) -> Ranks:
        """Each title once, the most popular first."""
        ranks = np.sort(np.concatenate([self.ranks[:0], *(self.ranks[span.low : span.high] for span in spans)]))
        return ranks[np.diff(ranks, prepend=-1) > 0]

    def tails(self, span: _Span) -> list[str]:
        return [self.text[place : self.text.index(_END, place)] for place in self.places[span.low : span.high]]


class TitleIndex:
    """Titles in order of popularity. It holds no object for each, so it is small and pickles quickly."""

    def __init__(self, titles: Sequence[Title]) -> None:
        self._ids = array("q", [title.id for title in titles])
        self._years = array("i", [title.year or 0 for title in titles])
        self._expansions = bytes(title.expansion for title in titles)
        names = [name.encode() for title in titles for name in (title.name, title.original_name or "")]
        self._names = b"".join(names)
        self._name_starts = array("i", accumulate(map(len, names), initial=0))

        keys, length = [], 0
        starts, start_ranks, words, word_ranks = (array("i") for _ in range(4))
        for rank, title in enumerate(titles):
            for name in filter(None, (title.name, title.original_name)):
                key = _key(name)
                starts.append(length)
                start_ranks.append(rank)
                for offset in _later_words(name, key):
                    words.append(length + offset)
                    word_ranks.append(rank)
                keys.append(key + _END)
                length += len(key) + 1
        text = "".join(keys)
        self._starts, self._words = _Places(text, starts, start_ranks), _Places(text, words, word_ranks)

    def __len__(self) -> int:
        return len(self._ids)

    def search(self, typed: str, most: int = 25) -> list[Title]:
        """For autocomplete: the best matches first, and the more popular of equal ones."""
        if not typed.strip():
            return self._titles(range(len(self)), most)
        return self._titles(chain.from_iterable(self._matches(typed[:MAX_TITLE])), most)

    def exact(self, typed: str) -> list[Title]:
        """The games of this name or original name. `Uprising (2012)` picks by year."""
        return self._titles(self._exact(typed), len(self))

    def close(self, typed: str, most: int = 3) -> list[Title]:
        """What may have been meant, other than the exact matches."""
        exact = set(self._exact(typed))
        near = chain.from_iterable(self._near(typed[:MAX_TITLE]))
        return self._titles((rank for rank in near if rank not in exact), most)

    def _matches(self, typed: str) -> Iterator[Iterable[int]]:
        """From the best kind of match to the worst. Later kinds are looked for only if there is room."""
        key, starts, words = _key(typed), self._starts, self._words
        yield self._exact(typed)
        begun = starts.ranks_in(starts.find(key))
        slips = starts.slips(key) if len(key) >= _SHORTEST_SLIP - 1 else []
        mistyped = self._whole(slips)
        if len(key) >= _SHORTEST_SLIP:  # "catn" offers Catan early, however many titles start with Catnip
            yield begun[:3]
            yield mistyped[:2] if len(begun) > 3 else ()
        yield begun
        inside = words.ranks_in(words.find(key))
        yield inside[:2]
        yield mistyped[:3]
        yield inside
        yield self._with_every_word(typed)
        yield mistyped
        if len(key) >= _SHORTEST_SLIP:
            yield starts.ranks_in(*slips)
        if len(key) >= _SHORTEST_SLIP and not (len(begun) or len(inside) or len(mistyped)):
            yield words.ranks_in(*words.slips(key))
            yield self._misspelt(key)

    def _near(self, typed: str) -> Iterator[Iterable[int]]:
        dated = _WITH_YEAR.fullmatch(typed.strip())
        key, starts, words = _key(dated[1] if dated else typed), self._starts, self._words
        yield self._named(key)  # of another year
        yield self._named("the" + key)
        yield self._named(key.removeprefix("the"))
        slips = starts.slips(key) if len(key) >= _SHORTEST_SLIP else []
        yield self._whole(slips)
        if len(key) >= _SHORTEST_SLIP - 1:
            yield starts.ranks_in(starts.find(key))
        if len(key) >= _SHORTEST_SLIP:
            yield words.ranks_in(words.find(key))
        if len(key) >= 2 * _SHORTEST_SLIP:
            yield self._misspelt(key)
            yield starts.ranks_in(*slips)
            yield self._with_every_word(typed)

    def _exact(self, typed: str) -> list[int]:
        ranks = list(self._named(_key(typed)))
        if dated := _WITH_YEAR.fullmatch(typed.strip()):
            ranks += [rank for rank in self._named(_key(dated[1])) if self._years[rank] == int(dated[2])]
        return ranks

    def _named(self, key: str) -> Ranks:
        return self._starts.ranks_in(self._starts.find(key + _END))

    def _whole(self, spans: list[_Span]) -> Ranks:
        """The titles that end where a span's prefix does."""
        return self._starts.ranks_in(*(self._starts.find(_END, span) for span in spans))

    def _with_every_word(self, typed: str) -> Iterable[int]:
        """In any order: `ride europe` finds Ticket to Ride: Europe."""
        keys = [_key(word) for word in _WORD.findall(typed)[:_MOST_WORDS]]
        if len(keys) < 2:
            return ()
        having = np.zeros((len(keys), len(self)), bool)
        for row, key in zip(having, keys, strict=True):
            for places in (self._starts, self._words):
                span = places.find(key)
                row[places.ranks[span.low : span.high]] = True
        return np.flatnonzero(having.all(axis=0))

    def _misspelt(self, key: str) -> list[int]:
        """Two slips in a long title, among those that start with the same two letters."""
        if len(key) < 2 * _SHORTEST_SLIP:
            return []
        span = self._starts.find(key[:2])
        found = process.extract(key, self._starts.tails(span), scorer=OSA.distance, score_cutoff=2, limit=None)
        return sorted(self._starts.ranks[span.low + place] for _, _, place in found)

    def _titles(self, ranks: Iterable[int], most: int) -> list[Title]:
        return [self._title(rank) for rank in islice(_each_once(ranks), most)]

    def _title(self, rank: int) -> Title:
        start, middle, end = self._name_starts[2 * rank : 2 * rank + 3]
        name, original = self._names[start:middle].decode(), self._names[middle:end].decode()
        return Title(self._ids[rank], name, self._years[rank] or None, original or None, bool(self._expansions[rank]))


def _key(text: str) -> str:
    """`title_key`, by a shorter way for plain ASCII."""
    plain = text.isascii() and "".join(filter(str.isalnum, text.replace("&", "and"))).lower()
    return plain or title_key(text).replace(_END, " ")


def _later_words(name: str, key: str) -> Iterator[int]:
    """Where in its key each word of a name starts, after the first."""
    offset = 0
    for word in _WORD.findall(name):
        part = word.lower() if word.isascii() and word != "&" else _key(word)
        if key.startswith(part, offset):
            if offset:
                yield offset
            offset += len(part)


def _each_once(ranks: Iterable[int]) -> Iterator[int]:
    seen = set()
    for rank in map(int, ranks):
        if rank not in seen:
            seen.add(rank)
            yield rank
