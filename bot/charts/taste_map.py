"""Elements and unnamed members in the model's plane."""

from collections.abc import Mapping, Sequence

import numpy as np

from bot.charts import canvas

_LINE = 0.11  # the room that a label needs, on axes that run from −1 to 1


def draw_map(elements: Mapping[str, Sequence[float]], members: Sequence[Sequence[float]]) -> bytes:
    drawing = canvas.figure("Map of tastes", height=7)
    drawing.text(0.03, 0.035, "● a member, toward what they like", color=canvas.BLUE)
    drawing.text(0.97, 0.035, "◆ a board or badges", color=canvas.YELLOW, ha="right")
    axes = drawing.add_axes((0.03, 0.1, 0.94, 0.8), xlim=(-1.15, 1.15), ylim=(-1.2, 1.2))
    axes.set_axis_off()
    axes.axhline(0, color=canvas.GRID, zorder=0)
    axes.axvline(0, color=canvas.GRID, zorder=0)
    dots = 0.9 * _scaled(members)
    axes.scatter(dots[:, 0], dots[:, 1], s=90, color=canvas.BLUE, alpha=0.6, linewidths=0)
    places = _scaled(list(elements.values()))
    axes.scatter(places[:, 0], places[:, 1], s=70, color=canvas.YELLOW, marker="D")

    taken: list[tuple[float, float]] = []
    for name, (x, y) in zip(elements, places.tolist(), strict=True):
        middle = x - 0.4 if x > 0 else x + 0.4
        heights = (y + _LINE * step * side for step in range(30) for side in (1, -1))
        free = (
            h for h in heights if abs(h) < 1.2 and all(abs(middle - a) > 0.75 or abs(h - b) > 0.1 for a, b in taken)
        )
        taken.append((middle, next(free, y)))
        axes.annotate(
            name,
            (x, y),
            (x - 0.1 if x > 0 else x + 0.1, taken[-1][1]),
            ha="right" if x > 0 else "left",
            va="center",
            size=14,
            arrowprops={"arrowstyle": "-", "color": canvas.MUTED, "relpos": (x > 0, 0.5)},
        )
    return canvas.png(drawing)


def _scaled(points: Sequence[Sequence[float]]) -> np.ndarray:
    """Only direction has meaning, so members and elements each fill the picture."""
    array = np.array(points, dtype=float)
    array /= np.abs(array).max() or 1
    return array
