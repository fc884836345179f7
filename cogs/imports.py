"""`/import`, and the buttons that confirm or undo an import or a link."""

import discord
from discord import Interaction, app_commands

from bot.client import Friendless
from bot.cog import Cog, action, download
from bot.outcomes import import_held_file, show_outcome
from bot.services import sheets, shelf_updates
from bot.sources.files.sheets import check_size
from bot.sources.files.upload import MAX_MEGABYTES
from bot.ui import imports as ui
from bot.ui.respond import defer, defer_in_place, send_private, show
from bot.ui.settings import unchanged_message
from friendless.wording import N_


class Imports(Cog):
    @app_commands.command(name="import", description=N_("Send a list or a file of your games or plays"))
    @app_commands.describe(file=N_("A list of titles, your own sheet, or a file from BGG or BG Stats"))
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        check_size(file.size, MAX_MEGABYTES)
        member_id = interaction.user.id
        self.app.limits.files.spend(member_id, self.app.now())
        await defer(interaction)
        ticket = await shelf_updates.take_ticket(self.app, member_id)
        async with self.app.uploads:
            held = await sheets.hold(self.app, member_id, interaction.guild_id, ticket, await download(file))
        await import_held_file(self.app, interaction, held)

    @action("replace")
    async def replace(self, interaction: Interaction, ticket: int) -> None:
        await defer_in_place(interaction)
        await show_outcome(
            self.app, interaction, await shelf_updates.proceed(self.app, interaction.user.id, ticket, agreed=True)
        )

    @action("keep")
    async def keep(self, interaction: Interaction, ticket: int) -> None:
        await defer_in_place(interaction)
        await shelf_updates.abandon(self.app, interaction.user.id, ticket)
        await show(interaction, unchanged_message())

    @action("undo")
    async def undo(self, interaction: Interaction, ticket: int) -> None:
        await defer_in_place(interaction)
        undone = await shelf_updates.go_back(self.app, interaction.user.id, ticket)
        sheets.note_undo(self.app, interaction.user.id, ticket, undone.ticket)
        await show(interaction, ui.undone_message(undone))

    @action("jump")
    async def jump(self, interaction: Interaction, revision: int, new_plays: int) -> None:
        await defer_in_place(interaction)
        points = await shelf_updates.settle_jump(self.app, interaction.user.id, revision, bool(new_plays))
        await show(interaction, ui.jump_message(bool(new_plays), points))

    @action("how_to_export")
    async def how_to_export(self, interaction: Interaction) -> None:
        await send_private(interaction, ui.export_help_message())


async def setup(client: Friendless) -> None:
    await client.add_cog(Imports(client))
