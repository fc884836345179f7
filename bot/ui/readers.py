"""Who will read an answer, and so which language it is worded in.

A command or a press speaks the member's language, and so do its errors. A message that others will see is made inside
`for_channel`, or `for_answer` where that depends on how the interaction was deferred.
"""

import asyncio
from contextlib import AbstractContextManager, suppress
from typing import Any

from discord import Interaction, Thread

from bot.services import languages
from bot.services.languages import Languages, Seen
from friendless.errors import Unavailable
from friendless.wording import ENGLISH, known_language, speak, speaking

_LOOKUP_SECONDS = 1  # Discord waits three for a first answer


def may_post(interaction: Interaction) -> bool:
    """Whether the member may write in this channel. Buttons work where they may not, and so do our answers."""
    if not interaction.guild_id:
        return True
    if isinstance(interaction.channel, Thread):
        return interaction.permissions.send_messages_in_threads
    return interaction.permissions.send_messages


def is_on_a_post(interaction: Interaction) -> bool:
    """Whether the button that was pressed is one that the whole channel sees."""
    return bool(interaction.guild_id and interaction.message and not interaction.message.flags.ephemeral)


def _seen(interaction: Interaction) -> Seen:
    member = known_language(interaction.locale.value) or ENGLISH
    server = (known_language(interaction.guild_locale.value) or ENGLISH) if interaction.guild_locale else member
    return Seen(interaction.user.id, interaction.guild_id, Languages(member, server))


def languages_of(interaction: Interaction) -> Languages:
    found: Languages = interaction.extras.get("languages") or _seen(interaction).in_discord
    return found


async def speak_to_member(interaction: Interaction[Any]) -> None:
    """From here on. Call it again after changing a language. While the database is slow, Discord's word stands."""
    with suppress(Unavailable, TimeoutError):
        async with asyncio.timeout(_LOOKUP_SECONDS):
            interaction.extras["languages"] = await languages.for_answer(interaction.client.app, _seen(interaction))
    speak(languages_of(interaction).member)


async def note_languages(interaction: Interaction[Any]) -> None:
    """After the answer, which may be what first made the member known."""
    with suppress(Unavailable):
        await languages.note_seen(interaction.client.app, _seen(interaction))


def for_member(interaction: Interaction) -> AbstractContextManager[None]:
    return speaking(languages_of(interaction).member)


def for_channel(interaction: Interaction) -> AbstractContextManager[None]:
    return speaking(languages_of(interaction).server)


def for_answer(interaction: Interaction) -> AbstractContextManager[None]:
    """For what `show` will show: the channel's if it is shared or replaces a post, and otherwise the member's."""
    return (for_channel if interaction.extras.get("public") else for_member)(interaction)
