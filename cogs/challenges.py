"""`/challenge`."""

from datetime import date

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.charts.challenges import draw_challenge
from bot.client import Friendless
from bot.cog import Cog, action, is_organiser
from bot.services import challenges
from bot.services.challenges import Asker
from bot.ui import challenges as ui
from bot.ui.respond import defer, defer_in_place, show
from friendless.club.challenges import KINDS, Standing, Whose
from friendless.wording import N_


def _asker(interaction: Interaction) -> Asker:
    return Asker(interaction.user.id, interaction.guild_id, is_organiser(interaction))


class Challenges(Cog):
    @app_commands.command(description=N_("See your challenges, or start one"))
    @app_commands.describe(
        start=N_("Ten games ten times this year, or some unplayed games by a day"),
        by=N_("The last day, such as 31 March (four weeks from now if left out)"),
        whose=N_("Who takes the challenge on"),
    )
    @app_commands.choices(
        start=[Choice(name=kind.title, value=key) for key, kind in KINDS.items()],
        whose=[Choice(name=label, value=whose.value) for whose, label in ui.WHOSE.items()],
    )
    async def challenge(
        self,
        interaction: Interaction,
        start: str | None = None,
        by: Range[str, 1, 60] | None = None,
        whose: str = Whose.MEMBER.value,
    ) -> None:
        await defer(interaction)
        if start or by:
            await self._start(interaction, start or "play_these", whose, by)
        else:
            await self._overview(interaction, whose)

    async def _start(
        self, interaction: Interaction, kind: str, whose: str, last: date | str | None, page: int = 1
    ) -> None:
        new = await challenges.draft(self.app, _asker(interaction), kind, whose, last)
        if KINDS[kind].chosen_games:
            await show(interaction, ui.choosing_message(new, await challenges.candidates(self.app, new, page)))
        else:
            await self._show(interaction, await challenges.start(self.app, new))

    async def _overview(self, interaction: Interaction, whose: str = Whose.MEMBER) -> None:
        await show(interaction, ui.overview_message(await challenges.overview(self.app, _asker(interaction)), whose))

    async def _show(self, interaction: Interaction, standing: Standing) -> None:
        picture = None
        if standing.names:  # or it would be an empty grid
            picture = await self.app.workers.draw(draw_challenge, *ui.picture_arguments(standing))
        await show(interaction, ui.challenge_message(standing, picture, _asker(interaction)))

    @action("challenges")
    async def overview(self, interaction: Interaction) -> None:
        await defer_in_place(interaction)
        await self._overview(interaction)

    @action("challenge_new")
    async def new(self, interaction: Interaction, kind: str, whose: str) -> None:
        await defer_in_place(interaction)
        await self._start(interaction, kind, whose, None)

    @action("challenge_page")
    async def page(self, interaction: Interaction, kind: str, whose: str, last: int, page: int) -> None:
        await defer_in_place(interaction)
        await self._start(interaction, kind, whose, date.fromordinal(last), page)

    @action("challenge_games")
    async def games(self, interaction: Interaction, kind: str, whose: str, last: int, chosen: list[str]) -> None:
        await defer_in_place(interaction)
        if chosen:
            new = await challenges.draft(self.app, _asker(interaction), kind, whose, date.fromordinal(last))
            await self._show(interaction, await challenges.start(self.app, new, set(map(int, chosen))))

    @action("challenge_take_out")
    async def take_out(self, interaction: Interaction, challenge_id: int, chosen: list[str]) -> None:
        await defer_in_place(interaction)
        await self._show(
            interaction, await challenges.take_out(self.app, _asker(interaction), challenge_id, int(chosen[0]))
        )

    @action("challenge_show")
    async def one(self, interaction: Interaction, challenge_id: int) -> None:
        await defer_in_place(interaction)
        await self._show(interaction, await challenges.look_at(self.app, _asker(interaction), challenge_id))

    @action("challenge_ask")
    async def ask(self, interaction: Interaction, challenge_id: int) -> None:
        await defer_in_place(interaction)
        await show(
            interaction, ui.give_up_question(await challenges.look_at(self.app, _asker(interaction), challenge_id))
        )

    @action("challenge_drop")
    async def drop(self, interaction: Interaction, challenge_id: int) -> None:
        await defer_in_place(interaction)
        await challenges.give_up(self.app, _asker(interaction), challenge_id)
        await self._overview(interaction)


async def setup(client: Friendless) -> None:
    await client.add_cog(Challenges(client))
