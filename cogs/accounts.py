"""`/link` and `/import`, and the buttons that confirm or undo them."""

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
        await self._show_outcome(interaction, outcome)

    @app_commands.command(name="import", description="Send your collection, a list of titles, or a file of plays")
    @app_commands.describe(
        file="On BGG: your collection, then Download board games. Or a BG Stats export, or your own sheet"
    )
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        check_size(file.size, MAX_MEGABYTES)
        member_id = interaction.user.id
        self.app.limits.files.spend(member_id, self.app.now())
        await defer(interaction)
        ticket = await shelf_updates.take_ticket(self.app, member_id)
        async with self.app.uploads:
            outcome = await accounts.import_file(
                self.app, member_id, interaction.guild_id, ticket, await download(file)
            )
        await self._show_outcome(interaction, outcome)

    @action("replace")
    async def replace(self, interaction: Interaction, ticket: int) -> None:
        await defer_in_place(interaction)
        await self._show_outcome(
            interaction, await shelf_updates.proceed(self.app, interaction.user.id, ticket, agreed=True)
        )

    @action("keep")
    async def keep(self, interaction: Interaction, ticket: int) -> None:
        await defer_in_place(interaction)
        await shelf_updates.abandon(self.app, interaction.user.id, ticket)
        await show(interaction, unchanged_message())

    @action("undo")
    async def undo(self, interaction: Interaction, ticket: int) -> None:
        await defer_in_place(interaction)
        await show(interaction, ui.undone_message(await shelf_updates.go_back(self.app, interaction.user.id, ticket)))

    @action("jump")
    async def jump(self, interaction: Interaction, revision: int, new_plays: int) -> None:
        await defer_in_place(interaction)
        points = await shelf_updates.settle_jump(self.app, interaction.user.id, revision, bool(new_plays))
        await show(interaction, ui.jump_message(bool(new_plays), points))

    @action("how_to_export")
    async def how_to_export(self, interaction: Interaction) -> None:
        await send_private(interaction, ui.export_help_message())

    async def _show_outcome(self, interaction: Interaction, outcome: Question | Done) -> None:
        if isinstance(outcome, Question):
            await show(interaction, ui.replace_question(outcome))
            return
        user = interaction.user
        found = await shelf.shelf_report(self.app, ShelfRequest(user.id, user.id, name_of(user), interaction.guild_id))
        await show(interaction, ui.with_outcome(report_message(found), outcome))
        membership = await settings.membership(self.app, user.id, interaction.guild_id)
        if membership and not membership.joined:
            await send_private(interaction, invitation(self.app.config.learning == "personal"))
        elif membership and membership.proof_needed:
            await send_private(interaction, already_joined_message(membership))


async def setup(client: Friendless) -> None:
    await client.add_cog(Accounts(client))
