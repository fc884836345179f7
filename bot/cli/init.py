"""`friendless init`: from an empty folder to the invite link."""

import asyncio
import logging
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.advice import as_typed
from bot.cli.catalogue import catalogue
from bot.cli.doctor import examine
from friendless.errors import FriendlessError

if TYPE_CHECKING:
    from bot.cli.questions import Interview

_WELCOME = "This sets up Friendless in {folder}, which will hold its settings and database.\nCtrl-C changes nothing."
_ABOUT_THE_CATALOGUE = (
    "\nOptional: a catalogue lets members pick a game's title from a list as they type.\n"
    "Wikidata's is free, and knows many games' players and length."
)


def init(
    token: Annotated[
        str | None,
        typer.Option(envvar="DISCORD_TOKEN", help="Discord's token. The variable keeps it from other users' sight."),
    ] = None,
    contact: Annotated[str | None, typer.Option(help="Where members report a problem.")] = None,
    bgg_token: Annotated[str | None, typer.Option(envvar="BGG_TOKEN", help="BoardGameGeek's, for /link.")] = None,
    bgg_logo: Annotated[str | None, typer.Option(metavar="FILE", help="Its logo, which goes with its token.")] = None,
    wikidata: Annotated[bool | None, typer.Option(help="Fetch a catalogue of games from Wikidata.")] = None,
    ranks: Annotated[
        Path | None,
        typer.Option("--catalogue", metavar="FILE", exists=True, dir_okay=False, help="Load BGG's ranks dump."),
    ] = None,
    systemd: Annotated[bool | None, typer.Option(help="Write friendless.service, which keeps the bot running.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Let these options replace what is saved.")] = False,
    ask: Annotated[bool, typer.Option(help="In a terminal, ask for what the options leave out.")] = True,
) -> None:
    """Set up the bot in this folder, check it, and print its invite link. Safe to run again."""
    from bot.cli.questions import Interview
    from bot.runtime import settings_files
    from bot.runtime.config import DEFAULT_FILE, TOKENS_FILE, load_config

    interview = Interview(asking=ask and sys.stdin.isatty(), replace=replace)
    logging.disable(logging.WARNING)  # each failure is said in plain words
    load_config()  # a file with a mistake is for its writer to mend
    if interview.asking:
        typer.echo(_WELCOME.format(folder=Path.cwd()))
    values = _new_values(interview, token=token, contact=contact, bgg_token=bgg_token, bgg_logo=bgg_logo)
    if wikidata is None and interview.asking:
        typer.echo(_ABOUT_THE_CATALOGUE)
        wikidata = typer.confirm("Fetch it now?", default=not DEFAULT_FILE.exists())
    unit = _unit_to_write(interview, systemd)

    settings_files.save_values(values)
    if unit:
        settings_files.UNIT_FILE.write_text(unit, "utf-8")
    typer.echo(f"\nThe settings are in {DEFAULT_FILE}, and the tokens in {TOKENS_FILE}. Only you can read them.")
    for name, value in values.items():
        if name.isupper() and os.environ.get(name, "").strip() not in ("", value):
            typer.echo(f"Another {name} is set in the environment, and will be used until you remove it.")

    loaded = _load_catalogue(ranks, wikidata=bool(wikidata))
    typer.echo()
    healthy = examine(None)
    _say_what_is_next(healthy=healthy, with_unit=bool(unit))
    if not (healthy and loaded):
        raise typer.Exit(1)


def _new_values(
    interview: "Interview", *, token: str | None, contact: str | None, bgg_token: str | None, bgg_logo: str | None
) -> dict[str, str]:
    from bot.cli.questions import BGG_LOGO, BGG_TOKEN, CONTACT, DISCORD_TOKEN
    from bot.runtime.settings_files import saved_values

    saved, values = saved_values(), dict[str, str]()
    if not (interview.asking or (token and token.strip()) or saved.get(DISCORD_TOKEN.key)):
        raise FriendlessError("Give --token, or set DISCORD_TOKEN, or run this in a terminal to be asked for it.")
    for question, given in ((DISCORD_TOKEN, token), (CONTACT, contact), (BGG_TOKEN, bgg_token), (BGG_LOGO, bgg_logo)):
        if question is BGG_LOGO and not (given is not None or (saved | values).get(BGG_TOKEN.key)):
            continue
        if (value := interview.new_value(question, given, saved | values)) is not None:
            values[question.key] = value
    return values


def _unit_to_write(interview: "Interview", wanted: bool | None) -> str | None:
    from bot.runtime.settings_files import UNIT_FILE, systemd_unit

    if wanted is None and interview.asking and Path("/run/systemd/system").is_dir() and not UNIT_FILE.exists():
        wanted = typer.confirm("\nWrite a systemd unit, which starts the bot with this machine?", default=True)
    if not wanted:
        return None
    unit = systemd_unit()
    differs = UNIT_FILE.exists() and UNIT_FILE.read_bytes() != unit.encode()
    return unit if not differs or interview.may_replace(str(UNIT_FILE)) else None


def _load_catalogue(ranks: Path | None, *, wikidata: bool) -> bool:
    """False if it failed, which holds up nothing else."""
    try:
        if ranks or wikidata:
            catalogue(ranks, wikidata=wikidata)
    except FriendlessError as error:
        again = as_typed("friendless catalogue") + " FILE" * bool(ranks) + " --wikidata" * wikidata
        typer.echo(f"{as_typed(str(error))}\nThe bot works without a catalogue. To try again: {again}")
        return False
    return True


def _say_what_is_next(*, healthy: bool, with_unit: bool) -> None:
    from bot import checkup
    from bot.runtime.config import load_tokens
    from bot.runtime.settings_files import UNIT_FILE

    steps = [] if healthy else [as_typed("Fix each line marked FIX, and check again:\n     friendless doctor")]
    if with_unit:
        steps.append(
            "Start the bot, now and whenever this machine starts:\n"
            f"     sudo cp {UNIT_FILE} /etc/systemd/system/\n"
            "     sudo systemctl daemon-reload && sudo systemctl enable friendless\n"
            "     sudo systemctl restart friendless"
        )
    elif (Path("/etc/systemd/system") / UNIT_FILE).exists():
        steps.append("Restart the bot:\n     sudo systemctl restart friendless")
    else:
        start = os.environ.get("FRIENDLESS_RUN_WITH", as_typed("friendless run"))
        steps.append(f"Start the bot (or restart it, if it is running):\n     {start}")
    link = "the link that doctor prints"
    with suppress(FriendlessError):  # which is one of the lines marked FIX
        link = asyncio.run(checkup.invite_for(load_tokens()))
    steps += [f"Invite it to your server:\n     {link}", "In your club's channel, type /setup."]
    typer.echo("\nNext:")
    for number, step in enumerate(steps, 1):
        typer.echo(f"{number}. {step}")
