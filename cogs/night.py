"""`/tonight`, and signing up and sitting down at any night."""

from discord import Interaction, User, app_commands
from discord.app_commands import Choice, Range

from bot.client import Friendless
from bot.cog import Cog, action, name_of, presser_of, server_of
from bot.services import night as nights
from bot.services import night_organising, night_tables
from bot.services.guilds import settings_of
from bot.services.night import PLACE_LENGTH, SEATS
from bot.services.night_seating import seated_night
from bot.ui.night import panels, refusals
from bot.ui.night.answering import defer_panel, is_private, note_old_message, redraw
from bot.ui.night.message import night_message
from bot.ui.readers import for_channel
from bot.ui.respond import defer, defer_in_place, require_may_post, send_private, send_public, show, show_privately
from friendless.club.night_state import NightPlan
from friendless.club.night_times import USUAL_MINUTES
from friendless.wording import N_

_ANOTHER = N_("Someone else at the table; people can also press Join")
_WEIGHTS = {
    "light": N_("Light: simple rules (under 2 out of 5)"),
    "medium": N_("Medium: more to learn (2 to 3 out of 5)"),
    "heavy": N_("Heavy: complex rules (3 and up, out of 5)"),
}


class Nights(Cog):
    @app_commands.command(description=N_("What should we play? Pools everyone's shelves, and seats a whole room"))
    @app_commands.guild_only()
    @app_commands.describe(
        minutes=N_("The time you have; three hours if left out"),
        guests=N_("Players who are not in this server"),
        day=N_("Up to two weeks ahead, such as Saturday 19:00; today if left out"),
        weight=N_("How complex a game you are in the mood for"),
        min_minutes=N_("Leave out games that are shorter than this"),
        one_table=N_("Keep everyone at one game, however many come"),
        time=N_("When it starts, such as 19:00"),
        place=N_("Where it is"),
        **dict.fromkeys(["player2", "player3", "player4", "player5", "player6"], _ANOTHER),
    )
    @app_commands.choices(weight=[Choice(name=name, value=value) for value, name in _WEIGHTS.items()])
    async def tonight(
        self,
        interaction: Interaction,
        minutes: Range[int, 5, 1440] | None = None,
        player2: User | None = None,
        player3: User | None = None,
        player4: User | None = None,
        player5: User | None = None,
        player6: User | None = None,
        guests: Range[int, 0, SEATS - 1] = 0,
        day: Range[str, 1, 60] | None = None,
        weight: str | None = None,
        min_minutes: Range[int, 0, 1440] = 0,
        one_table: bool = False,
        time: Range[str, 1, 30] | None = None,
        place: Range[str, 1, PLACE_LENGTH] | None = None,
    ) -> None:
        await defer(interaction, share=True)
        require_may_post(interaction)
        host, named = presser_of(interaction), [player2, player3, player4, player5, player6]
        others = {person.id: name_of(person) for person in named if person and not person.bot}
        when = nights.when_of(day, time, await nights.today_in(self.app, host.guild_id))
        plan = NightPlan(
            day=when.day,
            minutes=minutes or max(USUAL_MINUTES, min_minutes),
            guests=guests,
            min_minutes=min_minutes,
            weight=weight,
            one_table=one_table,
            time_of_day=when.time_of_day,
            place=nights.place_of(place),
        )
        night_id, existing = await nights.open_night(self.app, host, others, plan)
        if existing:
            channel_ids = [interaction.channel_id, (await settings_of(self.app, host.guild_id)).channel_id]
            is_open = existing.is_open_to(host.member_id, channel_ids)
            await show_privately(interaction, panels.same_day_question(existing, night_id, is_open=is_open))
        else:
            await redraw(self.app, interaction, host.guild_id, night_id)

    @tonight.autocomplete("day")
    async def coming_days(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        days = panels.day_choices(typed, await nights.today_in(self.app, server_of(interaction).id))
        return [Choice(name=name, value=value) for value, name in days.items()]

    @action("join_night")
    async def join_night(self, interaction: Interaction, night_id: int) -> None:
        await self.seat(interaction, night_id, 1)

    @action("another_night")
    async def another_night(self, interaction: Interaction, night_id: int) -> None:
        await self._post(interaction, night_id, again=False)

    @action("repost_night")
    async def repost_night(self, interaction: Interaction, night_id: int) -> None:
        await self._post(interaction, night_id, again=True)

    async def _post(self, interaction: Interaction, night_id: int, *, again: bool) -> None:
        require_may_post(interaction)
        await defer_in_place(interaction)
        presser = presser_of(interaction)
        seated = await seated_night(self.app, presser.guild_id, night_id)
        night_organising.require_in_charge(seated.night, presser)
        if again or not seated.night.posted.message_id:
            with for_channel(interaction):
                message = await send_public(interaction, night_message(seated))
            await nights.note_message(self.app, seated.night, message.channel.id, message.id)
        await show(interaction, panels.posted_message(await nights.night_of(self.app, presser.guild_id, night_id)))

    async def _show_change(self, interaction: Interaction, night_id: int) -> None:
        """On the night's message, and on the presser's own panel if that is where they pressed."""
        presser = presser_of(interaction)
        if not is_private(interaction):
            await redraw(self.app, interaction, presser.guild_id, night_id)
            return
        seated = await seated_night(self.app, presser.guild_id, night_id)
        await nights.ask_for_redraw(self.app, presser.guild_id, night_id)
        await show(interaction, panels.own_seat_panel(seated, presser))

    @action("my_table")
    async def more(self, interaction: Interaction, night_id: int) -> None:
        await defer_panel(interaction)
        await note_old_message(self.app, interaction, night_id)
        presser = presser_of(interaction)
        seated = await seated_night(self.app, presser.guild_id, night_id)
        await show(interaction, panels.own_seat_panel(seated, presser))

    @action("seat")
    async def seat(self, interaction: Interaction, night_id: int, coming: int) -> None:
        if not coming:
            await self.leave(interaction, night_id, maybe=False, is_sure=False)
            return
        await defer_in_place(interaction)
        await nights.join(self.app, presser_of(interaction), night_id)
        await self._show_change(interaction, night_id)

    @action("night_maybe")
    async def maybe(self, interaction: Interaction, night_id: int) -> None:
        await self.leave(interaction, night_id, maybe=True, is_sure=False)

    @action("leave_night")
    async def leave(self, interaction: Interaction, night_id: int, maybe: int, is_sure: int) -> None:
        await defer_in_place(interaction)
        presser = presser_of(interaction)
        if not is_sure and (offers := await nights.offers_that_need(self.app, presser, night_id)):
            await send_private(interaction, panels.leaving_question(night_id, offers, maybe=bool(maybe)))
            return
        await nights.leave(self.app, presser, night_id, maybe=bool(maybe))
        await self._show_change(interaction, night_id)

    @action("night_guests")
    async def guests(self, interaction: Interaction, night_id: int, chosen: list[str]) -> None:
        await defer_in_place(interaction)
        await nights.set_guests(self.app, presser_of(interaction), night_id, int(chosen[0]))
        await self._show_change(interaction, night_id)

    @action("night_remind")
    async def remind(self, interaction: Interaction, night_id: int, wanted: int) -> None:
        await defer_in_place(interaction)
        await nights.set_reminder(self.app, presser_of(interaction), night_id, wanted=bool(wanted))
        await self._show_change(interaction, night_id)

    @action("sit_at")
    async def sit_at(self, interaction: Interaction, night_id: int, table_id: int) -> None:
        await defer_in_place(interaction)
        await night_tables.sit_at(self.app, presser_of(interaction), night_id, table_id)
        await self._show_change(interaction, night_id)

    @action("sit_at_chosen")
    async def sit_at_chosen(self, interaction: Interaction, night_id: int, chosen: list[str]) -> None:
        await self.sit_at(interaction, night_id, int(chosen[0]))

    @action("seat_anywhere")
    async def seat_anywhere(self, interaction: Interaction, night_id: int) -> None:
        await defer_in_place(interaction)
        await night_tables.unchoose(self.app, presser_of(interaction), night_id)
        await self._show_change(interaction, night_id)

    @action("night_page")
    async def night_page(self, interaction: Interaction, night_id: int, page: int) -> None:
        await defer_in_place(interaction)
        await night_tables.turn_to(self.app, server_of(interaction).id, night_id, page)
        await self._show_change(interaction, night_id)

    @action("not_this")
    async def not_this(self, interaction: Interaction, night_id: int, game_id: int) -> None:
        await defer_in_place(interaction)
        await night_tables.set_aside(self.app, presser_of(interaction), night_id, game_id)
        await self._show_change(interaction, night_id)

    @action("not_this_game")
    async def not_this_game(self, interaction: Interaction, night_id: int, chosen: list[str]) -> None:
        await self.not_this(interaction, night_id, int(chosen[0]))

    @action("bring_back")
    async def bring_back(self, interaction: Interaction, night_id: int) -> None:
        await defer_in_place(interaction)
        await night_tables.bring_back(self.app, presser_of(interaction), night_id)
        await self._show_change(interaction, night_id)

    @action("keep_tables")
    async def keep_tables(self, interaction: Interaction, night_id: int) -> None:
        await defer_in_place(interaction)
        await night_tables.keep_tables(self.app, presser_of(interaction), night_id)
        await self._show_change(interaction, night_id)

    @action("seat_again")
    async def seat_again(self, interaction: Interaction, night_id: int, finished_only: int) -> None:
        await defer_in_place(interaction)
        reseat = night_tables.seat_the_finished if finished_only else night_tables.seat_everyone_again
        await reseat(self.app, presser_of(interaction), night_id)
        await self._show_change(interaction, night_id)


async def setup(client: Friendless) -> None:
    refusals.add_words()
    await client.add_cog(Nights(client))
