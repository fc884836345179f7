"""`friendless plays`: the figures of one or more files of plays."""

import json
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bot.sources.files.sheets import MEGABYTE
from bot.sources.files.upload import MAX_MEGABYTES, AmbiguousDates, read_upload
from friendless.errors import BadFile
from friendless.plays.files import FileKind, PlayFile
from friendless.plays.ledger import totals
from friendless.plays.statistics import PlayStatistics, base_game_log, in_year, statistics
from friendless.shelf.games import Title
from friendless.text import count, listed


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
) -> None:
    """Count the plays in your files. A play that is in several of them counts once."""
    read = [_read(path, dates) for path in files]
    log, names = base_game_log(read)
    figures = statistics(log, year)
    notes = [
        f"{path}: {count(file.unreadable_dates, 'date')} could not be read, so those plays are undated."
        for path, file in zip(files, read, strict=True)
        if file.unreadable_dates
    ]
    if json_output:
        typer.echo(json.dumps(asdict(figures) | {"notes": notes}, indent=2, default=str))
    else:
        favourites = [f"{names[game]} ({times:,})" for game, times in totals(in_year(log, year)).most_common(3)]
        typer.echo("\n\n".join([_as_text(figures, year, favourites), *notes]))


def _read(path: Path, dates: Dates | None) -> PlayFile:
    try:
        with path.open("rb") as file:
            found = read_upload(file.read(MAX_MEGABYTES * MEGABYTE + 1), dates.value if dates else None)
    except AmbiguousDates as error:
        raise BadFile(f"{path}: {error} Add --dates day-first or --dates month-first.") from None
    except BadFile as error:
        raise BadFile(f"{path}: {error}") from None
    if isinstance(found, PlayFile):
        return found
    if found.plays is None:
        raise BadFile(
            f"{path} lists games, not plays: a sheet of plays needs a column headed “Date”. "
            "`friendless stats` reads a collection."
        )
    owned = (Title(game.id, game.name, game.year, game.original_name, game.expansion) for game in found.games)
    return PlayFile(FileKind.SHEET, found.plays, (*owned, *found.titles))  # like a sheet, it is a whole log


def _as_text(figures: PlayStatistics, year: int | None, favourites: list[str]) -> str:
    span = f", from {figures.first} to {figures.last}" if figures.first else ""
    undated = f" ({figures.undated:,} undated)" if figures.undated else ""
    rows = {
        "Period": str(year or "all time"),
        "Plays": f"{figures.plays:,}{undated}",
        "Games": f"{figures.games_played:,}" + (f" ({figures.new_games:,} new)" if year else ""),
        "Days": f"{figures.days:,}{span}",
        "h-index": str(figures.h_index),
        "10×10": f"{figures.ten_by_ten} of 100",
        "Most played": listed(favourites) or "none",
    }
    return "\n".join(f"{name:<13}{value}" for name, value in rows.items())
