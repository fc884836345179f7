"""Titles in an import that may be games which the member has already, under another spelling."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from friendless.plays.aliases import games_in
from friendless.plays.record import Record
from friendless.plays.updates import Update
from friendless.shelf.games import Game, Title
from friendless.shelf.search import TitleIndex
from friendless.shelf.titles import is_typed


class ClosePair(NamedTuple):
    own: Title
    incoming: Title


def close_pairs(record: Record, names: Mapping[int, str], update: Update) -> list[ClosePair]:
    """Each pair has a typed title, since two ids are two games. `names` are those of the games that are not owned.

    Only a title that is new to the member is paired, so two that were once kept apart are not asked about again.
    """
    held, named = games_in(record), _titles(update.named)
    known = _titles([*record.evidence.games, *(Title(*entry) for entry in names.items())])
    own = [title for title in known.values() if title.id in held and title.id not in named]
    incoming = [title for title in named.values() if title.id not in held]
    pairs = [ClosePair(typed, near) for typed, near in _nearest(own, incoming)]
    paired = {pair.incoming.id for pair in pairs}
    unpaired = [title for title in incoming if title.id not in paired]
    pairs += [ClosePair(near, typed) for typed, near in _nearest(unpaired, own)]
    return sorted(pairs, key=lambda pair: pair.own.name.casefold())


def as_aliases(same: Iterable[ClosePair]) -> dict[int, int]:
    """A typed title gives way to an id, and the later of two typed titles to the member's own."""
    return dict((new.id, own.id) if is_typed(new.id) else (own.id, new.id) for own, new in same)


def _titles(games: Iterable[Game | Title]) -> dict[int, Title]:
    titles: dict[int, Title] = {}
    for game in games:
        titles.setdefault(game.id, Title(game.id, game.name, game.year, game.original_name, game.expansion))
    return titles


def _nearest(titles: Sequence[Title], others: Sequence[Title]) -> list[tuple[Title, Title]]:
    """For each typed title. An expansion's title is close to its base game's, and is another game all the same."""
    typed = [title for title in titles if is_typed(title.id)]
    if not typed or not others:
        return []
    index = TitleIndex([other for other in others if not other.expansion])
    return [(title, near) for title in typed for near in index.close(title.name, 1)]
