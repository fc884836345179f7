"""The games that their owner might let go."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date

from friendless.shelf.games import Game, appeal


def least_loved(games: Sequence[Game], last_played: Mapping[int, date], today: date) -> list[Game]:
    """Rated and played games, by the days since their last play over the square of their rating. Highest first."""
    neglect = {
        game.id: (today - last_played[game.id]).days / game.rating**2
        for game in games
        if game.rating and game.id in last_played and last_played[game.id] < today
    }
    return sorted((game for game in games if game.id in neglect), key=lambda game: (-neglect[game.id], game.name))


def unwanted(games: Sequence[Game], wanted: Collection[int]) -> list[Game]:
    """Unplayed games that nobody has asked to play, the least appealing first."""
    idle = (game for game in games if not (game.plays or game.want_to_play or game.preordered or game.id in wanted))
    return sorted(idle, key=lambda game: (appeal(game), game.name))
