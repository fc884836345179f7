"""What changed between two versions of a deck."""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from friendless.deck.appraisal import Appraisal, CardValue, GroupValue
from friendless.deck.cards import Card, name_key
from friendless.deck.results import PlayedDeck
from friendless.deck.verdicts import NEGLIGIBLE, SURE

# Ever looser, so that cards which share a title find their own earlier selves first.
_IDENTITIES: tuple[Callable[[Card], Hashable], ...] = (
    lambda card: card,
    lambda card: (name_key(card.title), name_key(card.author), name_key(card.era), name_key(card.genre)),
    lambda card: (name_key(card.title), name_key(card.author)),
    lambda card: name_key(card.title),
)


class ValueChange(NamedTuple):
    name: str
    before: float | None  # None for something added
    after: float | None  # None for something removed


@dataclass(frozen=True)
class Revision:
    """Values that moved, the largest move first; then additions and removals."""

    old_size: int
    old_mean: float
    old_std: float
    cards: tuple[ValueChange, ...]
    eras: tuple[ValueChange, ...]
    genres: tuple[ValueChange, ...]
    played: bool = False


def compare(old: Appraisal, new: Appraisal) -> Revision:
    cards = _card_changes(old.cards, new.cards)
    eras, genres = _group_changes(old.eras, new.eras), _group_changes(old.genres, new.genres)
    return Revision(old.size, old.mean, old.std, _ranked(cards), _ranked(eras), _ranked(genres))


def compare_played(old: PlayedDeck, new: PlayedDeck) -> Revision:
    """Cards are matched by title, and a move within the error is left out. Every group is listed under `genres`."""

    def cards(of: PlayedDeck) -> list[_Estimate]:
        return [_Estimate("", card.row.title, card.margin, card.held_error) for card in of.cards]

    def groups(of: PlayedDeck) -> list[_Estimate]:
        return [_Estimate(group.grouping or "", group.name, group.margin, group.margin_error) for group in of.groups]

    changed = _clear_changes(cards(old), cards(new)), _clear_changes(groups(old), groups(new))
    return Revision(old.sheet.size, old.mean, old.std, changed[0], (), changed[1], played=True)


class _Estimate(NamedTuple):
    kind: str
    name: str
    value: float | None
    error: float | None


def _clear_changes(old: Sequence[_Estimate], new: Sequence[_Estimate]) -> tuple[ValueChange, ...]:
    waiting: defaultdict[Hashable, deque[_Estimate]] = defaultdict(deque)
    for each in old:
        waiting[name_key(each.kind), name_key(each.name)].append(each)
    changes = []
    for each in new:
        if not (earlier := waiting[name_key(each.kind), name_key(each.name)]):
            changes.append(ValueChange(each.name, None, each.value or 0.0))
            continue
        before = earlier.popleft()
        # Twice the usual margin, since among hundreds of cards some would pass that by chance.
        noise = 2 * SURE * math.hypot(each.error or 0, before.error or 0)
        if each.value is not None and before.value is not None and abs(each.value - before.value) > noise:
            changes.append(ValueChange(each.name, before.value, each.value))
    return _ranked(
        changes + [ValueChange(each.name, each.value or 0.0, None) for left in waiting.values() for each in left]
    )


def _card_changes(old: Sequence[CardValue], new: Sequence[CardValue]) -> list[ValueChange]:
    changes = []
    for identity in _IDENTITIES:
        waiting: defaultdict[Hashable, deque[CardValue]] = defaultdict(deque)
        for value in old:
            waiting[identity(value.card)].append(value)
        unmatched = []
        for value in new:
            if earlier := waiting[identity(value.card)]:
                changes.append(ValueChange(value.card.title, earlier.popleft().spm, value.spm))
            else:
                unmatched.append(value)
        old, new = [value for values in waiting.values() for value in values], unmatched
    added = [ValueChange(value.card.title, None, value.spm) for value in new]
    return changes + added + [ValueChange(value.card.title, value.spm, None) for value in old]


def _group_changes(old: Sequence[GroupValue], new: Sequence[GroupValue]) -> list[ValueChange]:
    before = {name_key(group.name): group.mean for group in old}
    changes = [ValueChange(group.name, before.pop(name_key(group.name), None), group.mean) for group in new]
    return changes + [ValueChange(group.name, group.mean, None) for group in old if name_key(group.name) in before]


def _ranked(changes: list[ValueChange]) -> tuple[ValueChange, ...]:
    def move(change: ValueChange) -> float:
        return NEGLIGIBLE if change.before is None or change.after is None else abs(change.after - change.before)

    return tuple(sorted((change for change in changes if move(change) >= NEGLIGIBLE), key=move, reverse=True))
