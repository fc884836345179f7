"""I'd play that."""

from discord import Interaction

from bot.client import Friendless
from bot.cog import Cog, action
from bot.services import wishes
from bot.ui.respond import defer, defer_in_place, show
from bot.ui.wishes import wish_message


class Wishes(Cog):
    @action("wish")
    async def wish(self, interaction: Interaction, game_id: int) -> None:
        await defer(interaction)
        await self._answer(interaction, game_id, True)

    @action("set_wish")
    async def set_wish(self, interaction: Interaction, game_id: int, wanted: int) -> None:
        await defer_in_place(interaction)
        await self._answer(interaction, game_id, bool(wanted))

    async def _answer(self, interaction: Interaction, game_id: int, wanted: bool) -> None:
        wish = await wishes.set_wish(self.app, interaction.user.id, interaction.guild_id, game_id, wanted)
        await show(interaction, wish_message(wish))


async def setup(client: Friendless) -> None:
    await client.add_cog(Wishes(client))
