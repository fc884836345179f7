"""Everything that is worked out for one request, as a series of short steps: see `playing`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from friendless.deck import cautions
from friendless.deck.appraisal import Appraisal, appraise
from friendless.deck.assignment import TooIntricate
from friendless.deck.balance import Balanced, balance
from friendless.deck.cards import MAX_SET, FormulaRules, OddsMethod, check_sets, check_size, name_key
from friendless.deck.game import GameSetup, WayToPlay
from friendless.deck.playing import GAMES, MAX_PLAYERS, MOST_WORK, Effort, StudyStage, StudyStep, StudySteps, play_games
from friendless.deck.results import PlayedDeck
from friendless.deck.revision import Revision, compare, compare_played
from friendless.deck.sheet import Sheet
from friendless.errors import FriendlessError
from friendless.text import shorten
from friendless.wording import and_list

PLAYERS = 4
MAX_GAMES = 1_000_000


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
    most_work: int = MOST_WORK

    @property
    def effort(self) -> Effort:
        return Effort(self.games or GAMES, self.seed or 0, self.most_work)

    @property
    def asks_for_games(self) -> bool:
        return bool(self.play or self.balance or self.games is not None or self.seed is not None)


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
    disputes: Sequence[cautions.Dispute] = ()  # about the balanced sheet, if there is one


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
    by_formula = sheet.suits_formula and (old is None or old.suits_formula)
    playing = request.asks_for_games or not by_formula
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
        known = f"It has {and_list(sheet.groupings)}." if words else "It has no bonus columns."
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
    check_sets(*sizes, request.era_set, request.genre_set)
    return tuple(sizes)


def _with_formula(found: Study, cautious: bool) -> Study:
    appraisal, words = appraise(found.sheet.cards(), found.rules), found.sheet.groupings
    if not cautious:
        return replace(found, appraisal=appraisal)
    idle, flips = cautions.idle_in_formula(appraisal, words), cautions.flips_in_formula(found.sheet, found.rules)
    return replace(found, appraisal=appraisal, idle=idle, flips=flips)


def _with_games(found: Study) -> StudySteps[Study]:
    sheet, request, rules = found.sheet, found.request, found.rules
    setup = GameSetup(request.play or WayToPlay.DEAL, rules.players, rules.draws, found.set_sizes, rules.overbid)
    results = yield from play_games(sheet, setup, request.effort)
    others = []
    for players in (setup.players - 1, setup.players + 1):
        if results.groups and 2 <= players <= min(setup.draws, MAX_PLAYERS):
            with suppress(TooIntricate):  # the larger hands of a table that nobody asked about
                table = replace(setup, players=players)
                others.append((yield from play_games(sheet, table, request.effort.brief(), StudyStage.OTHER_TABLES)))
    # The formula as it is when no games are asked for.
    formula = replace(rules, players=request.players or 1) if sheet.suits_formula else None
    balanced = (yield from balance(results, request.effort, formula)) if request.balance else None
    disputes = []
    if formula:
        latest = balanced.after if balanced else results
        disputes = yield StudyStep(partial(cautions.disputes, latest, formula), StudyStage.VALUING)
    idle, flips = cautions.idle_in_play(results), cautions.flips_in_play(results, others)
    return replace(found, results=results, idle=idle, flips=flips, balanced=balanced, disputes=disputes)


def _revision(found: Study, old: Sheet, by_formula: bool) -> StudySteps[Revision | None]:
    sizes = _set_sizes(
        old, found.request, dict(zip(map(name_key, found.sheet.groupings), found.set_sizes, strict=True))
    )
    check_size(old.size, found.rules.draws)
    revision: Revision | None = None
    if found.appraisal and by_formula:
        revision = yield StudyStep(partial(_compare_by_formula, old, sizes, found.appraisal), StudyStage.VALUING)
    elif found.results:
        setup = replace(found.results.setup, set_sizes=sizes)
        before = yield from play_games(old, setup, found.request.effort, StudyStage.OLD_DECK)
        revision = yield StudyStep(partial(compare_played, before, found.results), StudyStage.OLD_DECK)
    return revision


def _compare_by_formula(old: Sheet, sizes: tuple[int, ...], new: Appraisal) -> Revision:
    return compare(appraise(old.cards(), replace(new.rules, era_set=sizes[0], genre_set=sizes[1])), new)
