"""`/deck`."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.client import Friendless
from bot.cog import Cog, download
from bot.decks.header import MAX_MEGABYTES
from bot.decks.message import deck_message, progress_message
from bot.decks.reader import SampleDeck, sample_deck
from bot.decks.service import study_deck
from bot.sources.files.sheets import check_size
from bot.ui.respond import defer, progress, show
from friendless.deck import MAX_CARDS, MAX_SET, FormulaRules, OddsMethod
from friendless.deck.game import WayToPlay
from friendless.deck.playing import StudyStep
from friendless.deck.study import MAX_GAMES, StudyRequest, parse_set_sizes
from friendless.wording import ENGLISH, N_, speak


class Deck(Cog):
    @app_commands.command(description=N_("For game designers: what is each card worth? (in English)"))
    @app_commands.describe(
        file=N_("Your set-collection deck, as CSV or xlsx. Leave it out for a sample"),
        # Translators: the choices stay in English, as the report names them
        play=N_("Play games: deal at random, draft (pick and pass), or auction"),
        balance=N_("Also make a sheet with a few changes that even out the deck"),
        players=N_("Players who share the draws (4 in played games, otherwise 1)"),
        draws=N_("Cards drawn in a game by all players (90, or all of a smaller deck)"),
        sets=N_("Cards that make a set, such as: suit=5, rank=3"),
        games=N_("Games to play (4,000)"),
        seed=N_("Another number plays other games (0)"),
        # Translators: keep "one-bonus", which is one of the choices
        method=N_("How the formula works out the odds of a bonus (one-bonus)"),
        era_set=N_("Cards of one era that make a set (5)"),
        genre_set=N_("Cards of one genre that make a set (4)"),
        overbid=N_("How far above the listed price cards cost, in per cent"),
        compare=N_("An earlier version of the deck, to see what changed"),
        # Translators: keep "books", which is one of the choices
        sample=N_("Which sample to use when there is no file (books)"),
        share=N_("Post the report, with the table of all cards, in the channel"),
    )
    @app_commands.choices(
        method=[Choice(name=each.value, value=each.value) for each in OddsMethod],
        play=[Choice(name=each.value, value=each.value) for each in WayToPlay],
        sample=[Choice(name=each.value, value=each.value) for each in SampleDeck],
    )
    async def deck(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        play: str | None = None,
        balance: bool = False,
        players: Range[int, 1, MAX_CARDS] | None = None,
        draws: Range[int, 1, MAX_CARDS] | None = None,
        sets: Range[str, 1, 300] | None = None,
        games: Range[int, 1, MAX_GAMES] | None = None,
        seed: Range[int, 0] | None = None,
        method: str = FormulaRules.method.value,
        era_set: Range[int, 1, MAX_SET] = FormulaRules.era_set,
        genre_set: Range[int, 1, MAX_SET] = FormulaRules.genre_set,
        overbid: float = FormulaRules.overbid,
        compare: discord.Attachment | None = None,
        sample: str = SampleDeck.BOOKS.value,
        share: bool = False,
    ) -> None:
        request = StudyRequest(
            draws=draws,
            method=OddsMethod(method),
            era_set=era_set,
            genre_set=genre_set,
            players=players,
            overbid=overbid,
            set_sizes=parse_set_sizes([sets or ""]),
            play=WayToPlay(play) if play else None,
            games=games,
            seed=seed,
            balance=balance,
        )
        for attachment in filter(None, (file, compare)):
            check_size(attachment.size, MAX_MEGABYTES)
        self.app.limits.files.spend(interaction.user.id, self.app.now())
        speak(ENGLISH)  # decks are not translated
        await defer(interaction, share)

        async def show_progress(step: StudyStep) -> None:
            if not share:  # a shared answer stays unwritten, so that an error can still be private
                await progress(interaction, progress_message(step))

        async with self.app.uploads:
            deck = await download(file) if file else sample_deck(SampleDeck(sample))
            old_deck = await download(compare) if compare else None
        study = await study_deck(self.app, request, deck, old_deck, show_progress)
        workers = self.app.background if study.results else self.app.workers
        await show(interaction, await workers.run(deck_message, study, deck, None if file else SampleDeck(sample)))


async def setup(client: Friendless) -> None:
    await client.add_cog(Deck(client))
