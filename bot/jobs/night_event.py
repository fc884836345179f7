"""A scheduled night's Discord Event."""

import logging

import discord

from bot.app import App
from bot.services import night_steps
from bot.ui.night.posts import event_description
from bot.ui.night.wording import address_of
from friendless.club.night_state import Night
from friendless.wording import LANGUAGES, gettext, in_language

log = logging.getLogger(__name__)


def may_create_events(server: discord.Guild) -> bool:
    """A server that invited the bot before it asked for this has not granted it."""
    return bool(server.me) and (server.me.guild_permissions.create_events or server.me.guild_permissions.manage_events)


async def mirror(client: discord.Client, app: App, night: Night) -> None:
    """Make, change or delete the event. It is only a signpost, so a refusal holds up nothing else."""
    server, posted = client.get_guild(night.guild_id), night.posted
    is_owed = night.scheduled_for and posted.message_id and not posted.event_is_current
    if not (is_owed and server and may_create_events(server)) or night.has_begun(app.now()):
        return
    try:
        event_id = await _bring_up_to_date(server, night)
    except discord.HTTPException as error:
        if error.status >= 500 or error.status == 429:
            raise
        log.warning("Discord refused the event of a night in server %d: code %s", night.guild_id, error.code)
        event_id = posted.event_id
    await night_steps.note_event(app, night, event_id)


def _name() -> str:
    return gettext("Club night")


async def _bring_up_to_date(server: discord.Guild, night: Night) -> int | None:
    description, starts_at, ends_at = event_description(night), night.times.starts_at, night.ends_at
    # After a crash or a restore its id may be lost, but its description names the night's message.
    address = address_of(night) or description
    found = [
        event
        for event in await server.fetch_scheduled_events(with_counts=False)
        if event.id == night.posted.event_id or (event.creator_id == server.me.id and address in str(event.description))
    ]
    if night.cancelled:
        for event in found:
            await event.delete()
        return None
    place = night.plan.place or gettext("See the night's message")
    if found:
        is_renamed = found[0].name not in {in_language(language, _name) for language in LANGUAGES}  # by an organiser
        name = found[0].name if is_renamed else _name()
        await found[0].edit(name=name, description=description, start_time=starts_at, end_time=ends_at, location=place)
        return found[0].id
    if night.posted.event_id:  # an organiser has deleted it
        return night.posted.event_id
    event = await server.create_scheduled_event(
        name=_name(),
        description=description,
        start_time=starts_at,
        end_time=ends_at,
        entity_type=discord.EntityType.external,
        privacy_level=discord.PrivacyLevel.guild_only,
        location=place,
    )
    return event.id
