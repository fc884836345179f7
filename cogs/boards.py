"""`/leaderboard`, and the weekly post's buttons."""

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.client import Friendless
from bot.cog import Cog, action, name_of, server_of
from bot.jobs.roster import check_lately_unseen
from bot.services import boards, week_contents
from bot.services.personalise import picks
from bot.ui.boards import SPAN_NAMES, leaderboard_message, posted_message, shared_message, winners_message
from bot.ui.readers import for_answer, for_channel
from bot.ui.respond import defer, defer_in_place, require_may_post, send_private, send_public, show
from bot.ui.week import missed_play_message, my_week_message
from friendless.club.boards import BOARDS, LEAD
from friendless.personalise.elements import board_element
from friendless.wording import N_


class Boards(Cog):
    @app_commands.command(description=N_("This server's leaderboards"))
    @app_commands.guild_only()
    @app_commands.describe(
        board=N_("Which leaderboard"), period=N_("Which week, month or year"), share=N_("Post it in the channel")
    )
    @app_commands.choices(
        board=[Choice(name=board.title, value=key) for key, board in BOARDS.items()],
        period=[Choice(name=name, value=span) for span, name in SPAN_NAMES.items()],
    )
    async def leaderboard(
        self,
        interaction: Interaction,
        board: str | None = None,
        period: str | None = None,
        share: bool = False,
    ) -> None:
        await defer(interaction, share)
        if share:  # never the viewer's favourite, which would give their tastes away
            with for_answer(interaction):
                await show(interaction, shared_message(await self._find(interaction, board or LEAD, period)))
        else:
            await self._show_board(interaction, board, period, opened=True)

    @action("board_open")
    async def board_open(self, interaction: Interaction, key: str, span: str) -> None:
        await defer(interaction)
        await self._show_board(interaction, key, span)

    @action("board_share")
    async def board_share(self, interaction: Interaction, key: str, span: str) -> None:
        require_may_post(interaction)
        await defer_in_place(interaction)
        with for_channel(interaction):
            await send_public(interaction, shared_message(await self._find(interaction, key, span)))
        await show(interaction, posted_message(key, span))

    @action("board_span")
    async def board_span(self, interaction: Interaction, key: str, chosen: list[str]) -> None:
        await defer_in_place(interaction)
        await self._show_board(interaction, key, chosen[0])

    @action("winners")
    async def winners(self, interaction: Interaction, page: int) -> None:
        await defer_in_place(interaction)
        found = await boards.month_winners(self.app, server_of(interaction).id, page)
        with for_answer(interaction):
            await show(interaction, winners_message(found))

    @action("board_menu")
    async def board_menu(self, interaction: Interaction, span: str, chosen: list[str]) -> None:
        await defer_in_place(interaction)
        await self._show_board(interaction, chosen[0], span, opened=True)

    @action("board_page")
    async def board_page(self, interaction: Interaction, key: str, span: str, page: int) -> None:
        await defer_in_place(interaction)
        await self._show_board(interaction, key, span, page)

    async def _find(
        self, interaction: Interaction, key: str | None, span: str | None, page: int = 1
    ) -> boards.Leaderboard:
        guild = server_of(interaction)
        while True:
            found = await boards.leaderboard(self.app, guild.id, interaction.user.id, key, span, page)
            if not await check_lately_unseen(self.app, guild, [row.member_id for row in found.page.items]):
                return await boards.with_present_names(self.app, guild.id, found, name_of(interaction.user))

    async def _show_board(
        self, interaction: Interaction, key: str | None, span: str | None, page: int = 1, opened: bool = False
    ) -> None:
        found, viewer_id = await self._find(interaction, key, span, page), interaction.user.id
        element = board_element(found.board.key)
        showing_id = await picks.log_view(self.app, viewer_id, element) if opened else None
        with for_answer(interaction):
            await show(interaction, leaderboard_message(found, showing_id))

    @action("my_week")
    async def my_week(self, interaction: Interaction, post_id: int) -> None:
        await defer(interaction)
        await show(interaction, my_week_message(await week_contents.my_week(self.app, interaction.user.id, post_id)))

    @action("missed_play")
    async def missed_play(self, interaction: Interaction) -> None:
        await send_private(interaction, missed_play_message())


async def setup(client: Friendless) -> None:
    await client.add_cog(Boards(client))
