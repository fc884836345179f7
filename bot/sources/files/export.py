"""A member's shelf and plays, and a club's cupboard and tables, as CSV that our own readers take back."""

import csv
import io
from collections.abc import Iterable, Mapping
from typing import Any

from bot.sources.files.game_columns import guarded
from friendless.club.cupboard import Holding
from friendless.club.tables import PlayedTable
from friendless.played.own_results import OwnPlay, itemised
from friendless.played.table import Ending
from friendless.plays.ledger import Log
from friendless.shelf.games import Game, Marks, clean_title

_GAME_HEADINGS = (
    *("game", "bgg id", "plays", "expansion", "year", "original title", "rating", "bgg rating"),
    *("min players", "max players", "minutes", "recommended players", "best players"),
)
_FLAG_HEADINGS = ("want to play", "for trade", "preordered", "not counted", "played before", "never nudge")
_BOX_HEADINGS = ("image", "complexity")
_PLAY_HEADINGS = ("date", "game", "bgg id", "plays", "number of players")
_TOGETHER = {Ending.WON_TOGETHER: "won together", Ending.LOST_TOGETHER: "lost together"}


def shelf_csv(games: Iterable[Game], marks: Marks) -> bytes:
    rows = ([*_game_cells(game), *_flags(game, marks), *_box_cells(game)] for game in games)
    return _csv((*_GAME_HEADINGS, *_FLAG_HEADINGS, *_BOX_HEADINGS), rows)


def cupboard_csv(holdings: Iterable[Holding]) -> bytes:
    by_title = sorted(holdings, key=lambda each: each.game.name.casefold())
    rows = ([*_game_cells(each.game), *_box_cells(each.game), each.copies] for each in by_title)
    return _csv((*_GAME_HEADINGS, *_BOX_HEADINGS, "copies"), rows)


def plays_csv(log: Log, names: Mapping[int, str], known: Iterable[OwnPlay] = ()) -> bytes:
    """Oldest first, after the undated plays. Each of the `known` has a row of its own."""
    rows = [
        [*_play_cells(play, names), _result(play.ending, won=play.won), _score(play.score)]
        for play in itemised(log, known)
    ]
    return _csv((*_PLAY_HEADINGS, "result", "score"), sorted(rows, key=lambda row: row[:2]))


def tables_csv(tables: Iterable[PlayedTable], titles: Mapping[int, str], people: Mapping[int, str]) -> bytes:
    """A row for each person. Guests, and those who have not said That's me, are only in the number of players."""
    rows: list[list[object]] = []
    for number, table in enumerate(tables, 1):
        shared = [number, *_play_cells(table, titles)]
        rows += [
            [*shared, _title(people.get(seat.member_id, "")), _result(table.ending, won=seat.won), _score(seat.score)]
            for seat in table.seats
        ] or [[*shared, None, _result(table.ending, won=None), None]]
    return _csv(("table", *_PLAY_HEADINGS, "player", "result", "score"), rows)


def _play_cells(play: OwnPlay | PlayedTable, names: Mapping[int, str]) -> list[Any]:
    title = _title(names.get(play.game_id) or f"Game {play.game_id}")
    return [play.day.isoformat() if play.day else "", title, _bgg_id(play.game_id), play.times, play.size]


def _result(ending: Ending | None, *, won: bool | None) -> str | None:
    if ending == Ending.WINNERS and won is not None:
        return "won" if won else "lost"
    return _TOGETHER.get(ending) if ending else None


def _score(score: float | None) -> float | None:
    return int(score) if score is not None and score.is_integer() else score


def _game_cells(game: Game) -> list[object]:
    return [
        *(_title(game.name), _bgg_id(game.id), game.plays, int(game.expansion), game.year),
        game.original_name and _title(game.original_name),
        *(game.rating, game.bgg_rating, game.min_players, game.max_players, game.minutes),
        *(", ".join(map(str, counts)) for counts in (game.recommended_players, game.best_players)),
    ]


def _flags(game: Game, marks: Marks) -> list[int]:
    flags = [game.want_to_play, game.for_trade, game.preordered]
    flags += [game.id in marked for marked in (marks.not_counted, marks.played_before, marks.never_nudge)]
    return list(map(int, flags))


def _box_cells(game: Game) -> list[object]:
    return [game.image and guarded(game.image), game.weight]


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
