"""`/badges`."""

from discord import Interaction, app_commands

from bot.client import Friendless
from bot.cog import Cog
from bot.services.badges import badge_case
from bot.ui.badges import badges_message
from bot.ui.respond import defer, show


class Badges(Cog):
    @app_commands.command(description="Your badges, and how close the next ones are")
    async def badges(self, interaction: Interaction) -> None:
        await defer(interaction)
        await show(interaction, badges_message(await badge_case(self.app, interaction.user.id, interaction.guild_id)))


async def setup(client: Friendless) -> None:
    await client.add_cog(Badges(client))
