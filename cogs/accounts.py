"""`/link`, and its answer when the line is longer than Discord lets a message wait."""

import asyncio
import logging
from contextlib import suppress
from datetime import timedelta

import discord
from discord import Interaction, app_commands

from bot.client import Friendless
from bot.cog import Cog, action, name_of
from bot.jobs.send_once import Identity, dm_channel, send
from bot.outcomes import invite, show_outcome
from bot.services import accounts, shelf, shelf_updates
from bot.services.reasons import Reason, Refused
from bot.services.shelf import ShelfRequest
from bot.services.shelf_updates import Done, Outcome
from bot.ui import accounts as ui
from bot.ui.notices import notices_message
from bot.ui.respond import defer, defer_in_place, open_form, progress, show
from bot.ui.shelf import report_message
from friendless.errors import FriendlessError
from friendless.wording import N_

HAND_OVER = timedelta(minutes=14)  # Discord's token lasts 15
_OFFER_DM = timedelta(minutes=10)  # the expected wait is only a guess
_UPDATE_SECONDS = 60
log = logging.getLogger(__name__)


class Accounts(Cog):
    def __init__(self, client: Friendless) -> None:
        super().__init__(client)
        self._by_dm: dict[int, bool] = {}  # everyone in line, and whether they have asked for a DM

    @app_commands.command(description=N_("Link your BoardGameGeek account"))
    @app_commands.describe(username=N_("Your name on BoardGameGeek"))
    async def link(self, interaction: Interaction, username: app_commands.Range[str, 1, 200]) -> None:
        await self.link_typed(interaction, username)

    @action("link_form")
    async def link_form(self, interaction: Interaction) -> None:
        accounts.require_bgg(self.app)
        await open_form(interaction, ui.link_form())

    @action("link_typed")
    async def link_typed(self, interaction: Interaction, username: str) -> None:
        member_id, deadline = interaction.user.id, self.app.now() + HAND_OVER
        await defer(interaction)
        wait = accounts.wait_for_link(self.app, member_id)

        async def on_queued() -> None:
            if not wait.ahead and self.app.now() < deadline:
                await progress(interaction, ui.queued_message())

        async def show_place(place: accounts.Wait, late: bool) -> None:
            late = late or place.ready_at > deadline - HAND_OVER + _OFFER_DM
            await progress(interaction, ui.waiting_message(place, late, self._by_dm.get(member_id, False)))

        linking = asyncio.create_task(accounts.link(self.app, member_id, username, on_queued))
        self._by_dm.setdefault(member_id, False)
        try:
            if wait.ahead:
                await show_place(wait, late=False)
            while (left := (deadline - self.app.now()).total_seconds()) > 0:
                await asyncio.wait([linking], timeout=min(left, _UPDATE_SECONDS))
                if linking.done():
                    await show_outcome(self.app, interaction, linking.result())
                    return
                await show_place(accounts.wait_for_link(self.app, member_id), late=left <= _UPDATE_SECONDS)
            await self._hand_over(interaction, username, linking)
        finally:
            linking.cancel()
            if not self.app.bgg or member_id not in self.app.bgg.line:
                self._by_dm.pop(member_id, None)

    async def _hand_over(self, interaction: Interaction, typed: str, linking: asyncio.Task[Outcome]) -> None:
        """The news waits for the member's next command, unless a DM that they asked for gets through."""
        member_id = interaction.user.id
        interaction.extras["expired"] = True
        ending: Outcome | Exception
        try:
            ending = await linking
        except asyncio.CancelledError:  # the line does not outlive the bot
            await accounts.leave_link_news(self.app, member_id, typed, Refused(Reason.STOPPING))
            raise
        except Exception as error:
            ending = error
            if not isinstance(error, FriendlessError):
                log.exception("link failed")
        notice = await accounts.leave_link_news(self.app, member_id, typed, ending)
        if notice and self._by_dm.get(member_id):
            with suppress(discord.HTTPException):
                channel = await dm_channel(self.client, member_id)
                await send(self.app, channel, notices_message([notice]), Identity.of(notice, self.app.now()))
                # A DM cannot invite anyone to a server's boards, so a linked shelf is mentioned there once more.
                if not (isinstance(ending, Done) and interaction.guild_id):
                    await accounts.mark_told(self.app, member_id, notice)

    @action("link_dm")
    async def link_dm(self, interaction: Interaction) -> None:
        member_id = interaction.user.id
        await defer_in_place(interaction)
        if member_id not in self._by_dm:
            await show(interaction, ui.not_in_line_message())
            return
        self._by_dm[member_id] = True
        await show(interaction, ui.waiting_message(accounts.wait_for_link(self.app, member_id), True, True))

    @action("link_report")
    async def link_report(self, interaction: Interaction) -> None:
        await defer(interaction)
        user = interaction.user
        request = ShelfRequest(user.id, user.id, name_of(user), interaction.guild_id)
        await show(interaction, report_message(await shelf.shelf_report(self.app, request)).fold_buttons())
        await invite(self.app, interaction)

    @action("link_question")
    async def link_question(self, interaction: Interaction, ticket: int) -> None:
        await defer(interaction)
        await show_outcome(self.app, interaction, await shelf_updates.proceed(self.app, interaction.user.id, ticket))


async def setup(client: Friendless) -> None:
    await client.add_cog(Accounts(client))
