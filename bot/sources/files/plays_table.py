"""A sheet with a row for each play. Who played, and where, is never read."""

from itertools import count

from bot.sources.files import game_columns
from bot.sources.files.dates import DateOrder, read_dates
from bot.sources.files.table import Layout, Table
from friendless.plays.files import FileKind, PlayFile
from friendless.shelf.games import MAX_GAMES, MAX_PLAYS, Play, Title

_HEADINGS = {
    **game_columns.HEADINGS,
    "date": (
        *("play date", "date played", "played on", "date of play", "game date", "session date", "datum", "fecha"),
        *("when", "date time", "day", "timestamp"),
    ),
    "bgg id": (*game_columns.HEADINGS["bgg id"], "game id"),
    "plays": ("quantity", "qty", "times", *game_columns.HEADINGS["plays"]),
}
PLAYS = Layout(
    name="a list of plays",
    required=("date", "title"),
    optional=("bgg id", "plays", "expansion", "itemtype"),
    numbers=game_columns.NUMBERS,
    max_rows=MAX_PLAYS,
    max_megabytes=game_columns.MAX_MEGABYTES,
    fallbacks=_HEADINGS,
    unless=("own", "owned"),
    blanks=game_columns.BLANKS,
)


def plays_of(table: Table, order: DateOrder | None) -> PlayFile:
    table = game_columns.game_rows(table)
    names = game_columns.names(table)
    ids = game_columns.ids(table, names, MAX_GAMES)
    titles: dict[int, Title] = {}
    for game_id, name, expansion in zip(ids, names, game_columns.expansions(table), strict=True):
        if game_id not in titles:
            titles[game_id] = Title(game_id, name, expansion=expansion)
    quantities = game_columns.play_counts(table, blank=1)
    cells = table.texts("date")
    days = read_dates(cells, order)
    plays = tuple(map(Play, count(1), ids, map(days.get, cells), quantities))
    unreadable = sum(1 for cell in cells if cell and not days[cell])
    return PlayFile(FileKind.SHEET, plays, tuple(titles.values()), unreadable_dates=unreadable)
