"""Everything that `/friendless` and `friendless stats` say about a shelf."""

from collections.abc import Sequence
from dataclasses import dataclass

from friendless import metrics
from friendless.errors import FriendlessError
from friendless.shelf.games import NO_MARKS, Game, Marks, appeal, counted
from friendless.shelf.plan import PlayPlan, next_level
from friendless.shelf.suggestions import may_suggest
from friendless.wording import N_, Deferred, gettext, short_number

MIN_RATE, MAX_RATE = 0.01, 5.0
_ONLY_EXPANSIONS = N_(
    "There is nothing to measure: this shelf holds only expansions, which are left out unless you turn them on."
)
_NONE_COUNTED = N_("There is nothing to measure: this shelf has no counted games.")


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

    @property
    def share_played(self) -> float:
        """Kept from rounding to 0% or 100% unless it is so."""
        share = 1 - self.unplayed / self.games
        return min(max(share, 0.01), 0.99) if 0 < share < 1 else share


@dataclass(frozen=True)
class MetricsReport:
    numbers: Numbers
    ranked: tuple[Game, ...]  # most played first
    plan: PlayPlan
    rate: float
    base_games: int
    expansions: int
    expansions_counted: bool
    not_counted: int

    @property
    def counts_some_expansions(self) -> bool:
        return self.expansions_counted and self.expansions > 0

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


def report(games: Sequence[Game], rate: float, expansions: bool, marks: Marks = NO_MARKS) -> MetricsReport:
    ranked = sorted(
        counted(games, marks, expansions),
        key=lambda game: (-game.plays, not may_suggest(game, marks), -appeal(game), game.name),
    )
    kept = [game for game in games if game.id not in marks.not_counted]
    owned_expansions = sum(game.expansion for game in kept)
    if not ranked:
        raise FriendlessError(Deferred(_ONLY_EXPANSIONS if kept else _NONE_COUNTED))
    plays = [game.plays for game in ranked]
    return MetricsReport(
        numbers=numbers(plays, rate),
        ranked=tuple(ranked),
        plan=next_level(plays),
        rate=rate,
        base_games=len(kept) - owned_expansions,
        expansions=owned_expansions,
        expansions_counted=expansions,
        not_counted=len(games) - len(kept),
    )


def play_next(found: MetricsReport, marks: Marks, *, follow_plan: bool) -> Game | None:
    """The plan's first step that may be suggested, or else the least played game that may."""
    planned = [found.ranked[position] for position in found.plan.steps] if follow_plan else []
    least_played = sorted(found.ranked, key=lambda game: game.plays)
    return next((game for game in planned + least_played if may_suggest(game, marks)), None)


def parse_rate(text: str) -> float:
    if text.strip().lower() == "extstats":
        return metrics.EXTSTATS_RATE
    try:
        rate = float(text.replace(",", "."))
    except ValueError:
        rate = 0
    if not MIN_RATE <= rate <= MAX_RATE:
        # Translators: keep "lambda", which is the option's name, and "extstats", which can be typed
        sentence = gettext(
            "The option lambda says how much one play counts. "
            "It must be a number from {least} to {most} (0.3 is usual), or the word extstats."
        )
        raise FriendlessError(sentence.format(least=short_number(MIN_RATE), most=short_number(MAX_RATE)))
    return rate
