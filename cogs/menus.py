"""Menus that stand in for buttons."""

from discord import Interaction

from bot.client import Friendless
from bot.cog import Cog, action


class Menus(Cog):
    @action("press")
    async def press(self, interaction: Interaction, _: str, chosen: list[str]) -> None:
        await self.client.run_action(interaction, chosen[0])


async def setup(client: Friendless) -> None:
    await client.add_cog(Menus(client))
