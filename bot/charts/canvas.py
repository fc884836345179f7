"""The look that all pictures share, sized to be read on a phone."""

from __future__ import annotations

import io
import logging
import re
import warnings
from functools import cache, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure


BACKGROUND = "#1e2128"
INK = "#f2f3f5"
MUTED = "#a9b0bd"
PANEL = "#2a2e38"
GRID = "#3a3f4b"
# Okabe and Ito's colours, which colour-blind readers can tell apart.
GREEN = "#2fbf93"
BLUE = "#56b4e9"
ORANGE = "#f08a3c"
YELLOW = "#f0e442"
PINK = "#d98cb8"

_EMOJI = re.compile("[\U0001f000-\U0001faff\ufe0f\u200d]")  # the fonts would draw them as boxes
WIDTH = 8.0  # inches; a phone shows this at about 350 pixels, so keep text at 13 points or more
DPI = 100
_BOLD_WIDENS = 1.15


@cache
def _set_up() -> None:
    import matplotlib
    from matplotlib import font_manager
    from noto_cjk_sans_jp_regular import FONT_PATH

    font_manager.fontManager.addfont(str(FONT_PATH))
    matplotlib.rcParams.update(
        {
            "font.family": ["DejaVu Sans", "Noto Sans CJK JP"],
            "font.size": 15,
            "text.parse_math": False,  # a $ in a title is a dollar sign
            "text.color": INK,
            "figure.facecolor": BACKGROUND,
            "axes.facecolor": BACKGROUND,
            "axes.edgecolor": GRID,
            "axes.labelcolor": MUTED,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "grid.color": GRID,
            "xtick.color": MUTED,
            "ytick.color": MUTED,
            "legend.frameon": False,
        }
    )
    # A script that neither font covers is drawn as boxes; the warning would copy members' text into the log.
    warnings.filterwarnings("ignore", message="Glyph .* missing from")
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # the CJK font has no bold, as we know


def can_draw(text: str) -> bool:
    import matplotlib
    from matplotlib import font_manager

    _set_up()
    files = [font_manager.findfont(name, fallback_to_default=False) for name in matplotlib.rcParams["font.family"]]
    return all(any(font_manager.get_font(file).get_char_index(ord(letter)) for file in files) for letter in text)


@lru_cache(maxsize=4096)
def _advance(letter: str) -> float:
    """In inches, at a size of one point. Measured between bars, so that a space has its width."""
    from matplotlib import font_manager
    from matplotlib.textpath import text_to_path

    _set_up()
    font = font_manager.FontProperties(size=100)
    with_letter, without = (
        text_to_path.get_text_width_height_descent(s, font, False)[0] for s in (f"|{letter}|", "||")
    )
    return (with_letter - without) / 100 / 72


def inches(text: str, size: float = 15) -> float:
    return size * sum(map(_advance, text))


def fitted(text: str, room: float, size: float = 15) -> str:
    """Cut to `room` inches. Counting letters will not do: a W is three times an i."""
    text = _EMOJI.sub("", text).strip() or text
    if inches(text, size) <= room:
        return text
    widths = accumulate(inches(letter, size) for letter in text)
    return text[: sum(width <= room - inches("…", size) for width in widths)].rstrip() + "…"


def size_that_fits(text: str, room: float, size: float = 15, bold: bool = False) -> float:
    """For our own words, which are longer in some languages and must not be cut."""
    widest_line = max(inches(line, size) for line in text.split("\n")) * (_BOLD_WIDENS if bold else 1)
    return size * min(1, room / widest_line) if widest_line else size


def figure(title: str, height: float = 5.0) -> Figure:
    """A titled figure. Place axes by hand: automatic layout draws everything twice."""
    from matplotlib.figure import Figure

    _set_up()
    drawing = Figure(figsize=(WIDTH, height), dpi=DPI)
    size = size_that_fits(title, 0.94 * WIDTH, 20, bold=True)
    drawing.text(0.03, 1 - 0.2 / height, title, size=size, weight="bold", va="top")
    return drawing


def png(drawing: Figure) -> bytes:
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from PIL import Image

    canvas = FigureCanvasAgg(drawing)
    canvas.draw()  # type: ignore[no-untyped-call]
    pixels = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())  # type: ignore[no-untyped-call]
    out = io.BytesIO()
    pixels.convert("RGB").save(out, "PNG", compress_level=1)
    return out.getvalue()


def write(drawing: Figure, x: float, y: float, text: str, size: float = 15, colour: str = INK, **style: object) -> None:
    """At a place in inches from the bottom left, with `y` at the text's middle."""
    if text:
        inch = drawing.dpi_scale_trans
        drawing.text(x, y, text, None, transform=inch, size=size, color=colour, va="center_baseline", **style)
