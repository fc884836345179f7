"""The club's own games. Their plays are those logged in the server, and any that a file had counted."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from friendless.plays.evidence import GRACE
from friendless.plays.ledger import Credit
from friendless.shelf.games import MAX_COUNT, Game, Title
from friendless.shelf.titles import typed_id

MAX_GAMES = 5_000
MAX_COPIES = 99


class Holding(NamedTuple):
    game: Game  # its `plays` are only those that a file counted
    copies: int = 1
    added_on: date = date.min
    removed_on: date | None = None

    @property
    def was_a_slip(self) -> bool:
        return self.removed_on == self.added_on

    def earns_points_on(self, day: date) -> bool:
        """Like a member's own game, it scores for the fortnight before it was entered."""
        in_time = self.added_on - day <= GRACE and day <= (self.removed_on or date.max)
        return in_time and not self.game.expansion and not self.was_a_slip


class TablePlay(NamedTuple):
    """A play that was logged in the server, once however many sat at it."""

    day: date
    play_id: int  # 0 for the sum of a game's older plays
    game_id: int
    title: str
    times: int


class Finder:
    """Which of some games is meant. A typed title meets the one known game of that title, in either direction."""

    def __init__(self, games: Iterable[Game | Title]) -> None:
        self._ids: set[int] = set()
        self._titled: dict[int, set[int]] = defaultdict(set)
        for game in games:
            self.add(game)

    def add(self, game: Game | Title) -> None:
        self._ids.add(game.id)
        for name in filter(None, (game.name, game.original_name)):
            self._titled[typed_id(name)].add(game.id)

    def find(self, game_id: int, title: str) -> int | None:
        if game_id in self._ids:
            return game_id
        # Two of BGG's games may share a title. Any other id is only somebody's own number for the game.
        alike = [each for each in self._titled.get(typed_id(title), ()) if each < 0 or game_id < 0]
        return alike[0] if len(alike) == 1 else None


@dataclass(frozen=True)
class Cupboard:
    holdings: Sequence[Holding] = ()  # with those that have left
    tables: Sequence[TablePlay] = ()  # of any game

    @cached_property
    def present(self) -> list[Holding]:
        return [each for each in self.holdings if not each.removed_on]

    @cached_property
    def _plays(self) -> Mapping[int, Sequence[TablePlay]]:
        """Each game's, oldest first."""
        present, any_held = Finder(each.game for each in self.present), Finder(each.game for each in self.holdings)
        named = {(table.game_id, table.title) for table in self.tables}
        meant = {game: present.find(*game) or any_held.find(*game) for game in named}
        plays = defaultdict(list)
        for table in sorted(self.tables):
            if game_id := meant[table.game_id, table.title]:
                plays[game_id].append(table)
        return plays

    def logged(self, game_id: int) -> int:
        return sum(table.times for table in self._plays.get(game_id, ()))

    @cached_property
    def games(self) -> list[Game]:
        """What is in it now, with all of each game's plays."""
        return [game._replace(plays=min(game.plays + self.logged(game.id), MAX_COUNT)) for game, *_ in self.present]

    @cached_property
    def priors(self) -> dict[int, int]:
        """For each logged play that scores, by its id: how often the cupboard's game was played before that day."""
        found: dict[int, int] = {}
        for holding in self.holdings:
            prior = holding.game.plays
            for day, run in groupby(self._plays.get(holding.game.id, ()), lambda table: table.day):
                tables = list(run)
                if holding.earns_points_on(day):
                    found |= {table.play_id: prior for table in tables if table.play_id}
                prior += sum(table.times for table in tables)
        return found

    def first_plays(self) -> list[tuple[date, Game]]:
        """The games that a logged play took off the unplayed pile."""
        firsts = [(self._plays[game.id][0], game) for game, *_ in self.holdings if game.id in self._plays]
        return [(table.day, game) for table, game in firsts if self.priors.get(table.play_id) == 0]


def better_credit(own: Credit, cupboard_prior: int | None) -> Credit:
    """A play scores as the cupboard's, or as one of the member's own copy if that is more."""
    if cupboard_prior is None or (own.owned and own.prior <= cupboard_prior):
        return own
    return own._replace(prior=cupboard_prior, owned=True)


@dataclass(frozen=True)
class Change:
    saved: Sequence[Holding]
    forgotten: Sequence[int]  # ids that games no longer go by
    added: Sequence[Game]
    removed: Sequence[Game]
    recounted: Sequence[Game]  # their plays from before would change, and their points with them
    size: int


def take_in(cupboard: Cupboard, offered: Iterable[Holding], today: date, whole: bool) -> Change:
    """With `whole`, the offered games are all that the cupboard holds. Otherwise it only gains."""
    held = {each.game.id: each for each in cupboard.holdings if not each.was_a_slip}
    finder = Finder(each.game for each in held.values())
    saved, added, recounted = [], [], []
    for game, copies, *_ in _each_once(offered):
        old = held.pop(finder.find(game.id, game.name) or 0, None)
        if not old:
            saved.append(Holding(game, copies, today))
            added.append(game)
            continue
        plays = old.game.plays
        if whole:  # a count that has risen first absorbs the plays that were logged here
            plays = max(min(plays, game.plays), game.plays - cupboard.logged(old.game.id))
        if old.removed_on:
            added.append(game)
        elif plays != old.game.plays:
            recounted.append(game)
        copies = copies if whole or old.removed_on else max(copies, old.copies)
        saved.append(Holding(_combined(game, old.game)._replace(plays=plays), copies, old.added_on))
    size, others = len(saved), [each for each in held.values() if not each.removed_on]
    leaving = others if whole else []
    saved += [each._replace(removed_on=today) for each in leaving]
    forgotten = {each.game.id for each in cupboard.holdings} - held.keys() - {each.game.id for each in saved}
    removed = [each.game for each in leaving]
    return Change(saved, sorted(forgotten), added, removed, recounted, size + len(others) - len(leaving))


def _each_once(offered: Iterable[Holding]) -> list[Holding]:
    """A sheet may give one copy's BGG id and leave it out for the other."""
    found: dict[int, Holding] = {}
    finder = Finder(())
    for each in sorted(offered, key=lambda each: each.game.id < 0):
        if first := found.get(finder.find(each.game.id, each.game.name) or 0):
            game = _combined(first.game, each.game)._replace(plays=max(first.game.plays, each.game.plays))
            each = Holding(game, first.copies + each.copies)
        found[each.game.id] = each._replace(copies=min(each.copies, MAX_COPIES))
        finder.add(each.game)
    return list(found.values())


def _combined(new: Game, old: Game) -> Game:
    """All that either says of the box, under BGG's id if one has it."""
    game = Game._make(fresh or earlier for fresh, earlier in zip(new, old, strict=True))
    return game._replace(id=old.id, name=old.name) if new.id < 0 < old.id else game
