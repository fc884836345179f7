"""The useful sheets of a file, read by their plans and put together."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from bot.sources.files import game_columns, headings
from bot.sources.files.collection_table import SHELF, SheetOfGames, shelf_of
from bot.sources.files.dates import AmbiguousDates
from bot.sources.files.doubts import doubts_about, unsure_ids
from bot.sources.files.limits import too_many_games, too_many_plays
from bot.sources.files.plays_table import PLAYS, SheetOfPlays, plays_of
from bot.sources.files.reading import (
    DATE_DOWN,
    MANY,
    Choices,
    Doubt,
    NoTitles,
    SheetKind,
    SheetPlan,
    UnclearSheet,
    Upload,
)
from bot.sources.files.sheets import Sheet
from bot.sources.files.table import Table, table_under
from friendless.errors import BadFile
from friendless.plays import aliases
from friendless.plays.files import MAX_TABLES, FileKind, NamedTable, PlayFile
from friendless.shelf.games import MAX_COUNT, MAX_GAMES, MAX_PLAYS, Play, Shelf, merge_copies
from friendless.wording import gettext

Entry = TypeVar("Entry", Play, NamedTable)
Value = TypeVar("Value")


def read_book(book: Sequence[Sheet], plans: Sequence[SheetPlan], choices: Choices) -> Upload:
    used = [plan for plan in plans if plan.used]
    if not used and (faults := [plan.fault for plan in plans if plan.fault]):
        raise UnclearSheet(faults[0], plans)
    if not used or any("title" not in plan.meanings for plan in used):
        raise NoTitles(gettext("I cannot tell which column holds the games' titles."), plans)

    logs, shelves, doubts = [], [], []
    unsure: list[Doubt] = []
    for plan in used:
        try:
            table = _table(book[plan.place], plan)
            if table.row_numbers and not game_columns.game_rows(table).row_numbers:
                sentence = gettext("The column “{column}” has no titles in it.")
                raise BadFile(sentence.format(column=table.headings["title"]))
            doubted = doubts_about(table, plan)
            unread = {doubt.meaning for doubt in doubted} - {"date"}
            table = replace(table, columns={name: cells for name, cells in table.columns.items() if name not in unread})
            if plan.kind == SheetKind.LOG:
                meanings = {_name(plan, place): each.meaning for place, each in plan.columns.items() if each.meaning}
                logs.append(plays_of(table, meanings, choices.dates))
            else:
                shelves.append(shelf_of(table))
        except AmbiguousDates:
            raise
        except BadFile as error:
            # Translators: {cause} is a whole sentence
            on_sheet = gettext("On the sheet “{sheet}”: {cause}").format(sheet=plan.name, cause=error)
            raise UnclearSheet(on_sheet if len(plans) > 1 else str(error), plans) from None
        doubts += doubted
        unsure += filter(None, [unsure_ids(table, plan)])

    games = _one_shelf(shelves) if shelves else None
    upload = _with_logs(logs, games.shelf if games else None) if logs or not games else Upload(games.shelf)
    if games:
        upload = replace(upload, copies=games.copies, not_owned=games.not_owned)
    unopened = sum(not sheet.is_opened for sheet in book)
    return replace(upload, sheets=plans, doubts=doubts, unsure_ids=unsure, unopened_sheets=unopened)


def _name(plan: SheetPlan, place: int) -> str:
    meaning = plan.columns[place].meaning
    return f"{meaning} {place}" if meaning in MANY else meaning


def _table(sheet: Sheet, plan: SheetPlan) -> Table:
    places = {_name(plan, place): place for place, column in plan.columns.items() if column.meaning}
    rows = islice(enumerate(sheet.rows(), start=1), (plan.header or plan.first_row) - 1, None)
    header = next(rows)[1] if plan.header else None
    table = table_under(PLAYS if plan.kind == SheetKind.LOG else SHELF, header, places, rows)
    written = {name: plan.columns[place].heading or str(place + 1) for name, place in places.items()}
    columns = dict(table.columns)
    for name in columns.keys() & {"title", "date"} if plan.kind == SheetKind.LOG else ():
        if not game_columns.DITTO.isdisjoint(columns[name]):
            columns[name] = _repeating(columns[name], game_columns.DITTO)
    if "date" in columns and DATE_DOWN in plan.choice.columns.values():
        columns["date"] = _repeating(columns["date"], {""})
    if headings.has_word(plan.name, "expansions") and not headings.has_word(plan.name, "games"):
        columns.setdefault("expansion", [True] * len(table.row_numbers))
    return replace(table, columns=columns, headings=written)


def _repeating(cells: Iterable[Value], marks: Collection[str]) -> list[Value]:
    """Each of the marks stands for the cell above it."""
    found: list[Value] = []
    for cell in cells:
        found.append(found[-1] if found and cell in marks else cell)
    return found


def _one_shelf(sheets: Sequence[SheetOfGames]) -> SheetOfGames:
    first, *others = sheets
    if not others:
        return first
    games = merge_copies(game for each in sheets for game in each.shelf.games)
    if len(games) > MAX_GAMES:
        raise too_many_games()
    copies: Counter[int] = Counter()
    for each in sheets:
        copies |= each.copies
    shelf = replace(
        first.shelf,
        games=games,
        counts_known=any(each.shelf.counts_known for each in sheets),
        expansions_known=any(each.shelf.expansions_known for each in sheets),
    )
    return SheetOfGames(shelf, copies, sum(each.not_owned for each in sheets))


def _once(sheets: Sequence[Sequence[Entry]]) -> list[Entry]:
    """One sheet may be a sorted copy of another, so a game and day has the most entries that any has."""
    if len(sheets) == 1:
        return list(sheets[0])
    kept: dict[tuple[object, ...], Entry] = {}
    for entries in sheets:
        seen: Counter[tuple[object, ...]] = Counter()
        for entry in entries:
            seen[entry.game_id, entry.day] += 1
            kept.setdefault((entry.game_id, entry.day, seen[entry.game_id, entry.day]), entry)
    return list(kept.values())


def _with_logs(logs: Sequence[SheetOfPlays], shelf: Shelf | None) -> Upload:
    plays, tables = _once([log.file.plays for log in logs]), _once([log.tables for log in logs])
    titles = {title.id: title for log in reversed(logs) for title in log.file.titles}
    if len(plays) > MAX_PLAYS:
        raise too_many_plays()
    if len(titles) > MAX_GAMES:
        raise too_many_games()
    unreadable = sum(log.file.unreadable_dates for log in logs)
    file = PlayFile(FileKind.SHEET, tuple(plays), tuple(titles.values()), unreadable_dates=unreadable)
    if shelf:
        same = aliases.matches([game_id for game_id in titles if game_id < 0], shelf.games)
        file = _with_shelf(aliases.rename_file(file, same), shelf)
        tables = _renamed(tables, same)
    too_many = len(tables) > MAX_TABLES or any(log.too_many_tables for log in logs)
    undated = max(sum(not play.day for play in plays) - unreadable, 0)
    return Upload(file, tables=() if too_many else tables, too_many_tables=too_many, undated=undated)


def _renamed(tables: Iterable[NamedTable], same: Mapping[int, int]) -> list[NamedTable]:
    return [table._replace(game_id=same.get(table.game_id, table.game_id)) for table in tables]


def _with_shelf(file: PlayFile, shelf: Shelf) -> PlayFile:
    """What the shelf counts beyond the log is undated."""
    logged: Counter[int] = Counter()
    for play in file.plays:
        logged[play.game_id] += play.quantity
    earlier = [Play(0, game.id, None, game.plays - logged[game.id]) for game in shelf.games]
    owned = tuple(game._replace(plays=min(max(game.plays, logged[game.id]), MAX_COUNT)) for game in shelf.games)
    plays = (*file.plays, *(play for play in earlier if play.quantity > 0))
    played = {play.game_id for play in plays}
    titles = {title.id: title for title in file.titles}
    titles |= {game.id: game_columns.title_of(game) for game in owned if game.id in played}
    return replace(file, plays=plays, titles=tuple(titles.values()), owned=owned)
