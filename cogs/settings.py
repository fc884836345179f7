"""`/settings`, and joining a server's leaderboards."""

from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.client import Friendless
from bot.cog import WEEKDAY_CHOICES, Cog, action, name_of, timezone_choices
from bot.services import settings
from bot.services.personalise import tastes
from bot.ui.languages import AS_MEMBERS_DISCORD, language_choices
from bot.ui.personalise import question_message
from bot.ui.readers import speak_to_member
from bot.ui.respond import defer, defer_in_place, open_form, send_private, show
from bot.ui.settings import (
    RHYTHMS,
    already_joined_message,
    invitation,
    joined_message,
    leave_question,
    settings_message,
    unchanged_message,
    zone_form,
)
from friendless.wording import N_


class Settings(Cog):
    @app_commands.command(description=N_("See or change your settings"))
    @app_commands.rename(rate="lambda")
    @app_commands.describe(
        rate=N_("How much one play counts towards CFM: 0.3 is usual, or type extstats"),
        expansions=N_("Count expansions as games"),
        others_may_look=N_("Let clubmates see your numbers, where you are on the leaderboards"),
        boards=N_("Join or leave this server's leaderboards"),
        ask_first=N_("Ask before a play that someone else logs counts as yours"),
        nudges=N_("How often I may DM you a game to play"),
        nudge_day=N_("The day for suggestions by DM; they come at 18:00"),
        timezone=N_("Your time zone: type a city"),
        language=N_("The language of my private replies and DMs to you"),
    )
    @app_commands.choices(
        nudges=[Choice(name=name, value=weeks) for weeks, name in RHYTHMS.items()], nudge_day=WEEKDAY_CHOICES
    )
    @app_commands.choices(language=language_choices(AS_MEMBERS_DISCORD))
    @app_commands.autocomplete(timezone=timezone_choices)
    async def settings(
        self,
        interaction: Interaction,
        rate: str | None = None,
        expansions: bool | None = None,
        others_may_look: bool | None = None,
        boards: bool | None = None,
        ask_first: bool | None = None,
        nudges: int | None = None,
        nudge_day: int | None = None,
        timezone: str | None = None,
        language: str | None = None,
    ) -> None:
        await defer(interaction)
        await self._apply(
            interaction,
            rate=rate,
            expansions=expansions,
            visible=others_may_look,
            boards=boards,
            ask_first=ask_first,
            nudge_weeks=nudges,
            nudge_weekday=nudge_day,
            timezone=timezone,
            language=language,
        )

    @action("settings")
    async def reopen(self, interaction: Interaction) -> None:
        await self._change(interaction)

    @action("set_switch")
    async def set_switch(self, interaction: Interaction, setting: str, on: int) -> None:
        await self._change(interaction, **{setting: bool(on)})

    @action("set_nudges")
    async def set_nudges(self, interaction: Interaction, chosen: list[str]) -> None:
        await self._change(interaction, nudge_weeks=int(chosen[0]))

    @action("set_nudge_day")
    async def set_nudge_day(self, interaction: Interaction, chosen: list[str]) -> None:
        await self._change(interaction, nudge_weekday=int(chosen[0]))

    @action("set_rate")
    async def set_rate(self, interaction: Interaction, chosen: list[str]) -> None:
        await self._change(interaction, rate=chosen[0])

    @action("set_language")
    async def set_language(self, interaction: Interaction, chosen: list[str]) -> None:
        await self._change(interaction, language=chosen[0])

    @action("ask_zone")
    async def ask_zone(self, interaction: Interaction) -> None:
        await open_form(interaction, zone_form())

    @action("set_zone")
    async def set_zone(self, interaction: Interaction, typed: str) -> None:
        await self._change(interaction, timezone=typed)

    @action("ask_join")
    async def ask_join(self, interaction: Interaction) -> None:
        await defer_in_place(interaction)
        await self._offer_to_join(interaction)

    @action("ask_leave")
    async def ask_leave(self, interaction: Interaction) -> None:
        await defer_in_place(interaction)
        await show(interaction, leave_question())

    @action("leave")
    async def leave(self, interaction: Interaction) -> None:
        await self._change(interaction, boards=False)

    async def _change(self, interaction: Interaction, **changes: Any) -> None:
        await defer_in_place(interaction)
        await self._apply(interaction, **changes)

    async def _apply(self, interaction: Interaction, **changes: Any) -> None:
        """Takes the keywords of `change_settings`, and shows how things then stand."""
        user = interaction.user
        changed = await settings.change_settings(self.app, user.id, interaction.guild_id, name_of(user), **changes)
        if changes.get("language"):
            await speak_to_member(interaction)
        await show(interaction, settings_message(changed))

    @action("invite")
    async def invite(self, interaction: Interaction) -> None:
        await defer(interaction)
        await self._offer_to_join(interaction)

    async def _offer_to_join(self, interaction: Interaction) -> None:
        membership = await settings.membership(self.app, interaction.user.id, interaction.guild_id)
        if membership and membership.joined:
            await show(interaction, already_joined_message(membership))
        else:
            await show(interaction, invitation(self.app.config.learning == "personal"))

    @action("join")
    async def join(self, interaction: Interaction, with_picks: int) -> None:
        await defer_in_place(interaction)
        user = interaction.user
        new_to_picks = with_picks and await tastes.switch_on(self.app, user.id)
        joined = await settings.change_settings(self.app, user.id, interaction.guild_id, name_of(user), boards=True)
        await show(interaction, joined_message(joined))
        if new_to_picks:
            await send_private(interaction, question_message())

    @action("dismiss")
    async def dismiss(self, interaction: Interaction) -> None:
        await defer_in_place(interaction)
        await show(interaction, unchanged_message())


async def setup(client: Friendless) -> None:
    await client.add_cog(Settings(client))
