"""A cupboard from any shelf file. In a sheet, a game's copies are its rows, or a column of their own."""

from collections import Counter
from dataclasses import replace

from bot.sources.files import game_columns
from bot.sources.files.collection_table import SHELF
from bot.sources.files.sheets import csv_rows, sheets, text_of
from bot.sources.files.table import Number, find_table
from bot.sources.files.upload import read_upload
from bot.sources.files.workbook import ZIP
from friendless.club.cupboard import MAX_COPIES, MAX_GAMES, Holding
from friendless.errors import BadFile
from friendless.plays.files import PlayFile
from friendless.plays.ledger import tally, totals

_SHEET = replace(
    SHELF,
    optional=(*SHELF.optional, "copies"),
    numbers={**SHELF.numbers, "copies": Number(0, MAX_COPIES, whole=True)},
    fallbacks={**SHELF.fallbacks, "copies": ("qty", "quantity", "number of copies", "no. of copies")},
)


def read_cupboard(data: bytes) -> list[Holding]:
    found = read_upload(data, "day-first")  # plays are only counted, so their dates may be read either way
    if isinstance(found, PlayFile):
        played = totals(tally(found.plays))
        games = tuple(game._replace(plays=played[game.id]) for game in found.owned)
    else:
        games = found.games
    if not games:
        raise BadFile("This is a file of plays. The cupboard needs a list of the club's games.")
    if len(games) > MAX_GAMES:
        raise BadFile(f"The file has more games than a cupboard's limit of {MAX_GAMES:,}.")
    copies = _copies(data)
    return [Holding(game, copies.get(game.id, 1)) for game in games if copies.get(game.id, 1)]


def _copies(data: bytes) -> Counter[int]:
    """Empty for a file that is not a sheet."""
    copies: Counter[int] = Counter()
    if len(data) > game_columns.MAX_MEGABYTES * 2**20:
        return copies
    try:
        book = sheets(data, game_columns.MAX_MEGABYTES) if data.startswith(ZIP) else [csv_rows(text_of(data))]
        table = game_columns.game_rows(find_table(book, _SHEET))
    except BadFile:
        return copies
    if "own" in table.columns:
        table = table.where(table.flags("own"))
    ids = game_columns.ids(table, game_columns.names(table), SHELF.max_rows)
    for game_id, number in zip(ids, table.without("copies", "xX× ").numbers("copies", blank=1), strict=True):
        copies[game_id] += int(number)
    return copies
