"""`friendless catalogue`: titles and their facts, for a host with or without a token."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import ConfigFile
from friendless.errors import FriendlessError, Unavailable


def catalogue(
    file: Annotated[Path | None, typer.Argument(help="BGG's ranks dump, zipped or as CSV.", show_default=False)] = None,
    config: ConfigFile = None,
    wikidata: Annotated[
        bool, typer.Option("--wikidata", help="Fetch titles in four languages, with players and minutes.")
    ] = False,
) -> None:
    """Load a list of games, so that their titles can be offered. The bot may be running."""
    from bot.runtime.config import load_config
    from bot.sources.files.catalogue import MAX_MEGABYTES, read_catalogue
    from bot.sources.files.sheets import MEGABYTE
    from bot.sources.wikidata import fetch_games
    from storage import catalogue as stored
    from storage.database import Database
    from storage.upgrade import require_current

    async def check_database() -> None:
        async with Database(settings.database_url) as database:
            await require_current(database)

    async def store() -> None:
        async with Database(settings.database_url) as database:
            await stored.load(database, ranked, fetched)

    if not (file or wikidata):
        raise FriendlessError("Give the file of BGG's ranks dump, or --wikidata, or both.")
    settings, ranked, fetched = load_config(config), None, None
    if file:
        with file.open("rb") as opened:
            ranked = read_catalogue(opened.read(MAX_MEGABYTES * MEGABYTE + 1))
    asyncio.run(check_database())
    if wikidata:
        try:
            fetched = fetch_games(settings, tell=lambda news: typer.echo(news, err=True))
        except Unavailable as error:
            raise Unavailable(f"{error} The catalogue is as it was.") from None
    asyncio.run(store())
    if ranked:
        typer.echo(f"Loaded {len(ranked):,} titles, in place of any earlier ranks dump.")
    if fetched:
        with_players = sum(bool(game.max_players) for game in fetched)
        with_minutes = sum(bool(game.minutes) for game in fetched)
        typer.echo(
            f"Loaded {len(fetched):,} games from Wikidata, in place of any earlier fetch: "
            f"{with_players:,} with players and {with_minutes:,} with minutes."
        )
