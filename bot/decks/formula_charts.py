"""Pictures of a deck's values, each with a description for those who cannot see it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np

from bot.charts.canvas import BLUE, GREEN, GRID, INK, MUTED, ORANGE, PINK, YELLOW, figure, fitted, png
from bot.decks.words import amount
from friendless.deck import Appraisal, GenreCurves, GroupValue, Verdict, genre_curves
from friendless.text import count, shorten

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Item = TypeVar("Item")

VERDICT_COLOURS = {Verdict.TOO_POOR: ORANGE, Verdict.FAIR: BLUE, Verdict.TOO_GOOD: YELLOW}
LINE_COLOURS = (YELLOW, GREEN, BLUE, PINK, ORANGE)
MAX_ERAS = 6
MAX_GENRES = 10
BINS = 24
LABEL_INCHES = 2.05
ROW_INCHES = 0.4


class DeckPicture(NamedTuple):
    filename: str
    png: bytes
    alt: str


def deck_pictures(appraisal: Appraisal, words: Sequence[str] = ("era", "genre")) -> list[DeckPicture]:
    curves = genre_curves([value.card for value in appraisal.cards], appraisal.rules)
    return [eras_and_genres(appraisal, words), distribution(appraisal), genres_by_draws(curves, words[1])]


def distribution(appraisal: Appraisal) -> DeckPicture:
    from matplotlib.ticker import MaxNLocator

    drawing = figure("What the cards are worth")
    axes = drawing.add_axes((0.12, 0.15, 0.84, 0.62))
    best, worst = appraisal.cards[0].spm, appraisal.cards[-1].spm
    edges = np.linspace(*span(worst, best), BINS + 1)
    stacked = np.zeros(BINS)
    for verdict, colour in VERDICT_COLOURS.items():
        if values := [value for value in appraisal.cards if value.verdict == verdict]:
            heights, _ = np.histogram([v.spm for v in values], edges, weights=[v.card.copies for v in values])
            axes.bar(edges[:-1], heights, np.diff(edges) * 0.9, stacked, align="edge", color=colour, label=verdict)
            stacked += heights
    axes.axvline(appraisal.mean, color=INK, linestyle="--", label=f"mean {amount(appraisal.mean)}")
    axes.set(xlabel="value (standard profit margin)", ylabel="cards", ylim=(0, stacked.max() * 1.05))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    value_ticks(axes, "x")
    drawing.legend(loc="center left", bbox_to_anchor=(0.01, 0.83), ncols=4, columnspacing=1, handlelength=1.1)
    alt = (
        f"Histogram of the values of {count(appraisal.size, 'card')}, from {amount(worst)} to {amount(best)}. "
        f"The mean is {amount(appraisal.mean)} and the standard deviation {amount(appraisal.std)}."
    )
    return DeckPicture("deck-values.png", png(drawing), alt)


def eras_and_genres(appraisal: Appraisal, words: Sequence[str]) -> DeckPicture:
    eras, genres = extremes(appraisal.eras, MAX_ERAS), extremes(appraisal.genres, MAX_GENRES)
    of_era, of_genre = defaultdict(list), defaultdict(list)
    for value in appraisal.cards:
        of_era[value.card.era].append(value.spm)
        of_genre[value.card.genre].append(value.spm)
    rows = len(eras) + len(genres) + 2
    height = rows * ROW_INCHES + 1.6
    first, second = (fitted(word, LABEL_INCHES).capitalize() for word in words)
    drawing = figure(f"Values by {first.lower()} and {second.lower()}", height)
    axes = drawing.add_axes((0.33, 0.8 / height, 0.47, rows * ROW_INCHES / height))
    axes.set(ylim=(rows - 0.5, -0.5), yticks=[], xlim=span(appraisal.cards[-1].spm, appraisal.cards[0].spm))
    axes.spines["left"].set_visible(False)
    axes.set_xlabel("dots: cards   bars: means   dashes: deck mean", size=14)
    value_ticks(axes, "x")
    _group_rows(axes, 0, _heading(first, len(eras), len(appraisal.eras)), eras, of_era)
    _group_rows(axes, len(eras) + 1, _heading(second, len(genres), len(appraisal.genres)), genres, of_genre)
    alt = (
        f"Mean card value. {first}: {_ends(eras)}. {second}: {_ends(genres)}. The whole deck: {amount(appraisal.mean)}."
    )
    axes.axvline(appraisal.mean, color=INK, linestyle="--", linewidth=1, zorder=0)
    return DeckPicture("deck-groups.png", png(drawing), alt)


def genres_by_draws(curves: GenreCurves, word: str) -> DeckPicture:
    from matplotlib.collections import LineCollection
    from matplotlib.ticker import MaxNLocator

    now = curves.draws.index(curves.rules.share)
    ranked = sorted(curves.genres, key=lambda name: -curves.genres[name][now])
    named = extremes(ranked, MAX_GENRES)
    drawing = figure(f"{fitted(word, LABEL_INCHES).capitalize()} values as the draws fall", 6.5)
    axes = drawing.add_axes((0.33, 0.12, 0.54, 0.7))
    unnamed = [np.column_stack([curves.draws, curves.genres[name]]) for name in ranked if name not in named]
    axes.add_collection(LineCollection(unnamed[:: len(unnamed) // 100 + 1], colors=GRID, linewidths=1))
    axes.set_xlim(curves.draws[-1], 0)
    axes.set_ylim(span(min(map(min, curves.genres.values())), max(map(max, curves.genres.values()))))
    _labelled_lines(axes, curves.draws, {name: curves.genres[name] for name in named})
    axes.axvline(curves.rules.share, color=INK, linestyle=":")
    axes.set_xlabel("cards drawn" if curves.rules.players == 1 else "cards drawn by one player")
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.yaxis.tick_right()
    axes.grid(axis="y")
    value_ticks(axes, "y")
    subtitle = f"{_heading('Mean card value', len(named), len(ranked))}. Dotted: {count(curves.rules.share, 'draw')}."
    drawing.text(0.03, 0.87, subtitle, color=MUTED, size=14)
    alt = f"Each {word}'s mean card value as the draws fall from {curves.draws[-1]:,} to 1. " + " ".join(
        f"{shorten(name, 40)} goes from {amount(curves.genres[name][-1])} to {amount(curves.genres[name][0])}."
        for name in extremes(ranked, 2)
    )
    return DeckPicture("deck-draws.png", png(drawing), alt)


def _group_rows(
    axes: Axes, top: int, heading: str, groups: Sequence[GroupValue], values: dict[str, list[float]]
) -> None:
    from matplotlib.ticker import EngFormatter

    beside = axes.get_yaxis_transform()
    axes.text(-0.64, top, heading, transform=beside, va="center", color=MUTED, weight="bold")
    for row, group in enumerate(groups, start=top + 1):
        colour, cards = VERDICT_COLOURS[group.verdict], sorted(set(values[group.name]))
        axes.plot(cards, [row] * len(cards), "o", color=colour, alpha=0.5, markersize=7, markeredgewidth=0)
        axes.plot(group.mean, row, "|", color=INK, markersize=20, markeredgewidth=3)
        axes.text(-0.64, row, fitted(group.name, LABEL_INCHES), transform=beside, va="center")
        verdict = {Verdict.TOO_GOOD: " ▲", Verdict.TOO_POOR: " ▼"}.get(group.verdict, "")
        mean = amount(group.mean) if abs(group.mean) < 1000 else EngFormatter(places=1, sep="")(group.mean)
        axes.text(1.04, row, mean + verdict, transform=beside, va="center", color=colour)


def _labelled_lines(axes: Axes, draws: Sequence[int], lines: dict[str, tuple[float, ...]]) -> None:
    """Names are spaced evenly, in the order in which their lines start, and joined to them."""
    for place, name in enumerate(sorted(lines, key=lambda name: -lines[name][-1])):
        colour = LINE_COLOURS[place % len(LINE_COLOURS)]
        axes.plot(draws, lines[name], "-" if place < len(LINE_COLOURS) else "--", color=colour, linewidth=2.2)
        axes.annotate(
            fitted(name, LABEL_INCHES),
            (draws[-1], lines[name][-1]),
            (-0.1, 1 - (place + 0.5) / len(lines)),
            textcoords="axes fraction",
            ha="right",
            va="center",
            color=colour,
            size=14,
            arrowprops={"arrowstyle": "-", "color": colour, "alpha": 0.6, "relpos": (1, 0.5), "patchA": None},
        )


def value_ticks(axes: Axes, name: str) -> None:
    from matplotlib.ticker import EngFormatter, MaxNLocator, ScalarFormatter

    axis = axes.xaxis if name == "x" else axes.yaxis
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    large = max(map(abs, axis.get_view_interval())) >= 10_000
    axis.set_major_formatter(EngFormatter(sep="") if large else ScalarFormatter(useOffset=False))


def span(low: float, high: float) -> tuple[float, float]:
    """With a margin, and some width even if every value is the same."""
    margin = max((high - low) * 0.04, abs(high) * 0.001, 0.05)
    return low - margin, high + margin


def extremes(ranked: Sequence[Item], most: int) -> list[Item]:
    """All if they fit on a phone; otherwise the two ends, where the imbalance is."""
    return list(ranked) if len(ranked) <= most else [*ranked[: most // 2], *ranked[-most // 2 :]]


def _heading(kind: str, shown: int, total: int) -> str:
    return kind if shown == total else f"{kind}: best and worst {shown // 2} of {total:,}"


def _ends(groups: Sequence[GroupValue]) -> str:
    return " down to ".join(f"{shorten(group.name, 40)} at {amount(group.mean)}" for group in extremes(groups, 2))
