"""Sentences about a shelf that Discord and the terminal share."""

from collections.abc import Callable

from friendless import metrics
from friendless.shelf.goal import NEAR, ShelfGoal
from friendless.shelf.report import MetricsReport, Numbers
from friendless.text import count, shorten
from friendless.wording import and_list, number

NAME_NOTE = "Friendless is the handle of the BoardGameGeek user who invented the metric, not a remark about you."
EXPANSIONS_NOTE = "This file does not tell expansions from games, so any that it holds are counted as games."


def rate_name(rate: float) -> str:
    return f"λ {rate:.4f} (extstats)" if rate == metrics.EXTSTATS_RATE else f"λ {rate:g}"


def rate_words(rate: float) -> str:
    """For someone who has never heard of λ."""
    named = {metrics.DEFAULT_RATE: "the usual pace", metrics.EXTSTATS_RATE: "the pace of Extended Stats"}
    return f"{named.get(rate, f'a pace of {rate:g}')} (one play uses a game {metrics.utilisation([1], rate):.0%})"


def share_played(now: Numbers) -> str:
    """Never rounded to all or to none."""
    played = now.games - now.unplayed
    percent = round(100 * played / now.games)
    return f"{min(max(percent, 1), 99) if 0 < played < now.games else percent}%"


def _plays_that(plays: int, first: bool, verb: str) -> str:
    return f"{count(plays, 'first play' if first else 'more play')} {verb}{'s' if plays == 1 else ''}"


def score_meaning(report: MetricsReport) -> str:
    """What the Friendless score says and, if it is near, how far the next level is."""
    score, plan = report.numbers.friendless, report.plan
    first = all(not report.ranked[index].plays and plays == 1 for index, plays in plan.steps.items())
    next_level = f"{_plays_that(plan.plays, first, 'take')} it to {plan.level:,}"
    if score < 0:
        return next_level if plan.plays <= NEAR else "each first play lifts it by one"
    but = f" but {report.forgiven:,}" if report.ranked[-1].plays < score else ""
    floor = f"every game{but} has {count(score, 'play')} or more"
    return f"{floor}; {next_level}" if plan.plays <= NEAR else floor


def cfm_meaning(now: Numbers) -> str:
    text = f"as if every game had {now.cfm:,.2f} plays."
    if now.mean_plays - now.cfm < 0.1:
        return text
    return f"{text} The plain average is {now.mean_plays:,.1f}; rarely played games make the difference."


def goal_words(goal: ShelfGoal) -> str:
    which = "" if goal.first_plays else ", among the least played games"
    return f"{_plays_that(goal.plays, goal.first_plays, 'lift')} the CFM to {goal.cfm:g}{which}."


def h_meaning(h_index: int) -> str:
    if not h_index:
        return "one play makes it 1"
    return f"{count(h_index, 'game has', 'games have')} {count(h_index, 'play')} or more"


def meaning(report: MetricsReport) -> str:
    now = report.numbers
    if not now.plays:
        return "No plays are logged yet, so every game counts as unplayed. Each logged play will lift these numbers."
    return (
        f"{now.games - now.unplayed:,} of {count(now.games, 'game')} played ({share_played(now)}).\n"
        f"Friendless {number(now.friendless)}: {score_meaning(report)}.\nCFM {now.cfm:,.2f}: {cfm_meaning(now)}"
    )


def advice(report: MetricsReport, title: Callable[[str], str] = str, most: int = 5) -> str:
    """The plan in a sentence; `title` dresses each game's name for wherever it is shown."""
    plan = report.plan
    steps = [
        title(shorten(report.ranked[index].name, 50)) + (f" ×{plays:,}" if plays > 1 else "")
        for index, plays in list(plan.steps.items())[:most]
    ]
    reach = f"{count(plan.plays, 'play')} will reach Friendless {plan.level:,}"
    if len(plan.steps) > most and report.numbers.friendless < 0:
        return f"Each first play moves it up, and {reach} (the scale skips 0). Start with {and_list(steps)}."
    return f"{reach}: {and_list(steps, len(plan.steps) - len(steps))}."


def coin_names(numbers: Numbers) -> str:
    held = [count(games, coin.replace("_", "-")) for coin, games in numbers.coins.items() if games]
    return ", ".join(held) or "none yet (a nickel is 5 plays)"
