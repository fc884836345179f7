"""`/tonight`."""

from discord import Interaction, Member, app_commands
from discord.app_commands import Choice, Range

from bot.client import Friendless
from bot.cog import Cog, action, is_organiser, name_of, server_of
from bot.runtime.latest import Latest
from bot.services import night as nights
from bot.services import played
from bot.services.night import SEATS
from bot.services.night_seating import seated_night
from bot.services.played import NewPlay
from bot.ui.night import day_choices, my_table_message, night_message
from bot.ui.played import outcome_message
from bot.ui.respond import defer, defer_in_place, send_private, send_public, show
from storage.night import NightPlan

_ANOTHER = "Someone else at the table; people can also press Join"
_WEIGHTS = {"light": "Light (BGG weight under 2)", "medium": "Medium (2 to 3)", "heavy": "Heavy (3 and up)"}


class Nights(Cog):
    def __init__(self, client: Friendless) -> None:
        super().__init__(client)
        self._redraws = Latest()

    @app_commands.command(description="What should we play? Pools everyone's shelves, and seats a whole room")
    @app_commands.guild_only()
    @app_commands.describe(
        minutes="The time you have",
        guests="Players who are not in this server",
        day="Up to two weeks ahead; today if left out",
        weight="How heavy a game you are in the mood for",
        min_minutes="Leave out games that are shorter than this",
        one_table="Keep everyone at one game, however many come",
        **dict.fromkeys(["player2", "player3", "player4", "player5", "player6"], _ANOTHER),
    )
    @app_commands.choices(weight=[Choice(name=name, value=value) for value, name in _WEIGHTS.items()])
    async def tonight(
        self,
        interaction: Interaction,
        minutes: Range[int, 5, 1440],
        player2: Member | None = None,
        player3: Member | None = None,
        player4: Member | None = None,
        player5: Member | None = None,
        player6: Member | None = None,
        guests: Range[int, 0, SEATS - 1] = 0,
        day: Range[str, 1, 60] | None = None,
        weight: str | None = None,
        min_minutes: Range[int, 0, 1440] = 0,
        one_table: bool = False,
    ) -> None:
        await defer(interaction, share=True)
        guild_id, named = server_of(interaction).id, [interaction.user, player2, player3, player4, player5, player6]
        people = {person.id: name_of(person) for person in named if person and not person.bot}
        plan = NightPlan(await nights.day_of(self.app, guild_id, day), minutes, guests, min_minutes, weight, one_table)
        await self._redraw(interaction, await nights.open_night(self.app, guild_id, interaction.user.id, people, plan))

    @tonight.autocomplete("day")
    async def coming_days(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        days = day_choices(typed, await nights.today_in(self.app, server_of(interaction).id))
        return [Choice(name=name, value=day.isoformat()) for day, name in days.items()]

    async def _redraw(self, interaction: Interaction, night_id: int) -> None:
        """In turn, so that an older seating never overwrites a newer one; a rush of presses is drawn once."""
        guild_id = server_of(interaction).id

        async def draw() -> None:
            found = await seated_night(self.app, guild_id, night_id)
            await show(interaction, night_message(found, await nights.today_in(self.app, guild_id)))

        await self._redraws.run(night_id, draw)

    @action("seat")
    async def seat(self, interaction: Interaction, night_id: int, sitting: int) -> None:
        await defer_in_place(interaction)
        user = interaction.user
        await nights.take_seat(self.app, server_of(interaction).id, night_id, user.id, name_of(user), bool(sitting))
        await self._redraw(interaction, night_id)

    @action("night_page")
    async def night_page(self, interaction: Interaction, night_id: int, page: int) -> None:
        await defer_in_place(interaction)
        await nights.turn_to(self.app, server_of(interaction).id, night_id, page)
        await self._redraw(interaction, night_id)

    @action("not_this")
    async def not_this(self, interaction: Interaction, night_id: int, game_id: int) -> None:
        await defer_in_place(interaction)
        await nights.set_aside(
            self.app, server_of(interaction).id, night_id, interaction.user.id, game_id, is_organiser(interaction)
        )
        await self._redraw(interaction, night_id)

    @action("not_this_game")
    async def not_this_game(self, interaction: Interaction, night_id: int, chosen: list[str]) -> None:
        await self.not_this(interaction, night_id, int(chosen[0]))

    @action("bring_back")
    async def bring_back(self, interaction: Interaction, night_id: int) -> None:
        await defer_in_place(interaction)
        await nights.bring_back(self.app, server_of(interaction).id, night_id, interaction.user.id)
        await self._redraw(interaction, night_id)

    @action("keep_tables")
    async def keep_tables(self, interaction: Interaction, night_id: int) -> None:
        await defer_in_place(interaction)
        await nights.keep_tables(self.app, server_of(interaction).id, night_id, interaction.user.id)
        await self._redraw(interaction, night_id)

    @action("seat_again")
    async def seat_again(self, interaction: Interaction, night_id: int, finished_only: int) -> None:
        await defer_in_place(interaction)
        await nights.seat_again(
            self.app,
            server_of(interaction).id,
            night_id,
            interaction.user.id,
            bool(finished_only),
            is_organiser(interaction),
        )
        await self._redraw(interaction, night_id)

    @action("my_table")
    async def my_table(self, interaction: Interaction, night_id: int) -> None:
        await defer(interaction)
        night = await nights.night_of(self.app, server_of(interaction).id, night_id)
        await show(interaction, my_table_message(night, interaction.user.id))

    @action("table_played")
    async def table_played(self, interaction: Interaction, night_id: int, game_id: int) -> None:
        await defer_in_place(interaction)
        play = await nights.play_at(self.app, server_of(interaction).id, night_id, interaction.user.id, game_id)
        await self._log(interaction, night_id, play)

    @action("sitting_played")
    async def sitting_played(self, interaction: Interaction, night_id: int, table_id: int) -> None:
        await defer_in_place(interaction)
        guild_id = server_of(interaction).id
        play = await nights.play_at_table(self.app, guild_id, night_id, interaction.user.id, table_id)
        await self._log(interaction, night_id, play)

    async def _log(self, interaction: Interaction, night_id: int, play: NewPlay) -> None:
        outcome = await played.log_play(self.app, play)
        is_news = isinstance(outcome, played.Logged) and not outcome.repeated
        await (send_public if is_news else send_private)(interaction, outcome_message(outcome))
        await self._redraw(interaction, night_id)


async def setup(client: Friendless) -> None:
    await client.add_cog(Nights(client))
