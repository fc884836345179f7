"""Offering a table at a night."""

from collections.abc import Sequence

from discord import Interaction

from bot.client import Friendless
from bot.cog import Cog, action, name_of, presser_of
from bot.services import night as nights
from bot.services import night_tables, search
from bot.services.night import Presser
from bot.services.search import Scope
from bot.ui.night import panels
from bot.ui.respond import defer, defer_in_place, open_form, show
from friendless.shelf.games import Title


class NightOffers(Cog):
    @action("offer_table")
    async def offer_table(self, interaction: Interaction, night_id: int) -> None:
        await defer(interaction)
        offers = await night_tables.games_to_offer(self.app, presser_of(interaction), night_id)
        await show(interaction, panels.games_to_offer_panel(night_id, interaction.user.id, offers))

    @action("offer_chosen")
    async def offer_chosen(self, interaction: Interaction, night_id: int, chosen: list[str]) -> None:
        await defer_in_place(interaction)
        presser = presser_of(interaction)
        await self._offer(interaction, presser, night_id, await self._title(presser, int(chosen[0])))

    @action("type_offer")
    async def type_offer(self, interaction: Interaction, night_id: int) -> None:
        await open_form(interaction, panels.game_form("offer_typed", night_id))

    @action("offer_typed")
    async def offer_typed(self, interaction: Interaction, night_id: int, typed: str) -> None:
        await defer_in_place(interaction)
        presser = presser_of(interaction)
        match = await search.match(self.app, Scope(presser.member_id, presser.guild_id), typed)
        await self._offer(interaction, presser, night_id, match.game, match.candidates)

    @action("offer_game")
    async def offer_game(self, interaction: Interaction, game_id: int) -> None:
        """From a game's page or a nudge, which name no night."""
        await defer(interaction)
        user = interaction.user
        presser, night_id = await night_tables.coming_night(
            self.app, user.id, name_of(user), interaction.guild_id, interaction.channel_id
        )
        await self._offer(interaction, presser, night_id, await self._title(presser, game_id))

    async def _title(self, presser: Presser, game_id: int) -> Title:
        return await search.by_id(self.app, Scope(presser.member_id, presser.guild_id), game_id)

    async def _offer(
        self, interaction: Interaction, presser: Presser, night_id: int, game: Title, near: Sequence[Title] = ()
    ) -> None:
        table_id = await night_tables.offer_table(self.app, presser, night_id, game)
        await self._show_offer(interaction, presser, night_id, table_id, near)

    async def _show_offer(
        self, interaction: Interaction, presser: Presser, night_id: int, table_id: int, near: Sequence[Title] = ()
    ) -> None:
        offer = await night_tables.offer_of(self.app, presser, night_id, table_id)
        await nights.ask_for_redraw(self.app, presser.guild_id, night_id)
        await show(interaction, panels.offer_panel(offer, presser.member_id, near))

    async def _presser(self, interaction: Interaction, night_id: int) -> Presser:
        await defer_in_place(interaction)
        if interaction.guild_id:
            return presser_of(interaction)
        return await nights.presser_in_dm(self.app, interaction.user.id, night_id)

    @action("my_offer")
    async def my_offer(self, interaction: Interaction, night_id: int, table_id: int) -> None:
        await self._show_offer(interaction, await self._presser(interaction, night_id), night_id, table_id)

    @action("offer_chairs")
    async def offer_chairs(self, interaction: Interaction, night_id: int, table_id: int, chosen: list[str]) -> None:
        presser = await self._presser(interaction, night_id)
        await night_tables.set_chairs(self.app, presser, night_id, table_id, int(chosen[0]))
        await self._show_offer(interaction, presser, night_id, table_id)

    @action("offer_teach")
    async def offer_teach(self, interaction: Interaction, night_id: int, table_id: int, teaches: int) -> None:
        presser = await self._presser(interaction, night_id)
        await night_tables.set_teaching(self.app, presser, night_id, table_id, teaches=bool(teaches))
        await self._show_offer(interaction, presser, night_id, table_id)

    @action("withdraw_offer")
    async def withdraw_offer(self, interaction: Interaction, night_id: int, table_id: int) -> None:
        presser = await self._presser(interaction, night_id)
        await night_tables.withdraw(self.app, presser, night_id, table_id)
        await nights.ask_for_redraw(self.app, presser.guild_id, night_id)
        await show(interaction, panels.withdrawn_message())


async def setup(client: Friendless) -> None:
    await client.add_cog(NightOffers(client))
