"""The best assignment of a hand's cards to sets, exactly, for many hands at once.

This is branch and bound. Every card first takes its largest bonus. If that leaves a set short of cards, the
search splits three ways: give the set up; move the cheapest card into it; or fill it without that card.
"""

from typing import NamedTuple

import numpy as np

from friendless.deck.odds import Counts, Flags, Floats
from friendless.errors import FriendlessError

UNASSIGNED = -1
CELLS_AT_ONCE = 60_000  # small enough to stay in the processor's cache
MAX_WORK = 25_000_000  # cells examined: several seconds
MAX_WAITING_CELLS = 10_000_000


class TooIntricate(FriendlessError):
    def __init__(self) -> None:
        super().__init__(
            "These hands can be sorted into sets in too many ways to score exactly. "
            "Use fewer draws, more players or fewer kinds of bonus."
        )


class Assignment(NamedTuple):
    grouping: Counts  # hand, card: whose bonus the card earns, or UNASSIGNED
    earned: Floats
    work: int


class _Branches(NamedTuple):
    hand: Counts
    bound: Floats  # the most that the branch can earn
    allowed: Flags  # branch, grouping, card
    required: Flags  # branch, grouping, set

    def take(self, which: Counts | Flags) -> "_Branches":
        return _Branches(self.hand[which], self.bound[which], self.allowed[which], self.required[which])


