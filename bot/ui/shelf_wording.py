"""Sentences about a shelf that Discord and the terminal share."""

from collections.abc import Callable

from friendless import metrics
from friendless.shelf.report import Numbers, Report
from friendless.text import count, listed, shorten

NAME_NOTE = "Friendless is the handle of the BoardGameGeek user who invented the metric, not a remark about you."
EXPANSIONS_NOTE = "This file does not tell expansions from games, so any that it holds are counted as games."


def rate_name(rate: float) -> str:
    return f"λ {rate:.4f} (extstats)" if rate == metrics.EXTSTATS_RATE else f"λ {rate:g}"


def meaning(report: Report) -> str:
    now = report.numbers
    if not now.plays:
        return "No plays are logged yet, so every game counts as unplayed. Each logged play will lift these numbers."
    favourites = f"{count(report.forgiven, 'favourite')} (10+ plays)"
    if now.friendless < 0:
        verdict = f"{count(now.unplayed, 'game is', 'games are')} waiting for a first play."
        if report.forgiven:
            verdict += f" Thanks to {favourites}, {count(report.forgiven, 'of them is', 'of them are')} forgiven."
    else:
        verdict = f"Every game has at least {count(now.friendless, 'play')}"
        verdict += f", apart from {report.forgiven:,} forgiven thanks to {favourites}." if report.forgiven else "."
    return f"{verdict} The shelf is as well used as if every game had {now.cfm:,.2f} plays: that is its CFM."


def advice(report: Report, title: Callable[[str], str] = str, most: int = 5) -> str:
    """The plan in a sentence; `title` dresses each game's name for wherever it is shown."""
    plan = report.plan
    steps = [
        title(shorten(report.ranked[index].name, 50)) + (f" ×{plays:,}" if plays > 1 else "")
        for index, plays in list(plan.steps.items())[:most]
    ]
    reach = f"{count(plan.plays, 'play')} will reach Friendless {plan.level:,}"
    if len(plan.steps) > most and report.numbers.friendless < 0:
        return f"Each first play moves it up, and {reach} (the scale skips 0). Start with {listed(steps)}."
    return f"{reach}: {listed(steps, len(plan.steps) - len(steps))}."


def coin_names(numbers: Numbers) -> str:
    held = [count(games, coin.replace("_", "-")) for coin, games in numbers.coins.items() if games]
    return ", ".join(held) or "none yet (a nickel is 5 plays)"
