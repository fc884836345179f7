"""`/setup`, `/status`, `/insights` and `/approve`: for people with Manage Server."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.client import Friendless
from bot.cog import WEEKDAY_CHOICES, Cog, action, name_of, require_organiser, server_of, timezone_choices
from bot.jobs.night_event import may_create_events
from bot.services import accounts, guilds, insights, night_organising, week_contents
from bot.services.night import PLACE_LENGTH
from bot.services.reasons import ChannelId, Reason, Refused
from bot.ui import guilds as ui
from bot.ui.accounts import approval_message, withdrawal_message
from bot.ui.insights import insights_message
from bot.ui.languages import AS_IN_DISCORD, AS_SERVERS_DISCORD, language_choices
from bot.ui.night import organising as night_ui
from bot.ui.readers import for_channel, languages_of, note_languages, speak_to_member
from bot.ui.respond import defer, defer_in_place, require_may_post, send_private, send_public, show
from bot.ui.settings import already_joined_message, invitation
from bot.ui.status import status_message
from bot.ui.week import lead_message
from friendless.wording import N_
from friendless.zones import parse_zone

Channel = discord.abc.GuildChannel | discord.Thread
Command = TypeVar("Command", bound=Callable[..., object])


def for_organisers(command: Command) -> Command:
    """Hidden from others by default, and checked too, since a server can override the default."""
    command = app_commands.checks.has_permissions(manage_guild=True)(command)
    return app_commands.guild_only()(app_commands.default_permissions(manage_guild=True)(command))


class Guilds(Cog):
    @app_commands.command(description=N_("Set up club night and the weekly post"))
    @for_organisers
    @app_commands.describe(
        night=N_("When you meet: Thursday 19:00, every second Friday 7pm, or off"),
        place=N_("Where club night is"),
        night_minutes=N_("The longest game that club night has time for (180, at first)"),
        channel=N_("The channel or thread to post in (this one, at first)"),
        weekday=N_("The day to post on (Monday, at first)"),
        hour=N_("The hour to post at, from 0 to 23 (18, at first)"),
        timezone=N_("The club's time zone: type a city"),
        paused=N_("Stop or resume the weekly post"),
        require_proof=N_("Members appear on the leaderboards only once their shelf is confirmed"),
        goal=N_("First plays to reach together each month; 0 for one for each member"),
        year_review=N_("Add a picture of the club's year to the first post of the next"),
        long_post=N_("Allow up to five messages in the weekly post, instead of two"),
        language=N_("The language of my posts in this server"),
    )
    @app_commands.choices(weekday=WEEKDAY_CHOICES)
    @app_commands.choices(language=language_choices(AS_SERVERS_DISCORD))
    @app_commands.autocomplete(timezone=timezone_choices)
    async def setup(
        self,
        interaction: Interaction,
        channel: discord.TextChannel | discord.Thread | None = None,
        weekday: int | None = None,
        hour: Range[int, 0, 23] | None = None,
        timezone: str | None = None,
        paused: bool | None = None,
        require_proof: bool | None = None,
        goal: Range[int, 0, 100_000] | None = None,
        year_review: bool | None = None,
        night: Range[str, 1, 80] | None = None,
        place: Range[str, 1, PLACE_LENGTH] | None = None,
        night_minutes: Range[int, 30, 1440] | None = None,
        long_post: bool | None = None,
        language: str | None = None,
    ) -> None:
        await defer(interaction)
        server = server_of(interaction)
        channel_id = channel.id if channel else (await guilds.settings_of(self.app, server.id)).channel_id
        of_the_post = (weekday, hour, timezone, paused, goal, year_review, long_post)
        leaves_the_post = (require_proof is not None or language) and all(each is None for each in of_the_post)
        zone = None if timezone is None else parse_zone(timezone)
        schedule = await night_organising.read_setup(
            self.app, server.id, zone, night=night, place=place, minutes=night_minutes
        )
        if night and not schedule and not (channel or channel_id):  # turning nights off must not start the posts
            await self._set_language(interaction, language)
            await show(interaction, night_ui.schedule_message(None, None, may_create_events=True))
            return
        if channel or (night and schedule) or not (paused or leaves_the_post):
            channel_id = await _usable(server, channel, channel_id or interaction.channel_id)
        dropping = await guilds.would_drop_off(self.app, server.id) if require_proof else 0
        await self._set_language(interaction, language)
        await guilds.set_up(
            self.app,
            server.id,
            interaction.user.id,
            channel_id=channel_id,
            weekday=weekday,
            hour=hour,
            timezone=zone,
            paused=paused,
            require_proof=None if dropping else require_proof,
            goal=goal,
            year_review=year_review,
            long_post=long_post,
        )
        await note_languages(interaction)  # the first night may be posted before this is answered
        await night_organising.set_schedule(self.app, server.id, schedule)
        if night or place or night_minutes:
            calendar = await night_organising.calendar_of(self.app, server.id)
            reply = night_ui.schedule_message(calendar, channel_id, may_create_events=may_create_events(server))
            spoken, guild = languages_of(interaction), await guilds.settings_of(self.app, server.id)
            if calendar and not guild.language and spoken.server != spoken.member:
                ui.add_language_of_posts(reply, guild, spoken.server)  # only Community servers can set it in Discord
            await show(interaction, reply)
        else:
            await self._show_setup(interaction)
        if dropping:
            await send_private(interaction, ui.proof_question(dropping, self.app.bgg is not None))

    async def _set_language(self, interaction: Interaction, chosen: str | None) -> None:
        if chosen:
            await guilds.set_language(self.app, server_of(interaction).id, None if chosen == AS_IN_DISCORD else chosen)
            await speak_to_member(interaction)

    async def _show_setup(self, interaction: Interaction) -> None:
        guild = await guilds.settings_of(self.app, server_of(interaction).id)
        calendar = await night_organising.calendar_of(self.app, guild.guild_id)
        with for_channel(interaction):
            preview = lead_message(await week_contents.preview(self.app, guild))
        next_post = guilds.next_post(guild, self.app.now())
        await show(interaction, ui.setup_message(guild, next_post, preview, calendar, has_bgg=self.app.bgg is not None))

    @action("post_length")
    async def post_length(self, interaction: Interaction, chosen: list[str]) -> None:
        require_organiser(interaction)
        await defer_in_place(interaction)
        await guilds.set_long_post(self.app, server_of(interaction).id, chosen[0] == ui.LONG_POST)
        await self._show_setup(interaction)

    @action("server_language")
    async def server_language(self, interaction: Interaction, chosen: list[str]) -> None:
        require_organiser(interaction)
        await defer_in_place(interaction)
        await self._set_language(interaction, chosen[0])
        await self._show_setup(interaction)

    @setup.autocomplete("night")
    async def night_choices(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        guild = await guilds.settings_of(self.app, server_of(interaction).id)
        choices = night_ui.schedule_choices(typed, self.app.now(), guild.timezone)
        return [Choice(name=name, value=value) for value, name in choices.items()]

    @action("require_proof")
    async def require_proof(self, interaction: Interaction) -> None:
        server = server_of(interaction)
        require_organiser(interaction)
        await defer_in_place(interaction)
        await show(interaction, ui.proof_message(await guilds.require_proof(self.app, server.id, server.name)))

    @action("start_here")
    async def start_here(self, interaction: Interaction) -> None:
        require_organiser(interaction)
        require_may_post(interaction)
        await defer_in_place(interaction)
        await show(interaction, ui.start_here_posted_message())
        with for_channel(interaction):
            await send_public(interaction, ui.start_here_message(self.app.bgg is not None))

    @action("start_join")
    async def start_join(self, interaction: Interaction) -> None:
        await defer(interaction)
        membership = await guilds.membership(self.app, server_of(interaction).id, interaction.user.id)
        offer = invitation(self.app.config.learning == "personal")
        await show(interaction, already_joined_message(membership) if membership else offer)

    @action("start_games")
    async def start_games(self, interaction: Interaction) -> None:
        await send_private(interaction, ui.add_games_message())

    @app_commands.command(description=N_("The next post, the next club night, and any trouble"))
    @for_organisers
    async def status(self, interaction: Interaction) -> None:
        await defer(interaction)
        await self._show_status(interaction, 1)

    @action("status_page")
    async def status_page(self, interaction: Interaction, page: int) -> None:
        require_organiser(interaction)
        await defer_in_place(interaction)
        await self._show_status(interaction, page)

    async def _show_status(self, interaction: Interaction, page: int) -> None:
        server = server_of(interaction)
        status = await guilds.status(self.app, server.id)
        channel = server.get_channel_or_thread(status.guild.channel_id or 0)
        missing = _missing_in(channel) if channel else ""
        await show(interaction, status_message(status, missing, page, may_create_events=may_create_events(server)))

    @app_commands.command(description=N_("How much the club plays, and what it likes"))
    @for_organisers
    async def insights(self, interaction: Interaction) -> None:
        await defer(interaction)
        await show(interaction, insights_message(await insights.insights(self.app, server_of(interaction).id)))

    @app_commands.command(description=N_("Vouch that a member's shelf is really theirs"))
    @for_organisers
    @app_commands.describe(
        member=N_("The member to vouch for"),
        account=N_("Their BGG name, if someone else here has linked it falsely"),
        withdraw=N_("Take your approval back"),
    )
    async def approve(
        self, interaction: Interaction, member: discord.User, account: str | None = None, withdraw: bool = False
    ) -> None:
        await defer(interaction)
        if withdraw:
            server = server_of(interaction)
            withdrawn = await accounts.withdraw_approval(self.app, server.id, member.id, server.name)
            await show(interaction, withdrawal_message(name_of(member), withdrawn))
            return
        approval = await accounts.approve(self.app, server_of(interaction).id, interaction.user.id, member.id, account)
        await show(interaction, approval_message(approval, member.id, name_of(member)))

    @action("free_account")
    async def free_account(self, interaction: Interaction, member_id: int, bgg_id: int, holder_id: int) -> None:
        server = server_of(interaction)
        require_organiser(interaction)
        await defer_in_place(interaction)
        name = name_of(await server.fetch_member(member_id))
        approval = await accounts.free_account(self.app, server.id, member_id, bgg_id, holder_id)
        await show(interaction, approval_message(approval, member_id, name))


async def _usable(server: discord.Guild, chosen: Channel | None, channel_id: int | None) -> int:
    channel = chosen or server.get_channel_or_thread(channel_id or 0)
    if not channel and channel_id:
        with suppress(discord.NotFound, discord.Forbidden):
            channel = await server.fetch_channel(channel_id)  # an archived thread is not cached
    is_open_thread = isinstance(channel, discord.Thread) and not channel.locked and not channel.is_private()
    if not channel or not (is_open_thread or isinstance(channel, discord.TextChannel)):
        raise Refused(Reason.NOT_A_TEXT_CHANNEL)
    if missing := _missing_in(channel):
        raise Refused(Reason.MISSING_PERMISSIONS, channel=ChannelId(channel.id), missing=missing)
    return channel.id


def _missing_in(channel: Channel) -> str:
    permissions = channel.permissions_for(channel.guild.me)
    granted = [flag for flag in ui.PERMISSIONS if getattr(permissions, flag)]
    return ui.missing_permissions(granted, isinstance(channel, discord.Thread))


async def setup(client: Friendless) -> None:
    await client.add_cog(Guilds(client))
