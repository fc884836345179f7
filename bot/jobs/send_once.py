"""Sending a message once, even across a crash between sending it and recording that."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

import aiohttp
import discord

from friendless.errors import Unavailable

_CLOCK_SLACK = timedelta(minutes=10)  # between our clock and Discord's
_SEARCHED = 1000  # messages, from the attempt onward
CLOSED_DMS = (50007, 50278, 10013)  # blocked, no shared server, account gone


def nonce(*identity: object) -> str:
    """Discord drops a second message with the same nonce, but only for a few minutes."""
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:25]


async def find_sent(
    client: discord.Client,
    channel: discord.abc.Messageable,
    attempted_at: datetime,
    matches: Callable[[discord.Message], bool],
) -> discord.Message | None:
    async for message in channel.history(limit=_SEARCHED, after=attempted_at - _CLOCK_SLACK):
        if message.author == client.user and not message.interaction_metadata and matches(message):
            return message
    return None


def has_control(message: discord.Message, custom_id: str) -> bool:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return any(getattr(child, "custom_id", None) == custom_id for row in rows for child in row.children)


async def dm_channel(client: discord.Client, member_id: int) -> discord.DMChannel:
    return await client.create_dm(discord.Object(member_id))


@contextmanager
def passing_faults() -> Iterator[None]:
    """Discord being down or busy is a reason to try later, not a bug."""
    try:
        yield
    except discord.HTTPException as error:
        if error.status < 500 and error.status != 429 and error.code != 40003:  # 40003: opening DMs too fast
            raise
        raise Unavailable(f"Discord answered HTTP {error.status}.") from None
    except (aiohttp.ClientError, OSError) as error:
        raise Unavailable(f"Discord could not be reached ({type(error).__name__}).") from None
