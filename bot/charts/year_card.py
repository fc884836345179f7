"""What goes on a year's picture. Discord and the terminal share it."""

import calendar
from collections import Counter
from collections.abc import Mapping

from bot.charts.calendar import Calendar
from bot.charts.year import YearCard
from friendless.plays.review import Review
from friendless.text import count, shorten

_GAMES_SHOWN = 5


def year_card(
    owner: str, found: Review, names: Mapping[int, str], minutes: int, over: bool, players: int | None = None
) -> YearCard:
    """`found` is of one year, and has plays. A club's card gives its `players`, or 0. No fact is shown as a zero."""
    tiles = [_tile(found.plays, "play"), _tile(len(found.ranked), "game"), _tile(len(found.by_day), "day")]
    hours = round(minutes / 60)
    if players:
        tiles.append(_tile(players, "player"))
    elif hours:
        tiles.append(_tile(hours, "hour"))

    months: Counter[int] = Counter()
    for day, plays in sorted(found.by_day.items()):
        months[day.month] += plays
    [(month, plays)] = months.most_common(1)
    facts = [("Busiest month", f"{calendar.month_name[month]}, with {count(plays, 'play')}")]
    if players and hours:
        facts.append(("At the table", f"about {count(hours, 'hour')}"))
    if found.new:
        best = shorten(names[found.new[0].game_id], 60)
        facts.append(("New this year", f"{len(found.new):,} games, led by {best}" if found.new[1:] else best))
    if (h_index := found.h_index) > 1:
        facts.append((f"h-index {h_index}", f"{h_index} games played {h_index} times or more"))

    most_played = [(names[game_id], plays) for game_id, plays in found.ranked[:_GAMES_SHOWN]]
    subtitle = ("My" if players is None else "Our") + (" year in games" if over else " year in games, so far")
    return YearCard(owner, found.year, subtitle, tiles, most_played, facts, Calendar.of(found.span, found.by_day))


def _tile(number: int, noun: str) -> tuple[str, str]:
    return f"{number:,}", noun if number == 1 else f"{noun}s"
