"""Everything that `/friendless` and `friendless stats` say about a shelf."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from friendless import metrics
from friendless.errors import FriendlessError
from friendless.shelf.games import NO_MARKS, Game, Marks, appeal, counted
from friendless.shelf.plan import Plan, next_level
from friendless.text import count, listed, shorten

MIN_RATE, MAX_RATE = 0.01, 5.0
NAME_NOTE = "Friendless is the handle of the BoardGameGeek user who invented the metric, not a remark about you."
EXPANSIONS_NOTE = "This file does not tell expansions from games, so any that it holds are counted as games."


@dataclass(frozen=True)
class Numbers:
    games: int
    plays: int
    unplayed: int
    tens: int
    friendless: int
    cfm: float
    utilisation: float
    mean_plays: float
    h_index: int
    coins: dict[str, int]


@dataclass(frozen=True)
class Report:
    numbers: Numbers
    ranked: tuple[Game, ...]  # most played first
    plan: Plan
    rate: float
    base_games: int
    expansions: int
    expansions_counted: bool
    not_counted: int

    @property
    def forgiven(self) -> int:
        return self.numbers.tens % self.numbers.games  # nothing is forgiven once every game has earned its keep

    @property
    def deciding(self) -> Game:
        return self.ranked[-self.forgiven - 1]


def numbers(plays: Sequence[int], rate: float) -> Numbers:
    return Numbers(
        games=len(plays),
        plays=sum(plays),
        unplayed=plays.count(0),
        tens=sum(plays_of_one >= metrics.EARNED for plays_of_one in plays),
        friendless=metrics.friendless(plays),
        cfm=metrics.cfm(plays, rate),
        utilisation=metrics.utilisation(plays, rate),
        mean_plays=sum(plays) / max(len(plays), 1),
        h_index=metrics.h_index(plays),
        coins=metrics.coins(plays),
    )


def report(games: Sequence[Game], rate: float, expansions: bool, marks: Marks = NO_MARKS) -> Report:
    ranked = sorted(counted(games, marks, expansions), key=lambda game: (-game.plays, -appeal(game), game.name))
    kept = [game for game in games if game.id not in marks.not_counted]
    owned_expansions = sum(game.expansion for game in kept)
    if not ranked:
        cause = "holds only expansions, which are left out unless you turn them on" if kept else "has no counted games"
        raise FriendlessError(f"There is nothing to measure: this shelf {cause}.")
    plays = [game.plays for game in ranked]
    return Report(
        numbers=numbers(plays, rate),
        ranked=tuple(ranked),
        plan=next_level(plays),
        rate=rate,
        base_games=len(kept) - owned_expansions,
        expansions=owned_expansions,
        expansions_counted=expansions,
        not_counted=len(games) - len(kept),
    )


def parse_rate(text: str) -> float:
    if text.strip().lower() == "extstats":
        return metrics.EXTSTATS_RATE
    try:
        rate = float(text.replace(",", "."))
    except ValueError:
        rate = 0
    if not MIN_RATE <= rate <= MAX_RATE:
        raise FriendlessError(f"λ must be a number from {MIN_RATE} to {MAX_RATE:g} (0.3 is usual), or extstats.")
    return rate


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
