"""`friendless catalogue`: every title on BGG, for a host with no token."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import ConfigFile


def catalogue(
    file: Annotated[Path, typer.Argument(help="BGG's ranks dump, zipped or as CSV.", show_default=False)],
    config: ConfigFile = None,
) -> None:
    """Load BGG's list of games, so that every title can be offered. The bot may be running."""
    from bot.runtime.config import load_config
    from bot.sources.files.catalogue import MAX_MEGABYTES, read_catalogue
    from bot.sources.files.sheets import MEGABYTE
    from storage import catalogue as stored
    from storage.database import Database
    from storage.upgrade import require_current

    async def load() -> None:
        async with Database(load_config(config).database_url) as database:
            await require_current(database)
            async with database.write() as db:
                await stored.replace(db, titles)

    with file.open("rb") as opened:
        titles = read_catalogue(opened.read(MAX_MEGABYTES * MEGABYTE + 1))
    asyncio.run(load())
    typer.echo(f"Loaded {len(titles):,} titles, in place of any earlier catalogue.")
