"""Pictures made of labelled bars: the weekly board, and progress toward badges."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.charts import canvas
from friendless.club.boards import BoardRow, podium
from friendless.wording import number

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FAMILY_COLOURS = {
    "achievement": canvas.YELLOW,
    "exploration": canvas.GREEN,
    "company": canvas.PINK,
    "competition": canvas.BLUE,
}


def draw_week(title: str, rows: Sequence[BoardRow]) -> bytes:
    drawing = canvas.figure(title, height=1.1 + 0.45 * len(rows))
    y = drawing.get_figheight() - 1
    for row in rows:
        width = 3.7 * row.score / rows[0].score
        _text(drawing, 0.6, y, str(row.rank), color=canvas.MUTED, ha="right")
        _text(drawing, 0.75, y, canvas.fitted(row.name, 2.25))
        _bar(drawing, 3.1, y, width, 0.32, canvas.YELLOW if row.rank == 1 and row in podium(rows) else canvas.BLUE)
        _text(drawing, 3.2 + width, y, number(row.score, 1))
        y -= 0.45
    return canvas.png(drawing)


def draw_badges(title: str, badges: Sequence[tuple[str, str, str, str, float]]) -> bytes:
    """Each badge is its name, blurb, family, and progress in words and as a share."""
    drawing = canvas.figure(title, height=0.9 + 1.05 * len(badges))
    y = drawing.get_figheight() - 1
    for name, blurb, family, progress, share in badges:
        colour = FAMILY_COLOURS.get(family, canvas.ORANGE)
        size = canvas.size_that_fits(name + progress, 7.3, 16, bold=True)
        _text(drawing, 0.25, y, name, color=colour, weight="bold", size=size)
        _text(drawing, 7.75, y, progress, ha="right", size=min(size, 15))
        _text(drawing, 0.25, y - 0.3, blurb, color=canvas.MUTED, size=canvas.size_that_fits(blurb, 7.5, 14))
        _progress(drawing, y - 0.6, share, colour)
        y -= 1.05
    return canvas.png(drawing)


def _progress(drawing: Figure, y: float, share: float, colour: str) -> None:
    _bar(drawing, 0.25, y, 7.5, 0.18, canvas.GRID)
    _bar(drawing, 0.25, y, 7.5 * min(share, 1), 0.18, colour)


def _bar(drawing: Figure, x: float, y: float, width: float, height: float, colour: str) -> None:
    from matplotlib.patches import Rectangle

    inches = drawing.dpi_scale_trans
    drawing.add_artist(Rectangle((x, y - height / 2), width, height, facecolor=colour, transform=inches))


def _text(drawing: Figure, x: float, y: float, text: str, **style: object) -> None:
    drawing.text(x, y, text, None, transform=drawing.dpi_scale_trans, va="center", **style)
