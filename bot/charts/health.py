"""A club's plays and players, week by week."""

from collections.abc import Sequence

from bot.charts import canvas
from friendless.club.health import Week
from friendless.wording import date_name, gettext, number


def draw_health(weeks: Sequence[Week]) -> bytes:
    drawing = canvas.figure(gettext("The club, week by week"), height=6)
    panels = [
        (gettext("Games played"), [week.plays for week in weeks], canvas.BLUE),
        (gettext("Members who played"), [week.players for week in weeks], canvas.GREEN),
    ]
    places = range(len(weeks))
    for row, (name, values, colour) in enumerate(panels):
        axes = drawing.add_axes((0.04, 0.54 - 0.39 * row, 0.92, 0.27), ylim=(0, 1.25 * max(*values, 1)))
        axes.bar_label(axes.bar(places, values, color=colour), [number(value) for value in values], padding=3, size=14)
        axes.set_title(name, color=colour, loc="left", size=16)
        axes.set_yticks([])
        axes.spines["left"].set_visible(False)
        named = places[::-1][::2] if row else []
        axes.set_xticks(named, [date_name(weeks[place].first, with_year=False) for place in named], size=14)
    # Translators: the label of a chart's axis, under dates
    drawing.text(0.5, 0.03, gettext("Week starting"), color=canvas.MUTED, ha="center", size=14)
    return canvas.png(drawing)
