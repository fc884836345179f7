"""Logging a night's tables, from its message or from the next morning's."""

from collections.abc import Sequence

from discord import Interaction, User

from bot.client import Friendless
from bot.cog import Cog, action, name_of, presser_of
from bot.outcomes import invite
from bot.played import actor_of, follow_up, show_explained
from bot.services import night as nights
from bot.services import night_logging, played, search
from bot.services.night import NightReason
from bot.services.night_logging import Ticks
from bot.services.reasons import Refused
from bot.services.search import Scope
from bot.ui.night import panels
from bot.ui.night.answering import defer_panel, is_private, note_old_message
from bot.ui.night.panels import AS_SEATED
from bot.ui.played import outcome_message, played_message
from bot.ui.respond import defer, defer_in_place, open_form, send_private, show
from friendless.club.night_state import TablePlay
from friendless.played.changes import ThatsMe
from friendless.shelf.games import Title


class NightLogging(Cog):
    @action("sitting_played")
    async def table_played(self, interaction: Interaction, night_id: int, table_id: int) -> None:
        await defer_panel(interaction)
        await note_old_message(self.app, interaction, night_id)
        await self._show_table(interaction, night_id, table_id)

    @action("log_chosen")
    async def log_chosen(self, interaction: Interaction, night_id: int, chosen: list[str]) -> None:
        await self.table_played(interaction, night_id, int(chosen[0]))

    @action("table_played")
    async def listed_game_played(self, interaction: Interaction, night_id: int, game_id: int) -> None:
        await defer(interaction)
        await note_old_message(self.app, interaction, night_id)
        table_id = await night_logging.listed_table(self.app, presser_of(interaction), night_id, game_id)
        await self._show_table(interaction, night_id, table_id)

    @action("log_my_table")
    async def log_my_table(self, interaction: Interaction, night_id: int) -> None:
        await defer(interaction)
        night = await nights.night_of(self.app, presser_of(interaction).guild_id, night_id)
        if table := night.table_of(interaction.user.id):
            await self._show_table(interaction, night_id, table.table_id)
        else:
            await show(interaction, panels.which_table_question(night))

    async def _show_table(
        self,
        interaction: Interaction,
        night_id: int,
        table_id: int,
        guests: int = AS_SEATED,
        near: Sequence[Title] = (),
        *,
        changed: bool = False,
    ) -> None:
        ticks = await night_logging.ticks_of(self.app, presser_of(interaction), night_id, table_id)
        if ticks.table.play:
            logged = await night_logging.play_of(self.app, ticks.table.play.play_id)
            await show_explained(self.app, interaction, played_message(logged))
        else:
            await show(interaction, panels.ticks_panel(ticks, guests, near, changed=changed))

    @action("tick_table")
    async def tick_table(
        self, interaction: Interaction, night_id: int, table_id: int, guests: int, ticked: list[User]
    ) -> None:
        await defer_in_place(interaction)
        people = {person.id: name_of(person) for person in ticked if not person.bot}
        await night_logging.tick(self.app, presser_of(interaction), night_id, table_id, people)
        await self._show_table(interaction, night_id, table_id, guests)

    @action("table_guests")
    async def table_guests(self, interaction: Interaction, night_id: int, table_id: int, chosen: list[str]) -> None:
        await defer_in_place(interaction)
        await self._show_table(interaction, night_id, table_id, int(chosen[0]))

    @action("other_game")
    async def other_game(self, interaction: Interaction, night_id: int, table_id: int) -> None:
        await open_form(interaction, panels.game_form("table_game_typed", night_id, table_id))

    @action("table_game_typed")
    async def table_game_typed(self, interaction: Interaction, night_id: int, table_id: int, typed: str) -> None:
        await defer_panel(interaction)
        match = await search.match(self.app, Scope(interaction.user.id, interaction.guild_id), typed)
        await self._change_game(interaction, night_id, table_id, match.game, match.candidates)

    @action("table_game")
    async def table_game(self, interaction: Interaction, night_id: int, table_id: int, chosen: list[str]) -> None:
        await defer_in_place(interaction)
        game = await search.by_id(self.app, Scope(interaction.user.id, interaction.guild_id), int(chosen[0]))
        await self._change_game(interaction, night_id, table_id, game)

    async def _change_game(
        self, interaction: Interaction, night_id: int, table_id: int, game: Title, near: Sequence[Title] = ()
    ) -> None:
        presser = presser_of(interaction)
        await night_logging.change_game(self.app, presser, night_id, table_id, game)
        await nights.ask_for_redraw(self.app, presser.guild_id, night_id)
        await self._show_table(interaction, night_id, table_id, near=near)

    @action("not_played")
    async def not_played(self, interaction: Interaction, night_id: int, table_id: int) -> None:
        await defer_in_place(interaction)
        presser = presser_of(interaction)
        await night_logging.say_not_played(self.app, presser, night_id, table_id)
        await nights.ask_for_redraw(self.app, presser.guild_id, night_id)
        if is_private(interaction):
            await show(interaction, panels.not_played_message())

    @action("log_table")
    async def log_table(
        self, interaction: Interaction, night_id: int, table_id: int, fingerprint: int, guests: int
    ) -> None:
        await defer_in_place(interaction)
        presser = presser_of(interaction)
        outcome = await night_logging.log_table(
            self.app, presser, night_id, table_id, fingerprint, None if guests == AS_SEATED else guests
        )
        if isinstance(outcome, Ticks) and (play := outcome.table.play):  # someone else was quicker
            await self._claim(interaction, [play])
            return
        if isinstance(outcome, Ticks):
            await self._show_table(interaction, night_id, table_id, guests, changed=True)
            return
        await nights.ask_for_redraw(self.app, presser.guild_id, night_id)
        if not (isinstance(outcome, played.Logged) and outcome.newly_counts_for(presser.member_id)):
            await show(interaction, outcome_message(outcome))
            return
        await show_explained(self.app, interaction, outcome_message(outcome))
        if await played.is_newcomer(self.app, presser.member_id):
            await invite(self.app, interaction)

    @action("night_plays")
    async def night_plays(self, interaction: Interaction, night_id: int) -> None:
        await defer(interaction)
        presser = presser_of(interaction)
        night = await nights.night_of(self.app, presser.guild_id, night_id)
        waiting = [play for play in night.plays if presser.member_id in play.waiting]
        own = waiting or [play for play in night.plays if presser.member_id in play.names][-1:]
        if not own:
            raise Refused(NightReason.NO_PLAY_OF_YOURS)
        await self._claim(interaction, own)

    async def _claim(self, interaction: Interaction, plays: Sequence[TablePlay]) -> None:
        """Show each play, having said That's me wherever it waits for that."""
        for play in plays:
            is_waiting = interaction.user.id in play.waiting
            if is_waiting:
                logged = await played.change(self.app, actor_of(interaction), play.play_id, ThatsMe())
            else:
                logged = await night_logging.play_of(self.app, play.play_id)
            if play is plays[0]:
                await show_explained(self.app, interaction, played_message(logged))
            else:
                await send_private(interaction, played_message(logged))
            if is_waiting:
                await follow_up(self.app, interaction, logged)


async def setup(client: Friendless) -> None:
    await client.add_cog(NightLogging(client))
