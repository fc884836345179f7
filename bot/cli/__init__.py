"""The `friendless` command. Each subcommand imports discord.py or matplotlib only if it uses them."""

import io
import sys
from typing import Annotated

import typer

from bot.cli import catalogue, db, deck, demo, doctor, init, plays, run, stats
from bot.cli.advice import as_typed
from bot.runtime.version import version
from friendless.errors import FriendlessError

app = typer.Typer(
    help="Friendless gets board-game clubs to play the games they own.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # its tracebacks can show local variables, tokens among them
)
for command in (
    stats.stats,
    plays.plays,
    deck.deck,
    catalogue.catalogue,
    demo.demo,
    init.init,
    run.run,
    doctor.doctor,
    doctor.health,
):
    app.command()(command)
app.add_typer(db.app, name="db")


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"Friendless {version()}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has λ or a CJK title
    try:
        app()
    except FriendlessError as error:
        sys.exit(as_typed(str(error)))
    except OSError as error:
        sys.exit(f"Cannot use {error.filename}: {error.strerror}." if error.filename else str(error))
