"""Which known games a typed title may be. A title that is only close is no match."""

from collections import defaultdict
from collections.abc import Iterable

from friendless.shelf.games import Game, Title
from friendless.shelf.titles import is_typed, typed_id

YEARS_APART = 5  # equal titles whose years differ by this much are two games


class Namesakes:
    """Games by the id that typing any of their names gives."""

    def __init__(self, games: Iterable[Game | Title] = ()) -> None:
        self._titled: dict[int, set[int]] = defaultdict(set)
        self._years: dict[int, int] = {}
        for game in games:
            for name in filter(None, (game.name, game.original_name)):
                self.add(game.id, typed_id(name), game.year)

    def add(self, game_id: int, title_id: int, year: int | None) -> None:
        if not is_typed(game_id):
            self._titled[title_id].add(game_id)
            if year:
                self._years.setdefault(game_id, year)

    def of(self, title_id: int, year: int | None = None) -> set[int]:
        found = self._titled.get(title_id, set())
        return {each for each in found if not year or abs(self._years.get(each, year) - year) < YEARS_APART}

    def only(self, title_id: int) -> int | None:
        """The game of this title, if there is exactly one."""
        found = self.of(title_id)
        return min(found) if len(found) == 1 else None
