"""`/game`."""

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.client import Friendless
from bot.cog import Cog, game_choices
from bot.services import games
from bot.ui.games import marks_message
from bot.ui.respond import defer, show


class Games(Cog):
    @app_commands.command(description="Mark a game as not counted, or as played before you began logging")
    @app_commands.describe(
        game="A game on your shelf",
        not_counted="Leave it out of your numbers, the boards and nudges",
        played_before="You played it before you began logging: counts as one play",
        never_nudge="Never suggest it in a nudge",
    )
    async def game(
        self,
        interaction: Interaction,
        game: str,
        not_counted: bool | None = None,
        played_before: bool | None = None,
        never_nudge: bool | None = None,
    ) -> None:
        await defer(interaction)
        marks = {"not_counted": not_counted, "played_before": played_before, "never_nudge": never_nudge}
        await show(interaction, marks_message(*await games.mark_game(self.app, interaction.user.id, game, **marks)))

    @game.autocomplete("game")
    async def own_games(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await game_choices(self.app, interaction, typed, owned_only=True)


async def setup(client: Friendless) -> None:
    await client.add_cog(Games(client))
