"""Edit details, from a game's page."""

from discord import Interaction

from bot.client import Friendless
from bot.cog import Cog, action, is_organiser, server_of
from bot.services import game_edits, games
from bot.services.game_edits import Asker
from bot.ui import game_edits as ui
from bot.ui.respond import defer_in_place, open_form, show
from friendless.club.games import Detail
from friendless.shelf.titles import title_key


def _asker(interaction: Interaction) -> Asker:
    return Asker(interaction.user.id, server_of(interaction).id, is_organiser(interaction))


class GameEdits(Cog):
    async def _show(self, interaction: Interaction, game_id: int) -> None:
        await show(interaction, ui.details_message(await game_edits.details(self.app, _asker(interaction), game_id)))

    @action("game_details")
    async def details(self, interaction: Interaction, game_id: int) -> None:
        await defer_in_place(interaction)
        await self._show(interaction, game_id)

    @action("game_form")
    async def form(self, interaction: Interaction, game_id: int, which: str) -> None:
        await open_form(interaction, ui.form(game_id, which))

    @action("game_box")
    async def box(self, interaction: Interaction, game_id: int, players: str, minutes: str) -> None:
        await defer_in_place(interaction)
        await game_edits.set_box(self.app, _asker(interaction), game_id, players, minutes)
        await self._show(interaction, game_id)

    @action("game_name")
    async def name(self, interaction: Interaction, game_id: int, typed: str) -> None:
        await defer_in_place(interaction)
        await game_edits.rename(self.app, _asker(interaction), game_id, typed)
        await self._show(interaction, game_id)

    @action("game_other")
    async def other(self, interaction: Interaction, game_id: int, which: str, typed: str) -> None:
        await defer_in_place(interaction)
        if which == "expands" and not typed.strip():
            await self._relate(interaction, game_id, which, None)
            return
        found = await games.find(self.app, _asker(interaction).scope, typed)
        if found.meant and title_key(found.meant.name) == title_key(typed):
            await self._relate(interaction, game_id, which, found.meant.id)
        else:
            titles = [found.meant, *found.others] if found.meant else found.others
            await show(interaction, ui.which_other_message(game_id, which, typed, titles))

    @action("game_chosen")
    async def chosen(self, interaction: Interaction, game_id: int, which: str, other_id: int) -> None:
        await defer_in_place(interaction)
        await self._relate(interaction, game_id, which, other_id)

    async def _relate(self, interaction: Interaction, game_id: int, which: str, other_id: int | None) -> None:
        if which == "same" and other_id:
            await game_edits.join(self.app, _asker(interaction), game_id, other_id)
        else:
            await game_edits.set_base_game(self.app, _asker(interaction), game_id, other_id)
        await self._show(interaction, game_id)

    @action("game_part")
    async def part(self, interaction: Interaction, game_id: int, title_id: int) -> None:
        await defer_in_place(interaction)
        await game_edits.part(self.app, _asker(interaction), game_id, title_id)
        await self._show(interaction, game_id)

    @action("game_hide")
    async def hide(self, interaction: Interaction, game_id: int, hidden: int) -> None:
        await defer_in_place(interaction)
        if hidden:
            await game_edits.hide(self.app, _asker(interaction), game_id)
        else:
            await game_edits.take_back(self.app, _asker(interaction), game_id, [Detail.HIDDEN])
        await self._show(interaction, game_id)

    @action("game_reset")
    async def reset(self, interaction: Interaction, game_id: int) -> None:
        await defer_in_place(interaction)
        await game_edits.take_back(self.app, _asker(interaction), game_id)
        await self._show(interaction, game_id)


async def setup(client: Friendless) -> None:
    await client.add_cog(GameEdits(client))
