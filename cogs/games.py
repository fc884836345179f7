"""`/game`."""

from collections.abc import Sequence

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.client import Friendless
from bot.cog import Cog, action, game_choices, is_organiser
from bot.services import games, search, wishes
from bot.services.search import Scope
from bot.ui.games import page_message, which_game_message
from bot.ui.respond import defer, defer_in_place, show
from friendless.shelf.games import Title
from friendless.wording import N_


class Games(Cog):
    @app_commands.command(description=N_("A game's page: who has it, who wants to play it, and your plays"))
    @app_commands.describe(
        game=N_("A title, or a part of one"),
        not_counted=N_("Leave it out of your numbers, the leaderboards and suggestions"),
        played_before=N_("You played it before you began logging: counts as one play"),
        never_nudge=N_("Never suggest that you play it"),
    )
    async def game(
        self,
        interaction: Interaction,
        game: str,
        not_counted: bool | None = None,
        played_before: bool | None = None,
        never_nudge: bool | None = None,
    ) -> None:
        await defer(interaction)
        member_id = interaction.user.id
        given = {"not_counted": not_counted, "played_before": played_before, "never_nudge": never_nudge}
        if marks := {mark: on for mark, on in given.items() if on is not None}:
            own = await search.own_game(self.app, member_id, game)
            await games.mark_game(self.app, member_id, own.id, marks)
            await self._show_page(interaction, own.id)
            return
        found = await games.find(self.app, Scope(member_id, interaction.guild_id), game, is_organiser(interaction))
        if found.meant:
            await self._show_page(interaction, found.meant.id, found.others)
        else:
            await show(interaction, which_game_message(game, found.others))

    @game.autocomplete("game")
    async def any_game(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await game_choices(self.app, interaction, typed)

    @action("game_page")
    async def game_page(self, interaction: Interaction, game_id: int) -> None:
        await defer_in_place(interaction)
        await self._show_page(interaction, game_id)

    @action("open_game")
    async def open_game(self, interaction: Interaction, chosen: list[str]) -> None:
        await defer(interaction)
        await self._show_page(interaction, int(chosen[0]))

    @action("game_wish")
    async def game_wish(self, interaction: Interaction, game_id: int, wanted: int) -> None:
        await defer_in_place(interaction)
        await wishes.set_wish(self.app, interaction.user.id, interaction.guild_id, game_id, bool(wanted))
        await self._show_page(interaction, game_id)

    @action("game_mark")
    async def game_mark(self, interaction: Interaction, game_id: int, mark: str, on: int) -> None:
        await defer_in_place(interaction)
        await games.mark_game(self.app, interaction.user.id, game_id, {mark: bool(on)})
        await self._show_page(interaction, game_id)

    async def _show_page(self, interaction: Interaction, game_id: int, others: Sequence[Title] = ()) -> None:
        scope = Scope(interaction.user.id, interaction.guild_id)
        page = await games.page(self.app, scope, game_id, is_organiser(interaction))
        await show(interaction, page_message(page, others))


async def setup(client: Friendless) -> None:
    await client.add_cog(Games(client))
