"""What goes on a year's picture. Discord and the terminal share it."""

from collections import Counter
from collections.abc import Mapping

from bot.charts.calendar import Calendar
from bot.charts.year import YearCard
from friendless.plays.review import Review
from friendless.text import shorten
from friendless.wording import gettext, month_name, ngettext, number

_GAMES_SHOWN = 5


def year_card(
    owner: str, found: Review, names: Mapping[int, str], minutes: int, over: bool, players: int | None = None
) -> YearCard:
    """`found` is of one year, and has plays. A club's card gives its `players`, or 0. No fact is shown as a zero."""
    plays, games, days, hours = found.plays, len(found.ranked), len(found.by_day), round(minutes / 60)
    tiles = [
        # Translators: a noun under a large number, on the picture of a year
        (number(plays), ngettext("play", "plays", plays)),
        (number(games), ngettext("game", "games", games)),
        (number(days), ngettext("day", "days", days)),
    ]
    if players:
        tiles.append((number(players), ngettext("player", "players", players)))
    elif hours:
        tiles.append((number(hours), ngettext("hour", "hours", hours)))
    if players is None:
        subtitle = gettext("My year in games") if over else gettext("My year in games, so far")
    else:
        subtitle = gettext("Our year in games") if over else gettext("Our year in games, so far")
    most_played = [(names[game_id], times) for game_id, times in found.ranked[:_GAMES_SHOWN]]
    facts = _facts(found, names, hours if players else 0)
    return YearCard(owner, found.year, subtitle, tiles, most_played, facts, Calendar.of(found.span, found.by_day))


def _facts(found: Review, names: Mapping[int, str], hours: int) -> list[tuple[str, str]]:
    months: Counter[int] = Counter()
    for day, plays in sorted(found.by_day.items()):
        months[day.month] += plays
    [(month, plays)] = months.most_common(1)
    text = ngettext("{month}, with {count} play", "{month}, with {count} plays", plays)
    facts = [(gettext("Busiest month"), text.format(month=month_name(month), count=number(plays)))]
    if hours:
        text = ngettext("about {count} hour", "about {count} hours", hours)
        facts.append((gettext("Time at the table"), text.format(count=number(hours))))
    if new := len(found.new):
        best = shorten(names[found.new[0].game_id], 60)
        text = ngettext("{count} game, led by {game}", "{count} games, led by {game}", new)
        facts.append((gettext("New this year"), text.format(count=number(new), game=best) if new > 1 else best))
    if (h_index := found.h_index) > 1:
        text = ngettext(
            "{count} game played {count} time or more", "{count} games played {count} times or more", h_index
        )
        facts.append((gettext("h-index {number}").format(number=number(h_index)), text.format(count=number(h_index))))
    return facts
