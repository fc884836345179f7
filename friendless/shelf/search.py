"""Finding a game by what someone types.

Every name is folded to plain ASCII, and kept in one long string. Two sorted lists of places in it, where names start
and where their later words do, turn each question into binary searches. A typing slip is undone by trying only the
letters that some name has at that point.
"""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from datetime import MAXYEAR
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from friendless.shelf.games import MAX_TITLE, Title
from friendless.shelf.spellings import at_address, beginnings, folded, respelt, without_edition
from friendless.shelf.titles import title_key

Ranks = NDArray[np.int32]  # places in the list of titles, so the lowest is the most popular

_END = "\n"
_SHORTEST_SLIP = 4  # letters; with fewer, a slip is near to almost anything
_MOST_WORDS = 8
_LOOKED_AT = 100  # matches by another name, before those that are not known are dropped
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
        starts = np.asarray(places, np.int32)
        initials = np.frombuffer(text.encode(), np.uint8)[starts]
        order = np.argsort(initials).astype(np.int32)
        # An initial at a time, since all the tails together would take ten times the memory of the index.
        for group in np.split(order, np.cumsum(np.bincount(initials))):
            tails = [text[place : text.index(_END, place) + 1] for place in starts[group].tolist()]
            group[:] = group[sorted(range(len(tails)), key=tails.__getitem__)]
        self.text = text
        self.places = starts[order]
        self.ranks = np.asarray(ranks, np.int32)[order]

    def find(self, more: str, within: _Span | None = None) -> _Span:
        """Where `more` follows the prefix of `within`."""
        prefix, low, high = within or _Span("", 0, len(self.places))
        text, start, end = self.text, len(prefix), len(prefix) + len(more)

        def following(place: int) -> str:
            return text[place + start : place + end]

        places = self.places.data  # which gives plain integers, and is quicker to index
        low = bisect_left(places, more, low, high, key=following)
        if low == high or following(places[low]) != more:
            return _Span(prefix + more, low, low)
        return _Span(prefix + more, low, bisect_right(places, more, low, high, key=following))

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
            letter = self.text[self.places.data[span.low] + len(span.prefix)]
            branch = self.find(letter, span)
            if letter != _END:
                yield branch
            span = _Span(span.prefix, branch.high, span.high)

    def ranks_in(self, *spans: _Span) -> Ranks:
        """Each title once, the most popular first."""
        ranks = np.sort(np.concatenate([self.ranks[:0], *(self.ranks[span.low : span.high] for span in spans)]))
        return ranks[np.diff(ranks, prepend=-1) > 0]

    def tails(self, span: _Span) -> list[str]:
        return [self.text[place : self.text.index(_END, place)] for place in self.places.data[span.low : span.high]]


