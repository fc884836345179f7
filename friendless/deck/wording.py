"""An appraisal in plain sentences, which the terminal and Discord share."""

from collections.abc import Sequence
from typing import NamedTuple

from friendless.deck.appraisal import Appraisal, CardValue, Group, Verdict
from friendless.deck.cards import Method
from friendless.deck.revision import Change, Revision
from friendless.text import count, shorten

NAME_WIDTH = 48
EXTREMES = 3
ASSUMPTIONS = {
    Method.PUBLISHED: "a card and its set are drawn independently, which undervalues small genres; both bonuses pay.",
    Method.EXACT: "a card earns both bonuses when both its sets are drawn, so its value is overstated.",
    Method.ONE_BONUS: "a card earns only the larger bonus open to it, and its partners are never sold in other sets.",
}


class Section(NamedTuple):
    heading: str
    lines: list[str]


def amount(value: float) -> str:
    return f"{value:z,.2f}".replace("-", "−")


def summary(appraisal: Appraisal) -> list[str]:
    rules = appraisal.rules
    draws = count(rules.draws, "draw")
    if rules.players > 1:
        draws += f" ({rules.share:,} for each of {rules.players:,} players)"
    overbid = f" Auctions close {rules.overbid:g}% above the listed price." if rules.overbid else ""
    return [
        f"{count(appraisal.size, 'card')}, {draws}. A set is {rules.era_set} of an era or {rules.genre_set} of a genre."
        + overbid,
        f"Mean value {amount(appraisal.mean)}, standard deviation {amount(appraisal.std)}.",
        f"Method {rules.method}: {ASSUMPTIONS[rules.method]}",
    ]


def warnings(appraisal: Appraisal) -> list[str]:
    rules, lines = appraisal.rules, []
    for kind, groups, needed in [("era", appraisal.eras, rules.era_set), ("genre", appraisal.genres, rules.genre_set)]:
        if rules.share < needed:
            lines.append(f"No {kind} set of {needed} can be made from {count(rules.share, 'draw')}.")
        lines += [
            f"The {kind} {_name(group.name)} has {count(group.size, 'card')} and can never make a set of {needed}."
            for group in groups
            if group.size < needed
        ]
    return lines


def findings(appraisal: Appraisal, revision: Revision | None = None) -> list[Section]:
    """Within a section, what matters most comes first, so that a caller short of room can cut from the end."""
    outliers = [value for value in appraisal.cards if value.verdict != Verdict.FAIR]
    outliers.sort(key=lambda value: -abs(value.spm - appraisal.mean))
    cards = [f"{_card(value)}, {value.verdict}" for value in outliers]
    eras = [_imbalance(era) for era in _unbalanced(appraisal.eras, appraisal.mean)]
    genres = [
        f"{_imbalance(genre)} {_remedy(genre, appraisal)}" for genre in _unbalanced(appraisal.genres, appraisal.mean)
    ]
    sections = [
        Section("Warnings", warnings(appraisal)),
        Section("Best cards", [_card(value) for value in appraisal.cards[:EXTREMES]]),
        Section("Worst cards", [_card(value) for value in appraisal.cards[::-1][:EXTREMES]]),
        Section("Cards out of balance", cards or ["None."]),
        Section("Eras out of balance", eras or ["None."]),
        Section("Genres out of balance", genres or ["None."]),
        *(_revision_sections(revision, appraisal) if revision else []),
    ]
    return [section for section in sections if section.lines]


def _revision_sections(revision: Revision, new: Appraisal) -> list[Section]:
    overall = [
        f"Cards: {revision.old_size:,} → {new.size:,}",
        _change(Change("Mean value", revision.old_mean, new.mean)),
        _change(Change("Standard deviation", revision.old_std, new.std)),
    ]
    came_or_went = [change for change in revision.cards if change.before is None or change.after is None]
    moved = [change for change in revision.cards if change.before is not None and change.after is not None]
    return [
        Section("Since the old deck", overall if revision.cards else [*overall, "No card's value changed."]),
        Section("Eras that changed", list(map(_change, revision.eras))),
        Section("Genres that changed", list(map(_change, revision.genres))),
        Section("Cards added or removed", list(map(_change, came_or_went))),
        Section("Cards that changed", list(map(_change, moved))),
    ]


def _unbalanced(groups: Sequence[Group], mean: float) -> list[Group]:
    return sorted((group for group in groups if group.verdict != Verdict.FAIR), key=lambda g: -abs(g.mean - mean))


def _imbalance(group: Group) -> str:
    return f"{_name(group.name)}: {amount(group.mean)}, {group.verdict}."


def _remedy(genre: Group, appraisal: Appraisal) -> str:
    if genre.balancing_bonus is not None:
        return f"A genre bonus of {amount(genre.balancing_bonus)} (now {amount(genre.bonus)}) would balance it."
    # As with a bonus, the deck's mean follows the genre part of the way.
    gap = amount(abs(genre.mean - appraisal.mean) * appraisal.size / (appraisal.size - genre.size))
    direction = "lower" if genre.verdict == Verdict.TOO_GOOD else "raise"
    return f"No genre bonus can balance it: {direction} its store prices by {gap}."


def _change(change: Change) -> str:
    name, before, after = change
    if before is None or after is None:
        return f"{_name(name)}: {'added' if before is None else 'removed'}, worth {amount(before or after or 0)}"
    return f"{_name(name)}: {amount(before)} → {amount(after)}"


def _card(value: CardValue) -> str:
    return f"{_name(value.card.title)}: {amount(value.spm)}"


def _name(name: str) -> str:
    return shorten(name, NAME_WIDTH)
