"""`/tastes`, and the More and Less buttons."""

from discord import Interaction, app_commands

from bot.client import Friendless
from bot.cog import Cog, action
from bot.services import learning, tastes
from bot.ui.respond import defer, defer_in_place, show
from bot.ui.tastes import noted_message, tastes_message


class Tastes(Cog):
    @app_commands.command(description="See and steer which boards and badges you are shown")
    async def tastes(self, interaction: Interaction) -> None:
        await defer(interaction)
        await self._show_tastes(interaction)

    @action("tastes")
    async def switch(self, interaction: Interaction, choice: str) -> None:
        await defer_in_place(interaction)
        if choice == "on":
            await tastes.switch_on(self.app, interaction.user.id)
        else:
            await tastes.erase(self.app, interaction.user.id, switch_off=choice == "off")
        await self._show_tastes(interaction)

    @action("pins")
    async def pins(self, interaction: Interaction, pinned: int, chosen: list[str]) -> None:
        await defer_in_place(interaction)
        await tastes.set_pins(self.app, interaction.user.id, chosen, bool(pinned))
        await self._show_tastes(interaction)

    @action("respond")
    async def respond(self, interaction: Interaction, showing_id: int, response: int) -> None:
        await defer(interaction)
        title = await learning.respond(self.app, interaction.user.id, showing_id, response)
        await show(interaction, noted_message(title, more=response > 0))

    async def _show_tastes(self, interaction: Interaction) -> None:
        await show(
            interaction, tastes_message(await tastes.tastes_of(self.app, interaction.user.id, interaction.guild_id))
        )


async def setup(client: Friendless) -> None:
    await client.add_cog(Tastes(client))
