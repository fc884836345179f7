"""The `friendless` command. Each subcommand imports discord.py or matplotlib only if it uses them."""

import io
import sys

import typer

from bot.cli import catalogue, db, deck, demo, doctor, plays, run, stats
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
    run.run,
    doctor.doctor,
    doctor.health,
):
    app.command()(command)
app.add_typer(db.app, name="db")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has λ or a CJK title
    try:
        app()
    except FriendlessError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot use {error.filename}: {error.strerror}." if error.filename else str(error))
