"""The best games for the people at one table."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from friendless.club.pool import CUPBOARD, Expansion, PooledGame, pool
from friendless.plays.ledger import points
from friendless.shelf.games import Game, appeal

_PILE_BONUS = 25  # so that one first play outweighs two second plays
_WISH_BONUS = 8


@dataclass(frozen=True)
class Mood:
    """What the night has time and appetite for. A game is not ruled out by what we don't know of it."""

    minutes: int
    min_minutes: int = 0
    weight: str | None = None  # as `weight_class` names it
    recent: frozenset[int] = frozenset()  # the games that were suggested last time

    def allows(self, game: Game, players: int) -> bool:
        return (
            (game.min_players or 1) <= players <= (game.max_players or players)
            and self.min_minutes <= (game.minutes or self.minutes) <= self.minutes
            and (not self.weight or not game.weight or weight_class(game.weight) == self.weight)
        )

    def is_sure_of(self, game: Game) -> bool:
        """A box that says "4+" has told us its player count."""
        return bool((game.max_players or game.min_players) and game.minutes and (game.weight or not self.weight))


@dataclass(frozen=True)
class GameOption:
    game: Game
    bringer: int
    owners: tuple[int, ...]  # those at the table, and the cupboard
    first_play_for: tuple[int, ...]
    points: float  # for those owners together
    cupboard_points: float  # for each player, if the cupboard has it
    wanted_by: tuple[int, ...]
    expansion: Expansion | None  # if so many players need it
    certain: bool  # whether we know that it fits, or only that nothing says otherwise


def weight_class(weight: float) -> str:
    """Of BGG's weight, which runs from 1 to 5."""
    if weight < 2:
        return "light"
    return "medium" if weight < 3 else "heavy"


def options(shelves: Mapping[int, Sequence[Game]], players: int, minutes: int, most: int = 5) -> list[GameOption]:
    """`shelves` holds each person's counted games."""
    return ranked(pool(shelves), list(shelves), players, Mood(minutes))[:most]


def ranked(offers: Iterable[PooledGame], people: Sequence[int], players: int, mood: Mood) -> list[GameOption]:
    """Every game that fits, best first. `players` counts guests too."""

    def order(option: GameOption) -> tuple[bool, bool, bool, float, str]:
        game = option.game
        return (
            not option.certain,
            advised_against(game, players),
            game.id in mood.recent,
            -_worth(option, players),
            game.name,
        )

    fitting = (offer for offer in offers if mood.allows(offer.as_played_by(players), players))
    return sorted((option_at(offer, offer.copies[0], people, players, mood) for offer in fitting), key=order)


def option_at(offer: PooledGame, bringer: int, people: Sequence[int], players: int, mood: Mood) -> GameOption:
    """What the game would do for these people."""
    game = offer.as_played_by(players)
    owners = tuple(owner for owner in offer.plays if owner == CUPBOARD or owner in people)
    return GameOption(
        game,
        bringer,
        owners,
        first_play_for=tuple(owner for owner in owners if not offer.plays[owner]),
        points=sum(points(offer.plays[owner]) for owner in owners),
        cupboard_points=points(offer.plays[CUPBOARD]) if CUPBOARD in owners else 0.0,
        wanted_by=tuple(person for person in people if person in offer.wanted_by),
        expansion=offer.expansion if offer.needs_expansion(players) else None,
        certain=mood.is_sure_of(game),
    )


def advised_against(game: Game, players: int) -> bool:
    return bool(game.recommended_players) and players not in game.recommended_players


def _worth(option: GameOption, players: int) -> float:
    game = option.game
    fit = 1.15 if players in game.best_players else 1
    gain = option.points + _PILE_BONUS * len(option.first_play_for) + _WISH_BONUS * len(option.wanted_by)
    return gain * fit + appeal(game) / 2
