"""An organiser's controls for a night. `/setup` sets the regular one."""

from datetime import date

from discord import Interaction, User

from bot.client import Friendless
from bot.cog import Cog, action, name_of, presser_of, require_organiser, server_of
from bot.jobs.night_event import may_create_events
from bot.services import guilds, night_organising
from bot.services import night as nights
from bot.ui.night import organising as ui
from bot.ui.respond import defer, defer_in_place, open_form, show


class NightOrganising(Cog):
    @action("organise_night")
    async def organise_night(self, interaction: Interaction, night_id: int) -> None:
        await defer_in_place(interaction)
        await self._show_panel(interaction, night_id)

    @action("scheduled_night")
    async def scheduled_night(self, interaction: Interaction, chosen: list[str]) -> None:
        require_organiser(interaction)
        await defer(interaction)
        night = await night_organising.night_on(self.app, server_of(interaction).id, date.fromordinal(int(chosen[0])))
        await self._show_panel(interaction, night.night_id)

    async def _show_panel(self, interaction: Interaction, night_id: int) -> None:
        presser = presser_of(interaction)
        night = await nights.night_of(self.app, presser.guild_id, night_id)
        night_organising.require_in_charge(night, presser)
        await show(interaction, ui.organiser_panel(night, self.app.now(), is_organiser=presser.is_organiser))

    async def _show_change(self, interaction: Interaction, night_id: int) -> None:
        await nights.ask_for_redraw(self.app, server_of(interaction).id, night_id)
        await self._show_panel(interaction, night_id)

    @action("add_to_night")
    async def add_to_night(self, interaction: Interaction, night_id: int, chosen: list[User]) -> None:
        await defer_in_place(interaction)
        people = {person.id: name_of(person) for person in chosen if not person.bot}
        await night_organising.add_people(self.app, presser_of(interaction), night_id, people)
        await self._show_change(interaction, night_id)

    @action("remove_from_night")
    async def remove_from_night(self, interaction: Interaction, night_id: int, chosen: list[User]) -> None:
        await defer_in_place(interaction)
        await night_organising.remove_people(self.app, presser_of(interaction), night_id, [each.id for each in chosen])
        await self._show_change(interaction, night_id)

    @action("night_form")
    async def night_form(self, interaction: Interaction, night_id: int) -> None:
        night = await nights.night_of(self.app, server_of(interaction).id, night_id)
        await open_form(interaction, ui.night_form(night))

    @action("move_night")
    async def move_night(self, interaction: Interaction, night_id: int, day: str, time: str, place: str) -> None:
        await defer_in_place(interaction)
        await night_organising.move(self.app, presser_of(interaction), night_id, day, time, place)
        await self._show_change(interaction, night_id)

    @action("cancel_night")
    async def cancel_night(self, interaction: Interaction, night_id: int, cancelled: int) -> None:
        await defer_in_place(interaction)
        await night_organising.cancel(self.app, presser_of(interaction), night_id, cancelled=bool(cancelled))
        await self._show_change(interaction, night_id)

    @action("resume_nights")
    async def resume_nights(self, interaction: Interaction) -> None:
        server = server_of(interaction)
        require_organiser(interaction)
        await defer_in_place(interaction)
        await night_organising.resume(self.app, server.id)
        calendar = await night_organising.calendar_of(self.app, server.id)
        channel_id = (await guilds.settings_of(self.app, server.id)).channel_id
        await show(interaction, ui.schedule_message(calendar, channel_id, may_create_events=may_create_events(server)))


async def setup(client: Friendless) -> None:
    await client.add_cog(NightOrganising(client))
