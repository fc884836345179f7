"""The metrics over time."""

from collections.abc import Sequence
from datetime import date

from bot.charts import canvas
from friendless.shelf.timeline import Moment
from friendless.wording import date_name, gettext, month_name, short_number


def draw_history(owner: str, moments: Sequence[Moment]) -> bytes:
    from matplotlib.dates import AutoDateLocator, date2num, num2date
    from matplotlib.ticker import MaxNLocator

    # Translators: a chart's title
    drawing = canvas.figure(gettext("{name}: over time").format(name=canvas.fitted(owner, 4.3, 20)), height=7.4)
    days = date2num([moment.day for moment in moments])  # type: ignore[no-untyped-call]
    start = sum(not moment.recorded for moment in moments)
    panels: list[list[tuple[str, list[float], str]]] = [
        [
            (gettext("Unplayed games"), [moment.unplayed for moment in moments], canvas.ORANGE),
            (gettext("Games owned"), [moment.games for moment in moments], canvas.INK),
        ],
        [(gettext("Friendless score"), [moment.friendless for moment in moments], canvas.GREEN)],
        [("CFM", [moment.cfm for moment in moments], canvas.BLUE)],
    ]
    for row, lines in enumerate(panels):
        bottom = 0.675 - 0.275 * row
        axes = drawing.add_axes((0.12, bottom, 0.81, 0.19), xlim=(days[0], days[-1]))
        left = 0.12
        for name, values, colour in lines:
            style = {"color": colour, "drawstyle": "steps-post", "clip_on": False}
            axes.plot(days[: start + 1], values[: start + 1], linewidth=2, linestyle=(0, (2, 1.2)), **style)  # type: ignore[arg-type]
            axes.plot(days[start:], values[start:], linewidth=3, marker="o", markevery=[-1], **style)  # type: ignore[arg-type]
            drawing.text(left, bottom + 0.202, name, color=colour, size=16)
            left += canvas.inches(name, 16) / canvas.WIDTH + 0.04
        shown = [value for _, values, _ in lines for value in values]
        if min(shown) == max(shown):
            axes.set_ylim(shown[0] - 1, shown[0] + 1)
        if start:
            axes.axvline(days[start], color=canvas.YELLOW, linewidth=1.5, zorder=1, clip_on=False)
        axes.yaxis.set_major_locator(MaxNLocator(3, integer=row != len(panels) - 1))
        axes.yaxis.set_major_formatter(lambda value, _: short_number(value, 3))
        axes.xaxis.set_major_locator(AutoDateLocator(minticks=3, maxticks=6))  # type: ignore[no-untyped-call]
        ticks = [tick for tick in axes.get_xticks() if days[0] <= tick <= days[-1]]
        axes.set_xticks(ticks, tick_names([num2date(tick).date() for tick in ticks]))  # type: ignore[no-untyped-call]
        axes.tick_params(labelbottom=row == len(panels) - 1, labelsize=14)
        axes.grid()
    if start:
        # Translators: in a chart's key, of the dashed lines
        estimated = "- - " + gettext("estimated")
        # Translators: in a chart's key, of a line that marks a day
        recorded = "│ " + gettext("recorded from {day}").format(day=date_name(moments[start].day))
        size = canvas.size_that_fits(estimated + recorded, 0.77 * canvas.WIDTH)
        drawing.text(0.12, 0.025, estimated, color=canvas.MUTED, size=size)
        drawing.text(0.93, 0.025, recorded, color=canvas.YELLOW, size=size, ha="right")
    return canvas.png(drawing)


def tick_names(days: Sequence[date]) -> list[str]:
    """Days, or else months with the year in January's place."""
    if any(day.day > 1 for day in days):
        return [date_name(day, with_year=False) for day in days]
    return [str(day.year) if day.month == 1 else month_name(day.month, short=True) for day in days]
