"""Sentences about a shelf that several replies, and the terminal, share."""

from collections.abc import Callable
from datetime import date

from friendless import metrics
from friendless.shelf.goal import NEAR, ShelfGoal
from friendless.shelf.report import MetricsReport, Numbers
from friendless.text import shorten
from friendless.wording import N_, and_list, gettext, month_and_year, ngettext, number, percent, short_number

NAME_NOTE = N_("Friendless is the handle of the BoardGameGeek user who invented the metric, not a remark about you.")
EXPANSIONS_NOTE = N_("This file does not tell expansions from games, so any that it holds are counted as games.")
MARKS = {
    # Translators: this and the next seven are tags beside a game in a list
    "want_to_play": N_("want to play"),
    "for_trade": N_("for trade"),
    "preordered": N_("pre-ordered"),
    "expansion": N_("expansion"),
    "not_counted": N_("not counted"),
    "played_before": N_("played before logging"),
    "never_nudge": N_("never suggested"),
    "added": N_("added by hand"),
}


def rate_words(rate: float) -> str:
    """For someone who has never heard of λ."""
    if rate == metrics.DEFAULT_RATE:
        # Translators: the pace is how fast plays use a game up. At most 100 characters
        words = gettext("CFM at the usual pace (one play uses a game {share})")
    elif rate == metrics.EXTSTATS_RATE:
        # Translators: Extended Stats is a website. At most 100 characters
        words = gettext("CFM at the pace of Extended Stats (one play uses a game {share})")
    else:
        words = gettext("CFM at a pace of {rate} (one play uses a game {share})")
    return words.format(rate=short_number(rate, 4), share=percent(metrics.utilisation([1], rate)))


def share_played(now: Numbers) -> str:
    return percent(now.share_played)


def most_played(report: MetricsReport, title: Callable[[str], str]) -> str:
    game = report.ranked[0]
    times = ngettext("Most played: {game}, {count} time.", "Most played: {game}, {count} times.", game.plays)
    sentence = gettext("Most played: {game}, once.") if game.plays == 1 else times
    return sentence.format(game=title(game.name), count=number(game.plays))


def you_have_played_it(plays: int) -> str:
    times = ngettext("You have played it {count} time.", "You have played it {count} times.", plays)
    return gettext("You have played it once.") if plays == 1 else times.format(count=number(plays))


def last_played_in(day: date) -> str:
    # Translators: a tag beside a game in a list. {month} is like "May 2024"
    return gettext("last played {month}").format(month=month_and_year(day, short=True))


def score_meaning(report: MetricsReport) -> str:
    """Where the Friendless score stands on its scale and, if it is near, how far the next level is."""
    sentences = [_score_on_its_scale(report)]
    if report.plan.plays <= NEAR:
        sentences.append(_next_level(report))
    elif report.numbers.friendless < 0:
        # Translators: "it" is the Friendless score
        sentences.append(gettext("Each first play lifts it by one."))
    return " ".join(sentences)


def _score_on_its_scale(report: MetricsReport) -> str:
    score = report.numbers.friendless
    if score < 0:
        # Translators: of the Friendless score
        return gettext("Every shelf starts below zero.")
    if report.ranked[-1].plays < score:
        sentence = ngettext(
            "Every game but {others} has {count} play or more.",
            "Every game but {others} has {count} plays or more.",
            score,
        )
    else:
        sentence = ngettext("Every game has {count} play or more.", "Every game has {count} plays or more.", score)
    return sentence.format(others=number(report.forgiven), count=number(score))


def _next_level(report: MetricsReport) -> str:
    plan = report.plan
    if all(not report.ranked[index].plays and plays == 1 for index, plays in plan.steps.items()):
        # Translators: "it" is the Friendless score
        words = ngettext(
            "{count} first play takes it to {level}.", "{count} first plays take it to {level}.", plan.plays
        )
    else:
        # Translators: "it" is the Friendless score
        words = ngettext("{count} more play takes it to {level}.", "{count} more plays take it to {level}.", plan.plays)
    return words.format(count=number(plan.plays), level=number(plan.level))


def cfm_meaning(now: Numbers) -> str:
    # Translators: it explains the CFM, which always has two decimals
    sentences = [gettext("As if every game had {cfm} plays.").format(cfm=number(now.cfm, 2))]
    if round(now.cfm, 2) < 1:
        sentences.append(gettext("It starts at 0, and one play of each game is worth 1."))
    if now.mean_plays - now.cfm >= 0.1:
        average = gettext("The plain average is {average}; rarely played games make the difference.")
        sentences.append(average.format(average=number(now.mean_plays, 1)))
    return " ".join(sentences)


def goal_words(goal: ShelfGoal) -> str:
    if goal.first_plays:
        sentence = ngettext(
            "{count} first play lifts the CFM to {cfm}.", "{count} first plays lift the CFM to {cfm}.", goal.plays
        )
    else:
        sentence = ngettext(
            "{count} more play lifts the CFM to {cfm}, among the least played games.",
            "{count} more plays lift the CFM to {cfm}, among the least played games.",
            goal.plays,
        )
    return sentence.format(count=number(goal.plays), cfm=short_number(goal.cfm))


def h_meaning(h_index: int) -> str:
    if not h_index:
        # Translators: "it" is the h-index
        return gettext("One play makes it 1.")
    sentence = ngettext("{count} game has {count} play or more.", "{count} games have {count} plays or more.", h_index)
    return sentence.format(count=number(h_index))


def advice(report: MetricsReport, title: Callable[[str], str] = str, most: int = 5) -> str:
    """The plan in a sentence; `title` dresses each game's name for wherever it is shown."""
    plan = report.plan
    steps = [
        title(shorten(report.ranked[index].name, 50)) + (f" ×{number(plays)}" if plays > 1 else "")
        for index, plays in list(plan.steps.items())[:most]
    ]
    if len(plan.steps) > most and report.numbers.friendless < 0:
        games = and_list(steps)
        sentence = ngettext(
            "Each first play moves it up, and {count} play will reach a Friendless score of {level} "
            "(the scale skips 0). Start with {games}.",
            "Each first play moves it up, and {count} plays will reach a Friendless score of {level} "
            "(the scale skips 0). Start with {games}.",
            plan.plays,
        )
    else:
        games = and_list(steps, len(plan.steps) - len(steps))
        sentence = ngettext(
            "{count} play will reach a Friendless score of {level}: {games}.",
            "{count} plays will reach a Friendless score of {level}: {games}.",
            plan.plays,
        )
    return sentence.format(count=number(plan.plays), level=number(plan.level), games=games)


def coin_names(numbers: Numbers) -> str:
    coins = numbers.coins
    names = {
        # Translators: the five coins are players' names for games with that many plays
        "nickel": ngettext("{count} nickel (5+ plays)", "{count} nickels (5+ plays)", coins["nickel"]),
        "dime": ngettext("{count} dime (10+ plays)", "{count} dimes (10+ plays)", coins["dime"]),
        "quarter": ngettext("{count} quarter (25+ plays)", "{count} quarters (25+ plays)", coins["quarter"]),
        "half_dollar": ngettext(
            "{count} half-dollar (50+ plays)", "{count} half-dollars (50+ plays)", coins["half_dollar"]
        ),
        "dollar": ngettext("{count} dollar (100+ plays)", "{count} dollars (100+ plays)", coins["dollar"]),
    }
    held = [names[coin].format(count=number(games)) for coin, games in coins.items() if games]
    return and_list(held) if held else gettext("None yet. A game with 5 plays is a nickel.")
