"""`/help`."""

from discord import Interaction, app_commands

from bot.client import Friendless
from bot.cog import Cog, action, is_organiser
from bot.ui.help import Listed, commands_message, help_message
from bot.ui.respond import send_private


class Help(Cog):
    @app_commands.command(description="What Friendless does, on one screen")
    async def help(self, interaction: Interaction) -> None:
        has_bgg, in_server = self.app.bgg is not None, bool(interaction.guild_id)
        reply = help_message(has_bgg, in_server, is_organiser(interaction), self.app.config.contact)
        await send_private(interaction, reply)

    @action("all_commands")
    async def all_commands(self, interaction: Interaction) -> None:
        """Read from the commands themselves, so that the list cannot fall behind."""
        commands = [
            Listed(command.name, command.description, command.default_permissions is not None)
            for command in self.client.tree.get_commands()
            if not isinstance(command, app_commands.ContextMenu) and (self.app.bgg or command.name != "link")
        ]
        await send_private(interaction, commands_message(commands))


async def setup(client: Friendless) -> None:
    await client.add_cog(Help(client))
