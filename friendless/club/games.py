"""A club's games: each with one id, one name and one set of facts, whatever its members call it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from enum import StrEnum
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from friendless.club.identity import Identities, ListedName, Mention, Place
from friendless.shelf.games import Game, Title
from friendless.shelf.titles import is_bgg
from friendless.wording import gettext

Fact = TypeVar("Fact", bound=Hashable)
OF_ONE_COPY = ("plays", "rating", "want_to_play", "for_trade", "preordered")  # the rest is true of the game
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Detail(StrEnum):
    """What a club can say about a game. These are stored, so none may change."""

    NAME = "name"
    PLAYERS = "players"  # the fewest, and the most or None
    MINUTES = "minutes"
    EXPANDS = "expands"  # a game's id, or None for one that stands alone
    SAME_AS = "same_as"
    HIDDEN = "hidden"


class Edit(NamedTuple):
    game_id: int
    detail: str
    value: Any
    member_id: int | None  # None for an organiser's
    made_at: datetime


class Listing(NamedTuple):
    """What BGG's API or the host's catalogue says of a game."""

    game: Game
    expands: tuple[int, ...] = ()


def joined_by(edits: Iterable[Edit]) -> dict[int, int]:
    return {edit.game_id: edit.value for edit in edits if edit.detail == Detail.SAME_AS}


class ClubGames:
    """Each method takes any id that the game goes by. Of two `listings` of a game, the first is believed."""

    def __init__(
        self,
        mentions: Iterable[Mention] = (),
        listings: Iterable[Listing] = (),
        names: Iterable[ListedName] = (),
        edits: Sequence[Edit] = (),
        asked: Iterable[int] = (),
    ) -> None:
        ranked = sorted(
            mentions, key=lambda each: (not each.in_club, each.place, each.since or _LONG_AGO, each.member_id or 0)
        )
        joined = joined_by(edits)
        self.identities = Identities(ranked, names, joined)
        met = {*asked, *joined, *(each.game.id for each in ranked)}
        self._club_ids = {game_id: self.identities.club_id(game_id) for game_id in met}
        self._ids: dict[int, set[int]] = defaultdict(set)
        for game_id, club_id in self._club_ids.items():
            self._ids[club_id] |= {game_id, club_id}
        self._mentions: dict[int, list[Mention]] = defaultdict(list)
        for mention in ranked:
            self._mentions[self.id_of(mention.game.id)].append(mention)
        self._listings: dict[int, list[Listing]] = defaultdict(list)
        for listing in listings:
            self._listings[listing.game.id].append(listing)
        self._edits = {
            (self.id_of(edit.game_id), edit.detail): edit for edit in sorted(edits, key=attrgetter("made_at"))
        }
        self._edited = {edit.game_id for edit in edits}
        self._games: dict[int, Game] = {}

    def id_of(self, game_id: int) -> int:
        return self._club_ids.get(game_id) or self.identities.club_id(game_id)

    def ids_of(self, *game_ids: int) -> set[int]:
        """Every id that any of these games goes by."""
        return {each for game_id in game_ids for each in (game_id, *self._ids.get(self.id_of(game_id), ()))}

    @property
    def all_ids(self) -> set[int]:
        return {*self._club_ids, *self._ids}

    def mentions(self, game_id: int) -> Sequence[Mention]:
        """Those with the most say first, and then the oldest."""
        return self._mentions.get(self.id_of(game_id), ())

    def owners(self, game_id: int) -> set[int]:
        """The members of the boards who have it on their shelves."""
        shelves = [each for each in self.mentions(game_id) if each.place == Place.SHELF and each.in_club]
        return {member_id for each in shelves for member_id in each.member_ids if member_id}

    def own_mention(self, member_id: int, game_id: int) -> Mention | None:
        """The member's copy or, with none, what their own log or wish calls it."""
        own = [each for each in self.mentions(game_id) if member_id in each.member_ids]
        order = (Place.SHELF, Place.LOG, Place.WISH)
        return min(own, key=lambda each: (order.index(each.place), each.game.id != game_id), default=None)

    def own_copy(self, member_id: int, game_id: int) -> int:
        """The id under which a play of this game belongs in the member's ledger."""
        own = self.own_mention(member_id, game_id)
        return own.game.id if own else self.id_of(game_id)

    def is_known(self, game_id: int, member_id: int | None = None) -> bool:
        """To this member: what is only in a clubmate's private log is not."""
        mentions = self.mentions(game_id)
        seen = any(each.is_public or (member_id and member_id in each.member_ids) for each in mentions)
        return seen or bool(self.listed_name(game_id))

    def edit(self, game_id: int, detail: Detail) -> Edit | None:
        return self._edits.get((self.id_of(game_id), detail))

    def edited_ids(self, game_id: int) -> set[int]:
        """Those under which the club has said anything about it, whether or not anyone still uses them."""
        return {each for each in self._edited if self.id_of(each) == self.id_of(game_id)}

    def is_hidden(self, game_id: int) -> bool:
        return self.edit(game_id, Detail.HIDDEN) is not None

    def name(self, game_id: int) -> str:
        """For any screen that the club shares."""
        if self.is_hidden(game_id):
            return gettext("A hidden title")
        edit = self.edit(game_id, Detail.NAME)
        return str(edit.value) if edit else self.given_name(game_id)

    def given_name(self, game_id: int) -> str:
        """Without the club's edits, which can be taken back. This is the name to store."""
        return self._first(game_id, attrgetter("name")) or gettext("A game with no name")

    def listed_name(self, game_id: int) -> str | None:
        """BGG's, or the catalogue's."""
        return next(filter(None, (each.game.name for each in self._listings.get(self.id_of(game_id), ()))), None)

    def expands(self, game_id: int) -> list[int]:
        """The games that it is an expansion for, as far as anyone has said."""
        if edit := self.edit(game_id, Detail.EXPANDS):
            return [self.id_of(edit.value)] if edit.value else []
        return [base for each in self._listings.get(self.id_of(game_id), ()) for base in each.expands]

    def game(self, game_id: int) -> Game:
        """With the club's id, name and facts, and no plays."""
        club_id = self.id_of(game_id)
        if club_id not in self._games:
            self._games[club_id] = self._work_out(club_id)
        return self._games[club_id]

    def title(self, game_id: int) -> Title:
        game = self.game(game_id)
        return Title(game.id, game.name, game.year, game.original_name, game.expansion)

    def as_club_game(self, copy: Game) -> Game:
        """Someone's copy, with its own plays and flags, under the club's id, name and facts."""
        return self.game(copy.id)._replace(**{field: getattr(copy, field) for field in OF_ONE_COPY})

    def with_facts(self, copy: Game) -> Game:
        """A copy as its owner sees it: under their own title, with its blanks filled and the club's edits."""
        known = self.game(copy.id)
        if self.edit(copy.id, Detail.PLAYERS) or not _players(copy):
            copy = copy._replace(min_players=known.min_players, max_players=known.max_players)
        if self.edit(copy.id, Detail.MINUTES) or not copy.minutes:
            copy = copy._replace(minutes=known.minutes)
        return copy._replace(image=copy.image or known.image, weight=copy.weight or known.weight)

    def searchable(self, game_ids: Iterable[int]) -> list[Title]:
        """The most widely held first. A game comes again for each other name that finds it, as its `original_name`."""
        public = {self.id_of(each): [m for m in self.mentions(each) if m.is_public] for each in game_ids}
        shown = [club_id for club_id, mentions in public.items() if mentions and not self.is_hidden(club_id)]
        found = []
        for club_id in sorted(shown, key=lambda club_id: (-sum(map(_voices, public[club_id])), self.name(club_id))):
            title, mentions = self.title(club_id), public[club_id]
            shelves = [(each.game.name, _voices(each)) for each in mentions if each.place == Place.SHELF]
            others = {each.game.name for each in mentions if not is_bgg(each.game.id)}
            others |= {self.given_name(club_id), _commonest(shelves) or title.name}
            found += [title, *(title._replace(original_name=name) for name in sorted(others - {title.name}))]
        return found

    def _work_out(self, club_id: int) -> Game:
        facts: Mapping[str, Any] = {
            field: self._first(club_id, attrgetter(field))
            for field in ("year", "original_name", "minutes", "image", "weight", "bgg_rating")
        }
        fewest, most = self._first(club_id, _players) or (None, None)
        recommended, best = self._first(club_id, _player_votes) or ((), ())
        game = Game(club_id, self.name(club_id), 0, self._is_expansion(club_id), **facts)
        if edit := self.edit(club_id, Detail.PLAYERS):
            fewest, most = edit.value
            if most:  # votes on other counts would rule these out
                recommended, best = (), tuple(each for each in best if fewest <= each <= most)
        if edit := self.edit(club_id, Detail.MINUTES):
            game = game._replace(minutes=edit.value)
        if self.is_hidden(club_id):
            game = game._replace(original_name=None, image=None)
        return game._replace(min_players=fewest, max_players=most, recommended_players=recommended, best_players=best)

    def _first(self, game_id: int, fact: Callable[[Game], Fact | None]) -> Fact | None:
        """The cupboard's word, then BGG's and the catalogue's, then the commonest in each other place."""
        club_id = self.id_of(game_id)
        places = groupby(self.mentions(club_id), lambda each: (each.in_club, each.place))
        sources = [
            (place == Place.CUPBOARD, [(each.game, _voices(each)) for each in alike]) for (_, place), alike in places
        ]
        sources += [(True, [(each.game, 1)]) for each in self._listings.get(club_id, ())]
        for _, games in sorted(sources, key=lambda source: not source[0]):
            if found := _commonest((fact(game), voices) for game, voices in games):
                return found
        return None

    def _is_expansion(self, club_id: int) -> bool:
        if edit := self.edit(club_id, Detail.EXPANDS):
            return bool(edit.value)
        mentions = self.mentions(club_id)
        if any(each.game.expansion for each in mentions if each.place == Place.CUPBOARD):
            return True
        if listed := [each.game for each in self._listings.get(club_id, ()) if each.game.name]:
            return listed[0].expansion
        voters = [each for each in mentions if each.game.expansion or each.knows_expansions]
        return _commonest(((each.game.expansion,), _voices(each)) for each in voters) == (True,)


def _voices(mention: Mention) -> int:
    return len(mention.member_ids)


def _commonest(said: Iterable[tuple[Fact | None, int]]) -> Fact | None:
    """Each fact comes with how many say it. The first of equals wins."""
    votes: Counter[Fact] = Counter()
    for fact, voices in said:
        if fact:
            votes[fact] += voices
    return max(votes, key=votes.__getitem__, default=None)


def _players(game: Game) -> tuple[int | None, int | None] | None:
    """As a pair, since one source's fewest may be above another's most."""
    return (game.min_players, game.max_players) if game.min_players or game.max_players else None


def _player_votes(game: Game) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
    return (game.recommended_players, game.best_players) if game.recommended_players or game.best_players else None
