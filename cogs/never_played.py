"""Saying which games were never played. The first answer is a new message, so that an import keeps its Undo."""

from collections.abc import Collection

from discord import Interaction

from bot.client import Friendless
from bot.cog import Cog, action, require_organiser, server_of
from bot.services import never_played
from bot.services.never_played import Arrival
from bot.ui import never_played as ui
from bot.ui.respond import defer, defer_in_place, show


def _arrival(interaction: Interaction, in_cupboard: int, when: int) -> Arrival:
    if not in_cupboard:
        return Arrival(interaction.user.id, in_cupboard, when)
    require_organiser(interaction)
    return Arrival(server_of(interaction).id, in_cupboard, when)


class NeverPlayed(Cog):
    @action("waiting_all")
    async def answer_all(self, interaction: Interaction, in_cupboard: int, when: int, waiting: int) -> None:
        await defer(interaction)
        answers = await never_played.answer_all(self.app, _arrival(interaction, in_cupboard, when), bool(waiting))
        await show(interaction, ui.answered_message(answers))

    @action("waiting_ticks")
    async def start_ticking(self, interaction: Interaction, in_cupboard: int, when: int) -> None:
        await defer(interaction)
        await self._ask(interaction, _arrival(interaction, in_cupboard, when), 1)

    @action("waiting_turn")
    async def turn(self, interaction: Interaction, in_cupboard: int, when: int, page: int) -> None:
        await defer_in_place(interaction)
        await self._ask(interaction, _arrival(interaction, in_cupboard, when), page)

    @action("waiting_ticked")
    async def ticked(
        self, interaction: Interaction, in_cupboard: int, when: int, page: int, seen: int, chosen: list[str]
    ) -> None:
        await self._answer(interaction, _arrival(interaction, in_cupboard, when), page, seen, set(map(int, chosen)))

    @action("waiting_page")
    async def whole_page(
        self, interaction: Interaction, in_cupboard: int, when: int, page: int, seen: int, waiting: int
    ) -> None:
        await self._answer(interaction, _arrival(interaction, in_cupboard, when), page, seen, None if waiting else ())

    async def _answer(
        self, interaction: Interaction, arrival: Arrival, page: int, seen: int, waiting: Collection[int] | None
    ) -> None:
        await defer_in_place(interaction)
        answers = await never_played.answer_page(self.app, arrival, page, seen, waiting)
        if not answers:
            await self._ask(interaction, arrival, page, has_changed=True)
        elif page < answers.page(page).pages:
            await show(interaction, ui.ticking_message(answers, page + 1))
        else:
            await show(interaction, ui.answered_message(answers))

    async def _ask(self, interaction: Interaction, arrival: Arrival, page: int, has_changed: bool = False) -> None:
        await show(interaction, ui.ticking_message(await never_played.so_far(self.app, arrival), page, has_changed))


async def setup(client: Friendless) -> None:
    await client.add_cog(NeverPlayed(client))
