"""`/link`."""

from bot.outcomes import show_outcome
import discord
from discord import Interaction, app_commands

from bot.client import Friendless
from bot.cog import Cog, action, download, name_of
from bot.services import accounts, settings, shelf, shelf_updates
from bot.services.shelf import ShelfRequest
from bot.services.shelf_updates import Done, Question
from bot.sources.files.collection import MAX_MEGABYTES
from bot.sources.files.sheets import check_size
from bot.ui import accounts as ui
from bot.ui.respond import defer, defer_in_place, progress, send_private, show
from bot.ui.settings import already_joined_message, invitation, unchanged_message
from bot.ui.shelf import report_message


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
