"""`/help`."""

from discord import Interaction, app_commands

from bot.client import Friendless
from bot.cog import Cog
from bot.ui.help import help_message
from bot.ui.respond import send_private


class Help(Cog):
    @app_commands.command(description="What Friendless does, on one screen")
    async def help(self, interaction: Interaction) -> None:
        await send_private(interaction, help_message(self.app.bgg is not None, self.app.config.contact))


async def setup(client: Friendless) -> None:
    await client.add_cog(Help(client))
