"""A club's plays and players, week by week."""

from collections.abc import Sequence

from bot.charts import canvas
from friendless.club.health import Week


def draw_health(weeks: Sequence[Week]) -> bytes:
    drawing = canvas.figure("The club, week by week", height=6)
    panels = [
        ("Games played", [week.plays for week in weeks], canvas.BLUE),
        ("Members who played", [week.players for week in weeks], canvas.GREEN),
    ]
    places = range(len(weeks))
    for row, (name, values, colour) in enumerate(panels):
        axes = drawing.add_axes((0.04, 0.54 - 0.39 * row, 0.92, 0.27), ylim=(0, 1.25 * max(*values, 1)))
        axes.bar_label(axes.bar(places, values, color=colour), padding=3, size=14)
        axes.set_title(name, color=colour, loc="left", size=16)
        axes.set_yticks([])
        axes.spines["left"].set_visible(False)
        named = places[::-1][::2] if row else []
        axes.set_xticks(named, [f"{weeks[place].first.day} {weeks[place].first:%b}" for place in named], size=14)
    drawing.text(0.5, 0.03, "Week starting", color=canvas.MUTED, ha="center", size=14)
    return canvas.png(drawing)
