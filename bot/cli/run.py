"""`friendless run`."""

import asyncio
import re
from typing import Annotated

import typer

from bot.cli.options import ConfigFile
from friendless.errors import FriendlessError


def run(
    config: ConfigFile = None,
    shards: Annotated[
        str | None, typer.Option(metavar="0,1 or 0-3", help="The shards that this process takes.")
    ] = None,
    shard_count: Annotated[int | None, typer.Option(min=1, max=4096, help="The shards of all processes.")] = None,
) -> None:
    """Start the bot. It needs DISCORD_TOKEN, in the environment or as `friendless init` saves it."""
    from bot.runtime.config import load_config, load_tokens
    from bot.serve import serve
    from storage.jobs import Shards

    if shards is not None and not shard_count:
        raise FriendlessError("--shards needs --shard-count, the number of shards across all processes.")
    own = Shards(shard_ids(shards, shard_count), shard_count) if shard_count else None
    settings = load_config(config)
    if own and len(own.ids) < own.count and settings.database_url.startswith("sqlite"):
        raise FriendlessError(
            "Sharing shards among processes needs PostgreSQL in database_url. See friendless db copy."
        )
    asyncio.run(serve(settings, load_tokens(config), own))


def shard_ids(text: str | None, count: int) -> tuple[int, ...]:
    ids: set[int] = set()
    for part in (f"0-{count - 1}" if text is None else text).split(","):
        span = re.fullmatch(r"\s*(\d{1,9})(?:\s*-\s*(\d{1,9}))?\s*", part)
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (1, 0)
        if not first <= last < count:
            raise FriendlessError(f"--shards takes numbers from 0 to {count - 1}, such as 0,1 or 0-{count - 1}.")
        ids.update(range(first, last + 1))
    return tuple(sorted(ids))
