"""`/cupboard`. Discord cannot hide a part of a group, so each command that changes it checks for an organiser."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.client import Friendless
from bot.cog import Cog, action, download, game_choices, require_organiser, server_of
from bot.outcomes import import_held_file, show_cupboard_update
from bot.services import cupboard, search, sheets
from bot.services.search import Scope
from bot.sources.files.sheets import check_size
from bot.sources.files.upload import MAX_MEGABYTES
from bot.ui import cupboard as ui
from bot.ui.respond import defer, defer_in_place, show
from friendless.club.cupboard import MAX_COPIES
from friendless.text import shorten
from friendless.wording import N_

Typed = Range[str, 1, 200]


def _as_organiser(interaction: Interaction) -> int:
    """The server's id."""
    guild_id = server_of(interaction).id
    require_organiser(interaction)
    return guild_id


def _scope(interaction: Interaction) -> Scope:
    return Scope(interaction.user.id, interaction.guild_id)


class Cupboard(Cog):
    group = app_commands.guild_only(app_commands.Group(name="cupboard", description=N_("The club's own games")))

    @group.command(name="import", description=N_("Organisers: fill the cupboard from a file"))
    @app_commands.describe(file=N_("The club's own sheet, a list of titles, or a file from BGG"))
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        guild_id = _as_organiser(interaction)
        check_size(file.size, MAX_MEGABYTES)
        self.app.limits.files.spend(interaction.user.id, self.app.now())
        await defer(interaction)
        async with self.app.uploads:
            data = await download(file)
            held = await sheets.hold(self.app, interaction.user.id, guild_id, interaction.id, data, for_cupboard=True)
        await import_held_file(self.app, interaction, held)

    @group.command(description=N_("Organisers: put a game in the cupboard"))
    @app_commands.describe(game=N_("Pick one from the list, or type any title"), copies=N_("How many the club has"))
    async def add(self, interaction: Interaction, game: Typed, copies: Range[int, 1, MAX_COPIES] | None = None) -> None:
        guild_id = _as_organiser(interaction)
        await defer(interaction)
        match = await search.match(self.app, _scope(interaction), game)
        if match.candidates:
            await cupboard.hold_title(self.app, guild_id, interaction.id, match.game, copies)
            await show(interaction, ui.which_game_question(match, interaction.id, copies or 0))
        else:
            await show(interaction, ui.added_message(*await cupboard.add(self.app, guild_id, match.game, copies)))

    @group.command(description=N_("Organisers: take a game out of the cupboard"))
    @app_commands.describe(game=N_("A game in the cupboard"))
    async def remove(self, interaction: Interaction, game: Typed) -> None:
        guild_id = _as_organiser(interaction)
        await defer(interaction)
        await show(interaction, ui.removed_message(await cupboard.remove(self.app, guild_id, game)))

    @group.command(name="list", description=N_("The club's games, and how well they are played"))
    @app_commands.describe(unplayed=N_("Only games that the club has not played"))
    async def list_games(self, interaction: Interaction, unplayed: bool = False) -> None:
        await defer(interaction)
        await self._list(interaction, unplayed, 1)

    @add.autocomplete("game")
    async def any_game(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await game_choices(self.app, interaction, typed)

    @remove.autocomplete("game")
    async def held_game(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        found = await cupboard.suggest(self.app, interaction.guild_id, typed) if interaction.guild_id else []
        named = zip(search.labels(found), found, strict=True)
        return [Choice(name=shorten(label, 95), value=search.choice_value(title)) for label, title in named]

    async def _list(self, interaction: Interaction, unplayed: bool, page: int) -> None:
        found = await cupboard.listing(self.app, server_of(interaction).id, unplayed, page)
        await show(interaction, ui.list_message(found))

    @action("cupboard_page")
    async def page(self, interaction: Interaction, unplayed: int, page: int) -> None:
        await defer_in_place(interaction)
        await self._list(interaction, bool(unplayed), page)

    @action("cupboard_chart")
    async def chart(self, interaction: Interaction) -> None:
        await defer_in_place(interaction)
        await show(interaction, ui.chart_message(await cupboard.chart(self.app, server_of(interaction).id)))

    @action("cupboard_file")
    async def proceed(self, interaction: Interaction, ticket: int, whole: int) -> None:
        guild_id = _as_organiser(interaction)
        await defer_in_place(interaction)
        update = await cupboard.proceed(self.app, guild_id, ticket, bool(whole))
        await show_cupboard_update(interaction, update, sheets.behind(self.app, interaction.user.id, ticket))

    @action("cupboard_keep")
    async def keep(self, interaction: Interaction, ticket: int) -> None:
        guild_id = _as_organiser(interaction)
        await defer_in_place(interaction)
        await cupboard.abandon(self.app, guild_id, ticket)
        await show(interaction, ui.unchanged_message())

    @action("cupboard_undo")
    async def undo(self, interaction: Interaction, ticket: int) -> None:
        guild_id = _as_organiser(interaction)
        await defer_in_place(interaction)
        games = await cupboard.go_back(self.app, guild_id, ticket, interaction.id)
        sheets.note_undo(self.app, interaction.user.id, ticket, interaction.id)
        await show(interaction, ui.undone_message(games, interaction.id))

    @action("cupboard_add")
    async def add_chosen(self, interaction: Interaction, game_id: int, copies: int) -> None:
        guild_id = _as_organiser(interaction)
        await defer_in_place(interaction)
        title = await search.by_id(self.app, _scope(interaction), game_id)
        await show(interaction, ui.added_message(*await cupboard.add(self.app, guild_id, title, copies or None)))

    @action("cupboard_back")
    async def put_back(self, interaction: Interaction, game_id: int) -> None:
        guild_id = _as_organiser(interaction)
        await defer_in_place(interaction)
        await show(interaction, ui.added_message(await cupboard.put_back(self.app, guild_id, game_id), is_new=True))


async def setup(client: Friendless) -> None:
    await client.add_cog(Cupboard(client))