class TitleIndex:
    """Titles in order of popularity. It holds no object for each, so it is small and pickles quickly."""

    def __init__(self, titles: Iterable[Title], other_names: Mapping[int, Sequence[str]] | None = None) -> None:
        """A game is found by its `other_names` too, which go by id."""
        self._ids, self._years, self._expansions = array("q"), array("h"), bytearray()
        self._names, self._name_starts = bytearray(), array("i", [0])
        self._left_out: frozenset[int] = frozenset()
        keys = bytearray()
        starts, start_ranks, words, word_ranks = (array("i") for _ in range(4))
        for rank, title in enumerate(titles):
            names = [title.name, title.original_name or "", *(other_names or {}).get(title.id, ())]
            self._ids.append(title.id)
            self._years.append(min(title.year or 0, MAXYEAR))
            self._expansions.append(bool(title.expansion))
            self._names += _END.join(names).encode()
            self._name_starts.append(len(self._names))
            for name in filter(None, names):
                key = folded(name)
                starts.append(len(keys))
                start_ranks.append(rank)
                for offset in _later_words(name, key):
                    words.append(len(keys) + offset)
                    word_ranks.append(rank)
                keys += (key + _END).encode()
        text = keys.decode()
        del keys
        self._starts, self._words = _Places(text, starts, start_ranks), _Places(text, words, word_ranks)

    def __len__(self) -> int:
        return len(self._ids)

    def without(self, ids: frozenset[int]) -> "TitleIndex":
        """The same index, at no cost, but it finds none of these games."""
        narrower = copy(self)
        narrower._left_out = ids
        return narrower

    def search(self, typed: str, most: int = 25) -> list[Title]:
        """For autocomplete: the best matches first, and the more popular of equal ones."""
        if not typed.strip():
            return self._titles(range(len(self)), most)
        return self._titles(chain.from_iterable(self._matches(typed[:MAX_TITLE])), most)

    def exact(self, typed: str) -> list[Title]:
        """The games with this among their names, or at this address. `Uprising (2012)` picks by year.

        One that is found by another of its names comes with that as its `original_name`.
        """
        found = []
        for rank in self._wanted(self._exact(typed)):
            title, others = self._title(rank), self._names_of(rank)[2:]
            other = next((name for name in others if title_key(name) == title_key(typed)), title.original_name)
            found.append(title._replace(original_name=other))
        return found

    def close(self, typed: str, most: int = 3) -> list[Title]:
        """What may have been meant, other than the exact matches."""
        exact = set(self._exact(typed))
        near = chain.from_iterable(self._near(typed[:MAX_TITLE]))
        return self._titles((rank for rank in near if rank not in exact), most)

    def with_ids(self, ids: Collection[int]) -> list[Title]:
        return self._titles(self._ranks_of(ids), len(self))

    def _ranks_of(self, ids: Collection[int]) -> list[int]:
        return list(np.flatnonzero(np.isin(np.asarray(self._ids), list(ids)))) if ids else []

    def _matches(self, typed: str) -> Iterator[Iterable[int]]:
        """From the best kind of match to the worst. Later kinds are looked for only if there is room."""
        key, starts, words = folded(typed), self._starts, self._words
        yield self._exact(typed)
        if at_address(typed) or not key:
            return
        yield self._written_otherwise(typed)
        begun = starts.ranks_in(starts.find(key))
        slips = starts.slips(key) if len(key) >= _SHORTEST_SLIP - 1 else []
        mistyped = self._whole(slips)
        if len(key) >= _SHORTEST_SLIP:  # "catn" offers Catan early, however many titles start with Catnip
            yield begun[:3]
            yield mistyped[:2] if len(begun) > 3 else ()
        yield begun
        yield starts.ranks_in(*(starts.find(folded(other)) for other in respelt(typed)))
        inside = words.ranks_in(words.find(key))
        yield inside[:2]
        yield mistyped[:3]
        yield inside
        yield self._with_every_word(typed)
        yield mistyped
        yield self._other_editions(typed)
        if len(key) >= _SHORTEST_SLIP:
            yield starts.ranks_in(*slips)
        if len(key) >= _SHORTEST_SLIP and not (len(begun) or len(inside) or len(mistyped)):
            yield words.ranks_in(*words.slips(key))
            yield self._misspelt(key)
            yield self._any_named(beginnings(typed))

    def _near(self, typed: str) -> Iterator[Iterable[int]]:
        dated = _WITH_YEAR.fullmatch(typed.strip())
        undated = dated[1] if dated else typed
        key, starts, words = folded(undated), self._starts, self._words
        if at_address(typed) or not key:
            return
        letters = len(title_key(undated))  # as typed: one Chinese character folds to several
        yield self._written_otherwise(typed)
        yield self._named("the" + key)
        yield self._named(key.removeprefix("the"))
        slips = starts.slips(key) if letters >= _SHORTEST_SLIP else []
        yield self._whole(slips)
        if letters >= _SHORTEST_SLIP - 1:
            yield starts.ranks_in(starts.find(key))
        if letters >= _SHORTEST_SLIP:
            yield words.ranks_in(words.find(key))
        if letters >= 2 * _SHORTEST_SLIP:
            yield self._misspelt(key)
            yield starts.ranks_in(*slips)
            yield self._with_every_word(typed)

    def _exact(self, typed: str) -> list[int]:
        if game := at_address(typed):
            return self._ranks_of([game.id])
        ranks = self._called(typed)
        if dated := _WITH_YEAR.fullmatch(typed.strip()):
            ranks += [rank for rank in self._called(dated[1]) if self._years[rank] == int(dated[2])]
        return ranks

    def _called(self, name: str) -> list[int]:
        """Of the titles that fold as this name does, those that are the same title."""
        ranks = self._named(folded(name)).tolist()
        return [rank for rank in ranks if title_key(name) in map(title_key, filter(None, self._names_of(rank)))]

    def _written_otherwise(self, typed: str) -> Iterator[int]:
        """The same title in other letters, with its numbers in another form, or without its edition or year."""
        for title in (typed, *without_edition(typed)):
            yield from self._any_named([title, *respelt(title)])

    def _other_editions(self, typed: str) -> Iterator[int]:
        for key in filter(None, map(folded, without_edition(typed))):
            yield from self._starts.ranks_in(self._starts.find(key))

    def _any_named(self, names: Iterable[str]) -> Iterator[int]:
        for key in filter(None, map(folded, names)):
            yield from self._named(key)

    def _named(self, key: str) -> Ranks:
        return self._starts.ranks_in(self._starts.find(key + _END))

    def _whole(self, spans: list[_Span]) -> Ranks:
        """The titles that end where a span's prefix does."""
        return self._starts.ranks_in(*(self._starts.find(_END, span) for span in spans))

    def _with_every_word(self, typed: str) -> Iterable[int]:
        """In any order: `ride europe` finds Ticket to Ride: Europe."""
        keys = [folded(word) for word in _WORD.findall(typed)[:_MOST_WORDS]]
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
        return [self._title(rank) for rank in islice(self._wanted(ranks), most)]

    def _wanted(self, ranks: Iterable[int]) -> Iterator[int]:
        return (rank for rank in _each_once(ranks) if self._ids[rank] not in self._left_out)

    def _names_of(self, rank: int) -> list[str]:
        """Its name, its original name or a blank, and then any others."""
        return self._names[self._name_starts[rank] : self._name_starts[rank + 1]].decode().split(_END)

    def _title(self, rank: int) -> Title:
        name, original, *_ = self._names_of(rank)
        return Title(self._ids[rank], name, self._years[rank] or None, original or None, bool(self._expansions[rank]))


