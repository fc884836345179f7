"""A sheet of games: BoardGameGeek's export, our own, or one that somebody keeps by hand."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import compress
from typing import Any, NamedTuple

from bot.sources.bgg.parse import box_art, other_name
from bot.sources.files import game_columns, headings, spans
from bot.sources.files.table import Layout, Number, Table, heading_key
from friendless.club.cupboard import MAX_COPIES
from friendless.shelf.games import MAX_GAMES, Game, Marks, Shelf, Title, merge_copies

SHELF = Layout(
    name="a list of games or plays",
    required=("title",),
    optional=(),
    numbers={
        **game_columns.NUMBERS,
        **dict.fromkeys(("rating", "bgg rating"), Number(0, 10)),
        **dict.fromkeys(("min players", "max players"), Number(0, 10_000, whole=True)),
        "complexity": Number(0, 5),
        "year": Number(0, 9999, whole=True),
        "copies": Number(0, MAX_COPIES, whole=True),
    },
    max_rows=2 * MAX_GAMES,  # wishlists and second copies have rows too
    max_megabytes=game_columns.MAX_MEGABYTES,
    blanks=game_columns.BLANKS,
)
NOT_A_GAME = re.compile("accessory|rpgitem|rpgissue|videogame|^rpg$", re.IGNORECASE)
MAX_POLLED_PLAYERS = 100


class SheetOfGames(NamedTuple):
    shelf: Shelf
    copies: Counter[int]  # a game's rows, or what a column of their own says
    not_owned: int  # rows


def shelf_of(table: Table) -> SheetOfGames:
    table = _without_captions(game_columns.game_rows(table))
    if heading_key(table.headings.get("itemtype", "")) in ("itemtype", "subtype"):  # a person's `Type` may well be RPG
        table = table.where(table.parsed("itemtype", lambda kind: not NOT_A_GAME.search(kind)))
    wanted: tuple[Title, ...] = ()
    rows = len(table.row_numbers)
    if "own" in table.columns or "owners" in table.columns:
        own = table.flags("own") if "own" in table.columns else table.parsed("owners", bool)
        wishes = table.where(
            [want and not owned for want, owned in zip(table.flags("want to play", lenient=True), own, strict=True)]
        )
        names = game_columns.names(wishes)
        wanted = tuple(map(Title, game_columns.ids(wishes, names, MAX_GAMES), names))
        table = table.where(own)
    if "copies" in table.columns:
        table = table.where(list(map(bool, _numbers_of_copies(table))))
    copies = _copies(table)

    def marked(column: str) -> frozenset[int]:
        return frozenset(game.id for game in compress(copies, table.flags(column)))

    held: Counter[int] = Counter()
    for game, number in zip(copies, _numbers_of_copies(table), strict=True):
        held[game.id] += number
    shelf = Shelf(
        merge_copies(copies),
        expansions_known="itemtype" in table.columns or "expansion" in table.columns,
        counts_known="plays" in table.columns,
        wanted=wanted,
        marks=Marks(marked("not counted"), marked("played before"), marked("never nudge")),
    )
    return SheetOfGames(shelf, held, rows - len(copies))


def _without_captions(table: Table) -> Table:
    """Such as FAMILY GAMES, alone in its row."""
    others = [cells for name, cells in table.columns.items() if name != "title"]
    endings = tuple(headings.WORDS["games"])
    captions = {
        row
        for row, title in enumerate(table.texts("title") if others else ())
        if title.isupper() and headings.key_of(title).endswith(endings) and all(cells[row] == "" for cells in others)
    }
    return table.where([row not in captions for row in range(len(table.row_numbers))]) if captions else table


def _numbers_of_copies(table: Table) -> list[int]:
    return list(map(int, table.without("copies", "xX× ").numbers("copies", blank=1)))


def _copies(table: Table) -> list[Game]:
    """Only the id and the plays can refuse a file: the metrics need nothing else."""

    def ratings(column: str) -> list[float | None]:
        return [value or None for value in table.numbers(column, blank=0, lenient=True)]

    def counts(column: str) -> list[int | None]:
        return [int(value) or None for value in table.numbers(column, blank=0, lenient=True)]

    names = game_columns.names(table)
    ids = game_columns.ids(table, names, MAX_GAMES)
    years = counts("year")
    if (with_years := game_columns.told_apart(names, ids, years)) != names:
        names, ids = with_years, game_columns.ids(table, with_years, MAX_GAMES)
    players = table.parsed("players", spans.players)
    min_players = [count or span.fewest for count, span in zip(counts("min players"), players, strict=True)]
    max_players = [count or span.most for count, span in zip(counts("max players"), players, strict=True)]
    best = list(map(_player_counts, table.texts("best players"), max_players))
    recommended = map(_player_counts, table.texts("recommended players"), max_players)
    fields: dict[str, Iterable[Any]] = {
        "id": ids,
        "name": names,
        "plays": game_columns.play_counts(table, blank=0),
        "expansion": game_columns.expansions(table),
        "rating": ratings("rating"),
        "bgg_rating": ratings("bgg rating"),
        "min_players": min_players,
        "max_players": max_players,
        "minutes": game_columns.minutes(table),
        "want_to_play": table.flags("want to play", lenient=True),
        "for_trade": table.flags("for trade", lenient=True),
        "preordered": table.flags("preordered", lenient=True),
        "recommended_players": [tuple(sorted({*good, *top})) for good, top in zip(recommended, best, strict=True)],
        "best_players": best,
        "year": years,
        "original_name": map(other_name, table.parsed("original title", game_columns.unguarded), names),
        "weight": ratings("complexity"),
        "image": table.parsed("image", box_art),
    }
    return [Game(**dict(zip(fields, row, strict=True))) for row in zip(*fields.values(), strict=True)]


@lru_cache(maxsize=1024)
def _player_counts(cell: str, max_players: int | None) -> tuple[int, ...]:
    """A spreadsheet may turn `3,4` into 3.4, which still reads, or into 34 or a date, which do not."""
    if not re.fullmatch(r"[1-9][0-9]{0,2}(?: *[,.;] *[1-9][0-9]{0,2})*", cell):
        return ()
    counts = list(map(int, re.split("[,.;]", cell)))
    if counts != sorted(set(counts)):
        return ()
    return tuple(count for count in counts if count <= (max_players or MAX_POLLED_PLAYERS))
