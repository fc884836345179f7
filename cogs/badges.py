"""`/badges`."""

from discord import Interaction, app_commands

from bot.client import Friendless
from bot.cog import Cog, action
from bot.services.badges import badge_case, earned_keys
from bot.ui.badges import all_badges_message, badges_message
from bot.ui.respond import defer, show
from friendless.wording import N_


class Badges(Cog):
    @app_commands.command(description=N_("Your badges, and how close the next ones are"))
    async def badges(self, interaction: Interaction) -> None:
        await defer(interaction)
        await show(interaction, badges_message(await badge_case(self.app, interaction.user.id, interaction.guild_id)))

    @action("all_badges")
    async def all_badges(self, interaction: Interaction) -> None:
        await defer(interaction)
        await show(interaction, all_badges_message(await earned_keys(self.app, interaction.user.id)))


async def setup(client: Friendless) -> None:
    await client.add_cog(Badges(client))
