"""A year in review, on one picture that is made to be shared."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.charts import canvas
from bot.charts.calendar import Calendar, add_calendar
from friendless.text import shorten
from friendless.wording import and_list, gettext, number

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LEFT, RIGHT = 0.3, 7.7  # inches
_TILE_COLOURS = (canvas.GREEN, canvas.BLUE, canvas.PINK, canvas.ORANGE)
_GOLD, _DEEP_BLUE = "#f4c95d", "#275878"
_GAME_ROW, _FACT_ROW = 0.5, 0.38
_FACTS_LEFT = 2.6
_IN_ALT = 2  # games; a picture's description is cut at 256 characters
_BOLD = 1.16  # how much wider bold letters are


@dataclass(frozen=True)
class YearCard:
    """Only what the picture shows."""

    owner: str
    year: int
    subtitle: str
    tiles: Sequence[tuple[str, str]]  # a number, and what it counts
    most_played: Sequence[tuple[str, int]]
    facts: Sequence[tuple[str, str]]
    calendar: Calendar

    @property
    def figures(self) -> list[str]:
        return [" ".join(tile) for tile in self.tiles]

    @property
    def alt(self) -> str:
        games = and_list([f"{shorten(name, 25)} ({number(plays)})" for name, plays in self.most_played[:_IN_ALT]])
        lines = [
            " · ".join([shorten(self.owner, 30), str(self.year), *self.figures]) + ".",
            gettext("Most played: {games}.").format(games=games),
            gettext("A calendar shows the days of play."),
        ]
        return " ".join(lines)


def draw_year(card: YearCard) -> bytes:
    height = 4.4 + _GAME_ROW * len(card.most_played) + card.calendar.height + _FACT_ROW * len(card.facts)
    drawing = canvas.figure("", height)
    y = _heading(drawing, card, height)
    y = _tiles(drawing, card.tiles, y - 0.25)
    y = _most_played(drawing, card.most_played, y - 0.38)
    add_calendar(drawing, card.calendar, y - 0.15)
    y -= card.calendar.height + 0.45
    name_size = min(canvas.size_that_fits(name, _FACTS_LEFT - LEFT - 0.15) for name, _ in card.facts)
    for name, fact in card.facts:
        canvas.write(drawing, LEFT, y, name, name_size, canvas.MUTED)
        size = max(canvas.size_that_fits(fact, RIGHT - _FACTS_LEFT - 0.05, 16), 12)  # a game's title may still be cut
        canvas.write(drawing, _FACTS_LEFT, y, canvas.fitted(fact, RIGHT - _FACTS_LEFT, size), size)
        y -= _FACT_ROW
    canvas.write(drawing, RIGHT, 0.27, gettext("Friendless · play the games you own"), 12, canvas.MUTED, ha="right")
    return canvas.png(drawing)


def _heading(drawing: Figure, card: YearCard, top: float) -> float:
    from matplotlib.patches import Rectangle

    band = Rectangle((0, top - 1.4), canvas.WIDTH, 1.4, facecolor=canvas.GREEN, transform=drawing.dpi_scale_trans)
    drawing.add_artist(band)
    room = 4.6 / _BOLD
    size = next((size for size in (30, 26, 22) if canvas.inches(card.owner, size) <= room), 19)
    canvas.write(
        drawing, LEFT, top - 0.5, canvas.fitted(card.owner, room, size), size, canvas.BACKGROUND, weight="bold"
    )
    canvas.write(
        drawing, LEFT, top - 1.0, card.subtitle, canvas.size_that_fits(card.subtitle, 4.6, 18), canvas.BACKGROUND
    )
    canvas.write(drawing, RIGHT, top - 0.64, str(card.year), 64, canvas.BACKGROUND, weight="bold", ha="right")
    return top - 1.4


def _tiles(drawing: Figure, tiles: Sequence[tuple[str, str]], top: float) -> float:
    gap, height = 0.14, 1.25
    width = (RIGHT - LEFT + gap) / len(tiles) - gap
    size = min(36, (width - 0.2) / _BOLD / max(canvas.inches(figure, 1) for figure, _ in tiles))
    noun_size = min(canvas.size_that_fits(what, width - 0.15, 16) for _, what in tiles)
    for place, ((figure, what), colour) in enumerate(zip(tiles, _TILE_COLOURS, strict=False)):
        x = LEFT + place * (width + gap)
        _rounded(drawing, x, top - height, width, height, canvas.PANEL)
        canvas.write(drawing, x + width / 2, top - 0.45, figure, size, colour, weight="bold", ha="center")
        canvas.write(drawing, x + width / 2, top - 0.96, what, noun_size, ha="center")
    return top - height


def _most_played(drawing: Figure, games: Sequence[tuple[str, int]], top: float) -> float:
    canvas.write(drawing, LEFT, top, gettext("Most played"), 15, canvas.MUTED)
    top -= 0.22
    room = RIGHT - LEFT - _BOLD * canvas.inches(number(games[0][1]), 18) - 0.2
    for place, (name, plays) in enumerate(games):
        bar, ink = (_GOLD, canvas.BACKGROUND) if plays == games[0][1] else (_DEEP_BLUE, canvas.INK)
        y = top - (place + 0.5) * _GAME_ROW
        _rounded(drawing, LEFT, y - 0.21, room, 0.42, canvas.PANEL)
        _rounded(drawing, LEFT, y - 0.21, max(room * plays / games[0][1], 0.2), 0.42, bar)
        canvas.write(drawing, LEFT + 0.15, y, canvas.fitted(name, room - 0.3, 17), 17, ink)
        canvas.write(drawing, RIGHT, y, number(plays), 18, weight="bold", ha="right")
    return top - len(games) * _GAME_ROW


def _rounded(drawing: Figure, x: float, y: float, width: float, height: float, colour: str) -> None:
    from matplotlib.patches import FancyBboxPatch

    shape, inch = "round,pad=0,rounding_size=0.09", drawing.dpi_scale_trans
    drawing.add_artist(FancyBboxPatch((x, y), width, height, shape, facecolor=colour, linewidth=0, transform=inch))
