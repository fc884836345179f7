"""A shelf ranked by plays."""

import math
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from bot.charts import canvas
from friendless.metrics import EARNED
from friendless.shelf.report import MetricsReport
from friendless.text import count
from friendless.wording import number

STUB = 0.05  # the depth below the axis at which unplayed games are drawn, as a share of the tallest bar
SEPARATE_BARS = 60  # up to this many games, each has a bar of its own
LEFT, WIDTH, BASE, TALLEST = 0.1, 0.87, 0.196, 0.5185  # as shares of the picture


@dataclass(frozen=True)
class ShelfChart:
    """Only what the picture shows, so that it is quick to send to a worker and to recognise again."""

    owner: str
    runs: tuple[tuple[int, int], ...]  # plays, and how many games have that many; most played first
    forgiven: int
    deciding: str
    deciding_plays: int
    friendless: int
    cfm: float

    @classmethod
    def of(cls, report: MetricsReport, owner: str) -> Self:
        runs = tuple((plays, len(list(run))) for plays, run in groupby(game.plays for game in report.ranked))
        now, deciding = report.numbers, report.deciding
        return cls(owner, runs, report.forgiven, deciding.name, deciding.plays, now.friendless, now.cfm)

    def games(self, least: int = 0, below: float = float("inf")) -> int:
        return sum(games for plays, games in self.runs if least <= plays < below)

    @property
    def alt(self) -> str:
        text = (
            f"Bar chart of {count(self.games(), 'game')} ranked by plays: {self.games(EARNED):,} with 10 or more, "
            f"{self.games(1, EARNED):,} with 1 to 9, and {self.games(0, 1):,} unplayed."
        )
        if self.forgiven:
            text += f" The score leaves out the last {self.forgiven:,}."
        if self.deciding_plays:
            text += f" It is {self.deciding}, with {count(self.deciding_plays, 'play')}, that sets the score."
        return text


def draw_shelf(chart: ShelfChart) -> bytes:
    from matplotlib.collections import LineCollection, PolyCollection
    from matplotlib.lines import Line2D
    from matplotlib.transforms import Affine2D

    total, most = chart.games(), max(chart.runs[0][0], EARNED)
    drawing = canvas.figure(f"{canvas.fitted(chart.owner, 4.3, 20)}: {count(total, 'game')}")
    drawing.text(0.03, 0.845, f"Friendless {number(chart.friendless)}   ·   CFM {chart.cfm:,.2f}", size=17)
    # A transform in place of axes, whose hidden ticks and spines would take a quarter of the time.
    plot = Affine2D().scale(WIDTH / total, TALLEST).translate(LEFT, BASE) + drawing.transFigure

    levels = ticks(most)
    grid = [[(x, height(plays, most)) for x in (0, total)] for plays in levels]
    drawing.add_artist(LineCollection(grid, colors=canvas.GRID, linewidth=1, zorder=0, transform=plot))
    for plays in levels:
        label = f"{plays // 1000}k" if plays >= 10_000 else str(plays)
        y = BASE + TALLEST * height(plays, most)
        drawing.text(LEFT - 0.01, y, label, color=canvas.MUTED, size=14, ha="right", va="center")
    drawing.text(LEFT - 0.01, 0.755, "plays", color=canvas.MUTED, size=13, ha="right")

    if chart.forgiven:
        # A bracket under the games: anything filled, or above the axis, would read as one more bar.
        left, low = total - chart.forgiven, -STUB - 0.05
        corners = [left, left, total, total], [low + 0.03, low, low, low + 0.03]
        drawing.add_artist(Line2D(*corners, color=canvas.PINK, linewidth=2.5, transform=plot))
    shapes, colours = zip(*bars(chart, most), strict=True)
    drawing.add_artist(PolyCollection(shapes, facecolors=colours, linewidths=0, transform=plot))

    if chart.deciding_plays:  # a negative score is a count of games, which no one game sets
        position, foot = total - chart.forgiven - 0.5, height(chart.deciding_plays, most)
        pin = Line2D([position] * 2, [foot, 1.06], color=canvas.YELLOW, marker="o", markevery=[0], transform=plot)
        drawing.add_artist(pin)
        label = f"Sets the score: {canvas.fitted(chart.deciding, 3.2)}, {count(chart.deciding_plays, 'play')}"
        # The label slides with its line, so that it always covers it and never leaves the picture.
        anchor = max(LEFT + WIDTH * position / total + 0.02, 0.12 + canvas.inches(label) / canvas.WIDTH)
        drawing.text(min(anchor, 0.98), 0.765, label, color=canvas.YELLOW, ha="right")

    for place, (colour, words) in enumerate(legend(chart)):
        key = "⊔" if colour == canvas.PINK else "■"
        drawing.text(LEFT + 0.42 * (place % 2), 0.085 - 0.06 * (place // 2), f"{key} {words}", color=colour)
    return canvas.png(drawing)


def height(plays: int, most: int) -> float:
    """On a logarithmic scale, so that one much-loved game does not flatten the rest."""
    return math.log1p(plays) / math.log1p(most)


def ticks(most: int) -> list[int]:
    chosen = [0, EARNED]
    for plays in (1, 100, 1000, 10_000, 100_000, 1_000_000, 3, 30, 300):
        if plays <= most and all(abs(height(plays, most) - height(other, most)) > 0.1 for other in chosen):
            chosen.append(plays)
    return chosen


def bars(chart: ShelfChart, most: int) -> list[tuple[list[tuple[float, float]], str]]:
    total, start, shapes = chart.games(), 0, []
    separate = total <= SEPARATE_BARS
    for plays, games in chart.runs:
        colour = canvas.GREEN if plays >= EARNED else canvas.BLUE if plays else canvas.ORANGE
        top = height(plays, most) if plays else -STUB
        # On a huge shelf a lone game would be thinner than a pixel, so its bar spreads under its neighbours.
        width = max(games, total / 300)
        edges = [(x + 0.08, x + 0.92) for x in range(start, start + games)] if separate else [(start, start + width)]
        shapes += [([(left, 0), (left, top), (right, top), (right, 0)], colour) for left, right in edges]
        start += games
    return shapes[::-1]


def legend(chart: ShelfChart) -> list[tuple[str, str]]:
    keys = [
        (canvas.GREEN, f"{chart.games(EARNED):,} played 10+ times"),
        (canvas.ORANGE, f"{chart.games(0, 1):,} unplayed"),
        (canvas.BLUE, f"{chart.games(1, EARNED):,} played 1–9 times"),
    ]
    if chart.forgiven:
        keys.append((canvas.PINK, f"{chart.forgiven:,} left out of the score"))
    return keys
