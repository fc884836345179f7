"""The games that the people in a room have between them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from friendless.club.cupboard import Finder
from friendless.shelf.games import Game, Title
from friendless.shelf.titles import is_typed, title_key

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


def known_ids(shelves: Iterable[Sequence[Game]], on_tables: Sequence[Title] = ()) -> dict[int, int]:
    """One id for a game that some know only by its title: the one that it is seated under, or else BGG's."""
    games = [game for shelf in shelves for game in shelf]
    if not any(is_typed(game.id) for game in games):
        return {}
    seated, from_bgg = Finder(on_tables), Finder(game for game in games if not is_typed(game.id))
    found = {game.id: seated.find(game.id, game.name) or from_bgg.find(game.id, game.name) for game in games}
    return {old: new for old, new in found.items() if new and new != old}


def pool(
    shelves: Mapping[int, Sequence[Game]],
    wishes: Mapping[int, Collection[int]] | None = None,
    cupboard_copies: Mapping[int, int] | None = None,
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
            PooledGame(_best_known(held.values()), plays, tuple(copies), frozenset((wishes or {}).get(game_id, ())))
        )
    return _with_expansions(offers, expansions)


def _best_known(copies: Collection[Game]) -> Game:
    """One owner's file may hold the facts that another's lacks."""
    game = max(copies, key=lambda copy: (bool(copy.max_players), bool(copy.recommended_players)))
    for copy in copies:
        if copy is not game:
            game = game._replace(
                minutes=game.minutes or copy.minutes, weight=game.weight or copy.weight, image=game.image or copy.image
            )
    return game


def _with_expansions(offers: list[PooledGame], expansions: Iterable[Expansion]) -> list[PooledGame]:
    """No source says which game an expansion is for, so it goes to the longest title that its own begins with."""
    keyed = [(title_key(each.game.name), each) for each in expansions]
    if not keyed:
        return offers
    places = {title_key(offer.game.name): place for place, offer in enumerate(offers)}
    known = places.keys() | {key for key, _ in keyed}
    for _, expansion in keyed:
        name = expansion.game.name
        beginnings = [title_key(name[: cut.start()]) for cut in _SUBTITLE.finditer(name)]
        base = next((key for key in reversed(beginnings) if key in known), "")
        if base in places:
            offer = offers[places[base]]
            most = (offer.expansion.game if offer.expansion else offer.game).max_players
            if most and (expansion.game.max_players or 0) > most:
                offers[places[base]] = offer._replace(expansion=expansion)
    return offers
