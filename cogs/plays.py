"""`/plays` and `/export`."""

from datetime import date

from discord import Interaction, User, app_commands
from discord.app_commands import Choice, Range

from bot.client import Friendless
from bot.cog import Cog, action, game_choices, is_organiser, name_of, require_organiser, server_of
from bot.played import actor_of
from bot.services import club_export, played, plays, search, statistics, strikes
from bot.services.club_history import viewing
from bot.services.reasons import Reason, Refused
from bot.services.search import Scope
from bot.services.statistics import Statistics, StatisticsReason
from bot.ui import plays as ui
from bot.ui.readers import for_channel
from bot.ui.reply import Reply
from bot.ui.respond import defer, defer_in_place, require_may_post, send_public, show
from bot.ui.statistics import more_message, posted_message, statistics_message, year_message, year_post
from bot.ui.strikes import strike_message
from friendless.played.changes import Strike, ThatsMe
from friendless.plays.span import ALL_TIME, spans_matching
from friendless.shelf.games import clean_title
from friendless.wording import N_


def _day(ordinal: int) -> date | None:
    return date.fromordinal(ordinal) if ordinal else None


class Plays(Cog):
    @app_commands.command(
        name="plays", description=N_("Your plays: look through them, correct them, or see statistics")
    )
    @app_commands.describe(
        period=N_("Statistics for a month, a year or all time"),
        club=N_("Statistics for the whole club"),
        game=N_("List only this game"),
        member=N_("For organisers: their plays here, to stop one from counting"),
    )
    async def list_plays(
        self,
        interaction: Interaction,
        period: Range[str, 1, 60] | None = None,
        club: bool = False,
        game: Range[str, 1, 200] | None = None,
        member: User | None = None,
    ) -> None:
        if period or club:
            if game or (member and member.id != interaction.user.id):
                raise Refused(StatisticsReason.NOT_FOR_ONE_GAME_OR_MEMBER)
            await defer(interaction)
            await self._show_statistics(interaction, club, period)
            return
        if member and member.id != interaction.user.id and not is_organiser(interaction):
            raise Refused(Reason.ONLY_YOUR_OWN_PLAYS)
        await defer(interaction)
        if member and is_organiser(interaction):
            await self._show_strikable(interaction, member.id, 1)
        elif game:
            match = await search.match(self.app, Scope(interaction.user.id, interaction.guild_id), game)
            await self._show(interaction, search.only_one(match).id)
        else:
            await self._show(interaction)

    @list_plays.autocomplete("game")
    async def any_game(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await game_choices(self.app, interaction, typed)

    @list_plays.autocomplete("period")
    async def periods(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return [Choice(name=name, value=value) for value, name in spans_matching(typed, self.app.now().date()).items()]

    async def _show(self, interaction: Interaction, game_id: int | None = None, page: int = 1) -> None:
        found = await plays.list_plays(self.app, interaction.user.id, game_id, page)
        has_history = bool(await viewing.listed(self.app, actor_of(interaction)))
        await show(interaction, ui.plays_message(found, has_history))

    @action("plays")
    async def open_list(self, interaction: Interaction) -> None:
        await defer(interaction)
        await self._show(interaction)

    @action("plays_page")
    async def page(self, interaction: Interaction, game_id: int, page: int) -> None:
        await defer_in_place(interaction)
        await self._show(interaction, game_id or None, page)

    @action("thats_me_listed")
    async def thats_me(self, interaction: Interaction, play_id: int) -> None:
        await defer_in_place(interaction)
        await played.change(self.app, actor_of(interaction), play_id, ThatsMe())
        await self._show(interaction)

    @action("play_entry")
    async def entry(self, interaction: Interaction, game_id: int, day: int) -> None:
        await defer_in_place(interaction)
        await show(interaction, ui.entry_message(await plays.entry(self.app, interaction.user.id, game_id, _day(day))))

    @action("delete_filed")
    async def delete_filed(self, interaction: Interaction, game_id: int, day: int) -> None:
        await defer_in_place(interaction)
        await plays.delete_from_files(self.app, interaction.user.id, game_id, _day(day))
        await self._show(interaction)

    @action("strike")
    async def strike(self, interaction: Interaction, member_id: int, page: int, play_id: int, struck: int) -> None:
        require_organiser(interaction)
        await defer_in_place(interaction)
        await played.change(self.app, actor_of(interaction), play_id, Strike(bool(struck)))
        await self._show_strikable(interaction, member_id, page)

    @action("strike_elsewhere")
    async def strike_elsewhere(
        self, interaction: Interaction, member_id: int, page: int, day: int, game_id: int, struck: int
    ) -> None:
        require_organiser(interaction)
        await defer_in_place(interaction)
        await strikes.strike_elsewhere(
            self.app, server_of(interaction).id, member_id, date.fromordinal(day), game_id or None, restore=not struck
        )
        await self._show_strikable(interaction, member_id, page)

    @action("strike_page")
    async def strike_page(self, interaction: Interaction, member_id: int, page: int) -> None:
        require_organiser(interaction)
        await defer_in_place(interaction)
        await self._show_strikable(interaction, member_id, page)

    async def _show_strikable(self, interaction: Interaction, member_id: int, page: int) -> None:
        found = await strikes.listing(self.app, server_of(interaction).id, member_id, page)
        await show(interaction, strike_message(found, member_id))

    @action("statistics")
    async def open_statistics(self, interaction: Interaction) -> None:
        await defer(interaction)
        await self._show_statistics(interaction, False, ALL_TIME.key)

    @action("statistics_of")
    async def statistics_of(self, interaction: Interaction, club: int, period: int | str) -> None:
        await defer_in_place(interaction)
        await self._show_statistics(interaction, bool(club), str(period))

    @action("statistics_period")
    async def choose_period(self, interaction: Interaction, club: int, chosen: list[str]) -> None:
        await self.statistics_of(interaction, club, chosen[0])

    @action("statistics_more")
    async def more(self, interaction: Interaction, club: int, period: int | str) -> None:
        await defer_in_place(interaction)
        await show(interaction, more_message(await self._statistics(interaction, bool(club), str(period))))

    @action("year_review")
    async def year_review(self, interaction: Interaction, club: int, year: int) -> None:
        await defer(interaction)
        await self._show_year(interaction, bool(club), year)

    @action("year_chosen")
    async def year_chosen(self, interaction: Interaction, club: int, chosen: list[str]) -> None:
        await defer_in_place(interaction)
        await self._show_year(interaction, bool(club), int(chosen[0]))

    async def _show_year(self, interaction: Interaction, club: bool, year: int) -> None:
        """A year with no plays leads to the others."""
        found = await self._statistics(interaction, club, str(year))
        if found.review.plays:
            await show(interaction, await self._year(interaction, found, in_private=True))
        else:
            await show(interaction, statistics_message(found, None, in_server=bool(interaction.guild_id)))

    @action("year_share")
    async def year_share(self, interaction: Interaction, club: int, year: int) -> None:
        if club:
            require_organiser(interaction)
        require_may_post(interaction)
        await defer_in_place(interaction)
        with for_channel(interaction):
            found = await self._statistics(interaction, bool(club), str(year))
            post = await self._year(interaction, found, in_private=False) if found.review.plays else None
        if post:
            await send_public(interaction, post)
            await show(interaction, posted_message())
        else:
            await self._show_year(interaction, bool(club), year)

    async def _statistics(self, interaction: Interaction, club: bool, period: str) -> Statistics:
        if club:
            return await statistics.of_club(self.app, server_of(interaction).id, period, interaction.user.id)
        return await statistics.of_member(self.app, interaction.user.id, interaction.guild_id, period)

    async def _show_statistics(self, interaction: Interaction, club: bool, period: str | None) -> None:
        if period:
            found = await self._statistics(interaction, club, period)
        else:
            found = await statistics.latest_club_year(self.app, server_of(interaction).id, interaction.user.id)
        calendar = await statistics.calendar_of(self.app, found)
        await show(interaction, statistics_message(found, calendar, in_server=bool(interaction.guild_id)))

    async def _year(self, interaction: Interaction, found: Statistics, *, in_private: bool) -> Reply:
        name = clean_title(server_of(interaction).name) if found.of_club else name_of(interaction.user)
        year = await statistics.year_in_review(self.app, found, name)
        if not in_private:
            return year_post(year)
        return year_message(year, may_share=not found.of_club or is_organiser(interaction))

    @app_commands.command(description=N_("Your shelf and your plays, as two CSV files"))
    @app_commands.describe(club=N_("For organisers: the club's cupboard and tables instead"))
    async def export(self, interaction: Interaction, club: bool = False) -> None:
        if club:
            guild_id = server_of(interaction).id
            require_organiser(interaction)
            await defer(interaction)
            reply = ui.club_export_message(await club_export.export(self.app, guild_id, interaction.user.id))
        else:
            await defer(interaction)
            files = await plays.export(self.app, interaction.user.id)
            reply = ui.export_message(files, organiser=is_organiser(interaction))
        await show(interaction, reply)


async def setup(client: Friendless) -> None:
    await client.add_cog(Plays(client))
