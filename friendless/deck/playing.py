"""Playing a deck many times, as a series of short steps.

A generator yields each step and is sent its result, so the terminal can run them in place and the bot in a worker.
Batches are sized by counted work, not by the clock, so a seed gives the same report everywhere.
"""

from collections.abc import Callable, Generator
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple, TypeVar

from friendless.deck.bidder import Lessons
from friendless.deck.game import GameSetup, WayToPlay
from friendless.deck.learning import PRACTICE, practise
from friendless.deck.results import PlayedDeck, summarise
from friendless.deck.sheet import Sheet
from friendless.deck.tally import GameTotals, cells_per_game, play_batch
from friendless.deck.verdicts import Tolerance
from friendless.errors import FriendlessError

GAMES = 4_000
MOST_WORK = 600_000_000
MAX_PLAYERS = 12
MAX_DRAWS = 300
MAX_ROWS = 2_000
MAX_GROUPS = 300
FIRST_BATCH = 20  # games, from which the work of the rest is judged
BATCH_WORK = 8_000_000  # well below the work at which a search gives up
BATCH_CELLS = 600_000  # in a batch's largest array
BRIEF_SHARE = 4  # other player counts and trial changes get this many times fewer games


class StudyStage(Enum):
    VALUING = auto()
    PLAYING = auto()
    OTHER_TABLES = auto()
    OLD_DECK = auto()
    BALANCING = auto()
    CHECKING = auto()
    LEARNING = auto()


class StudyStep(NamedTuple):
    run: Callable[[], Any]
    stage: StudyStage
    done: int = 0  # games
    total: int = 0


Outcome = TypeVar("Outcome")
StudySteps = Generator[StudyStep, Any, Outcome]


class Effort(NamedTuple):
    games: int = GAMES
    seed: int = 0
    most_work: int = MOST_WORK  # for one run of games; more are not played

    def brief(self) -> "Effort":
        return Effort(min(max(self.games // BRIEF_SHARE, 1), GAMES), self.seed, self.most_work // BRIEF_SHARE)


def finish(steps: StudySteps[Outcome], on_step: Callable[[StudyStep], object] = lambda step: None) -> Outcome:
    """Run the steps here and now."""
    try:
        step = next(steps)
        while True:
            on_step(step)
            try:
                result = step.run()
            except FriendlessError as error:
                step = steps.throw(error)
            else:
                step = steps.send(result)
    except StopIteration as end:
        outcome: Outcome = end.value
        return outcome


def play_games(
    sheet: Sheet,
    setup: GameSetup,
    effort: Effort,
    stage: StudyStage = StudyStage.PLAYING,
    tolerance: Tolerance | None = None,
) -> StudySteps[PlayedDeck]:
    """Each stage has games of its own. Verdicts go by `tolerance`, or else by the deck's own."""
    _check_limits(sheet, setup)
    lessons = yield from learn(sheet, setup, effort, stage)

    def batch(games: int, done: int, total: int) -> StudyStep:
        seed = (effort.seed, stage.value, done)
        return StudyStep(partial(play_batch, sheet, setup, games, seed, lessons), stage, done, total)

    total = effort.games
    tally: GameTotals = yield batch(min(FIRST_BATCH, total), 0, total)
    while True:
        work = tally.work / tally.games
        total = min(total, max(int(effort.most_work / work), tally.games))
        if tally.games == total:
            break
        # Growing by steps, since a few games can miss the rare hand that is hard to score.
        games = min(_batch_size(sheet, setup, work), 20 * tally.games, total - tally.games)
        tally += yield batch(games, tally.games, total)
    results: PlayedDeck = yield StudyStep(partial(summarise, sheet, setup, tally, tolerance), stage, total, total)
    return results


def learn(sheet: Sheet, setup: GameSetup, effort: Effort, stage: StudyStage) -> StudySteps[Lessons | None]:
    """None where there is nothing to learn: no rival bids, or no sets."""
    if setup.play != WayToPlay.AUCTION or setup.players == 1 or not _groups(sheet):
        return None
    lessons, most_games = None, FIRST_BATCH
    for number, practice in enumerate(PRACTICE):
        practice = practice._replace(games=min(practice.games, most_games))
        seed = (effort.seed, StudyStage.LEARNING.value, stage.value, number)
        shown = StudyStage.LEARNING if stage == StudyStage.PLAYING else stage
        lessons, scoring_work = yield StudyStep(partial(practise, sheet, setup, lessons, practice, seed), shown)
        work = scoring_work / practice.games + cells_per_game(sheet, setup)
        affordable = max(int(effort.most_work / len(PRACTICE) / work), FIRST_BATCH)
        most_games = min(_batch_size(sheet, setup, work), affordable)
    return lessons


def _batch_size(sheet: Sheet, setup: GameSetup, work_per_game: float) -> int:
    places = max(_groups(sheet), setup.draws * (len(sheet.groupings) + 1) // 2)
    return min(int(BATCH_WORK / work_per_game) + 1, BATCH_CELLS // max(sheet.size, setup.players * places))


def _groups(sheet: Sheet) -> int:
    return len({pair for row in sheet.rows for pair in enumerate(row.groups) if pair[1]}) + len(sheet.sets)


def _check_limits(sheet: Sheet, setup: GameSetup) -> None:
    for amount, limit, what in [
        (setup.players, MAX_PLAYERS, "players"),
        (setup.draws, MAX_DRAWS, "draws"),
        (len(sheet.rows), MAX_ROWS, "different cards"),
        (_groups(sheet), MAX_GROUPS, "groups and sets"),
    ]:
        if amount > limit:
            raise FriendlessError(f"Games can be played with up to {limit:,} {what}, and this asks for {amount:,}.")
