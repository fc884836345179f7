"""`/tastes`, the More and Less buttons, and the map of tastes."""

from discord import Interaction, app_commands

from bot.client import Friendless
from bot.cog import Cog, action, require_organiser, server_of
from bot.services import insights
from bot.services.personalise import learning, tastes
from bot.services.personalise.tastes import PicksOff
from bot.ui.feedback import show_answer
from bot.ui.insights import map_message
from bot.ui.personalise import erase_question, question_message, tastes_message
from bot.ui.respond import defer, defer_in_place, show
from friendless.wording import N_


class Tastes(Cog):
    @app_commands.command(description=N_("Choose which leaderboards, badges and challenges I show you"))
    async def tastes(self, interaction: Interaction) -> None:
        await defer(interaction)
        await self._show_tastes(interaction)

    @action("tastes")
    async def switch(self, interaction: Interaction, choice: str) -> None:
        await defer_in_place(interaction)
        member_id = interaction.user.id
        if choice == "on":
            await tastes.switch_on(self.app, member_id)
        elif choice == "none":
            await tastes.answer(self.app, member_id, [])
        found = await tastes.tastes_of(self.app, member_id, interaction.guild_id)
        if isinstance(found, PicksOff) or choice in ("show", "none"):
            await show(interaction, tastes_message(found))
        elif choice in ("on", "ask"):
            await show(interaction, question_message(found.appealing))
        else:
            await show(interaction, erase_question(found, switch_off=choice == "off"))

    @action("appealing")
    async def appealing(self, interaction: Interaction, chosen: list[str]) -> None:
        await defer_in_place(interaction)
        await tastes.answer(self.app, interaction.user.id, chosen)
        await self._show_tastes(interaction)

    @action("erase_tastes")
    async def erase(self, interaction: Interaction, switch_off: int, keep_pins: int) -> None:
        await defer_in_place(interaction)
        await tastes.erase(self.app, interaction.user.id, bool(switch_off), bool(keep_pins))
        await self._show_tastes(interaction)

    @action("pins")
    async def pins(self, interaction: Interaction, pinned: int, chosen: list[str]) -> None:
        await defer_in_place(interaction)
        await tastes.set_pins(self.app, interaction.user.id, chosen, bool(pinned))
        await self._show_tastes(interaction)

    @action("respond")
    async def respond(self, interaction: Interaction, showing_id: int, response: int, restore_pin: int = 0) -> None:
        await defer_in_place(interaction)
        heard = await learning.respond(self.app, interaction.user.id, showing_id, response, bool(restore_pin))
        await show_answer(interaction, showing_id, heard)

    @action("taste_map")
    async def taste_map(self, interaction: Interaction) -> None:
        await defer(interaction)
        require_organiser(interaction)
        await show(interaction, map_message(await insights.taste_map(self.app, server_of(interaction).id)))

    async def _show_tastes(self, interaction: Interaction) -> None:
        await show(
            interaction, tastes_message(await tastes.tastes_of(self.app, interaction.user.id, interaction.guild_id))
        )


async def setup(client: Friendless) -> None:
    await client.add_cog(Tastes(client))
