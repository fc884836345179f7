"""`/shelf`, and the buttons that add, remove or mark games."""

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.client import Friendless
from bot.cog import Cog, action, game_choices, server_of
from bot.outcomes import invite, show_outcome
from bot.services import club_shelf, search, shelf, shelf_edits, shelf_updates
from bot.services.search import Scope
from bot.ui import club_shelf as club_ui
from bot.ui import shelf_edits as ui
from bot.ui.respond import defer, defer_in_place, open_form, show
from bot.ui.shelf_wording import MARKS
from friendless.shelf.games import Title
from friendless.shelf.listing import Listing
from friendless.shelf.titles import typed_id
from friendless.wording import N_

Typed = Range[str, 1, 200]


def _scope(interaction: Interaction) -> Scope:
    return Scope(interaction.user.id, interaction.guild_id)


class ShelfEdits(Cog):
    group = app_commands.Group(name="shelf", description=N_("The games that you own"))

    @group.command(description=N_("Add a game to your shelf"))
    @app_commands.describe(game=N_("Pick one, or type any title. Leave it out to paste a whole list"))
    async def add(self, interaction: Interaction, game: Typed | None = None) -> None:
        if not game:
            await open_form(interaction, ui.games_form())
            return
        await defer(interaction)
        match = await search.match(self.app, _scope(interaction), game)
        if match.candidates:
            await show(interaction, ui.which_game_question(match))
        else:
            await self._add(interaction, match.game)

    @group.command(description=N_("Take a game off your shelf; its plays stay"))
    @app_commands.describe(game=N_("A game on your shelf"))
    async def remove(self, interaction: Interaction, game: Typed) -> None:
        await defer(interaction)
        await self._remove(interaction, await search.own_game(self.app, interaction.user.id, game))

    @group.command(description=N_("Say that a title you typed is really another game; its plays follow"))
    @app_commands.describe(game=N_("The title as you typed it"), really=N_("The game that it is"))
    async def match(self, interaction: Interaction, game: Typed, really: Typed) -> None:
        await defer(interaction)
        typed = search.only_one(await search.match(self.app, _scope(interaction), game))
        real = await search.match(self.app, _scope(interaction), really)
        await shelf_edits.propose_match(self.app, interaction.user.id, typed, real.game)
        await show(interaction, ui.match_question(typed, real.game))

    @action("shelf_match")
    async def confirm_match(self, interaction: Interaction, typed_id: int, real_id: int) -> None:
        await defer_in_place(interaction)
        typed, real = [await search.by_id(self.app, _scope(interaction), each) for each in (typed_id, real_id)]
        await shelf_edits.match_game(self.app, interaction.user.id, typed, real)
        await show(interaction, ui.matched_message(typed, real))

    @group.command(name="list", description=N_("Your games, or the whole club's, sorted and filtered"))
    @app_commands.describe(
        sort=N_("The order"),
        unplayed=N_("Only games that you have not played"),
        players=N_("Only games for this many players"),
        minutes=N_("Only games that take at most this many minutes"),
        mark=N_("Only games with this mark"),
        club=N_("Look through the cupboard and everyone's shelves"),
    )
    @app_commands.choices(
        sort=[Choice(name=label, value=key) for key, label in ui.SORTS.items()],
        mark=[Choice(name=label, value=key) for key, label in MARKS.items()],
    )
    async def list_games(
        self,
        interaction: Interaction,
        sort: str = "name",
        unplayed: bool = False,
        players: Range[int, 1, 99] | None = None,
        minutes: Range[int, 5, 1440] | None = None,
        mark: str = "any",
        club: bool | None = None,
    ) -> None:
        await defer(interaction)
        if club is None and interaction.guild_id:
            club = await club_shelf.is_all_there_is(self.app, interaction.user.id, interaction.guild_id)
        listing = Listing(sort, int(unplayed), players or 0, minutes or 0, mark)
        await (self._list_club if club else self._list)(interaction, listing)

    @add.autocomplete("game")
    @match.autocomplete("game")
    @match.autocomplete("really")
    async def any_game(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await game_choices(self.app, interaction, typed)

    @remove.autocomplete("game")
    async def own_games(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await game_choices(self.app, interaction, typed, owned_only=True)

    async def _add(self, interaction: Interaction, title: Title) -> None:
        added = await shelf_edits.add_game(self.app, Scope(interaction.user.id, interaction.guild_id), title)
        await show(interaction, ui.added_message(added))
        if added.shelf_size == 1 and not added.was_there:
            await invite(self.app, interaction)

    async def _remove(self, interaction: Interaction, title: Title) -> None:
        has_source = await shelf_edits.remove_game(self.app, interaction.user.id, title)
        await show(interaction, ui.removed_message(title, has_source))

    async def _list(self, interaction: Interaction, listing: Listing, page: int = 1) -> None:
        found = await shelf_edits.list_games(self.app, interaction.user.id, listing, page)
        await show(interaction, ui.list_message(found, in_server=bool(interaction.guild_id)))

    async def _list_club(self, interaction: Interaction, listing: Listing, page: int = 1) -> None:
        found = await club_shelf.list_games(self.app, server_of(interaction).id, listing, page)
        await show(interaction, club_ui.list_message(found))

    @action("shelf_add")
    async def add_chosen(self, interaction: Interaction, game_id: int) -> None:
        await defer_in_place(interaction)
        await self._add(interaction, await search.by_id(self.app, _scope(interaction), game_id))

    @action("shelf_add_typed")
    async def add_as_typed(self, interaction: Interaction, marked_title: str) -> None:
        await defer_in_place(interaction)
        name = marked_title.removeprefix("=")  # which keeps 1830 from being read as a number
        await self._add(interaction, Title(typed_id(name), name))

    @action("shelf_remove")
    async def remove_chosen(self, interaction: Interaction, game_id: int) -> None:
        await defer_in_place(interaction)
        await self._remove(
            interaction, await search.by_id(self.app, Scope(interaction.user.id, owned_only=True), game_id)
        )

    @action("shelf_take_back")
    async def take_back(self, interaction: Interaction, game_id: int) -> None:
        await defer_in_place(interaction)
        title = await search.by_id(self.app, Scope(interaction.user.id, owned_only=True), game_id)
        await shelf_edits.take_back_game(self.app, interaction.user.id, game_id)
        await show(interaction, ui.taken_back_message(title))

    @action("add_games")
    async def ask_for_list(self, interaction: Interaction) -> None:
        await open_form(interaction, ui.games_form())

    @action("add_list")
    async def add_list(self, interaction: Interaction, text: str) -> None:
        await defer(interaction)
        outcome = await shelf_edits.add_list(self.app, interaction.user.id, interaction.guild_id, text)
        if isinstance(outcome, shelf_edits.CommaQuestion):
            await show(interaction, ui.comma_question(outcome))
        else:
            await show_outcome(self.app, interaction, outcome)

    @action("list_reading")
    async def choose_reading(self, interaction: Interaction, ticket: int, reading: int) -> None:
        await defer_in_place(interaction)
        outcome = await shelf_updates.proceed(self.app, interaction.user.id, ticket, reading)
        await show_outcome(self.app, interaction, outcome)

    @action("close_titles")
    async def close_titles(self, interaction: Interaction, ticket: int, same: int) -> None:
        """So many of the titles, from the first on, are the member's own games."""
        await self.close_ticked(interaction, ticket, [str(place) for place in range(same)])

    @action("close_ticked")
    async def close_ticked(self, interaction: Interaction, ticket: int, chosen: list[str]) -> None:
        await defer_in_place(interaction)
        outcome = await shelf_updates.proceed(self.app, interaction.user.id, ticket, same=set(map(int, chosen)))
        await show_outcome(self.app, interaction, outcome)

    @action("shelf")
    async def open_list(self, interaction: Interaction) -> None:
        await defer(interaction)
        await self._list(interaction, Listing())

    @action("shelf_page")
    async def page(
        self, interaction: Interaction, sort: str, unplayed: int, players: int, minutes: int, mark: str, page: int
    ) -> None:
        await defer_in_place(interaction)
        await self._list(interaction, Listing(sort, unplayed, players, minutes, mark), page)

    @action("shelf_sort")
    async def sort(
        self, interaction: Interaction, _: str, unplayed: int, players: int, minutes: int, mark: str, chosen: list[str]
    ) -> None:
        await self.page(interaction, chosen[0], unplayed, players, minutes, mark, 1)

    @action("club_shelf_page")
    async def club_page(
        self, interaction: Interaction, sort: str, unplayed: int, players: int, minutes: int, mark: str, page: int
    ) -> None:
        await defer_in_place(interaction)
        await self._list_club(interaction, Listing(sort, unplayed, players, minutes, mark), page)

    @action("club_shelf_sort")
    async def club_sort(
        self, interaction: Interaction, _: str, unplayed: int, players: int, minutes: int, mark: str, chosen: list[str]
    ) -> None:
        await self.club_page(interaction, chosen[0], unplayed, players, minutes, mark, 1)

    @action("played_before")
    async def played_before(self, interaction: Interaction, game_id: int) -> None:
        await defer_in_place(interaction)
        await show(
            interaction, ui.marked_message(await shelf_edits.mark_as_played(self.app, interaction.user.id, [game_id]))
        )

    @action("rated_all")
    async def rated_all(self, interaction: Interaction) -> None:
        await defer_in_place(interaction)
        rated = [game.id for game in await shelf.rated_but_unplayed(self.app, interaction.user.id)]
        await show(
            interaction, ui.marked_message(await shelf_edits.mark_as_played(self.app, interaction.user.id, rated))
        )

    @action("rated_page")
    async def rated_page(self, interaction: Interaction, page: int) -> None:
        await self.rated_ticked(interaction, page, [])

    @action("rated_ticked")
    async def rated_ticked(self, interaction: Interaction, page: int, chosen: list[str]) -> None:
        await defer_in_place(interaction)
        member_id = interaction.user.id
        marked = await shelf_edits.mark_as_played(self.app, member_id, list(map(int, chosen))) if chosen else 0
        await show(interaction, ui.ticking_message(await shelf.rated_but_unplayed(self.app, member_id), page, marked))

    @action("rated_none")
    async def rated_none(self, interaction: Interaction) -> None:
        await defer_in_place(interaction)
        await show(interaction, ui.left_unplayed_message())


async def setup(client: Friendless) -> None:
    await client.add_cog(ShelfEdits(client))
