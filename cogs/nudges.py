"""`/nudge`, and the buttons on every nudge."""

from discord import Interaction, app_commands

from bot.client import Friendless
from bot.cog import Cog, action
from bot.services import nudges
from bot.ui.nudges import answer_message, nudge_message
from bot.ui.respond import defer, defer_in_place, show
from friendless.wording import N_


class Nudges(Cog):
    @app_commands.command(description=N_("Suggest an unplayed game from your shelf, or from the club's"))
    async def nudge(self, interaction: Interaction) -> None:
        await defer(interaction)
        await self._suggest(interaction)

    @action("new_nudge")
    async def new_nudge(self, interaction: Interaction) -> None:
        await defer(interaction)
        await self._suggest(interaction)

    @action("nudge")
    async def answer(self, interaction: Interaction, nudge_id: int, reply: str) -> None:
        await defer_in_place(interaction)
        answered = await nudges.answer(self.app, interaction.user.id, nudge_id, reply, interaction.guild_id)
        if reply == "another":
            await self._suggest(interaction, another=True)
        else:
            await show(interaction, answer_message(answered))

    async def _suggest(self, interaction: Interaction, another: bool = False) -> None:
        nudged = await nudges.make_nudge(self.app, interaction.user.id, interaction.guild_id, another=another)
        await show(interaction, nudge_message(nudged))


async def setup(client: Friendless) -> None:
    await client.add_cog(Nudges(client))
