"""Everything that is worked out for one request, as a series of short jobs.

`study` yields each job and is sent its result, so the terminal can run them in place and the bot in a worker.
Batches are sized by counted work, not by the clock, so a seed gives the same report everywhere.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple, TypeVar

from friendless.deck import balance, cautions
from friendless.deck.appraisal import Appraisal, appraise
from friendless.deck.assignment import TooIntricate
from friendless.deck.cards import MAX_SET, FormulaRules, OddsMethod, check_size, name_key
from friendless.deck.game import GameSetup, WayToPlay
from friendless.deck.results import PlayedDeck, summarise
from friendless.deck.revision import Revision, compare, compare_played
from friendless.deck.sheet import Sheet
from friendless.deck.tally import GameTotals, play_batch
from friendless.errors import FriendlessError
from friendless.text import listed, shorten

GAMES = 4_000
PLAYERS = 4
MAX_GAMES = 1_000_000
MAX_PLAYERS = 12
MAX_DRAWS = 300
MAX_ROWS = 2_000
MAX_GROUPS = 300
FIRST_BATCH = 20  # games, from which the work of the rest is judged
BATCH_WORK = 8_000_000  # well below the work at which a search gives up
BATCH_CELLS = 600_000  # in a batch's largest array
BALANCE_ROUNDS = 4
SIDE_SHARE = 4  # other player counts and trial changes get this many times fewer games


@dataclass(frozen=True)
class StudyRequest:
    """None leaves the choice to the sheet."""

    draws: int | None = None
    method: OddsMethod = FormulaRules.method
    era_set: int = FormulaRules.era_set
    genre_set: int = FormulaRules.genre_set
    players: int | None = None
    overbid: float = FormulaRules.overbid
    set_sizes: Mapping[str, int] = field(default_factory=dict)
    play: WayToPlay | None = None
    games: int | None = None
    seed: int | None = None
    balance: bool = False
    most_work: int = 600_000_000  # for one run of games; more are not played


class Balanced(NamedTuple):
    changes: balance.SheetChanges
    after: PlayedDeck  # of games that had no part in choosing the changes


@dataclass(frozen=True)
class Study:
    sheet: Sheet
    request: StudyRequest
    rules: FormulaRules
    set_sizes: tuple[int, ...]
    appraisal: Appraisal | None = None  # by the formula
    results: PlayedDeck | None = None  # by playing
    idle: Sequence[cautions.IdleScoring] = ()
    flips: Sequence[cautions.VerdictFlip] = ()
    revision: Revision | None = None
    balanced: Balanced | None = None


class StudyStage(Enum):
    VALUING = auto()
    PLAYING = auto()
    OTHER_TABLES = auto()
    OLD_DECK = auto()
    BALANCING = auto()
    CHECKING = auto()


class StudyStep(NamedTuple):
    run: Callable[[], Any]
    stage: StudyStage
    done: int = 0  # games
    total: int = 0


Result = TypeVar("Result")
StudySteps = Generator[StudyStep, Any, Result]


def finish(jobs: StudySteps[Result], on_job: Callable[[StudyStep], object] = lambda job: None) -> Result:
    """Run the jobs here and now."""
    try:
        job = next(jobs)
        while True:
            on_job(job)
            try:
                result = job.run()
            except FriendlessError as error:
                job = jobs.throw(error)
            else:
                job = jobs.send(result)
    except StopIteration as end:
        outcome: Result = end.value
        return outcome


def parse_set_sizes(texts: Sequence[str]) -> dict[str, int]:
    """From `suit=4`, or `suit=4, rank=3`."""
    sizes = {}
    for pair in filter(str.strip, ",".join(texts).split(",")):
        name, _, size = map(str.strip, pair.partition("="))
        if not (name and size.isdecimal() and len(size) < 4 and 1 <= int(size) <= MAX_SET):
            raise FriendlessError(
                f"“{shorten(pair.strip(), 40)}” is not a set size. Write one like suit=4, from 1 to {MAX_SET}, "
                "with commas between several."
            )
        sizes[name] = int(size)
    return sizes


def study(sheet: Sheet, request: StudyRequest, old: Sheet | None = None) -> StudySteps[Study]:
    asked = request.play or request.balance or request.games is not None or request.seed is not None
    by_formula = sheet.suits_formula and (old is None or old.suits_formula)
    playing = bool(asked) or not by_formula
    found = _settle(sheet, request, playing, old)
    if sheet.suits_formula:
        found = yield StudyStep(partial(_with_formula, found, cautious=not playing), StudyStage.VALUING)
    if playing:
        found = yield from _with_games(found)
    if old:
        try:
            revision = yield from _revision(found, old, by_formula)
        except FriendlessError as error:
            raise FriendlessError(f"In the old deck: {error}") from None
        found = replace(found, revision=revision)
    return found


def _settle(sheet: Sheet, request: StudyRequest, playing: bool, old: Sheet | None) -> Study:
    """Fill in the defaults, and refuse what cannot be done."""
    words = [name_key(word) for word in sheet.groupings]
    named = {name_key(name): size for name, size in request.set_sizes.items()}
    if unknown := [name for name in request.set_sizes if name_key(name) not in words]:
        known = f"It has {listed(sheet.groupings)}." if words else "It has no bonus columns."
        raise FriendlessError(f"The sheet has no “{shorten(unknown[0], 40)}” with a bonus to size a set for. {known}")
    sizes = _set_sizes(sheet, request, named)
    draws = min(FormulaRules.draws, sheet.size, (old or sheet).size) if request.draws is None else request.draws
    players = request.players
    if players is None:
        players = min(PLAYERS, draws) if playing else 1
    era_set, genre_set = sizes if len(sizes) == 2 else (request.era_set, request.genre_set)
    rules = FormulaRules(draws, request.method, era_set, genre_set, players, request.overbid)
    check_size(sheet.size, draws)
    if request.games is not None and not 1 <= request.games <= MAX_GAMES:
        raise FriendlessError(f"Games must be from 1 to {MAX_GAMES:,}.")
    if request.seed is not None and request.seed < 0:
        raise FriendlessError("The seed must be 0 or more.")
    return Study(sheet, request, rules, sizes)


def _set_sizes(sheet: Sheet, request: StudyRequest, named: Mapping[str, int]) -> tuple[int, ...]:
    """Unless it is named, the first grouping takes the era's size, and the others the genre's."""
    sizes = []
    for place, word in enumerate(map(name_key, sheet.groupings)):
        like_era = word == "era" or (place == 0 and word != "genre")
        sizes.append(named.get(word, request.era_set if like_era else request.genre_set))
    if not all(1 <= size <= MAX_SET for size in (*sizes, request.era_set, request.genre_set)):
        raise FriendlessError(f"A set must have from 1 to {MAX_SET} cards.")
    return tuple(sizes)


def _with_formula(found: Study, cautious: bool) -> Study:
    appraisal, words = appraise(found.sheet.cards(), found.rules), found.sheet.groupings
    if not cautious:
        return replace(found, appraisal=appraisal)
    idle, flips = cautions.idle_in_formula(appraisal, words), cautions.flips_in_formula(appraisal, words)
    return replace(found, appraisal=appraisal, idle=idle, flips=flips)


def _with_games(found: Study) -> StudySteps[Study]:
    sheet, request, rules = found.sheet, found.request, found.rules
    setup = GameSetup(request.play or WayToPlay.DEAL, rules.players, rules.draws, found.set_sizes, rules.overbid)
    results = yield from _play(sheet, setup, request, StudyStage.PLAYING)
    others = []
    for players in (setup.players - 1, setup.players + 1):
        if results.groups and 2 <= players <= min(setup.draws, MAX_PLAYERS):
            with suppress(TooIntricate):  # the larger hands of a table that nobody asked about
                other = yield from _play(
                    sheet, replace(setup, players=players), _brief(request), StudyStage.OTHER_TABLES
                )
                others.append(other)
    balanced = (yield from _balance(results, request)) if request.balance else None
    idle, flips = cautions.idle_in_play(results), cautions.flips_in_play(results, others)
    return replace(found, results=results, idle=idle, flips=flips, balanced=balanced)


def _revision(found: Study, old: Sheet, by_formula: bool) -> StudySteps[Revision | None]:
    sizes = _set_sizes(
        old, found.request, dict(zip(map(name_key, found.sheet.groupings), found.set_sizes, strict=True))
    )
    check_size(old.size, found.rules.draws)
    revision: Revision | None = None
    if found.appraisal and by_formula:
        revision = yield StudyStep(partial(_compare_by_formula, old, sizes, found.appraisal), StudyStage.VALUING)
    elif found.results:
        before = yield from _play(
            old, replace(found.results.setup, set_sizes=sizes), found.request, StudyStage.OLD_DECK
        )
        revision = yield StudyStep(partial(compare_played, before, found.results), StudyStage.OLD_DECK)
    return revision


def _compare_by_formula(old: Sheet, sizes: tuple[int, ...], new: Appraisal) -> Revision:
    return compare(appraise(old.cards(), replace(new.rules, era_set=sizes[0], genre_set=sizes[1])), new)


def _balance(before: PlayedDeck, request: StudyRequest) -> StudySteps[Balanced]:
    sheet, latest = before.sheet, before
    tried: list[tuple[balance.SheetChanges, PlayedDeck]] = [({}, before)]
    while before.unbalanced and len(tried) <= BALANCE_ROUNDS:
        changes = yield StudyStep(partial(balance.propose, before, tried[-1][0], latest), StudyStage.BALANCING)
        if any(changes == earlier for earlier, _ in tried):
            break
        latest = yield from _play(balance.apply(sheet, changes), before.setup, _brief(request), StudyStage.BALANCING)
        tried.append((changes, latest))
    changes, _ = min(tried, key=lambda trial: (round(balance.imbalance(trial[1]), 1), len(trial[0])))
    if not changes:
        return Balanced({}, before)
    after = yield from _play(balance.apply(sheet, changes), before.setup, request, StudyStage.CHECKING)
    return Balanced(changes, after)


def _brief(request: StudyRequest) -> StudyRequest:
    games = max((request.games or GAMES) // SIDE_SHARE, 1)
    return replace(request, games=min(games, GAMES), most_work=request.most_work // SIDE_SHARE)


def _play(sheet: Sheet, setup: GameSetup, request: StudyRequest, stage: StudyStage) -> StudySteps[PlayedDeck]:
    groups = len({pair for row in sheet.rows for pair in enumerate(row.groups) if pair[1]}) + len(sheet.sets)
    for amount, limit, what in [
        (setup.players, MAX_PLAYERS, "players"),
        (setup.draws, MAX_DRAWS, "draws"),
        (len(sheet.rows), MAX_ROWS, "different cards"),
        (groups, MAX_GROUPS, "groups and sets"),
    ]:
        if amount > limit:
            raise FriendlessError(f"Games can be played with up to {limit:,} {what}, and this asks for {amount:,}.")

    def batch(games: int, done: int, total: int) -> StudyStep:
        seed = (request.seed or 0, stage.value, done)  # each stage has games of its own
        return StudyStep(partial(play_batch, sheet, setup, games, seed), stage, done, total)

    total = request.games or GAMES
    tally: GameTotals = yield batch(min(FIRST_BATCH, total), 0, total)
    widest = max(sheet.size, setup.players * groups, setup.players * setup.draws * (len(sheet.groupings) + 1) // 2)
    while True:
        work = tally.work / tally.games
        total = min(total, max(int(request.most_work / work), tally.games))
        if tally.games == total:
            break
        # Growing by steps, since a few games can miss the rare hand that is hard to score.
        games = min(int(BATCH_WORK / work) + 1, BATCH_CELLS // widest, 20 * tally.games, total - tally.games)
        tally += yield batch(games, tally.games, total)
    results: PlayedDeck = yield StudyStep(partial(summarise, sheet, setup, tally), stage, total, total)
    return results