def best_assignment(groups: Counts, bonuses: Floats, set_sizes: Counts, no_group: int) -> Assignment:
    """`groups` and `bonuses` are indexed by hand, grouping and card. No bonus is negative."""
    hands, groupings, cards = groups.shape
    if not groupings or not cards:
        return Assignment(np.full((hands, cards), UNASSIGNED), np.zeros((hands, cards)), 0)
    search = _Search(groups, bonuses, set_sizes, no_group)
    required = np.zeros((hands, groupings, search.most_sets), dtype=bool)
    waiting = _Branches(np.arange(hands), np.full(hands, np.inf), search.sets > 0, required)
    at_once, work = max(CELLS_AT_ONCE // (groupings * cards), 1), 0
    while len(waiting.hand):
        now, later = _most_promising(waiting, at_once)
        work += len(now) * groupings * cards + len(later)
        if work > MAX_WORK or waiting.allowed.size > MAX_WAITING_CELLS:
            raise TooIntricate
        parts = [waiting.take(later)]
        for start in range(0, len(now), at_once):
            parts += search.split(waiting.take(now[start : start + at_once]))
        waiting = _Branches(*map(np.concatenate, zip(*parts, strict=True)))
        waiting = waiting.take(waiting.bound > search.best[waiting.hand] + search.rounding)
    earned = np.take_along_axis(bonuses, np.maximum(search.choice, 0)[:, None], axis=1)[:, 0]
    return Assignment(search.choice, earned * (search.choice != UNASSIGNED), work)


def _most_promising(waiting: _Branches, at_once: int) -> tuple[Counts, Counts]:
    """Each hand's best branch, the newest in a tie. Once few hands are left, several of each."""
    places = np.arange(len(waiting.hand))
    order = np.lexsort((-places, -waiting.bound, waiting.hand))
    starts = np.diff(waiting.hand[order], prepend=-1) != 0
    rank = places - np.maximum.accumulate(places * starts)
    chosen = rank < max(at_once // (4 * int(starts.sum())), 1)
    return order[chosen][::-1], np.sort(order[~chosen])


class _Search:
    def __init__(self, groups: Counts, bonuses: Floats, set_sizes: Counts, no_group: int) -> None:
        hands, groupings, cards = groups.shape
        self.bonuses, self.needed = bonuses, set_sizes[:, None]
        # Within a hand, the groups with enough cards for a set are numbered from 1. The rest are 0.
        self.sets = np.zeros_like(groups)
        for grouping in range(groupings):
            cells = groups[:, grouping] + (no_group + 1) * np.arange(hands)[:, None]
            sizes = np.bincount(cells.ravel(), minlength=hands * (no_group + 1)).reshape(hands, -1)
            possible = sizes >= set_sizes[grouping]
            possible[:, no_group] = False
            self.sets[:, grouping] = (possible.cumsum(axis=1) * possible).ravel()[cells]
        self.most_sets = int(self.sets.max()) + 1
        self.best, self.choice = np.zeros(hands), np.full((hands, cards), UNASSIGNED)
        self.rounding = 1e-11 * float(bonuses.max())

    def split(self, branches: _Branches) -> list[_Branches]:
        """Record what each branch earns as it stands, and return the branches that might earn more."""
        hand, _, allowed, required = branches
        count, groupings, _ = allowed.shape
        sets, bonus = self.sets[hand], self.bonuses[hand]
        cells = sets + self.most_sets * np.arange(count * groupings).reshape(count, groupings, 1)

        def by_set(values: Floats | Flags) -> Floats:
            sums = np.bincount(cells.ravel(), values.ravel(), required.size)
            return np.asarray(sums, dtype=float).reshape(required.shape)

        impossible = by_set(allowed) < self.needed
        allowed = allowed & ~impossible.ravel()[cells]
        chosen, top, second = _largest_bonuses(bonus, allowed)
        members = by_set(chosen)
        short = np.maximum(self.needed - members, 0) * ((members > 0) | required)
        self._record(hand, chosen & (short == 0).ravel()[cells], top)

        # A short set loses at least the cheaper of giving it up and filling it. Sets of one grouping share no
        # card, so their losses add up.
        giving_up = np.where(required, np.inf, by_set(chosen * (top - second)[:, None]))
        outside = allowed & ~chosen
        moving = np.where(outside, top[:, None] - bonus, np.inf)
        cheapest = np.full(required.size, np.inf)
        np.minimum.at(cheapest, cells.ravel(), moving.ravel())
        filling = short * np.where(short > 0, cheapest.reshape(required.shape), 0)
        loss = np.minimum(giving_up, filling)
        bounds = top.sum(axis=1)[:, None] - loss.sum(axis=2)
        bound = np.minimum(bounds.min(axis=1), branches.bound)
        hopeful = (bound > self.best[hand] + self.rounding) & ~(impossible & required).any(axis=(1, 2))
        live = np.flatnonzero(hopeful & short.any(axis=(1, 2)))

        urgency = np.where(short[live] > 0, np.where(required[live], np.inf, loss[live]), -1)
        grouping, target = np.divmod(urgency.reshape(len(live), required[0].size).argmax(axis=1), self.most_sets)
        each, at = np.arange(len(live)), (live, grouping, target)
        in_target = sets[live, grouping] == target[:, None]
        card = np.where(in_target, moving[live, grouping], np.inf).argmin(axis=1)
        # Cards that are alike in every way can be swapped, so leaving one out leaves them all out.
        traits = np.where(allowed[live], sets[live], 0), bonus[live] * allowed[live]
        twins = np.logical_and(*((trait == trait[each, :, card, None]).all(axis=1) for trait in traits))

        given_up, moved_in, left_out, insisted = allowed[live], allowed[live], allowed[live], required[live]
        given_up[each, grouping] &= ~in_target
        moved_in[each, :, card] = np.arange(groupings) == grouping[:, None]
        left_out[each, grouping] &= ~twins
        insisted[each, grouping, target] = True
        others = bounds[live, grouping] + loss[at]
        if_given_up, if_filled = (np.minimum(bound[live], others - cost[at]) for cost in (giving_up, filling))
        return [
            _Branches(hand[live], if_filled, left_out, insisted),
            _Branches(hand[live], if_given_up, given_up, required[live]),
            _Branches(hand[live], if_filled, moved_in, insisted),
        ]

    def _record(self, hand: Counts, earning: Flags, top: Floats) -> None:
        earns = np.asarray(earning.any(axis=1))
        total = (top * earns).sum(axis=1)
        better = np.flatnonzero(total > self.best[hand])
        np.maximum.at(self.best, hand[better], total[better])
        better = better[total[better] == self.best[hand[better]]]
        better = better[np.unique(hand[better], return_index=True)[1]]
        self.choice[hand[better]] = np.where(earns[better], earning[better].argmax(axis=1), UNASSIGNED)


def _largest_bonuses(bonus: Floats, allowed: Flags) -> tuple[Flags, Floats, Floats]:
    """Where each card's largest bonus is (the later grouping in a tie), that bonus, and the next largest."""
    offered = bonus * allowed
    top, second = offered[:, 0], np.zeros_like(offered[:, 0])
    for grouping in range(1, offered.shape[1]):
        second = np.maximum(second, np.minimum(top, offered[:, grouping]))
        top = np.maximum(top, offered[:, grouping])
    chosen = allowed & (offered == top[:, None])
    placed = np.zeros(top.shape, dtype=bool)
    for grouping in reversed(range(offered.shape[1])):
        chosen[:, grouping] &= ~placed
        placed |= chosen[:, grouping]
    return chosen, top, second
