"""`friendless demo`."""

import asyncio
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from friendless.errors import FriendlessError
from friendless.pseudo import PSEUDO
from friendless.wording import ENGLISH, LANGUAGES, known_language, or_list


def demo(
    tour: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Play through every command, and write DIR/tour.md.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="The page's port; any free one by default.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    language: Annotated[
        str, typer.Option(help=f"The sample club's language: {', '.join(LANGUAGES)}, or {PSEUDO} to test layouts.")
    ] = ENGLISH,
) -> None:
    """Try the real bot in a simulated Discord, with a sample club. Needs no token and no network."""
    if not (known := known_language(language.lower())):
        raise FriendlessError(f"I don't speak “{language}”. Choose {or_list([*LANGUAGES, PSEUDO])}.")
    if not find_spec("simcord"):
        raise FriendlessError("The demo needs the demo extra: install Friendless with [demo], or use scripts/run demo.")
    from bot.demo.preview import run_preview
    from bot.demo.tour import run_tour
    from bot.runtime.logs import start_logging

    start_logging("error")
    with suppress(KeyboardInterrupt):
        asyncio.run(run_tour(tour, known) if tour else run_preview(port, browser, known))
