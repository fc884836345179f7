"""The club's own games. Their plays are those logged in the server, and any that a file had counted."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import accumulate, groupby
from typing import NamedTuple

from friendless.club.games import ClubGames
from friendless.club.tables import PlayedTable
from friendless.plays.evidence import GRACE
from friendless.plays.ledger import Credit
from friendless.shelf.games import MAX_COUNT, Game

MAX_GAMES = 5_000
MAX_COPIES = 99


class Holding(NamedTuple):
    game: Game  # as the club's sheet gave it; its `plays` are only those that a file counted
    copies: int = 1
    added_on: date = date.min
    removed_on: date | None = None
    copies_by_hand: bool = False  # so a file that lists the game once does not change their number
    played_before: bool = False  # an organiser's word, which is worth one play where no file counts any

    @property
    def was_a_slip(self) -> bool:
        return self.removed_on == self.added_on

    def earns_points_on(self, day: date) -> bool:
        """Like a member's own game, it earns them for the fortnight before it was entered."""
        in_time = self.added_on - day <= GRACE and day <= (self.removed_on or date.max)
        return in_time and not self.game.expansion and not self.was_a_slip


class _PlaysBefore:
    """How many of some plays there were when a table was logged. Ids only rise."""

    def __init__(self, times_by_id: Iterable[tuple[int, int]]) -> None:
        ordered = sorted(times_by_id)
        self._ids, self._totals = [play_id for play_id, _ in ordered], [0, *accumulate(times for _, times in ordered)]

    def at(self, play_id: int) -> int:
        return self._totals[bisect_left(self._ids, play_id)]


def _times_by_id(tables: Iterable[PlayedTable]) -> list[tuple[int, int]]:
    return [(table.play_id or 0, table.times) for table in tables]


def _one_day(tables: Sequence[PlayedTable]) -> list[tuple[int, int]]:
    """A day's first entry keeps one play, even when a later entry has come to speak for it."""
    entries = _times_by_id(tables)
    speaker = next((play_id for play_id, times in entries if times), None)
    return [*entries, (entries[0][0], 1), (speaker, -1)] if speaker else entries


class Cupboard:
    """Everything here is by club game, but for `holdings`, which has the games that have left too."""

    def __init__(self, club: ClubGames, holdings: Sequence[Holding] = (), tables: Sequence[PlayedTable] = ()) -> None:
        self.club, self.holdings = club, holdings
        self._held: dict[int, list[Holding]] = defaultdict(list)
        self.copies: Counter[int] = Counter()
        for holding in holdings:
            self._held[club.id_of(holding.game.id)].append(holding)
            if not holding.removed_on:
                self.copies[club.id_of(holding.game.id)] += holding.copies
        self._tables: dict[int, list[PlayedTable]] = defaultdict(list)
        for table in tables:
            self._tables[table.game_id].append(table)
        self.games = [
            club.game(game_id)._replace(plays=min(self._plays(game_id), MAX_COUNT)) for game_id in self.copies
        ]

    @cached_property
    def priors(self) -> dict[int, int]:
        """For each logged play that earns points, by its id: how many of the game's plays come before it."""
        return {play_id: prior for game_id in self._held for play_id, prior in self._priors(game_id)}

    def present(self, game_id: int) -> list[Holding]:
        """More than one, where the club has said that two of its entries are one game."""
        return [each for each in self._held.get(self.club.id_of(game_id), ()) if not each.removed_on]

    def tables(self, game_id: int) -> Sequence[PlayedTable]:
        return self._tables.get(self.club.id_of(game_id), ())

    def logged(self, game_id: int) -> int:
        return sum(table.times for table in self.tables(game_id))

    def logged_besides_count(self, game_id: int) -> int:
        return self.logged(game_id) - sum(table.times for table in self._within_count(game_id))

    def _counted(self, game_id: int) -> int:
        return max(each.game.plays or int(each.played_before) for each in self.present(game_id) or self._held[game_id])

    def _within_count(self, game_id: int) -> list[PlayedTable]:
        """History from before the game was entered tells of the same plays as the count that came with it."""
        entered = max((each.added_on for each in self._held.get(self.club.id_of(game_id), ())), default=date.min)
        return [table for table in self.tables(game_id) if table.from_history and (table.day or entered) <= entered]

    def _plays(self, game_id: int) -> int:
        return max(self._counted(game_id) + self.logged_besides_count(game_id), self.logged(game_id))

    def places(self, game_id: int) -> Iterable[tuple[PlayedTable, int]]:
        """Each table that was logged by hand, and how many such plays come before it. One day's tables share a place.

        Days go in the order in which they were logged, so that a late entry takes nothing from anyone.
        """
        by_hand = (table for table in self.tables(game_id) if not table.from_history)
        days = [list(run) for _, run in groupby(by_hand, lambda table: table.day)]
        before = _PlaysBefore(entry for tables in days for entry in _one_day(tables))
        on_earlier_days = 0
        for tables in days:
            place = before.at(tables[0].play_id or 0)
            if kept := [table.kept_place for table in tables if table.kept_place is not None]:
                place = min(max(place, on_earlier_days), *kept)  # what format 0002 stored went by date
            yield from ((table, place) for table in tables)
            on_earlier_days += sum(table.times for table in tables)

    def _priors(self, game_id: int) -> Iterable[tuple[int, int]]:
        """History earns nothing, and costs nothing to a play that was logged before the history came."""
        counted = self._counted(game_id)
        history = _PlaysBefore(_times_by_id(table for table in self.tables(game_id) if table.from_history))
        within_count = _PlaysBefore(_times_by_id(self._within_count(game_id)))
        for (day, play_id, *_), place in self.places(game_id):
            if day and play_id and any(each.earns_points_on(day) for each in self._held[game_id]):
                yield play_id, place + history.at(play_id) + max(counted - within_count.at(play_id), 0)

    def first_plays(self) -> list[PlayedTable]:
        """Those that took a game off the unplayed pile."""
        firsts = (
            next((table for table in self.tables(game_id) if self.priors.get(table.play_id or 0) == 0), None)
            for game_id in self._held
        )
        return [table for table in firsts if table]


