"""The best games for the people at a table."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from friendless.plays.ledger import points
from friendless.shelf.games import Game, appeal

_PILE_BONUS = 25  # so that one first play outweighs two second plays


@dataclass(frozen=True)
class Option:
    game: Game
    bringer: int
    first_play_for: tuple[int, ...]
    points: float  # for all its owners together

    @property
    def certain(self) -> bool:
        """Whether we know that it fits, or only that nothing says otherwise."""
        return bool(self.game.max_players and self.game.minutes)


def options(shelves: Mapping[int, Sequence[Game]], players: int, minutes: int, most: int = 5) -> list[Option]:
    """`shelves` holds each person's counted games."""
    copies = defaultdict(list)
    for owner, games in shelves.items():
        for game in games:
            if not game.preordered:
                copies[game.id].append((game.plays, owner, game))

    found = []
    for owned in copies.values():
        # One owner's file may hold the facts that another's lacks.
        game = max((game for _, _, game in owned), key=lambda g: (bool(g.max_players), bool(g.recommended_players)))
        if (game.min_players or 1) <= players <= (game.max_players or players) and (game.minutes or 0) <= minutes:
            unplayed = tuple(owner for plays, owner, _ in owned if not plays)
            found.append(Option(game, min(owned)[1], unplayed, sum(points(plays) for plays, _, _ in owned)))
    found.sort(key=lambda o: (not o.certain, advised_against(o.game, players), -_worth(o, players), o.game.name))
    return found[:most]


def advised_against(game: Game, players: int) -> bool:
    return bool(game.recommended_players) and players not in game.recommended_players


def _worth(option: Option, players: int) -> float:
    game = option.game
    fit = 1.15 if players in game.best_players else 1
    return (option.points + _PILE_BONUS * len(option.first_play_for)) * fit + appeal(game) / 2
