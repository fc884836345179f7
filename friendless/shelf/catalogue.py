"""What outside sources say of games, and how BGG's ranks dump and Wikidata make one catalogue."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from friendless.shelf.games import Game, Title

UNRANKED = 1_000_000  # the place of the first game that only Wikidata lists


class BggGame(NamedTuple):
    """A game as BGG's API describes it."""

    game: Game
    other_names: tuple[str, ...] = ()
    expands: tuple[int, ...] = ()  # the ids of its base games


class WikidataGame(NamedTuple):
    id: int  # BGG's
    names: Sequence[str]  # the main one first; none, if it has none in our languages
    year: int | None = None
    expansion: bool = False
    min_players: int | None = None
    max_players: int | None = None
    minutes: int | None = None


class CatalogueEntry(NamedTuple):
    title: Title
    place: int  # the most popular game has the lowest
    details: WikidataGame


def combine(ranked: Sequence[Title], wikidata: Sequence[WikidataGame]) -> Iterator[CatalogueEntry]:
    """In order of id. Each list starts with its most popular. The dump's name, year and kind go before Wikidata's."""
    details = {game.id: game for game in wikidata}
    unranked = details.keys() - (title.id for title in ranked)
    others = (game for game in wikidata if game.id in unranked and game.names)
    titles = [*ranked, *(Title(game.id, game.names[0], game.year, expansion=game.expansion) for game in others)]
    for position in sorted(range(len(titles)), key=lambda position: titles[position].id):
        title = titles[position]
        place = position if position < len(ranked) else UNRANKED + position - len(ranked)
        yield CatalogueEntry(title, place, details.get(title.id) or WikidataGame(title.id, ()))
