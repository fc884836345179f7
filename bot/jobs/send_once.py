"""Sending a message once, even across a crash between sending it and recording that."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta

import aiohttp
import discord

from bot.app import App
from bot.ui.render import render
from bot.ui.reply import Reply
from friendless.errors import Unavailable

_CLOCK_SLACK = timedelta(minutes=10)  # between our clock and Discord's
_SEARCHED = 1000  # messages, from the attempt onward
CLOSED_DMS = (50007, 50278, 10013)  # blocked, no shared server, account gone
DMS_TOO_FAST = 40003


@dataclass(frozen=True)
class Identity:
    """Which message this is, in two forms that do not show."""

    nonce: str  # Discord drops a second message with the same nonce, but only for a few minutes
    marker: int  # the id of its outermost component, which stays; Discord numbers the others from 1

    @classmethod
    def of(cls, *parts: object) -> "Identity":
        digest = hashlib.sha256(repr(parts).encode()).hexdigest()
        return cls(digest[:25], 2**28 + int(digest[:7], 16))


async def send(
    app: App, channel: discord.abc.Messageable, reply: Reply, identity: Identity, silent: bool = False
) -> discord.Message:
    parts = render(reply, app.bgg_logo, identity.marker)
    message: discord.Message = await channel.send(**parts, nonce=identity.nonce, silent=silent)
    return message


async def find_sent(
    client: discord.Client,
    channel: discord.abc.Messageable,
    attempted_at: datetime,
    identity: Identity,
    unmarked: Callable[[discord.Message], bool] = lambda _: False,
) -> discord.Message | None:
    """`unmarked` recognises the message as an earlier release would have sent it: an embed, with no marker."""
    async for message in channel.history(limit=_SEARCHED, after=attempted_at - _CLOCK_SLACK):
        if message.author != client.user or message.interaction_metadata:
            continue
        if identity.marker in [getattr(part, "id", None) for part in message.components] or unmarked(message):
            return message
    return None


def has_control(custom_id: str, message: discord.Message) -> bool:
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
        if error.status < 500 and error.status != 429 and error.code != DMS_TOO_FAST:
            raise
        raise Unavailable(f"Discord answered HTTP {error.status}.") from None
    except (aiohttp.ClientError, OSError) as error:
        raise Unavailable(f"Discord could not be reached ({type(error).__name__}).") from None
