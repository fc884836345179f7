"""A calendar of plays: the days of a month or a year, or the months of all time."""

from __future__ import annotations

import calendar
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple, Self

from bot.charts import canvas
from friendless.plays.span import Span
from friendless.wording import gettext, month_name, number, weekday_name

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SHADES = ("#1d6b58", "#249a77", "#3fd0a2", "#b4f5d6")  # from few plays to many
LEFT, RIGHT = 0.95, 7.7  # inches
_MOST_YEARS = 15


class Cell(NamedTuple):
    row: int
    column: int
    plays: int
    label: str = ""


@dataclass(frozen=True)
class Calendar:
    rows: Sequence[str]
    columns: Sequence[str]
    cells: Sequence[Cell]
    row_height: float  # inches
    key: str  # what the shades count

    @classmethod
    def of(cls, span: Span, by_day: Mapping[date, int]) -> Self:
        """For all time, `by_day` must not be empty."""
        month_names = [month_name(month, short=True) for month in range(1, 13)]
        if span.year and span.month:
            weeks = calendar.monthcalendar(span.year, span.month)
            cells = [
                Cell(row, column, by_day.get(date(span.year, span.month, day), 0), str(day))
                for row, week in enumerate(weeks)
                for column, day in enumerate(week)
                if day
            ]
            weekdays = [weekday_name(weekday, short=True) for weekday in range(7)]
            return cls([""] * len(weeks), weekdays, cells, 0.6, gettext("Plays in a day:"))
        if span.year:
            days = map(date.fromordinal, range(span.first.toordinal(), span.last.toordinal() + 1))
            cells = [Cell(day.month - 1, day.day - 1, by_day.get(day, 0)) for day in days]
            columns = [str(day) if day == 1 or day % 5 == 0 else "" for day in range(1, 32)]
            return cls(month_names, columns, cells, 0.235, gettext("Plays in a day:"))
        months: Counter[tuple[int, int]] = Counter()
        for day, plays in by_day.items():
            months[day.year, day.month] += plays
        years = sorted({year for year, _ in months})[-_MOST_YEARS:]
        cells = [
            Cell(row, month - 1, plays := months[year, month], _short(plays))
            for row, year in enumerate(years)
            for month in range(1, 13)
        ]
        return cls(list(map(str, years)), month_names, cells, 0.42, gettext("Plays in a month:"))

    @property
    def height(self) -> float:
        return 0.75 + self.row_height * len(self.rows)


def _short(plays: int) -> str:
    return f"{plays // 1000}k" if plays >= 1000 else str(plays or "")


def draw_calendar(title: str, grid: Calendar) -> bytes:
    drawing = canvas.figure(title, height=grid.height + 0.85)
    add_calendar(drawing, grid, top=grid.height + 0.1)
    return canvas.png(drawing)


def add_calendar(drawing: Figure, grid: Calendar, top: float) -> None:
    """It takes `grid.height` inches below `top`."""
    from matplotlib.collections import PolyCollection

    left = LEFT if any(grid.rows) else canvas.WIDTH - RIGHT
    width, height, gap = (RIGHT - left) / len(grid.columns), grid.row_height, grid.row_height / 16
    top -= 0.3
    size = min(canvas.size_that_fits(name, width - 0.04, 13) for name in grid.columns) if all(grid.columns) else 13
    for column, name in enumerate(grid.columns):
        canvas.write(drawing, left + (column + 0.5) * width, top + 0.15, name, size, canvas.MUTED, ha="center")
    for row, name in enumerate(grid.rows):
        canvas.write(drawing, left - 0.1, top - (row + 0.5) * height, name, 13, canvas.MUTED, ha="right")

    floors = _floors([cell.plays for cell in grid.cells if cell.plays])
    shades = SHADES[-1 - len(floors) : -1] if len(floors) < len(SHADES) else SHADES
    boxes, colours = [], []
    for cell in grid.cells:
        x, y = left + cell.column * width, top - (cell.row + 1) * height
        level = sum(cell.plays >= floor for floor in floors)
        boxes.append(_box(x + gap, y + gap, width - 2 * gap, height - 2 * gap))
        colours.append(shades[level - 1] if level else canvas.PANEL)
        if cell.label:
            ink = {canvas.PANEL: canvas.MUTED, SHADES[0]: canvas.INK}.get(colours[-1], canvas.BACKGROUND)
            canvas.write(drawing, x + width / 2, y + height / 2, cell.label, 14, ink, ha="center")

    x, y = left, top - len(grid.rows) * height - 0.25
    ranges, swatch, space = _ranges(floors), 0.25, 0.2
    size = canvas.size_that_fits("".join([grid.key, *ranges]), RIGHT - left - len(ranges) * (swatch + space), 13)
    for words, colour in [(grid.key, None), *zip(ranges, shades, strict=True)]:
        if colour:
            boxes.append(_box(x, y - 0.09, 0.18, 0.18))
            colours.append(colour)
            x += swatch
        canvas.write(drawing, x, y, words, size, canvas.MUTED)
        x += canvas.inches(words, size) + space
    drawing.add_artist(PolyCollection(boxes, facecolors=colours, linewidths=0, transform=drawing.dpi_scale_trans))


def _floors(counts: Sequence[int]) -> list[int]:
    """The fewest plays of each shade. They go by rank, so that one marathon does not dim the rest."""
    ordered = sorted(counts) or [1]
    return sorted({1, *(ordered[int(len(ordered) * share)] for share in (0.4, 0.7, 0.92))})


def _ranges(floors: Sequence[int]) -> list[str]:
    closed = [number(low) if high == low + 1 else f"{number(low)}–{number(high - 1)}" for low, high in pairwise(floors)]
    return [*closed, f"{number(floors[-1])}+"]


def _box(x: float, y: float, width: float, height: float) -> list[tuple[float, float]]:
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
