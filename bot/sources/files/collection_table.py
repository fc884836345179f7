"""BoardGameGeek's collection export: the CSV as it comes, or saved again by a spreadsheet."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from bot.sources.files.table import Layout, Number, Table, read_table
from friendless.errors import BadFile
from friendless.shelf.games import MAX_COUNT, MAX_GAMES, MAX_ID, Game, Shelf, clean_title, merge_copies

_NUMBERS = {
    "objectid": Number(1, MAX_ID, whole=True),
    "numplays": Number(0, MAX_COUNT, whole=True),
    "rating": Number(0, 10),
    "average": Number(0, 10),
    "minplayers": Number(0, 10_000, whole=True),
    "maxplayers": Number(0, 10_000, whole=True),
    "playingtime": Number(0, 1_000_000, whole=True),
}
EXPORT = Layout(
    name="a BoardGameGeek collection export",
    required=("objectname", "objectid", "numplays", "own"),
    optional=(
        *("itemtype", "wanttoplay", "fortrade", "preordered", "rating", "average"),
        *("minplayers", "maxplayers", "playingtime", "bggrecplayers", "bggbestplayers"),
    ),
    numbers=_NUMBERS,
    max_rows=2 * MAX_GAMES,  # wishlists and second copies have rows too
    max_megabytes=25,
)
NOT_A_GAME = re.compile("accessory|rpg|videogame", re.IGNORECASE)
MAX_POLLED_PLAYERS = 100


def read_collection_table(data: bytes) -> Shelf:
    table = read_table(data, EXPORT)
    rows = zip(table.flags("own"), table.texts("itemtype"), strict=True)
    owned = table.where([own and not NOT_A_GAME.search(kind) for own, kind in rows])
    games = merge_copies(_copies(owned))
    if len(games) > MAX_GAMES:
        raise BadFile(f"The collection has more games than the limit of {MAX_GAMES:,}.")
    return Shelf(games, expansions_known="itemtype" in table.columns)


def _copies(table: Table) -> list[Game]:
    """Only the id and the plays can refuse a file: the metrics need nothing else."""

    def ratings(column: str) -> list[float | None]:
        return [value or None for value in table.numbers(column, blank=0, lenient=True)]

    def counts(column: str) -> list[int | None]:
        return [int(value) or None for value in table.numbers(column, blank=0, lenient=True)]

    max_players = counts("maxplayers")
    best = list(map(_player_counts, table.texts("bggbestplayers"), max_players))
    recommended = map(_player_counts, table.texts("bggrecplayers"), max_players)
    fields: dict[str, Iterable[Any]] = {
        "id": map(int, table.numbers("objectid")),
        "name": map(clean_title, table.texts("objectname")),
        "plays": map(int, table.numbers("numplays", blank=0)),
        "expansion": ["expansion" in kind.lower() for kind in table.texts("itemtype")],
        "rating": ratings("rating"),
        "bgg_rating": ratings("average"),
        "min_players": counts("minplayers"),
        "max_players": max_players,
        "minutes": counts("playingtime"),
        "want_to_play": table.flags("wanttoplay", lenient=True),
        "for_trade": table.flags("fortrade", lenient=True),
        "preordered": table.flags("preordered", lenient=True),
        "recommended_players": [tuple(sorted({*good, *top})) for good, top in zip(recommended, best, strict=True)],
        "best_players": best,
    }
    return [Game(**dict(zip(fields, row, strict=True))) for row in zip(*fields.values(), strict=True)]


@lru_cache(maxsize=1024)
def _player_counts(cell: str, max_players: int | None) -> tuple[int, ...]:
    """A spreadsheet may turn `3,4` into 3.4, which still reads, or into 34 or a date, which do not."""
    parts = re.split(r"\s*[,.;]\s*", cell)
    counts = [int(part) for part in parts if re.fullmatch(r"[1-9][0-9]{0,2}", part)]
    if len(counts) < len(parts) or counts != sorted(set(counts)):
        return ()
    return tuple(count for count in counts if count <= (max_players or MAX_POLLED_PLAYERS))
