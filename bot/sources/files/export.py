"""A member's shelf and plays as CSV, which `read_upload` reads back."""

import csv
import io
from collections.abc import Iterable, Mapping
from datetime import date

from bot.sources.files.game_columns import guarded
from friendless.shelf.games import Game, Marks, clean_title

_SHELF_HEADINGS = (
    *("game", "bgg id", "plays", "expansion", "year", "original title", "rating", "bgg rating"),
    *("min players", "max players", "minutes", "recommended players", "best players"),
    *("want to play", "for trade", "preordered", "not counted", "played before", "never nudge", "image", "complexity"),
)


def shelf_csv(games: Iterable[Game], marks: Marks) -> bytes:
    return _csv(_SHELF_HEADINGS, (_shelf_row(game, marks) for game in games))


def plays_csv(log: Mapping[tuple[int, date | None], int], names: Mapping[int, str]) -> bytes:
    """Oldest first, after the undated plays."""
    rows = [
        (day.isoformat() if day else "", _title(names.get(game_id) or f"Game {game_id}"), _bgg_id(game_id), plays)
        for (game_id, day), plays in log.items()
    ]
    return _csv(("date", "game", "bgg id", "plays"), sorted(rows, key=lambda row: row[:2]))


def _shelf_row(game: Game, marks: Marks) -> list[object]:
    flags = [game.want_to_play, game.for_trade, game.preordered]
    flags += [game.id in marked for marked in (marks.not_counted, marks.played_before, marks.never_nudge)]
    return [
        *(_title(game.name), _bgg_id(game.id), game.plays, int(game.expansion), game.year),
        game.original_name and _title(game.original_name),
        *(game.rating, game.bgg_rating, game.min_players, game.max_players, game.minutes),
        *(", ".join(map(str, counts)) for counts in (game.recommended_players, game.best_players)),
        *map(int, flags),
        game.image and guarded(game.image),
        game.weight,
    ]


def _title(name: str) -> str:
    return guarded(clean_title(name))


def _bgg_id(game_id: int) -> int | None:
    return game_id if game_id > 0 else None


def _csv(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerow(headings)
    # All text is quoted, so that no semicolon or pipe in a title can pass for the separator.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes a local code page
