"""The games that the people in a room have between them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from friendless.club.games import ClubGames
from friendless.shelf.games import Game
from friendless.shelf.titles import title_key

CUPBOARD = 0  # in place of an owner's id
_SUBTITLE = re.compile(r":|\s[-–—(]")


class Expansion(NamedTuple):
    game: Game
    owner: int


class PooledGame(NamedTuple):
    """One game, with every copy of it in the room."""

    game: Game
    plays: Mapping[int, int]  # by owner
    copies: tuple[int, ...]  # the owner of each, least played first
    wanted_by: frozenset[int] = frozenset()
    expansion: Expansion | None = None  # one that takes more players

    @property
    def unplayed_by(self) -> tuple[int, ...]:
        return tuple(owner for owner, plays in self.plays.items() if not plays)

    def needs_expansion(self, players: int) -> bool:
        return bool(self.expansion) and players > (self.game.max_players or players)

    def as_played_by(self, players: int) -> Game:
        """With the expansion's player counts and length, if so many need it."""
        if not self.expansion or not self.needs_expansion(players):
            return self.game
        extra = self.expansion.game
        return self.game._replace(
            max_players=extra.max_players,
            minutes=max(self.game.minutes or 0, extra.minutes or 0) or None,
            recommended_players=extra.recommended_players,
            best_players=extra.best_players,
        )


def pool_of_club(
    club: ClubGames,
    shelves: Mapping[int, Sequence[Game]],
    wishes: Mapping[int, Collection[int]],
    cupboard_copies: Mapping[int, int],
    in_use: Iterable[int] = (),
) -> list[PooledGame]:
    """`pool`, with every copy under its club game. One of the ids `in_use` stands in for its club game's."""
    kept = {club.id_of(game_id): game_id for game_id in in_use}

    def id_of(game_id: int) -> int:
        return kept.get(club.id_of(game_id)) or club.id_of(game_id)

    shared = {
        owner: [club.as_club_game(game)._replace(id=id_of(game.id)) for game in games if not club.is_hidden(game.id)]
        for owner, games in shelves.items()
    }
    expansions = {game.id for games in shared.values() for game in games if game.expansion}
    return pool(
        shared,
        {id_of(game_id): fans for game_id, fans in wishes.items()},
        {id_of(game_id): copies for game_id, copies in cupboard_copies.items()},
        {game_id: [id_of(base) for base in club.expands(game_id)] for game_id in expansions},
    )


def pool(
    shelves: Mapping[int, Sequence[Game]],
    wishes: Mapping[int, Collection[int]] | None = None,
    cupboard_copies: Mapping[int, int] | None = None,
    expands: Mapping[int, Sequence[int]] | None = None,
) -> list[PooledGame]:
    """`shelves` holds what may be suggested of each owner's, and `wishes` who wants to play each game."""
    owned: dict[int, dict[int, Game]] = defaultdict(dict)
    expansions = []
    for owner, games in shelves.items():
        for game in games:
            if game.expansion:
                expansions.append(Expansion(game, owner))
            else:
                owned[game.id][owner] = game

    offers = []
    for game_id, held in owned.items():
        copies = []
        for owner in sorted(held, key=lambda owner: (held[owner].plays, owner)):
            copies += [owner] * ((cupboard_copies or {}).get(game_id, 1) if owner == CUPBOARD else 1)
        plays = {owner: game.plays for owner, game in held.items()}
        offers.append(
            PooledGame(next(iter(held.values())), plays, tuple(copies), frozenset((wishes or {}).get(game_id, ())))
        )
    return _with_expansions(offers, expansions, expands or {})


def _with_expansions(
    offers: list[PooledGame], expansions: Sequence[Expansion], expands: Mapping[int, Sequence[int]]
) -> list[PooledGame]:
    """Where nobody has said what an expansion is for, it goes to the longest title that its own begins with."""
    if not expansions:
        return offers
    by_id = {offer.game.id: offer for offer in offers}
    titled = {title_key(each.game.name): each.game.id for each in expansions}
    titled |= {title_key(each.game.name): each.game.id for each in offers}
    for expansion in expansions:
        name = expansion.game.name
        beginnings = [title_key(name[: cut.start()]) for cut in _SUBTITLE.finditer(name)]
        guess = [titled[key] for key in beginnings if key in titled][-1:]
        for base in by_id.keys() & (expands.get(expansion.game.id) or guess):
            offer = by_id[base]
            most = (offer.expansion.game if offer.expansion else offer.game).max_players
            if most and (expansion.game.max_players or 0) > most:
                by_id[base] = offer._replace(expansion=expansion)
    return list(by_id.values())
