"""The games that their owner might let go."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date

from friendless.shelf.games import Game, appeal

_NEGLECTED = 4  # a 10 after 400 days, a 7 after 196, or a 4 after 64
_POOR = 6


def least_loved(games: Sequence[Game], last_played: Mapping[int, date], today: date) -> list[Game]:
    """Rated and played games, by the days since their last play over the square of their rating. Highest first.

    Poorly rated games whose plays have no dates follow.
    """
    neglect = {
        game.id: (today - last_played[game.id]).days / game.rating**2
        for game in games
        if game.rating and game.id in last_played
    }
    dated = [game for game in games if neglect.get(game.id, 0) >= _NEGLECTED]
    undated = [game for game in games if game.plays and game.id not in last_played and 0 < (game.rating or 0) < _POOR]
    dated.sort(key=lambda game: (-neglect[game.id], game.name))
    return dated + sorted(undated, key=lambda game: (game.rating, game.name))


def unwanted(games: Sequence[Game], wanted: Collection[int]) -> list[Game]:
    """Unplayed games that nobody has asked to play, the least appealing first."""
    idle = (game for game in games if not (game.plays or game.want_to_play or game.id in wanted))
    return sorted(idle, key=lambda game: (appeal(game), game.name))
