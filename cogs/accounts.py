"""`/link`."""

from discord import Interaction, app_commands

from bot.client import Friendless
from bot.cog import Cog
from bot.outcomes import show_outcome
from bot.services import accounts
from bot.ui import accounts as ui
from bot.ui.respond import defer, progress


class Accounts(Cog):
    @app_commands.command(description="Link your BoardGameGeek account")
    @app_commands.describe(username="Your name on BoardGameGeek")
    async def link(self, interaction: Interaction, username: app_commands.Range[str, 1, 200]) -> None:
        await defer(interaction)
        outcome = await accounts.link(
            self.app, interaction.user.id, username, lambda: progress(interaction, ui.queued_message())
        )
        await show_outcome(self.app, interaction, outcome)


async def setup(client: Friendless) -> None:
    await client.add_cog(Accounts(client))
