"""The buttons of the cull list."""

from discord import Interaction

from bot.client import Friendless
from bot.cog import Cog, action
from bot.services import culling, search, shelf_edits
from bot.services.reasons import Refused
from bot.services.search import Scope
from bot.ui import culling as ui
from bot.ui.reply import Item
from bot.ui.respond import defer, defer_in_place, show
from bot.ui.shelf_edits import removed_message
from friendless.shelf.games import Title


class Culling(Cog):
    @action("cull")
    async def open_list(self, interaction: Interaction) -> None:
        await defer(interaction)
        await self._show(interaction, 0, 1)

    @action("cull_page")
    async def page(self, interaction: Interaction, unplayed: int, page: int) -> None:
        await defer_in_place(interaction)
        await self._show(interaction, unplayed, page)

    @action("cull_switch")
    async def switch(self, interaction: Interaction, unplayed: int) -> None:
        await self.page(interaction, unplayed, 1)

    @action("cull_keep")
    async def keep(self, interaction: Interaction, game_id: int, unplayed: int, page: int) -> None:
        await defer_in_place(interaction)
        game = await self._own_game(interaction, game_id)
        await culling.set_kept(self.app, interaction.user.id, game.id, True)
        await self._show(interaction, unplayed, page, ui.kept_news(game, unplayed, page))

    @action("cull_unkeep")
    async def unkeep(self, interaction: Interaction, game_id: int, unplayed: int, page: int) -> None:
        await defer_in_place(interaction)
        await culling.set_kept(self.app, interaction.user.id, game_id, False)
        await self._show(interaction, unplayed, page)

    @action("cull_remove")
    async def remove(self, interaction: Interaction, game_id: int, unplayed: int, page: int) -> None:
        await defer_in_place(interaction)
        game = await self._own_game(interaction, game_id)
        has_source = await shelf_edits.remove_game(self.app, interaction.user.id, game)
        try:
            await self._show(interaction, unplayed, page, ui.removed_news(game))
        except Refused:  # it was the shelf's last game
            await show(interaction, removed_message(game, has_source))

    async def _own_game(self, interaction: Interaction, game_id: int) -> Title:
        return await search.by_id(self.app, Scope(interaction.user.id, owned_only=True), game_id)

    async def _show(self, interaction: Interaction, unplayed: int, page: int, news: Item | None = None) -> None:
        found = await culling.cull_list(self.app, interaction.user.id, bool(unplayed), page)
        await show(interaction, ui.cull_message(found, news))


async def setup(client: Friendless) -> None:
    await client.add_cog(Culling(client))
