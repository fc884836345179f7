"""`/help`."""

from discord import Interaction, app_commands

from bot.client import Friendless
from bot.cog import Cog, action, is_organiser
from bot.ui.help import PLAYS, START, Listed, help_message, topic_message
from bot.ui.reply import Reply
from bot.ui.respond import defer_in_place, send_private, show
from friendless.wording import N_

_ABOUT_BGG_ACCOUNTS = ("link", "approve")


class Help(Cog):
    @app_commands.command(description=N_("What Friendless does, on one screen"))
    async def help(self, interaction: Interaction) -> None:
        await send_private(interaction, self._page(interaction, START))

    @action("help_topic")
    async def help_topic(self, interaction: Interaction, chosen: list[str]) -> None:
        await defer_in_place(interaction)
        await show(interaction, self._page(interaction, chosen[0]))

    @action("all_commands")
    async def all_commands(self, interaction: Interaction) -> None:
        await send_private(interaction, self._page(interaction, PLAYS))

    def _page(self, interaction: Interaction, topic: str) -> Reply:
        commands = self._usable(interaction)
        return help_message(commands, self.app.config.contact) if topic == START else topic_message(commands, topic)

    def _usable(self, interaction: Interaction) -> list[Listed]:
        """Read from the commands themselves, so that the list cannot fall behind."""
        usable = []
        for command in self.client.tree.walk_commands():
            top = command.root_parent or command
            for_organisers = top.default_permissions is not None
            if (
                isinstance(command, app_commands.Command)
                and (self.app.bgg or top.name not in _ABOUT_BGG_ACCOUNTS)
                and (interaction.guild_id or not top.guild_only)
                and (is_organiser(interaction) or not for_organisers)
            ):
                usable.append(Listed(command.qualified_name, command.description, for_organisers))
        return usable


async def setup(client: Friendless) -> None:
    await client.add_cog(Help(client))
