"""Games added and removed by hand, which outlive every sync and import."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from friendless.shelf.games import Game, Marks

_FEW = 2  # games whose going is never worth a question, unless they are the whole shelf


def edited(stated: Iterable[Game], present: Iterable[Game], marks: Marks) -> list[Game]:
    """A source's shelf, with the member's edits to their present one."""
    games = {game.id: game for game in present if game.id in marks.added}
    games |= {game.id: game for game in stated if game.id not in marks.removed}
    return list(games.values())


def add(present: Sequence[Game], marks: Marks, games: Sequence[Game]) -> tuple[list[Game], Marks]:
    """A game that is on the shelf already stays as it is."""
    owned = {game.id for game in present}
    new = {game.id: game for game in games if game.id not in owned}
    return [*present, *new.values()], replace(
        marks, added=marks.added.union(new), removed=marks.removed.difference(new)
    )


def remove(present: Sequence[Game], marks: Marks, game_id: int) -> tuple[list[Game], Marks]:
    kept = [game for game in present if game.id != game_id]
    return kept, replace(marks, added=marks.added - {game_id}, removed=marks.removed | {game_id})


def titles_between_commas(line: str) -> list[str]:
    """`Dixit, Splendor, and Pandemic` as three. A comma within a number, as in `10,000 Steps`, parts nothing."""
    parts = [part.strip().removeprefix("and ") for part in re.split(r"(?<!\d),|,(?!\d{3})|[;、，]", line)]
    return [part for part in parts if part]


def loses_much(present: Sequence[Game], stated: Sequence[Game], marks: Marks) -> bool:
    """Whether a source's shelf lacks so much of the present one that it may be a wrong file, or someone else's."""
    before = {game.id for game in present} - marks.added
    lost = len(before - {game.id for game in stated})
    return lost > 0 and (lost == len(before) or lost > max(len(before) / 4, _FEW))


def unrelated(present: Sequence[Game], stated: Sequence[Game], marks: Marks) -> bool:
    """Whether most of each shelf is missing from the other, which neither a cull nor a shopping spree would cause."""
    before, after = {game.id for game in present} - marks.added, {game.id for game in stated}
    return 2 * len(before & after) < min(len(before), len(after))
