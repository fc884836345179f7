"""Filtering and sorting a shelf."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from friendless.shelf.games import Game, Marks


class Listing(NamedTuple):
    """These are a button's arguments, so 0 and "any" stand for no filter, and the order must not change."""

    sort: str = "name"
    unplayed: int = 0
    players: int = 0
    minutes: int = 0
    mark: str = "any"

    def of(self, games: Sequence[Game], marks: Marks, last_played: Mapping[int, date]) -> list[Game]:
        orders: dict[str, Callable[[Game], float]] = {
            "most_played": lambda game: -game.plays,
            "least_played": lambda game: game.plays,
            "rating": lambda game: -(game.rating or game.bgg_rating or 0),
            "shortest": lambda game: game.minutes or float("inf"),
            "last_played": lambda game: -last_played.get(game.id, date.min).toordinal(),
        }
        by_name = sorted((game for game in games if self._admits(game, marks)), key=lambda game: game.name.casefold())
        return sorted(by_name, key=orders[self.sort]) if self.sort in orders else by_name

    def is_in_doubt(self, game: Game) -> bool:
        """Whether it passes a filter only because we know too little of its box."""
        no_players = not game.min_players and not game.max_players
        return bool((self.players and no_players) or (self.minutes and not game.minutes))

    def _admits(self, game: Game, marks: Marks) -> bool:
        """A game whose box we know nothing of passes the filters on players and minutes."""
        if self.unplayed and (game.plays or game.id in marks.played_before):
            return False
        if self.players and not (game.min_players or 1) <= self.players <= (game.max_players or self.players):
            return False
        if self.minutes and (game.minutes or 0) > self.minutes:
            return False
        return self.mark == "any" or self.mark in marks_of(game, marks)


def marks_of(game: Game, marks: Marks) -> list[str]:
    held = {
        "want_to_play": game.want_to_play,
        "for_trade": game.for_trade,
        "preordered": game.preordered,
        "expansion": game.expansion,
        "not_counted": game.id in marks.not_counted,
        "played_before": game.id in marks.played_before,
        "never_nudge": game.id in marks.never_nudge,
        "added": game.id in marks.added,
    }
    return [mark for mark, holds in held.items() if holds]
