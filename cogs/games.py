"""`/whatif` and `/game`."""

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.client import Friendless
from bot.cog import Cog, game_choices
from bot.services import shelf
from bot.ui.respond import defer, show
from bot.ui.shelf import marks_message, what_if_message


class Games(Cog):
    @app_commands.command(description="What would playing or culling a game change?")
    @app_commands.describe(game="A game on your shelf", plays="How many more plays to imagine (1 if left out)")
    async def whatif(self, interaction: Interaction, game: str, plays: Range[int, 1, 1000] = 1) -> None:
        await defer(interaction)
        await show(interaction, what_if_message(await shelf.what_if(self.app, interaction.user.id, game, plays)))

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
        await show(interaction, marks_message(*await shelf.mark_game(self.app, interaction.user.id, game, **marks)))

    @whatif.autocomplete("game")
    @game.autocomplete("game")
    async def own_games(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await game_choices(self.app, interaction, typed, owned_only=True)


async def setup(client: Friendless) -> None:
    await client.add_cog(Games(client))
