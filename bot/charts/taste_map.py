"""Elements and unnamed members in the model's plane."""

import math
from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from bot.charts import canvas
from friendless.wording import gettext

_LINE = 0.085  # the room that a label needs, on axes that run from −1 to 1
_EDGE = 1.15


def draw_map(elements: Mapping[str, Sequence[float]], members: Sequence[Sequence[float]]) -> bytes:
    """`elements` are by their English titles."""
    elements = {gettext(title): place for title, place in elements.items()}
    drawing = canvas.figure(gettext("Map of tastes"), height=7)
    dot, diamond = gettext("● a member, toward what they like"), gettext("◆ something I can show")
    size = canvas.size_that_fits(dot + diamond, 0.9 * canvas.WIDTH)
    drawing.text(0.03, 0.02, dot, color=canvas.BLUE, size=size)
    drawing.text(0.97, 0.02, diamond, color=canvas.YELLOW, ha="right", size=size)
    axes = drawing.add_axes((0.07, 0.13, 0.9, 0.77), xlim=(-_EDGE, _EDGE), ylim=(-1.2, 1.2), xticks=[], yticks=[])
    across, up = _ends(elements, 0), _ends(elements, 1)
    axes.set_xlabel(across, size=canvas.size_that_fits(across, 7.2, 14))
    axes.set_ylabel(up, size=canvas.size_that_fits(up, 5.6, 14))
    axes.axhline(0, color=canvas.GRID, zorder=0)
    axes.axvline(0, color=canvas.GRID, zorder=0)
    dots = 0.9 * _scaled(members)
    axes.scatter(dots[:, 0], dots[:, 1], s=90, color=canvas.BLUE, alpha=0.6, linewidths=0)
    places = _scaled(list(elements.values()))
    axes.scatter(places[:, 0], places[:, 1], s=70, color=canvas.YELLOW, marker="D")

    taken = [(x - 0.03, x + 0.03, y) for x, y in [*dots.tolist(), *places.tolist()]]
    for name, (x, y) in zip(elements, places.tolist(), strict=True):
        width = canvas.inches(name, 14) * 2 * _EDGE / (0.9 * canvas.WIDTH)
        left, height = _free_spot(x, y, width, taken)
        taken.append((left, left + width, height))
        line = {"arrowstyle": "-", "color": canvas.MUTED, "relpos": (left < x, 0.5)}
        axes.annotate(name, (x, y), (left, height), va="center", size=14, arrowprops=line)
    return canvas.png(drawing)


def _ends(elements: Mapping[str, Sequence[float]], axis: int) -> str:
    """An axis means no more than what lies toward its ends. Where nothing does, members like everything less."""
    along = [name for name, place in elements.items() if abs(place[axis]) >= abs(place[1 - axis])]
    order = sorted(along or elements, key=lambda name: elements[name][axis])
    # Translators: one end of a chart's axis: members there want fewer leaderboards and badges added to their replies
    fewer = gettext("Fewer extras")
    low = order[0] if elements[order[0]][axis] < 0 else fewer
    high = order[-1] if elements[order[-1]][axis] > 0 else fewer
    # Translators: the two ends of a chart's axis
    return gettext("← {low}   or   {high} →").format(low=low, high=high)


def _free_spot(x: float, y: float, width: float, taken: Sequence[tuple[float, float, float]]) -> tuple[float, float]:
    """The nearest place for a label, on the side toward the middle, that covers nothing and stays in the picture."""
    spots = [
        (max(-_EDGE, min(x - gap - width if x > 0 else x + gap, _EDGE - width)), y + rise)
        for gap, rise in sorted(
            product((0.07, 0.2, 0.35, 0.5), np.arange(-20, 21) * 0.05), key=lambda s: math.hypot(*s)
        )
        if abs(y + rise) < 1.18
    ]
    return min(spots, key=lambda s: sum(a < s[0] + width and b > s[0] and abs(h - s[1]) < _LINE for a, b, h in taken))


def _scaled(points: Sequence[Sequence[float]]) -> np.ndarray:
    """Only direction has meaning, so members and elements each fill the picture."""
    array = np.array(points, dtype=float)
    array /= np.abs(array).max() or 1
    return array
