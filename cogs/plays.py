"""`/plays` and `/export`."""

from datetime import date

from discord import Interaction, Member, app_commands
from discord.app_commands import Choice, Range

from bot.client import Friendless
from bot.cog import Cog, action, game_choices, is_organiser, require_organiser, server_of
from bot.services import play_answers, plays, search
from bot.services.reasons import Reason, Refused
from bot.services.search import Scope
from bot.ui import plays as ui
from bot.ui.respond import defer, defer_in_place, open_form, show


def _day(ordinal: int) -> date | None:
    return date.fromordinal(ordinal) if ordinal else None


class Plays(Cog):
    @app_commands.command(name="plays", description="Your plays, where each came from, and a way to correct them")
    @app_commands.describe(game="Only this game", member="For organisers: their plays logged here, to strike one")
    async def list_plays(
        self, interaction: Interaction, game: Range[str, 1, 200] | None = None, member: Member | None = None
    ) -> None:
        if member and member.id != interaction.user.id and not is_organiser(interaction):
            raise Refused(Reason.ONLY_YOUR_OWN_PLAYS)
        await defer(interaction)
        if member and is_organiser(interaction):
            await self._show_strikable(interaction, member.id, 1)
        elif game:
            match = await search.match(self.app, Scope(interaction.user.id, interaction.guild_id), game)
            await self._show(interaction, search.only_one(match).id)
        else:
            await self._show(interaction)

    @list_plays.autocomplete("game")
    async def any_game(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await game_choices(self.app, interaction, typed)

    async def _show(self, interaction: Interaction, game_id: int | None = None, page: int = 1) -> None:
        await show(interaction, ui.plays_message(await plays.list_plays(self.app, interaction.user.id, game_id, page)))

    @action("plays")
    async def open_list(self, interaction: Interaction) -> None:
        await defer(interaction)
        await self._show(interaction)

    @action("plays_page")
    async def page(self, interaction: Interaction, game_id: int, page: int) -> None:
        await defer_in_place(interaction)
        await self._show(interaction, game_id or None, page)

    @action("thats_me_listed")
    async def thats_me(self, interaction: Interaction, play_id: int) -> None:
        await defer_in_place(interaction)
        await play_answers.confirm(self.app, interaction.user.id, play_id)
        await self._show(interaction)

    @action("play_entry")
    async def entry(self, interaction: Interaction, game_id: int, day: int) -> None:
        await defer_in_place(interaction)
        await show(interaction, ui.entry_message(await plays.entry(self.app, interaction.user.id, game_id, _day(day))))

    @action("delete_play")
    async def delete(self, interaction: Interaction, play_id: int) -> None:
        await defer_in_place(interaction)
        await play_answers.delete_own(self.app, interaction.user.id, play_id)
        await self._show(interaction)

    @action("delete_filed")
    async def delete_filed(self, interaction: Interaction, game_id: int, day: int) -> None:
        await defer_in_place(interaction)
        await plays.delete_from_files(self.app, interaction.user.id, game_id, _day(day))
        await self._show(interaction)

    @action("ask_day")
    async def ask_day(self, interaction: Interaction, play_id: int) -> None:
        await open_form(interaction, ui.day_form(play_id))

    @action("move_play")
    async def move(self, interaction: Interaction, play_id: int, typed: str) -> None:
        await defer_in_place(interaction)
        await play_answers.move(self.app, interaction.user.id, interaction.guild_id, play_id, typed)
        await self._show(interaction)

    @action("strike")
    async def strike(self, interaction: Interaction, member_id: int, page: int, play_id: int, struck: int) -> None:
        require_organiser(interaction)
        await defer_in_place(interaction)
        await play_answers.strike(self.app, server_of(interaction).id, play_id, bool(struck))
        await self._show_strikable(interaction, member_id, page)

    @action("strike_page")
    async def strike_page(self, interaction: Interaction, member_id: int, page: int) -> None:
        require_organiser(interaction)
        await defer_in_place(interaction)
        await self._show_strikable(interaction, member_id, page)

    async def _show_strikable(self, interaction: Interaction, member_id: int, page: int) -> None:
        found = await plays.logged_in_guild(self.app, server_of(interaction).id, member_id, page)
        await show(interaction, ui.strike_message(found, member_id))

    @app_commands.command(description="Your shelf and your plays, as two CSV files")
    async def export(self, interaction: Interaction) -> None:
        await defer(interaction)
        await show(interaction, ui.export_message(await plays.export(self.app, interaction.user.id)))


async def setup(client: Friendless) -> None:
    await client.add_cog(Plays(client))
