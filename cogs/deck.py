"""`/deck`."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.client import Friendless
from bot.cog import Cog, download
from bot.services.deck import deck_report
from bot.sources.files.deck import DECK
from bot.sources.files.sheets import check_size
from bot.ui.deck import deck_message
from bot.ui.respond import defer, show
from friendless.deck import MAX_CARDS, MAX_SET, Method, Rules


class Deck(Cog):
    @app_commands.command(description="For game designers: what is each card of a set-collection deck worth?")
    @app_commands.describe(
        file="Your deck, as CSV or xlsx. Leave it out to see a sample",
        draws=f"Cards drawn in a game ({Rules.draws})",
        method=f"How the odds of a bonus are worked out ({Rules.method})",
        era_set=f"Cards of one era that make a set ({Rules.era_set})",
        genre_set=f"Cards of one genre that make a set ({Rules.genre_set})",
        players="Value cards within one player's share of the draws",
        overbid="How far above the listed price auctions close, in per cent",
        compare="An earlier version of the deck, to see what changed",
        share="Post the report, with the table of all cards, in the channel",
    )
    @app_commands.choices(method=[Choice(name=method.value, value=method.value) for method in Method])
    async def deck(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        draws: Range[int, 1, MAX_CARDS] = Rules.draws,
        method: str = Rules.method.value,
        era_set: Range[int, 1, MAX_SET] = Rules.era_set,
        genre_set: Range[int, 1, MAX_SET] = Rules.genre_set,
        players: Range[int, 1, MAX_CARDS] = Rules.players,
        overbid: float = Rules.overbid,
        compare: discord.Attachment | None = None,
        share: bool = False,
    ) -> None:
        rules = Rules(draws, Method(method), era_set, genre_set, players, overbid)
        for attachment in filter(None, (file, compare)):
            check_size(attachment.size, DECK.max_megabytes)
        self.app.limits.files.spend(interaction.user.id, self.app.now())
        await defer(interaction, share)
        async with self.app.uploads:
            deck, old_deck = [await download(each) if each else None for each in (file, compare)]
            report = await deck_report(self.app, rules, deck, old_deck)
        await show(interaction, deck_message(report))


async def setup(client: Friendless) -> None:
    await client.add_cog(Deck(client))
