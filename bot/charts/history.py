"""The metrics over time."""

from collections.abc import Sequence

from bot.charts import canvas
from friendless.shelf.timeline import Moment


def draw_history(owner: str, moments: Sequence[Moment]) -> bytes:
    from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
    from matplotlib.ticker import MaxNLocator

    drawing = canvas.figure(f"{canvas.fitted(owner, 4.8, 20)}: over time", height=7)
    days = date2num([moment.day for moment in moments])  # type: ignore[no-untyped-call]
    panels: list[tuple[str, list[float], str]] = [
        ("CFM", [moment.cfm for moment in moments], canvas.BLUE),
        ("Friendless", [moment.friendless for moment in moments], canvas.GREEN),
        ("Unplayed games", [moment.unplayed for moment in moments], canvas.ORANGE),
    ]
    for row, (name, values, colour) in enumerate(panels):
        axes = drawing.add_axes((0.12, 0.665 - 0.29 * row, 0.83, 0.195), xlim=(min(days[0], days[-1] - 7), days[-1]))
        axes.plot(days, values, color=colour, linewidth=3, drawstyle="steps-post", clip_on=False)
        axes.plot(days[-1], values[-1], "o", color=colour, clip_on=False)
        axes.set_title(name, color=colour, loc="left", size=16)
        if min(values) == max(values):
            axes.set_ylim(values[0] - 1, values[0] + 1)
        axes.yaxis.set_major_locator(MaxNLocator(3, integer=name != "CFM"))
        locator = AutoDateLocator(minticks=3, maxticks=7)  # type: ignore[no-untyped-call]
        axes.xaxis.set_major_locator(locator)
        axes.xaxis.set_major_formatter(ConciseDateFormatter(locator, show_offset=False))  # type: ignore[no-untyped-call]
        axes.tick_params(labelbottom=row == len(panels) - 1, labelsize=14)
        axes.grid()
    return canvas.png(drawing)
