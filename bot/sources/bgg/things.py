"""What BGG's voters say of a game."""

from typing import NamedTuple

from bot.sources.bgg import parse


class Votes(NamedTuple):
    recommended: tuple[int, ...] = ()
    best: tuple[int, ...] = ()
    weight: float | None = None


def votes(data: bytes) -> dict[int, Votes]:
    _, items = parse._document(data, "items", "a list of games")
    weights = {
        item.get("id"): parse._rating(weight.get("value"))
        for item in items
        for weight in item.iterfind("statistics/ratings/averageweight")
    }
    return {game_id: Votes(*poll, weights.get(str(game_id))) for game_id, poll in parse.polls(data).items()}
