"""Pictures of a deck that has been played."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from bot.charts.canvas import BACKGROUND, BLUE, GRID, INK, MUTED, WIDTH, figure, fitted, png
from bot.decks.formula_charts import (
    ROW_INCHES,
    VERDICT_COLOURS,
    DeckPicture,
    deck_pictures,
    extremes,
    span,
    value_ticks,
)
from bot.decks.words import amount
from friendless.deck import Appraisal, OddsMethod, Verdict
from friendless.deck.cautions import formula_groups
from friendless.deck.results import PlayedDeck
from friendless.deck.study import Study
from friendless.text import shorten

MAX_ROWS = 14
LABEL_INCHES = 2.2
MARKS = {Verdict.TOO_GOOD: " ▲", Verdict.TOO_POOR: " ▼", Verdict.FAIR: "", None: " ?"}


class _Dot(NamedTuple):
    name: str
    value: float
    verdict: Verdict | None
    other: float | None = None  # a value to compare it with
    spread: float = 0.0


def study_pictures(study: Study) -> list[DeckPicture]:
    """The one that says most comes first."""
    results = study.results
    if not results:
        return deck_pictures(study.appraisal, study.sheet.groupings) if study.appraisal else []
    if all(card.held is None for card in results.cards):
        return []
    pictures = [beside_formula(results, study.appraisal) if study.appraisal else played_cards(results)]
    if study.balanced and study.balanced.changes:
        pictures.insert(0, before_and_after(results, study.balanced.after))
    return [*pictures, bids(results)] if results.groups else pictures


def beside_formula(results: PlayedDeck, appraisal: Appraisal) -> DeckPicture:
    """The post's formula as it was published, which counts the draws of the whole table."""
    formula = formula_groups(results.sheet, replace(appraisal.rules, method=OddsMethod.PUBLISHED, players=1))
    dots = [_Dot(g.name, g.margin, g.verdict, formula[g.key].mean) for g in results.groups if g.margin is not None]
    key = f"○ published formula   ● played ({results.setup.play})"
    return _dots("deck-played.png", "The formula against played games", key, dots, results, "by the formula")


def played_cards(results: PlayedDeck) -> DeckPicture:
    dots = [_Dot(c.row.title, c.margin, c.verdict, None, c.spread or 0) for c in results.cards if c.margin is not None]
    key = f"● mean ({results.setup.play})   ━ spread from game to game"
    return _dots("deck-played.png", "What each card is worth", key, dots, results)


def before_and_after(before: PlayedDeck, after: PlayedDeck) -> DeckPicture:
    pairs = zip(before.groups, after.groups, strict=True)
    dots = [_Dot(new.name, new.margin, new.verdict, old.margin) for old, new in pairs if new.margin is not None]
    for row in before.broken:
        dots.append(
            _Dot(before.sheet.rows[row].title, after.margins[row], after.cards[row].verdict, before.margins[row])
        )
    dots = sorted(dots, key=lambda dot: -abs(dot.value - (dot.other or 0)))[:MAX_ROWS]  # those that moved most
    return _dots("deck-balance.png", "Before and after the changes", "○ before   ● after", dots, after, "before")


