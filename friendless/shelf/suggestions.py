"""Which of a member's games the bot may put forward unasked. `storage.shelf.suggestible` says the same in SQL."""

from collections.abc import Collection, Iterable

from friendless.shelf.games import NO_MARKS, Game, Marks, counted


def may_suggest(game: Game, marks: Marks = NO_MARKS) -> bool:
    """A game to play has arrived, is not on its way out, and its owner has not asked to be spared it."""
    return not (game.preordered or game.for_trade or game.id in marks.not_counted or game.id in marks.never_nudge)


def to_play(games: Iterable[Game], marks: Marks = NO_MARKS, *, expansions: bool = False) -> list[Game]:
    """The counted games that may be suggested."""
    return [game for game in counted(games, marks, expansions) if may_suggest(game, marks)]


def to_let_go(games: Iterable[Game], spoken_for: Collection[int]) -> list[Game]:
    """Of counted games. `spoken_for` holds those that their owner has chosen to keep, or to play in a challenge."""
    return [game for game in games if not game.preordered and game.id not in spoken_for]
