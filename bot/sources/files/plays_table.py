"""A sheet of plays: a row for each play, or for each person at one."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from bot.sources.files import game_columns, seats
from bot.sources.files.dates import read_dates
from bot.sources.files.reading import DateOrder
from bot.sources.files.table import Layout, Table
from friendless.plays.files import MAX_ALL_SEATS, MAX_TABLES, FileKind, NamedTable, PlayFile
from friendless.shelf.games import MAX_GAMES, MAX_PLAYS, Play, Title

PLAYS = Layout(
    name="a list of plays",
    required=("date", "title"),
    optional=(),
    numbers=game_columns.NUMBERS,
    max_rows=MAX_PLAYS,
    max_megabytes=game_columns.MAX_MEGABYTES,
    blanks=game_columns.BLANKS,
)


class SheetOfPlays(NamedTuple):
    file: PlayFile
    tables: list[NamedTable]  # one for each play, if the sheet names anyone and is within the limit
    too_many_tables: bool


def plays_of(table: Table, meanings: Mapping[str, str], order: DateOrder | None) -> SheetOfPlays:
    """`meanings` gives that of each of the table's columns, from left to right."""
    table = game_columns.game_rows(_filled_down(table) if "player" in meanings else table)
    names = game_columns.names(table)
    ids = game_columns.ids(table, names, MAX_GAMES)
    titles: dict[int, Title] = {}
    for game_id, name, expansion in zip(ids, names, game_columns.expansions(table), strict=True):
        if game_id not in titles:
            titles[game_id] = Title(game_id, name, expansion=expansion)
    quantities, minutes = game_columns.play_counts(table, blank=1), game_columns.minutes(table)
    cells = table.texts("date")
    days = read_dates(cells, order)

    groups = None
    if "player" in meanings:
        keys = list(zip(ids, map(days.get, cells), table.texts("play id"), strict=True))
        groups = seats.rows_by_table(keys, table.texts("player"))
    firsts = [rows[0] for rows in groups] if groups else range(len(ids))
    plays = tuple(
        Play(number, ids[row], days[cells[row]], quantities[row], minutes[row])
        for number, row in enumerate(firsts, start=1)
    )
    unreadable = sum(1 for row in firsts if cells[row] and not days[cells[row]])
    file = PlayFile(FileKind.SHEET, plays, tuple(titles.values()), unreadable_dates=unreadable)

    names_people = not seats.COLUMNS.isdisjoint(meanings.values())
    if not names_people or len(plays) > MAX_TABLES or seats.count(table, meanings) > MAX_ALL_SEATS:
        return SheetOfPlays(file, [], too_many_tables=names_people)
    outcomes = seats.outcomes(table, meanings)
    if groups:
        outcomes = [seats.together([outcomes[row] for row in rows]) for rows in groups]
    tables = [
        NamedTable(play.game_id, play.day, play.quantity, *outcome, minutes=play.minutes)
        for play, outcome in zip(plays, outcomes, strict=True)
    ]
    return SheetOfPlays(file, tables if any(each.seats for each in tables) else [], too_many_tables=False)


def _filled_down(table: Table) -> Table:
    """Only the first person's row may name the game and the day, as when those cells are merged."""
    rows = enumerate(zip(table.texts("title"), table.texts("player"), strict=True))
    heads = list(accumulate((0 if person and not title else row for row, (title, person) in rows), max))
    columns = dict(table.columns)
    for name in columns.keys() & {"title", "date", "bgg id", "link", "play id"}:
        cells = columns[name]
        columns[name] = [cells[head] if cell == "" else cell for cell, head in zip(cells, heads, strict=True)]
    return replace(table, columns=columns)
