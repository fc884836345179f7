"""`/privacy` and `/unlink`."""

from discord import Interaction, app_commands

from bot.client import Friendless
from bot.cog import Cog, action
from bot.services import privacy
from bot.ui.privacy import data_message, forgotten_message, privacy_message, unlink_question
from bot.ui.respond import defer, defer_in_place, send_private, show
from friendless.wording import N_


class Privacy(Cog):
    @app_commands.command(description=N_("See what is stored about you, and get a copy"))
    async def privacy(self, interaction: Interaction) -> None:
        config = self.app.config
        await send_private(interaction, privacy_message(config.contact, config.keep_server_days, self.app.backup_days))

    @app_commands.command(description=N_("Delete everything that Friendless holds on you"))
    async def unlink(self, interaction: Interaction) -> None:
        await send_private(interaction, unlink_question())

    @action("export")
    async def export(self, interaction: Interaction) -> None:
        await defer(interaction)
        await show(interaction, data_message(*await privacy.export(self.app, interaction.user.id)))

    @action("unlink")
    async def confirm_unlink(self, interaction: Interaction) -> None:
        await defer_in_place(interaction)
        await privacy.forget(self.app, interaction.user.id)
        await show(interaction, forgotten_message(self.app.backup_days))


async def setup(client: Friendless) -> None:
    await client.add_cog(Privacy(client))
