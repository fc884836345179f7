"""`friendless demo`."""

import asyncio
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from friendless.errors import FriendlessError


def demo(
    tour: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Play through every command, and write DIR/tour.md.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="The page's port; any free one by default.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Try the real bot in a simulated Discord, with a sample club. Needs no token and no network."""
    if not find_spec("simcord"):
        raise FriendlessError("The demo needs the demo extra: install Friendless with [demo], or use scripts/run demo.")
    from bot.demo.preview import run_preview
    from bot.demo.tour import run_tour
    from bot.runtime.logs import start_logging

    start_logging("error")
    with suppress(KeyboardInterrupt):
        asyncio.run(run_tour(tour) if tour else run_preview(port, browser))
