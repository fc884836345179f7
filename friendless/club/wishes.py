"""Who wants to play which game."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from friendless.club.cupboard import Finder
from friendless.shelf.games import Game, Title
from friendless.shelf.titles import is_typed


class Wish(NamedTuple):
    member_id: int
    game_id: int
    title: str


def fans_by_game(wishes: Iterable[Wish], games: Sequence[Game | Title]) -> dict[int, set[int]]:
    """For each of these games, who wants it. A wish and a copy may differ in which of them has BGG's id."""
    finders = [Finder(game for game in games if is_typed(game.id) == typed) for typed in (True, False)]
    fans: dict[int, set[int]] = defaultdict(set)
    for wish in wishes:
        for game_id in filter(None, (finder.find(wish.game_id, wish.title) for finder in finders)):
            fans[game_id].add(wish.member_id)
    return dict(fans)
