"""`/help`, `/privacy` and `/unlink`."""

from discord import Interaction, app_commands

from bot.client import Friendless
from bot.cog import Cog, action
from bot.services import privacy
from bot.ui.reply import Reply, Upload
from bot.ui.respond import defer, defer_in_place, send_private, show
from bot.ui.settings import help_message, privacy_message, unlink_question


class About(Cog):
    @app_commands.command(description="What Friendless does, on one screen")
    async def help(self, interaction: Interaction) -> None:
        await send_private(interaction, help_message(self.app.bgg is not None, self.app.config.contact))

    @app_commands.command(description="What is stored about you and why, with an export")
    async def privacy(self, interaction: Interaction) -> None:
        await send_private(interaction, privacy_message(self.app.config.contact, self.app.config.keep_server_days))

    @app_commands.command(description="Delete everything that Friendless holds on you")
    async def unlink(self, interaction: Interaction) -> None:
        await send_private(interaction, unlink_question())

    @action("export")
    async def export(self, interaction: Interaction) -> None:
        await defer(interaction)
        reply = Reply.plain("This is everything that I hold on you.")
        reply.uploads.append(Upload(*await privacy.export(self.app, interaction.user.id)))
        await show(interaction, reply)

    @action("unlink")
    async def confirm_unlink(self, interaction: Interaction) -> None:
        await defer_in_place(interaction)
        await privacy.forget(self.app, interaction.user.id)
        await show(interaction, Reply.plain("Done: I hold nothing on you now. You are welcome back any time."))


async def setup(client: Friendless) -> None:
    await client.add_cog(About(client))
