"""Answering a press at a night, so that the night's message always shows what it did."""

from discord import Interaction

from bot.app import App
from bot.services import night as nights
from bot.services.night_seating import seated_night
from bot.ui.night.message import night_message
from bot.ui.readers import for_answer
from bot.ui.respond import defer, defer_in_place, show


def is_private(interaction: Interaction) -> bool:
    """Whether the button is on a message that only its presser sees."""
    return bool(interaction.message and (interaction.message.flags.ephemeral or not interaction.guild_id))


async def defer_panel(interaction: Interaction) -> None:
    """The answer takes the place of a private message, but never of a public one."""
    await (defer_in_place if is_private(interaction) else defer)(interaction)


async def note_old_message(app: App, interaction: Interaction, night_id: int) -> None:
    """A night that an earlier release opened has no record of its message, until someone presses a button there."""
    if interaction.message and interaction.guild_id and not is_private(interaction):
        night = await nights.night_of(app, interaction.guild_id, night_id)
        if not (night.posted.message_id or night.scheduled_for):
            await nights.note_message(app, night, interaction.message.channel.id, interaction.message.id)


async def redraw(app: App, interaction: Interaction, guild_id: int, night_id: int) -> None:
    """In turn, so that an older seating never overwrites a newer one. A rush of presses is drawn once."""

    async def draw() -> None:
        seated = await seated_night(app, guild_id, night_id)
        with for_answer(interaction):
            message = await show(interaction, night_message(seated))
        if not seated.night.posted.message_id and not message.flags.ephemeral:
            await nights.note_message(app, seated.night, message.channel.id, message.id)
        elif seated.night.posted.message_id != message.id:  # it has been posted again since
            await nights.ask_for_redraw(app, guild_id, night_id)

    await app.redraws.run(night_id, draw)
