"""Which game is this? Every id that a server knows belongs to one club game.

Nothing here is stored, so a match ends when the evidence for it goes, and rewrites nobody's shelf.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from friendless.shelf.games import Game
from friendless.shelf.namesakes import Namesakes
from friendless.shelf.titles import is_bgg, is_typed, typed_id

Spellings = Mapping[tuple[int, str], int]  # how many members call this id by this name


class Place(IntEnum):
    """Where a server has met a game. The first has the most say in its name and facts."""

    CUPBOARD = 0
    SHELF = 1
    TABLE = 2  # logged in this server
    WISH = 3
    LEFT_CUPBOARD = 4
    LOG = 5  # played by a member, who may have told nobody


class Mention(NamedTuple):
    """One place's word for a game."""

    game: Game
    place: Place
    member_id: int | None = None
    in_club: bool = True  # False for a visitor, who is not on the server's boards
    since: datetime | None = None  # when it was given this name, if that is known
    knows_expansions: bool = False  # whether `game.expansion` being False says anything
    others: tuple[int, ...] = ()  # further clubmates who say just the same

    @property
    def member_ids(self) -> tuple[int | None, ...]:
        return (self.member_id, *self.others)

    @property
    def title_ids(self) -> list[int]:
        return [typed_id(name) for name in (self.game.name, self.game.original_name) if name]

    @property
    def is_public(self) -> bool:
        return self.in_club and self.place <= Place.WISH


class ListedName(NamedTuple):
    """One of a game's names in the catalogue, or on BGG."""

    game_id: int
    title_id: int
    year: int | None


class Identities:
    """`joined` holds what the club has said: a game with no BGG id, and what it is. Itself means "no other"."""

    def __init__(self, mentions: Sequence[Mention], listed: Iterable[ListedName], joined: Mapping[int, int]) -> None:
        self._joined = joined
        self._listed, self._named = Namesakes(), Namesakes()
        for name in listed:
            self._listed.add(*name)
            self._named.add(*name)
        self._titles: dict[int, int] = {}  # of games that have only a number in somebody's app
        self._years: dict[int, int] = {}
        self._owners: dict[int, set[int | None]] = defaultdict(set)
        self._in_club = {each.game.id for each in mentions if each.is_public}
        self._met = {each.game.id for each in mentions}
        for mention in mentions:
            self._note(mention)

    def _note(self, mention: Mention) -> None:
        game = mention.game
        if mention.place == Place.SHELF:
            self._owners[game.id].update(mention.member_ids)
        if is_bgg(game.id):
            for title_id in mention.title_ids:
                self._named.add(game.id, title_id, game.year)
            return
        if not is_typed(game.id):
            self._titles.setdefault(game.id, typed_id(game.name))
        if game.year:
            self._years.setdefault(self.title_of(game.id), game.year)

    def title_of(self, game_id: int) -> int:
        """The id that stands for a game before any match: BGG's, or that of its title."""
        return self._titles.get(game_id, game_id)

    def by_title(self, game_id: int) -> int:
        """The one BGG game of this game's title, if there is just one."""
        title_id = self.title_of(game_id)
        if is_bgg(title_id) or title_id in self._joined:
            return title_id
        listed = self._listed.of(title_id, self._years.get(title_id))
        typed_by = self._owners.get(title_id, set())
        # One person's odd name for a game does not join two that somebody else has side by side.
        named = {
            each
            for each in self._named.of(title_id, self._years.get(title_id))
            if each in listed or typed_by.isdisjoint(self._owners.get(each, ()))
        }
        if len(named) == 1:
            return min(named)
        for nearest in (self._in_club, self._met):
            if held := named & nearest:
                return min(held) if len(held) == 1 and (not listed or held <= listed) else title_id
        return title_id

    def club_id(self, game_id: int) -> int:
        """What the club has said goes before any match by title."""
        path = [self.title_of(game_id)]
        while (further := self._joined.get(path[-1])) and further not in path:
            path.append(further)
        if further and further != path[-1]:  # a ring, which must end in one place from wherever it is entered
            return min(path[path.index(further) :])
        return self.by_title(path[-1])


def related_ids(
    asked: Collection[int], mentions: Sequence[Mention], listed: Sequence[ListedName], joined: Mapping[int, int]
) -> set[int]:
    """The ids that may bear on what these games are. Ask about the new ones, until there are none."""
    held = {*asked, *(each.game.id for each in mentions)}
    held |= {typed_id(each.game.name) for each in mentions if not is_bgg(each.game.id)}
    related = held | {title_id for each in mentions for title_id in each.title_ids}
    for pair in joined.items():
        if related.intersection(pair):
            held.update(pair)
    # Only a title that somebody holds leads on to its namesakes, or the whole catalogue would follow.
    held |= {name.game_id for name in listed if name.title_id in held}
    return related | held | {name.title_id for name in listed if name.game_id in held}


def respelt_ids(before: Spellings, after: Spellings) -> set[int]:
    """The games that may have come, gone or changed their names. One more copy of a game with one name is no change."""
    names = Counter(game_id for game_id, _ in before)
    return {
        each
        for (game_id, name), _ in before.items() ^ after.items()
        if names[game_id] > 1 or ((game_id, name) in before) != ((game_id, name) in after)
        for each in (game_id, typed_id(name))
    }
