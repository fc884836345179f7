"""A challenge as a grid: a row for each game, and a square for each play that it needs."""

from collections.abc import Sequence

from bot.charts import canvas
from friendless.wording import gettext

_ROW, _SQUARE = 0.46, 0.36  # inches


def draw_challenge(title: str, subtitle: str, rows: Sequence[tuple[str, int, int]]) -> bytes:
    """Each row is a game's name, its plays so far, and its goal."""
    from matplotlib.patches import FancyBboxPatch

    drawing = canvas.figure(title, height=1.45 + _ROW * len(rows))
    inches, top = drawing.dpi_scale_trans, drawing.get_figheight()
    drawing.text(0.25, top - 0.82, subtitle, color=canvas.MUTED, transform=inches, va="center")
    widest = max((goal for _, _, goal in rows), default=1)
    pitch = min(_SQUARE + 0.07, 4.4 / widest)
    for place, (name, done, goal) in enumerate(rows):
        y, left = top - 1.4 - _ROW * place, 0.45 + pitch * widest
        finished = done >= goal
        # Translators: stands for a game's title, in a challenge's row that no game has filled yet
        label, ink = (name, canvas.INK) if name else (gettext("any game"), canvas.MUTED)
        drawing.text(left, y, canvas.fitted(label, 7.8 - left), color=ink, transform=inches, va="center")
        for square in range(goal):
            filled = canvas.GREEN if finished else canvas.BLUE
            colour = filled if square < done else canvas.GRID
            corner = (0.3 + pitch * square, y - _SQUARE / 2 + 0.05)
            box = FancyBboxPatch(
                corner, pitch - 0.17, _SQUARE - 0.1, boxstyle="round,pad=0.05", color=colour, linewidth=0
            )
            box.set_transform(inches)
            drawing.add_artist(box)
    return canvas.png(drawing)
