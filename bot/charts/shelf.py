"""A shelf ranked by plays."""

import math
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from bot.charts import canvas
from friendless.metrics import EARNED
from friendless.shelf.report import MetricsReport
from friendless.text import shorten
from friendless.wording import gettext, ngettext, number, percent, pgettext

STUB = 0.05  # the depth below the axis at which unplayed games are drawn, as a share of the tallest bar
SEPARATE_BARS = 60  # up to this many games, each has a bar of its own
LEFT, WIDTH, BASE, TALLEST = 0.1, 0.87, 0.196, 0.5185  # as shares of the picture
_LABEL_LEFT = 0.15  # clear of the axis's name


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
    share_played: float

    @classmethod
    def of(cls, report: MetricsReport, owner: str) -> Self:
        runs = tuple((plays, len(list(run))) for plays, run in groupby(game.plays for game in report.ranked))
        now, deciding = report.numbers, report.deciding
        return cls(
            owner, runs, report.forgiven, deciding.name, deciding.plays, now.friendless, now.cfm, now.share_played
        )

    def games(self, least: int = 0, below: float = float("inf")) -> int:
        return sum(games for plays, games in self.runs if least <= plays < below)

    @property
    def alt(self) -> str:
        ranked = ngettext(
            "Bar chart of {count} game ranked by plays: {often} with 10 or more, {seldom} with 1 to 9, "
            "and {never} unplayed.",
            "Bar chart of {count} games ranked by plays: {often} with 10 or more, {seldom} with 1 to 9, "
            "and {never} unplayed.",
            self.games(),
        )
        often, seldom, never = map(number, (self.games(EARNED), self.games(1, EARNED), self.games(0, 1)))
        sentences = [ranked.format(count=number(self.games()), often=often, seldom=seldom, never=never)]
        if self.forgiven:
            left_out = ngettext(
                "The score leaves out {count} game.", "The score leaves out {count} games.", self.forgiven
            )
            sentences.append(left_out.format(count=number(self.forgiven)))
        if self.deciding_plays:
            sentences.append(_sets_the_score(shorten(self.deciding, 50), self.deciding_plays))
        return " ".join(sentences)


def _sets_the_score(game: str, plays: int) -> str:
    # Translators: on a chart, beside the game whose plays are the Friendless score. Keep it short
    words = ngettext("Sets the score: {game}, {count} play", "Sets the score: {game}, {count} plays", plays)
    return words.format(game=game, count=number(plays))


def draw_shelf(chart: ShelfChart) -> bytes:
    from matplotlib.collections import LineCollection, PolyCollection
    from matplotlib.lines import Line2D
    from matplotlib.transforms import Affine2D

    total, most = chart.games(), max(chart.runs[0][0], EARNED)
    # Translators: a chart's title. {name} is a member, or the club's cupboard
    heading = ngettext("{name}: {count} game", "{name}: {count} games", total)
    drawing = canvas.figure(heading.format(name=canvas.fitted(chart.owner, 4.3, 20), count=number(total)))
    # Translators: on a chart. {share} is like "71%"
    scores = gettext("{share} played  ·  Friendless score {score}  ·  CFM {cfm}").format(
        share=percent(chart.share_played), score=number(chart.friendless), cfm=number(chart.cfm, 2)
    )
    drawing.text(0.03, 0.845, scores, size=canvas.size_that_fits(scores, 0.94 * canvas.WIDTH, 17))
    # A transform in place of axes, whose hidden ticks and spines would take a quarter of the time.
    plot = Affine2D().scale(WIDTH / total, TALLEST).translate(LEFT, BASE) + drawing.transFigure

    levels = ticks(most)
    grid = [[(x, height(plays, most)) for x in (0, total)] for plays in levels]
    drawing.add_artist(LineCollection(grid, colors=canvas.GRID, linewidth=1, zorder=0, transform=plot))
    for plays in levels:
        label = f"{plays // 1000}k" if plays >= 10_000 else str(plays)
        y = BASE + TALLEST * height(plays, most)
        drawing.text(LEFT - 0.01, y, label, color=canvas.MUTED, size=14, ha="right", va="center")
    axis = pgettext("a chart's axis", "plays")
    drawing.text(0.03, 0.755, axis, color=canvas.MUTED, size=canvas.size_that_fits(axis, 0.8, 13))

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
        room = (0.98 - _LABEL_LEFT) * canvas.WIDTH - canvas.inches(_sets_the_score("", chart.deciding_plays))
        label = _sets_the_score(canvas.fitted(chart.deciding, min(room, 3.2)), chart.deciding_plays)
        # The label slides with its line, so that it always covers it and never leaves the picture.
        anchor = max(LEFT + WIDTH * position / total + 0.02, _LABEL_LEFT + canvas.inches(label) / canvas.WIDTH)
        drawing.text(min(anchor, 0.98), 0.765, label, color=canvas.YELLOW, ha="right")

    keys = [(colour, f"{'⊔' if colour == canvas.PINK else '■'} {words}") for colour, words in legend(chart)]
    size = canvas.size_that_fits("\n".join(words for _, words in keys), 0.46 * canvas.WIDTH)
    for place, (colour, words) in enumerate(keys):
        drawing.text(0.03 + 0.48 * (place % 2), 0.085 - 0.06 * (place // 2), words, color=colour, size=size)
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
    often, seldom, never, left_out = chart.games(EARNED), chart.games(1, EARNED), chart.games(0, 1), chart.forgiven
    keys = [
        # Translators: this and the next three count games, in a chart's key. Keep them short
        (canvas.GREEN, ngettext("{count} played 10+ times", "{count} played 10+ times", often), often),
        (canvas.ORANGE, ngettext("{count} unplayed", "{count} unplayed", never), never),
        (canvas.BLUE, ngettext("{count} played 1–9 times", "{count} played 1–9 times", seldom), seldom),
    ]
    if left_out:
        words = ngettext("{count} left out of the score", "{count} left out of the score", left_out)
        keys.append((canvas.PINK, words, left_out))
    return [(colour, words.format(count=number(games))) for colour, words, games in keys]