class OtherNames:
    """Finds games by their names in one index, but gives only those that the `known` ones hold, as they name them."""

    def __init__(self, names: TitleIndex, known: Sequence[TitleIndex]) -> None:
        self._names, self._known = names, known

    def search(self, typed: str, most: int = 25) -> list[Title]:
        return self._held(self._names.search(typed, _LOOKED_AT))[:most] if typed.strip() else []

    def exact(self, typed: str) -> list[Title]:
        found = self._names.exact(typed)
        names = {title.id: title.original_name or title.name for title in found}
        return [
            title if title.name == names[title.id] else title._replace(original_name=names[title.id])
            for title in self._held(found)
        ]

    def close(self, typed: str, most: int = 3) -> list[Title]:
        return self._held(self._names.close(typed, _LOOKED_AT))[:most]

    def _held(self, found: Sequence[Title]) -> list[Title]:
        ids = [title.id for title in found]
        held = {title.id: title for index in reversed(self._known) for title in index.with_ids(ids)}
        return [held[game_id] for game_id in ids if game_id in held]


def _later_words(name: str, key: str) -> Iterator[int]:
    """Where in its key each word of a name starts, after the first."""
    offset = 0
    for word in _WORD.findall(name):
        part = word.lower() if word.isascii() and word != "&" else folded(word)
        if part and key.startswith(part, offset):
            if offset:
                yield offset
            offset += len(part)


def _each_once(ranks: Iterable[int]) -> Iterator[int]:
    seen = set()
    for rank in map(int, ranks):
        if rank not in seen:
            seen.add(rank)
            yield rank
