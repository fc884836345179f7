"""What the post's formula says of a deck, in the sheet's own words."""

from collections.abc import Sequence

from bot.decks.words import EXTREMES, ReportSection, amount, broken_card, name
from friendless.deck import Appraisal, CardValue, GroupValue, OddsMethod, Verdict
from friendless.deck.sheet import Sheet

JACKPOT = 3  # a bonus this many times the deck's largest is no remedy
ASSUMPTIONS = {
    OddsMethod.PUBLISHED: "a card and its set are drawn independently, undervaluing small groups; both bonuses pay.",
    OddsMethod.EXACT: "a card earns both bonuses when both its sets are drawn, so its value is overstated.",
    OddsMethod.ONE_BONUS: "a card earns only the larger bonus open to it, and its partners never go to other sets.",
}


def summary(appraisal: Appraisal) -> list[str]:
    return [
        f"Mean value {amount(appraisal.mean)}, standard deviation {amount(appraisal.std)}.",
        f"Method {appraisal.rules.method}: {ASSUMPTIONS[appraisal.rules.method]}",
    ]


def advice(appraisal: Appraisal, sheet: Sheet) -> list[str]:
    """What matters most comes first, so that a caller short of room can cut from the end."""
    largest = max(max(row.bonuses) for row in sheet.rows)
    groups = [
        f"{_imbalance(group)} {_remedy(group, word, sheet, largest)}"
        for word, kind in zip(sheet.groupings[::-1], (appraisal.genres, appraisal.eras), strict=True)
        for group in _unbalanced(kind)
    ]
    cards = [broken_card(value.card.title, value.spm, appraisal.typical) for value in appraisal.broken]
    return cards[:EXTREMES] + groups + cards[EXTREMES:]


def findings(appraisal: Appraisal) -> list[ReportSection]:
    return [
        ReportSection("Best cards", [_card(value) for value in appraisal.cards[:EXTREMES]]),
        ReportSection("Worst cards", [_card(value) for value in appraisal.cards[::-1][:EXTREMES]]),
    ]


def _unbalanced(groups: Sequence[GroupValue]) -> list[GroupValue]:
    return sorted((group for group in groups if group.verdict != Verdict.FAIR), key=lambda g: -abs(g.gap))


def _imbalance(group: GroupValue) -> str:
    return f"{name(group.name)}: {amount(group.typical + group.gap)}, {group.verdict}."


def _remedy(group: GroupValue, word: str, sheet: Sheet, largest_bonus: float) -> str:
    direction = "lower" if group.verdict == Verdict.TOO_GOOD else "raise"
    new_points = f"{direction} its {sheet.points_heading.removesuffix('s')}s by {amount(abs(group.gap))}"
    if group.typical_bonus is None:
        return f"No {word} bonus can balance it: {new_points}."
    if group.typical_bonus > JACKPOT * largest_bonus > 0:
        return f"Only a huge {word} bonus would balance it, so {new_points}."
    return f"Change its {word} bonus from {amount(group.bonus)} to {amount(group.typical_bonus)}."


def _card(value: CardValue) -> str:
    return f"{name(value.card.title)}: {amount(value.spm)}"
