"""`/leaderboard`, and the My week button."""

from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.client import Friendless
from bot.cog import Cog, action, server_of
from bot.jobs.roster import check_lately_unseen
from bot.services import boards, picks, week_contents
from bot.ui.boards import leaderboard_message
from bot.ui.respond import defer, defer_in_place, show
from bot.ui.week import my_week_message
from friendless.club.boards import BOARDS
from friendless.personalise.elements import board_element


class Boards(Cog):
    @app_commands.command(description="This server's leaderboards")
    @app_commands.guild_only()
    @app_commands.describe(board="Which board", period="This week, month or year")
    @app_commands.choices(board=[Choice(name=board.title, value=key) for key, board in BOARDS.items()])
    async def leaderboard(
        self, interaction: Interaction, board: str | None = None, period: Literal["week", "month", "year"] = "week"
    ) -> None:
        await defer(interaction)
        await self._show_board(interaction, board, period, opened=True)

    @action("board_menu")
    async def board_menu(self, interaction: Interaction, span: str, chosen: list[str]) -> None:
        await defer_in_place(interaction)
        await self._show_board(interaction, chosen[0], span, opened=True)

    @action("board_page")
    async def board_page(self, interaction: Interaction, key: str, span: str, page: int) -> None:
        await defer_in_place(interaction)
        await self._show_board(interaction, key, span, page)

    async def _show_board(
        self, interaction: Interaction, key: str | None, span: str, page: int = 1, opened: bool = False
    ) -> None:
        guild, viewer_id = server_of(interaction), interaction.user.id
        while True:
            found = await boards.leaderboard(self.app, guild.id, viewer_id, key, span, page)
            if not await check_lately_unseen(self.app, guild, [row.member_id for row in found.page.items]):
                break
        element = board_element(found.board.key)
        showing_id = await picks.log_view(self.app, viewer_id, element, opened=True) if opened else None
        await show(interaction, leaderboard_message(found, showing_id))

    @action("my_week")
    async def my_week(self, interaction: Interaction, post_id: int) -> None:
        await defer(interaction)
        await show(interaction, my_week_message(await week_contents.my_week(self.app, interaction.user.id, post_id)))


async def setup(client: Friendless) -> None:
    await client.add_cog(Boards(client))
