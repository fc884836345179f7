"""`/tonight`."""

from discord import Interaction, Member, app_commands
from discord.app_commands import Range

from bot.client import Friendless
from bot.cog import Cog, action, name_of, server_of
from bot.services import played, tonight
from bot.ui.played import outcome_message
from bot.ui.respond import defer, defer_in_place, send_private, send_public, show
from bot.ui.tonight import evening_message

_ANOTHER = "Someone else at the table; people can also press Join"


class Tonight(Cog):
    @app_commands.command(description="What should we play? Pools the shelves of everyone at the table")
    @app_commands.guild_only()
    @app_commands.describe(
        minutes="The time you have",
        guests="Players who are not in this server",
        **dict.fromkeys(["player2", "player3", "player4", "player5", "player6"], _ANOTHER),
    )
    async def tonight(
        self,
        interaction: Interaction,
        minutes: Range[int, 5, 1440],
        player2: Member | None = None,
        player3: Member | None = None,
        player4: Member | None = None,
        player5: Member | None = None,
        player6: Member | None = None,
        guests: Range[int, 0, 20] = 0,
    ) -> None:
        await defer(interaction, share=True)
        named = [interaction.user, player2, player3, player4, player5, player6]
        people = {person.id: name_of(person) for person in named if person and not person.bot}
        evening = await tonight.open_table(
            self.app, server_of(interaction).id, interaction.user.id, people, minutes, guests
        )
        await show(interaction, evening_message(evening))

    @action("seat")
    async def seat(self, interaction: Interaction, table_id: int, sitting: int) -> None:
        await defer_in_place(interaction)
        evening = await tonight.take_seat(
            self.app, server_of(interaction).id, table_id, interaction.user.id, name_of(interaction.user), bool(sitting)
        )
        await show(interaction, evening_message(evening))

    @action("table_played")
    async def table_played(self, interaction: Interaction, table_id: int, game_id: int) -> None:
        await defer_in_place(interaction)
        guild_id = server_of(interaction).id
        outcome = await played.log_play(
            self.app, await tonight.play_at(self.app, guild_id, table_id, interaction.user.id, game_id)
        )
        await show(interaction, evening_message(await tonight.evening(self.app, guild_id, table_id)))
        is_news = isinstance(outcome, played.Logged) and not outcome.repeated
        await (send_public if is_news else send_private)(interaction, outcome_message(outcome))


async def setup(client: Friendless) -> None:
    await client.add_cog(Tonight(client))
