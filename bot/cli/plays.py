"""`friendless plays`: the figures of one or more files of plays."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import date, datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.charts.calendar import Calendar, draw_calendar
from bot.charts.year import draw_year
from bot.charts.year_card import year_card
from bot.cli.sheets import Columns, Sheets, notes_on, read_path
from bot.sources.files.dates import AmbiguousDates
from bot.sources.files.game_columns import title_of
from bot.sources.files.reading import Choices, Upload, lacks_pages
from bot.ui.statistics_wording import COINS, next_h_words, with_plays
from friendless.errors import BadFile, FriendlessError
from friendless.plays.details import timed_plays
from friendless.plays.files import FileKind, PlayFile
from friendless.plays.review import Review, review
from friendless.plays.span import Span
from friendless.plays.statistics import detailed_log, headline
from friendless.shelf.games import Game
from friendless.text import count
from friendless.wording import and_list

_LISTED = 10  # games, in a list that has no end of its own


class Dates(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


def plays(
    files: Annotated[
        list[Path],
        typer.Argument(help="Sheets of plays, BGG's plays XML, or files from BG Stats or BG Catalog."),
    ],
    json_output: Annotated[bool, typer.Option("--json", help="Print JSON in place of the report.")] = False,
    dates: Annotated[Dates | None, typer.Option(help="How to read 01/06/2025, where a file leaves it open.")] = None,
    year: Annotated[int | None, typer.Option(min=1900, max=9999, help="Count only this year's plays.")] = None,
    chart: Annotated[
        Path | None,
        typer.Option(metavar="OUT.png", help="Write a calendar of plays here or, with --year, the year in review."),
    ] = None,
    columns: Columns = None,
    sheets: Sheets = None,
) -> None:
    """Count the plays in your files. A play that is in several of them counts once."""
    if chart and chart.exists() and any(chart.samefile(path) for path in files):
        raise FriendlessError(f"{chart} is one of the files of plays. Give --chart another name.")
    uploads = [_read(path, dates, columns, sheets) for path in files]
    read, shelves = zip(*(_plays_and_shelf(*each) for each in zip(files, uploads, strict=True)), strict=True)
    log, names, details = detailed_log(read)
    today, owned = datetime.now().astimezone().date(), [game for shelf in shelves for game in shelf]
    found = review(log, Span(year), today)
    lengths = {game.id: game.minutes for game in owned if game.minutes}
    minutes = found.time_spent(lengths, timed_plays(log, details, found.covers)).minutes
    should_play = found.should_play({game.id: game.rating for game in owned if game.rating}, today)[:_LISTED]
    notes = [
        f"{path}: {count(file.unreadable_dates, 'date')} could not be read, so those plays are undated."
        for path, file in zip(files, read, strict=True)
        if file.unreadable_dates
    ]
    notes += _missing_pages(uploads)
    notes += [f"{path}: {' '.join(notes_on(each))}" for path, each in zip(files, uploads, strict=True) if each.sheets]
    if chart:
        chart.write_bytes(_draw(found, names, minutes, today))
    if json_output:
        typer.echo(json.dumps(_as_json(found, names, minutes, should_play) | {"notes": notes}, indent=2, default=str))
    else:
        typer.echo("\n\n".join([_as_text(found, names, minutes, should_play), *notes]))


def _read(path: Path, dates: Dates | None, columns: Sequence[str] | None, sheets: Sequence[str] | None) -> Upload:
    try:
        return read_path(path, Choices(dates=dates.value if dates else None), columns, sheets)
    except AmbiguousDates as error:
        raise BadFile(f"{path}: {error} Add --dates day-first or --dates month-first.") from None
    except BadFile as error:
        raise BadFile(f"{path}: {error}") from None


def _missing_pages(uploads: Sequence[Upload]) -> list[str]:
    """Of all the files together, since each may be one page."""
    held = len({play.id for upload in uploads if upload.pages for play in upload.found.plays or ()})
    total = max((upload.pages[1] for upload in uploads if upload.pages), default=0)
    if not lacks_pages(held, total):
        return []
    return [f"This is {held:,} of the {total:,} plays that BGG has. It sends 100 to a page: give the other pages too."]


def _plays_and_shelf(path: Path, upload: Upload) -> tuple[PlayFile, Sequence[Game]]:
    found = upload.found
    if isinstance(found, PlayFile):
        return found, found.owned
    if found.plays is None:
        raise BadFile(
            f"{path} lists games, not plays: a sheet of plays needs a column headed “Date”, or --column date=NAME. "
            "`friendless stats` reads a collection."
        )
    owned = map(title_of, found.games)
    whole_log = PlayFile(FileKind.SHEET, found.plays, (*owned, *found.titles))  # as a sheet is
    return whole_log, found.games


def _draw(found: Review, names: Mapping[int, str], minutes: int, today: date) -> bytes:
    if not found.by_day:
        when = f"in {found.span}" if found.span.year else "at all"
        raise FriendlessError(f"There is nothing to draw: these files have no dated plays {when}.")
    if found.span.year:
        return draw_year(year_card("My plays", found, names, minutes, over=found.span.last <= today))
    return draw_calendar("Plays, month by month", Calendar.of(found.span, found.by_day))


def _as_json(found: Review, names: Mapping[int, str], minutes: int, should_play: Sequence[int]) -> dict[str, Any]:
    def games(played: Sequence[tuple[int | None, int]]) -> list[dict[str, Any]]:
        return [{"id": game, "name": None if game is None else names[game], "plays": plays} for game, plays in played]

    return asdict(headline(found)) | {
        "most_played": games(found.ranked[:_LISTED]),
        "minutes": minutes,
        "next_h": games(found.next_h),
        "year": found.year,
        "five_and_dime": {coin: games(found.coins.get(coin, [])) for coin in COINS},
        "dropped": games(found.dropped),
        "should_play": [{"id": game, "name": names[game], "last": found.last_played[game]} for game in should_play],
    }


def _as_text(found: Review, names: Mapping[int, str], minutes: int, should_play: Sequence[int]) -> str:
    figures, name = headline(found), names.__getitem__
    if not figures.plays:
        return f"These files have no plays dated {found.span}." if found.span.year else "These files have no plays."
    span = f", from {figures.first} to {figures.last}" if figures.first else ""
    undated = f" ({figures.undated:,} undated)" if figures.undated else ""
    coins = [f"{COINS[coin].lower()}: {len(games):,}" for coin, games in found.coins.items()]
    rows = {
        "Period": str(found.span),
        "Plays": f"{figures.plays:,}{undated}",
        "Games": f"{figures.games_played:,}" + (f" ({figures.new_games:,} new)" if found.span.year else ""),
        "Days": f"{figures.days:,}{span}",
        "Hours": f"{minutes / 60:,.0f}, for the games whose length is known" if minutes >= 60 else "",
        "h-index": f"{figures.h_index}; {next_h_words(found, name)}",
        "10×10": f"{figures.ten_by_ten} of 100",
        "Most played": with_plays(found.ranked[:3], name, 3),
        f"Coins, {found.year}": "; ".join(coins),
        "Should play": and_list([names[game] for game in should_play[:3]]),
        "Dropped": found.dropped and f"{with_plays(found.dropped, name, 3)}, played in {found.year - 1}",
    }
    return "\n".join(f"{label:<13}{value}" for label, value in rows.items() if value)
