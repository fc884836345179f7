"""`/setup`, `/status`, `/insights` and `/approve`: for people with Manage Server."""

from collections.abc import Callable
from typing import TypeVar

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.client import Friendless
from bot.cog import WEEKDAY_CHOICES, Cog, action, name_of, require_organiser, server_of, timezone_choices
from bot.services import accounts, guilds, tastes, week_contents
from bot.services.reasons import Reason, Refused
from bot.ui.accounts import approval_message
from bot.ui.guilds import PERMISSIONS, missing_permissions, setup_message, status_message
from bot.ui.respond import defer, defer_in_place, show
from bot.ui.tastes import insights_message
from friendless.schedule import parse_zone

Command = TypeVar("Command", bound=Callable[..., object])


def for_organisers(command: Command) -> Command:
    """Hidden from others by default, and checked too, since a server can override the default."""
    command = app_commands.checks.has_permissions(manage_guild=True)(command)
    return app_commands.guild_only()(app_commands.default_permissions(manage_guild=True)(command))


class Guilds(Cog):
    @app_commands.command(description="Set up, preview or pause the weekly post")
    @for_organisers
    @app_commands.describe(
        channel="Where to post (this channel, at first)",
        weekday="The day to post on (Monday, at first)",
        hour="The hour to post at, from 0 to 23 (18, at first)",
        timezone="The club's time zone: type a city",
        paused="Stop or resume the posts",
        require_proof="Members appear only with a code in their BGG profile, or your /approve",
        goal="First plays to reach together each month; 0 for one for each member",
    )
    @app_commands.choices(weekday=WEEKDAY_CHOICES)
    @app_commands.autocomplete(timezone=timezone_choices)
    async def setup(
        self,
        interaction: Interaction,
        channel: discord.TextChannel | None = None,
        weekday: int | None = None,
        hour: Range[int, 0, 23] | None = None,
        timezone: str | None = None,
        paused: bool | None = None,
        require_proof: bool | None = None,
        goal: Range[int, 0, 100_000] | None = None,
    ) -> None:
        await defer(interaction)
        server = server_of(interaction)
        channel_id = channel.id if channel else (await guilds.settings_of(self.app, server.id)).channel_id
        guild = await guilds.set_up(
            self.app,
            server.id,
            interaction.user.id,
            channel_id=None if paused and not channel else _usable(server, channel_id or interaction.channel_id),
            weekday=weekday,
            hour=hour,
            timezone=None if timezone is None else parse_zone(timezone),
            paused=paused,
            require_proof=require_proof,
            goal=goal,
        )
        preview = await week_contents.preview(self.app, server.id)
        await show(interaction, setup_message(guild, guilds.next_post(guild, self.app.now()), preview))

    @app_commands.command(description="The last sync, the next post, and any trouble")
    @for_organisers
    async def status(self, interaction: Interaction) -> None:
        await defer(interaction)
        await show(interaction, status_message(await guilds.status(self.app, server_of(interaction).id)))

    @app_commands.command(description="How boards, badges and nudges are doing in this server")
    @for_organisers
    async def insights(self, interaction: Interaction) -> None:
        await defer(interaction)
        await show(interaction, insights_message(await tastes.insights(self.app, server_of(interaction).id)))

    @app_commands.command(description="Vouch that a member's shelf is really theirs")
    @for_organisers
    @app_commands.describe(member="Who", account="Their BGG name, if someone else here has linked it falsely")
    async def approve(self, interaction: Interaction, member: discord.Member, account: str | None = None) -> None:
        await defer(interaction)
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


def _usable(server: discord.Guild, channel_id: int | None) -> int:
    channel = server.get_channel(channel_id or 0)
    if not isinstance(channel, discord.TextChannel):
        raise Refused(Reason.NOT_A_TEXT_CHANNEL)
    permissions = channel.permissions_for(server.me)
    granted = [flag for flag in PERMISSIONS if getattr(permissions, flag)]
    if missing := missing_permissions(granted):
        raise Refused(Reason.MISSING_PERMISSIONS, channel=channel.name, missing=missing)
    return channel.id


async def setup(client: Friendless) -> None:
    await client.add_cog(Guilds(client))
