"""`/friendless` with its buttons, and `/whatif`."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.client import Friendless
from bot.cog import Cog, action, game_choices, name_of
from bot.services import shelf, sync
from bot.services.personalise import learning, picks
from bot.services.reasons import Reason, Refused
from bot.services.shelf import ShelfRequest
from bot.ui import shelf as ui
from bot.ui.readers import for_answer
from bot.ui.respond import defer, defer_in_place, progress, show
from friendless.wording import N_


class Shelf(Cog):
    @app_commands.command(description=N_("How well do you use your game collection?"))
    @app_commands.describe(member=N_("Someone else, if they allow it"), share=N_("Post your numbers in the channel"))
    async def friendless(
        self, interaction: Interaction, member: discord.User | None = None, share: bool = False
    ) -> None:
        owner = member or interaction.user
        request = ShelfRequest(interaction.user.id, owner.id, name_of(owner), interaction.guild_id)
        if share and not request.own:
            raise Refused(Reason.SHARE_ONLY_YOUR_OWN)
        await defer(interaction, share)
        await self._report(interaction, request, share)

    @app_commands.command(description=N_("What would playing a game, or letting it go, change?"))
    @app_commands.describe(game=N_("A game on your shelf"), plays=N_("How many more plays to imagine (1 if left out)"))
    async def whatif(self, interaction: Interaction, game: str, plays: Range[int, 1, 1000] = 1) -> None:
        await defer(interaction)
        await show(interaction, ui.what_if_message(await shelf.what_if(self.app, interaction.user.id, game, plays)))

    @whatif.autocomplete("game")
    async def own_games(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await game_choices(self.app, interaction, typed, owned_only=True)

    async def _report(self, interaction: Interaction, request: ShelfRequest, share: bool = False) -> None:
        with for_answer(interaction):
            found = await shelf.shelf_report(self.app, request)
            highlight = (
                await picks.highlight(self.app, found.member, request.guild_id, public=share) if request.own else None
            )
            reply = ui.report_message(found, highlight, share, ask_about_rated=True).fold_buttons()
        message = await show(interaction, reply)
        if share and highlight and request.guild_id:
            await learning.record_shared(self.app, request.guild_id, message.channel.id, message.id, highlight.element)

    @action("refresh")
    async def refresh(self, interaction: Interaction) -> None:
        await defer_in_place(interaction)
        user = interaction.user
        await sync.refresh(self.app, user.id, lambda: progress(interaction, ui.refreshing_message()))
        await self._report(interaction, await self._request(interaction, user.id))

    @action("history")
    async def history(self, interaction: Interaction, owner_id: int) -> None:
        await defer(interaction)
        request = await self._request(interaction, owner_id)
        await show(interaction, ui.history_message(request, await shelf.history(self.app, request)))

    @action("unplayed")
    async def unplayed(self, interaction: Interaction, owner_id: int) -> None:
        await defer(interaction)
        await self._waiting(interaction, owner_id, 1)

    @action("unplayed_page")
    async def unplayed_page(self, interaction: Interaction, owner_id: int, page: int) -> None:
        await defer_in_place(interaction)
        await self._waiting(interaction, owner_id, page)

    @action("how")
    async def how(self, interaction: Interaction) -> None:
        await defer(interaction)
        await show(interaction, ui.how_message(await shelf.rate_of(self.app, interaction.user.id)))

    @action("meanings")
    async def meanings(self, interaction: Interaction, rate: str) -> None:
        """With the λ of the report that was read, which may be someone else's."""
        await defer(interaction)
        await show(interaction, ui.how_message(float(rate)))

    @action("my_report")
    async def my_report(self, interaction: Interaction) -> None:
        await defer(interaction)
        await self._report(interaction, await self._request(interaction, interaction.user.id))

    @action("more_numbers")
    async def more_numbers(self, interaction: Interaction, owner_id: int) -> None:
        await defer(interaction)
        request = await self._request(interaction, owner_id)
        await show(interaction, ui.numbers_message(request, *await shelf.more_numbers(self.app, request)))

    @action("compare")
    async def compare(self, interaction: Interaction, owner_id: int) -> None:
        await defer(interaction)
        request = await self._request(interaction, owner_id)
        if request.own:
            await show(interaction, ui.own_report_message())
        else:
            await show(interaction, ui.comparison_message(await shelf.compare(self.app, request)))

    async def _waiting(self, interaction: Interaction, owner_id: int, page: int) -> None:
        request = await self._request(interaction, owner_id)
        await show(interaction, ui.waiting_message(request, await shelf.waiting_games(self.app, request), page))

    async def _request(self, interaction: Interaction, owner_id: int) -> ShelfRequest:
        user, guild_id = interaction.user, interaction.guild_id
        name = name_of(user) if owner_id == user.id else await shelf.name_on_boards(self.app, guild_id, owner_id)
        return ShelfRequest(user.id, owner_id, name, guild_id)


async def setup(client: Friendless) -> None:
    await client.add_cog(Shelf(client))
