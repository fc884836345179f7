"""The metrics over time."""

from collections.abc import Sequence

from bot.charts import canvas
from friendless.shelf.timeline import Moment


def draw_history(owner: str, moments: Sequence[Moment]) -> bytes:
    from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
    from matplotlib.ticker import MaxNLocator

    drawing = canvas.figure(f"{canvas.fitted(owner, 4.8, 20)}: over time", height=7.4)
    days = date2num([moment.day for moment in moments])  # type: ignore[no-untyped-call]
    start = sum(not moment.recorded for moment in moments)
    panels: list[list[tuple[str, list[float], str]]] = [
        [
            ("Unplayed", [moment.unplayed for moment in moments], canvas.ORANGE),
            ("Games owned", [moment.games for moment in moments], canvas.INK),
        ],
        [("Friendless", [moment.friendless for moment in moments], canvas.GREEN)],
        [("CFM", [moment.cfm for moment in moments], canvas.BLUE)],
    ]
    for row, lines in enumerate(panels):
        bottom = 0.675 - 0.275 * row
        axes = drawing.add_axes((0.12, bottom, 0.83, 0.19), xlim=(min(days[0], days[-1] - 7), days[-1]))
        for place, (name, values, colour) in enumerate(lines):
            style = {"color": colour, "drawstyle": "steps-post", "clip_on": False}
            axes.plot(days[: start + 1], values[: start + 1], linewidth=2, linestyle=(0, (2, 1.2)), **style)  # type: ignore[arg-type]
            axes.plot(days[start:], values[start:], linewidth=3, marker="o", markevery=[-1], **style)  # type: ignore[arg-type]
            drawing.text(0.12 + 0.2 * place, bottom + 0.202, name, color=colour, size=16)
        shown = [value for _, values, _ in lines for value in values]
        if min(shown) == max(shown):
            axes.set_ylim(shown[0] - 1, shown[0] + 1)
        if start:
            axes.axvline(days[start], color=canvas.YELLOW, linewidth=1.5, zorder=1, clip_on=False)
        axes.yaxis.set_major_locator(MaxNLocator(3, integer=row != len(panels) - 1))
        locator = AutoDateLocator(minticks=3, maxticks=7)  # type: ignore[no-untyped-call]
        axes.xaxis.set_major_locator(locator)
        axes.xaxis.set_major_formatter(ConciseDateFormatter(locator, show_offset=False))  # type: ignore[no-untyped-call]
        axes.tick_params(labelbottom=row == len(panels) - 1, labelsize=14)
        axes.grid()
    if start:
        begun = moments[start].day
        drawing.text(0.12, 0.025, "- - estimated", color=canvas.MUTED)
        drawing.text(0.95, 0.025, f"│ recorded from {begun.day} {begun:%b %Y}", color=canvas.YELLOW, ha="right")
    return canvas.png(drawing)