def bids(results: PlayedDeck) -> DeckPicture:
    groups = extremes(sorted(results.groups, key=lambda group: -(group.margin or 0)), MAX_ROWS)
    columns = max(len(group.bid_up_to) for group in groups)
    height = len(groups) * ROW_INCHES + 1.7
    drawing = figure("Bid up to", height)
    subtitle = f"for one more card, if you already hold…{_part(len(groups), len(results.groups))}"
    drawing.text(0.03, 1 - 0.85 / height, subtitle, color=MUTED, size=14)
    axes = drawing.add_axes((0.32, 0.25 / height, 0.65, len(groups) * ROW_INCHES / height))
    axes.set(xlim=(-0.5, columns - 0.5), ylim=(len(groups) - 0.5, -0.5))
    axes.set_axis_off()
    known = [bid for group in groups for bid in group.bid_up_to if bid is not None]
    low, high = span(min(known, default=0), max(known, default=0))
    for held in range(columns):
        axes.text(held, -0.9, str(held), ha="center", va="center", color=MUTED, weight="bold")
    for row, group in enumerate(groups):
        axes.text(-0.44, row, fitted(group.name, LABEL_INCHES), transform=axes.get_yaxis_transform(), va="center")
        for held, bid in enumerate(group.bid_up_to):
            if bid is not None:
                shade = 0.05 + 0.6 * (bid - low) / (high - low)
                axes.bar(held, 0.92, 0.96, row - 0.46, color=BLUE, alpha=shade)
            axes.text(held, row, "–" if bid is None else _brief(bid, 1), ha="center", va="center", size=14)
    alt = "What one more card is worth to a player who holds 0, 1, 2 or more of its group. " + " ".join(
        f"{shorten(group.name, 40)}: {', '.join(amount(bid, 1) for bid in group.bid_up_to if bid is not None)}."
        for group in extremes(groups, 2)
    )
    return DeckPicture("deck-bids.png", png(drawing), alt)


def _dots(
    filename: str, title: str, key: str, dots: Sequence[_Dot], results: PlayedDeck, other: str = ""
) -> DeckPicture:
    shown = extremes(sorted(dots, key=lambda dot: -dot.value), MAX_ROWS)
    height = len(shown) * ROW_INCHES + 2.0
    drawing = figure(title, height)
    drawing.text(0.03, 1 - 0.85 / height, f"{key}   ┆ typical card", color=MUTED, size=14)
    axes = drawing.add_axes((0.33, 0.85 / height, 0.49, max(len(shown), 1) * ROW_INCHES / height))
    ends = [results.gaps.typical, *(dot.other for dot in shown if dot.other is not None)]
    ends += [dot.value + side * dot.spread for dot in shown for side in (-1, 1)]
    axes.set(xlim=span(min(ends), max(ends)), ylim=(max(len(shown), 1) - 0.5, -0.5), yticks=[])
    axes.spines["left"].set_visible(False)
    net = f", less {results.sheet.cost_heading}" if any(row.cost for row in results.sheet.rows) else ""
    axes.set_xlabel(fitted(f"value of a card{net}{_part(len(shown), len(dots))}", WIDTH - 1.5, 14), size=14)
    value_ticks(axes, "x")
    axes.axvline(results.gaps.typical, color=INK, linestyle="--", linewidth=1, zorder=0)
    beside = axes.get_yaxis_transform()
    for row, dot in enumerate(shown):
        colour = VERDICT_COLOURS[dot.verdict] if dot.verdict else MUTED
        axes.plot(dot.value + np.array([-1, 1]) * dot.spread, [row, row], color=colour, alpha=0.4, linewidth=5)
        if dot.other is not None:
            axes.plot([dot.other, dot.value], [row, row], color=GRID, linewidth=3)
            axes.plot(dot.other, row, "o", color=INK, markerfacecolor=BACKGROUND, markersize=11)
        axes.plot(dot.value, row, "o", color=colour, markersize=10)
        axes.text(-0.61, row, fitted(dot.name, LABEL_INCHES), transform=beside, va="center")
        axes.text(1.04, row, _brief(dot.value, 2) + MARKS[dot.verdict], transform=beside, va="center", color=colour)
    alt = f"{title}. A typical card is worth {amount(results.gaps.typical)}. " + " ".join(
        f"{shorten(dot.name, 40)}: {amount(dot.value)}"
        + ("." if dot.other is None else f", {amount(dot.other)} {other}.")
        for dot in extremes(shown, 2)
    )
    return DeckPicture(filename, png(drawing), alt)


def _part(shown: int, total: int) -> str:
    return "" if shown == total else f" (best and worst {shown // 2} of {total:,})"


def _brief(value: float, places: int) -> str:
    from matplotlib.ticker import EngFormatter

    return amount(value, places) if abs(value) < 100 else str(EngFormatter(places=0, sep="")(value))
