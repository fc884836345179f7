"""`friendless db`: backing up, restoring and moving the database."""

import asyncio
import os
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import ConfigFile
from friendless.errors import FriendlessError
from friendless.text import count

if TYPE_CHECKING:
    from storage.restore import Outcome

app = typer.Typer(help="Back up, restore or move the database.", no_args_is_help=True)


def _sqlite_file(config: Path | None, must_exist: bool = True) -> Path:
    from bot.runtime.config import load_config
    from storage.database import Database

    file = Database(load_config(config).database_url).file
    if not file:
        raise FriendlessError(
            "This command is for a SQLite database. PostgreSQL has pg_dump, and pg_restore followed by db mend."
        )
    if must_exist and not file.exists():
        raise FriendlessError(f"There is no database at {file}. Check database_url, and the folder that you are in.")
    return file


@app.command()
def backup(
    # Text, since a Path forgets the slash that ends a folder's name.
    out: Annotated[str | None, typer.Argument(help="A new file, or a folder/ for a dated one.")] = None,
    config: ConfigFile = None,
) -> None:
    """Copy the SQLite database. Safe while the bot runs."""
    from storage import files

    file = _sqlite_file(config)
    target = Path(out) if out else file.parent
    if target.is_dir() or (out and out.endswith(("/", os.sep))):
        target /= f"{file.name}.{datetime.now(UTC):%Y%m%d-%H%M%S}.backup"
    if target.exists():
        raise FriendlessError(f"{target} exists already. Give the backup a new name.")
    if target.parent.is_file():
        raise FriendlessError(f"{target.parent} is a file, not a folder. Rename it, or choose another folder.")
    target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    files.backup(file, target)
    typer.echo(f"Backed up {file} to {target}")


@app.command()
def restore(copy: Annotated[Path, typer.Argument(metavar="BACKUP")], config: ConfigFile = None) -> None:
    """Replace the SQLite database with a backup. Stop the bot first."""
    from storage import backups, files
    from storage.restore import restore as restore_file

    file = _sqlite_file(config, must_exist=False)
    if not copy.is_file():
        daily = "".join(f"\n  {each}  (written {_written_at(each)})" for each in backups.daily_copies(file).values())
        raise FriendlessError(f"There is no file at {copy}. Name one backup{':' if daily else '.'}{daily}")
    if copy.resolve() == file.resolve():
        raise FriendlessError(f"{copy} is the database itself, not a backup.")
    with files.sole_user(file):
        outcome, kept = asyncio.run(restore_file(copy, file.resolve(), datetime.now(UTC)))
    typer.echo(f"Restored {file} from {copy} (written {_written_at(copy)}), without any later plays or changes.")
    if kept:
        typer.echo(f"The database that was there is now {kept}. It can be restored too; delete it once all is well.")
    _report(outcome)


def _written_at(file: Path) -> str:
    return f"{datetime.fromtimestamp(file.stat().st_mtime, UTC):%Y-%m-%d %H:%M} UTC"


@app.command()
def mend(
    newer: Annotated[
        str | None, typer.Option(metavar="URL", help="The database that was in use, to see who has unlinked since.")
    ] = None,
    config: ConfigFile = None,
) -> None:
    """After pg_restore, and before the bot starts: do what `db restore` does for SQLite."""
    from bot.runtime.config import load_config
    from storage import files, restore
    from storage.database import Database
    from storage.upgrade import stored_format

    async def work(restored: Database) -> "Outcome":
        async with restored:
            if not await stored_format(restored):
                raise FriendlessError("The database in database_url is empty. Restore into it first.")
            if not newer:
                return await restore.mend(restored, None, datetime.now(UTC))
            async with Database(newer, answer_seconds=None) as other:
                if other.url == restored.url:
                    raise FriendlessError("--newer is the same as database_url, which must name the restored one.")
                return await restore.mend(restored, await restore.census(other), datetime.now(UTC))

    database = Database(load_config(config).database_url, answer_seconds=None)
    with files.sole_user(database.file):
        _report(asyncio.run(work(database)))


def _report(outcome: "Outcome") -> None:
    typer.echo("Posts and nudges that fell due before now will not be sent.")
    if outcome.left_out:
        typer.echo(f"Left out {count(outcome.left_out, 'member')} who had unlinked since the backup.")
    if outcome.opted_out:
        typer.echo(
            f"Kept the choices of {count(outcome.opted_out, 'member')} who had left the boards or switched something "
            "off since the backup."
        )
    if outcome.unchecked:
        typer.echo(
            f"Warning: no readable newer database could vouch for {count(outcome.unchecked, 'member')}. Anyone who "
            "used /unlink after the backup is stored again. Tell your clubs, so that they can /unlink once more.",
            err=True,
        )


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