def better_credit(own: Credit, cupboard_prior: int | None) -> Credit:
    """A play scores as the cupboard's, or as one of the member's own copy if that is more."""
    if cupboard_prior is None or (own.owned and own.prior <= cupboard_prior):
        return own
    return own._replace(prior=cupboard_prior, owned=True)


@dataclass(frozen=True)
class CupboardChange:
    saved: Sequence[Holding]
    forgotten: Sequence[int]  # ids that games no longer go by
    added: Sequence[Game]
    removed: Sequence[Game]
    recounted: Sequence[Game]  # their plays from before would change, and their points with them
    size: int

    @property
    def came_with_no_plays(self) -> bool:
        return bool(self.added) and not any(each.game.plays for each in self.saved if not each.removed_on)


def take_in(cupboard: Cupboard, offered: Iterable[Holding], today: date, whole: bool) -> CupboardChange:
    """With `whole`, the offered games are all that the cupboard holds. Otherwise it only gains.

    Entries meet by title alone. Two that the club has joined stay two rows, so that it can part them again.
    """
    identity = cupboard.club.identities.by_title
    # Of two rows for one game, the one that is present stands.
    held = {identity(each.game.id): each for each in sorted(cupboard.holdings, key=lambda each: not each.removed_on)}
    saved, added, recounted = [], [], []
    for new in _each_once(offered, cupboard.club):
        new = new._replace(game=new.game._replace(expansion=cupboard.club.game(new.game.id).expansion))
        old = held.pop(identity(new.game.id), None)
        holding = (
            _updated(old, new, cupboard.logged_besides_count(new.game.id), today, whole)
            if old
            else new._replace(added_on=today)
        )
        saved.append(holding)
        if not old or old.removed_on:
            added.append(new.game)
        elif holding.game.plays != old.game.plays:
            recounted.append(new.game)
    size, others = len(saved), [each for each in held.values() if not each.removed_on]
    leaving = others if whole else []
    saved += [each._replace(removed_on=today) for each in leaving]
    kept = {each.game.id for each in (*held.values(), *saved)}
    forgotten = sorted({each.game.id for each in cupboard.holdings} - kept)
    removed = [each.game for each in leaving]
    return CupboardChange(saved, forgotten, added, removed, recounted, size + len(others) - len(leaving))


def _updated(old: Holding, new: Holding, logged: int, today: date, whole: bool) -> Holding:
    plays, added_on = old.game.plays, old.added_on
    if whole and old.was_a_slip:
        plays = new.game.plays
    elif whole:  # a count that has risen first absorbs the plays that were logged here
        plays = max(min(plays, new.game.plays), new.game.plays - logged)
    if old.was_a_slip and today - added_on > GRACE:
        added_on = today
    says_how_many = new.copies_by_hand or new.copies > 1 or (whole and not old.copies_by_hand)
    counter = new if says_how_many else old
    game = _combined(new.game, old.game)._replace(plays=plays)
    return Holding(
        game, counter.copies, added_on, copies_by_hand=counter.copies_by_hand, played_before=old.played_before
    )


def _each_once(offered: Iterable[Holding], club: ClubGames) -> list[Holding]:
    """A sheet may give one copy's BGG id and leave it out for the other."""
    found: dict[int, Holding] = {}
    for each in sorted(offered, key=lambda each: each.game.id < 0):
        key = club.identities.by_title(each.game.id)
        if first := found.get(key):
            game = _combined(first.game, each.game)._replace(plays=max(first.game.plays, each.game.plays))
            each = Holding(game, first.copies + each.copies)
        found[key] = each._replace(copies=min(each.copies, MAX_COPIES))
    return list(found.values())


def _combined(new: Game, old: Game) -> Game:
    """All that either says of the box, under BGG's id if one has it."""
    game = Game._make(fresh or earlier for fresh, earlier in zip(new, old, strict=True))
    return game._replace(id=old.id, name=old.name) if new.id < 0 < old.id else game
