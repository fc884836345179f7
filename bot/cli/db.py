"""`friendless db`: backing up, restoring and moving the database."""

import asyncio
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import ConfigFile
from friendless.errors import FriendlessError

app = typer.Typer(help="Back up, restore or move the database.", no_args_is_help=True)


def _sqlite_file(config: Path | None, must_exist: bool = True) -> Path:
    from bot.runtime.config import load_config
    from storage.database import Database

    file = Database(load_config(config).database_url).file
    if not file:
        raise FriendlessError("This command is for a SQLite database. PostgreSQL has pg_dump and pg_restore.")
    if must_exist and not file.exists():
        raise FriendlessError(f"There is no database at {file}. Check database_url, and the folder that you are in.")
    return file


@app.command()
def backup(
    out: Annotated[Path | None, typer.Argument(help="A new file, or a folder for a dated one.")] = None,
    config: ConfigFile = None,
) -> None:
    """Copy the SQLite database. Safe while the bot runs."""
    from storage import files

    file = _sqlite_file(config)
    if not out or out.is_dir():
        out = (out or file.parent) / f"{file.name}.{datetime.now(UTC):%Y%m%d-%H%M%S}.backup"
    if out.exists():
        raise FriendlessError(f"{out} exists already. Give the backup a new name.")
    files.backup(file, out)
    typer.echo(f"Backed up {file} to {out}")


@app.command()
def restore(copy: Annotated[Path, typer.Argument(metavar="BACKUP")], config: ConfigFile = None) -> None:
    """Replace the SQLite database with a backup. Stop the bot first."""
    from storage import files
    from storage.database import Database
    from storage.upgrade import stored_format

    async def is_ours() -> bool:
        async with Database(f"sqlite:///{copy}") as database:
            return await stored_format(database) is not None

    file = _sqlite_file(config, must_exist=False)
    if not copy.is_file() or copy.resolve() == file.resolve() or not asyncio.run(is_ours()):
        raise FriendlessError(f"{copy} is not a backup of a Friendless database.")
    with files.sole_user(file):
        kept = files.restore(copy, file, f"{datetime.now(UTC):%Y%m%d-%H%M%S}")
    typer.echo(f"Restored {file} from {copy}." + (f" The database that was there is now {kept}." if kept else ""))


@app.command()
def copy(
    url: Annotated[str, typer.Argument(help="An empty database, as postgresql://user:password@host/name.")],
    config: ConfigFile = None,
) -> None:
    """Copy the SQLite database into PostgreSQL. Stop the bot first."""
    from storage import files
    from storage.copy import copy as copy_tables
    from storage.database import Database
    from storage.upgrade import upgrade

    async def move(file: Path) -> dict[str, int]:
        async with Database(file) as source, Database(url, answer_seconds=None) as target:
            await upgrade(source)
            await upgrade(target)
            return await copy_tables(source, target)

    file = _sqlite_file(config)
    with files.sole_user(file):
        rows = asyncio.run(move(file))
    typer.echo(f"Copied {sum(rows.values()):,} rows (members: {rows['members']:,}, servers: {rows['guilds']:,}).")
    typer.echo("Now set database_url to the new address, and start the bot.")
