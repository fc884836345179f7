"""What changed between two versions of a deck."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from friendless.deck.appraisal import NEGLIGIBLE, Appraisal, CardValue, Group
from friendless.deck.cards import Card, name_key

# Ever looser, so that cards which share a title find their own earlier selves first.
_IDENTITIES: tuple[Callable[[Card], Hashable], ...] = (
    lambda card: card,
    lambda card: (name_key(card.title), name_key(card.author), name_key(card.era), name_key(card.genre)),
    lambda card: (name_key(card.title), name_key(card.author)),
    lambda card: name_key(card.title),
)


class Change(NamedTuple):
    name: str
    before: float | None  # None for something added
    after: float | None  # None for something removed


@dataclass(frozen=True)
class Revision:
    """Values that moved, the largest move first; then additions and removals."""

    old_size: int
    old_mean: float
    old_std: float
    cards: tuple[Change, ...]
    eras: tuple[Change, ...]
    genres: tuple[Change, ...]


def compare(old: Appraisal, new: Appraisal) -> Revision:
    cards = _card_changes(old.cards, new.cards)
    eras, genres = _group_changes(old.eras, new.eras), _group_changes(old.genres, new.genres)
    return Revision(old.size, old.mean, old.std, _ranked(cards), _ranked(eras), _ranked(genres))


def _card_changes(old: Sequence[CardValue], new: Sequence[CardValue]) -> list[Change]:
    changes = []
    for identity in _IDENTITIES:
        waiting: defaultdict[Hashable, deque[CardValue]] = defaultdict(deque)
        for value in old:
            waiting[identity(value.card)].append(value)
        unmatched = []
        for value in new:
            if earlier := waiting[identity(value.card)]:
                changes.append(Change(value.card.title, earlier.popleft().spm, value.spm))
            else:
                unmatched.append(value)
        old, new = [value for values in waiting.values() for value in values], unmatched
    added = [Change(value.card.title, None, value.spm) for value in new]
    return changes + added + [Change(value.card.title, value.spm, None) for value in old]


def _group_changes(old: Sequence[Group], new: Sequence[Group]) -> list[Change]:
    before = {name_key(group.name): group.mean for group in old}
    changes = [Change(group.name, before.pop(name_key(group.name), None), group.mean) for group in new]
    return changes + [Change(group.name, group.mean, None) for group in old if name_key(group.name) in before]


def _ranked(changes: list[Change]) -> tuple[Change, ...]:
    def move(change: Change) -> float:
        return NEGLIGIBLE if change.before is None or change.after is None else abs(change.after - change.before)

    return tuple(sorted((change for change in changes if move(change) >= NEGLIGIBLE), key=move, reverse=True))
