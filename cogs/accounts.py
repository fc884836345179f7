"""`/link` and `/import`."""

import discord
from discord import Interaction, app_commands

from bot.client import Friendless
from bot.cog import Cog, download, name_of
from bot.services import accounts, settings, shelf
from bot.services.shelf import ShelfRequest
from bot.sources.files.collection import MAX_MEGABYTES
from bot.sources.files.sheets import check_size
from bot.ui.reply import Reply
from bot.ui.respond import defer, progress, send_private, show
from bot.ui.settings import already_joined_message, invitation
from bot.ui.shelf import report_message


class Account(Cog):
    @app_commands.command(description="Link your BoardGameGeek account")
    @app_commands.describe(username="Your name on BoardGameGeek")
    async def link(self, interaction: Interaction, username: app_commands.Range[str, 1, 200]) -> None:
        await defer(interaction)
        waiting = "⏳ BoardGameGeek has queued your collection. This can take a minute or two; I'll keep asking."
        await accounts.link(
            self.app, interaction.user.id, username, lambda: progress(interaction, Reply.plain(waiting))
        )
        await self._welcome(interaction)

    @app_commands.command(
        name="import",
        description="Use a BGG collection (CSV, xlsx, XML) or BG Stats export as your shelf, in place of any link",
    )
    @app_commands.describe(file="On BGG: your collection, then Export. In BG Stats: Settings, then Import & export")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        check_size(file.size, MAX_MEGABYTES)
        self.app.limits.files.spend(interaction.user.id, self.app.now())
        await defer(interaction)
        async with self.app.uploads:
            before = await accounts.import_file(
                self.app, interaction.user.id, interaction.guild_id, await download(file)
            )
        await self._welcome(interaction)
        if before.bgg_name:
            text = f"This file has replaced your link to “{before.bgg_name}”. /link goes back to syncing with BGG."
            await send_private(interaction, Reply.plain(text))

    async def _welcome(self, interaction: Interaction) -> None:
        user = interaction.user
        found = await shelf.shelf_report(self.app, ShelfRequest(user.id, user.id, name_of(user), interaction.guild_id))
        await show(interaction, report_message(found))
        membership = await settings.membership(self.app, user.id, interaction.guild_id)
        if membership and not membership.joined:
            await send_private(interaction, invitation(self.app.config.learning == "personal"))
        elif membership and membership.proof_needed:
            await send_private(interaction, already_joined_message(membership))


async def setup(client: Friendless) -> None:
    await client.add_cog(Account(client))
