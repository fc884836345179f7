"""A shelf ranked by plays."""

import math
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from bot.charts import canvas
from friendless.metrics import EARNED
from friendless.shelf.report import Report
from friendless.text import count, signed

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
    def of(cls, report: Report, owner: str) -> Self:
        runs = tuple((plays, len(list(run))) for plays, run in groupby(game.plays for game in report.ranked))
        now, deciding = report.numbers, report.deciding
        return cls(owner, runs, report.forgiven, deciding.name, deciding.plays, now.friendless, now.cfm)

    def games(self, least: int = 0, below: float = float("inf")) -> int:
        return sum(games for plays, games in self.runs if least <= plays < below)

    @property
    def alt(self) -> str:
        return (
            f"Bar chart of {count(self.games(), 'game')} ranked by plays: {self.games(EARNED):,} with 10 or more, "
            f"{self.games(1, EARNED):,} with 1 to 9, and {self.games(0, 1):,} unplayed. {self.forgiven:,} forgiven. "
            f"The deciding game is {self.deciding}, with {count(self.deciding_plays, 'play')}."
        )


def draw_shelf(chart: ShelfChart) -> bytes:
    from matplotlib.collections import LineCollection, PolyCollection
    from matplotlib.lines import Line2D
    from matplotlib.patches import Rectangle
    from matplotlib.transforms import Affine2D

    total, most = chart.games(), max(chart.runs[0][0], EARNED)
    drawing = canvas.figure(f"{canvas.fitted(chart.owner, 4.3, 20)}: {count(total, 'game')}")
    drawing.text(0.03, 0.845, f"Friendless {signed(chart.friendless)}   ·   CFM {chart.cfm:,.2f}", size=17)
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
        band = (total - chart.forgiven, -STUB), chart.forgiven, 1.03 + STUB
        drawing.add_artist(Rectangle(*band, color=canvas.PINK, alpha=0.35, linewidth=0, zorder=0, transform=plot))
    shapes, colours = zip(*bars(chart, most), strict=True)
    drawing.add_artist(PolyCollection(shapes, facecolors=colours, linewidths=0, transform=plot))

    position, foot = total - chart.forgiven - 0.5, height(chart.deciding_plays, most)
    pin = Line2D([position] * 2, [foot, 1.06], color=canvas.YELLOW, marker="o", markevery=[0], transform=plot)
    drawing.add_artist(pin)
    label = f"Deciding: {canvas.fitted(chart.deciding, 3.9)}, {count(chart.deciding_plays, 'play')}"
    # The label slides with its line, so that it always covers it and never leaves the picture.
    anchor = max(LEFT + WIDTH * position / total + 0.02, 0.12 + canvas.inches(label) / canvas.WIDTH)
    drawing.text(min(anchor, 0.98), 0.765, label, color=canvas.YELLOW, ha="right")

    for place, (colour, words) in enumerate(legend(chart)):
        drawing.text(LEFT + 0.47 * (place % 2), 0.095 - 0.065 * (place // 2), f"■ {words}", color=colour)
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
    return [
        (canvas.GREEN, f"{chart.games(EARNED):,} earned (10+ plays)"),
        (canvas.ORANGE, f"{chart.games(0, 1):,} unplayed"),
        (canvas.BLUE, f"{chart.games(1, EARNED):,} played 1–9 times"),
        (canvas.PINK, f"{chart.forgiven:,} forgiven"),
    ]
