"""`friendless doctor` before a start, and `friendless health` after it."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

import typer

from bot.cli.advice import as_typed
from bot.cli.options import ConfigFile
from friendless.errors import FriendlessError


def doctor(config: ConfigFile = None) -> None:
    """Check the settings, tokens, installation, BGG's logo, database, backups and fonts, and say how to fix each."""
    if not examine(config):
        raise typer.Exit(1)


def examine(config: Path | None) -> bool:
    """Print a line for each check, and say whether all is well."""
    from bot import checkup
    from bot.runtime.config import load_config, load_tokens, unread_settings

    logging.disable(logging.WARNING)  # each fault is reported once, below

    checks: dict[str, Callable[[], Coroutine[Any, Any, str]]] = {
        "Settings": lambda: checkup.check_settings(load_config(config), unread_settings(config)),
        "Fonts": checkup.check_fonts,
        "DISCORD_TOKEN": lambda: checkup.check_discord(load_tokens(config)),
        "Installation": lambda: checkup.check_installation(load_tokens(config)),
        "BGG_TOKEN": lambda: checkup.check_bgg(load_config(config), load_tokens(config)),
        "BGG logo": lambda: checkup.check_logo(load_config(config), load_tokens(config)),
        "Database": lambda: checkup.check_database(load_config(config)),
        "Backups": lambda: checkup.check_backups(load_config(config)),
    }
    faults: list[str] = []
    for name, check in checks.items():
        try:
            typer.echo(f"ok    {name}: {asyncio.run(check())}")
        except FriendlessError as error:
            typer.echo(f"skip  {name}: see above" if str(error) in faults else as_typed(f"FIX   {name}: {error}"))
            faults.append(str(error))
    return not faults


def health(config: ConfigFile = None) -> None:
    """Exit with 0 if the running bot is connected, reaches its database and has no overdue work."""
    from bot.runtime.config import load_config
    from bot.runtime.health import problems

    if found := problems(load_config(config).health_file):
        raise FriendlessError(f"Unhealthy: {'; '.join(found)}")
    typer.echo("Healthy")
