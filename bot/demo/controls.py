"""`/demo`: the commands that exist only in the demo."""

import asyncio
from collections.abc import Awaitable, Callable

import discord
from discord import Interaction, app_commands

from bot.cog import game_choices
from bot.demo.club import SampleClub
from bot.demo.night import next_step
from bot.services import search
from bot.ui.reply import Reply
from bot.ui.respond import defer, send_private, show
from bot.ui.text import bold_title
from storage import members


class Demo(app_commands.Group):
    """Only in the demo."""

    def __init__(self, club: SampleClub) -> None:
        super().__init__()
        self._club = club
        self.jump_asked = asyncio.Event()  # bot code may not move the simulator's clock, so the driver does
        self.jump: Callable[[SampleClub], Awaitable[None]] = SampleClub.next_week

    @app_commands.command(description="Jump to the next weekly post; the sample members play in the meantime")
    async def next_week(self, interaction: Interaction) -> None:
        text = "⏩ A week passes, and every sample account plays, “sample” included. The post follows shortly."
        await send_private(interaction, Reply.plain(text))
        self.jump = SampleClub.next_week
        self.jump_asked.set()

    @app_commands.command(description="Jump to club night's next step: the reminder, the night, the morning after")
    async def night(self, interaction: Interaction) -> None:
        text = "⏩ On to club night's next step, in a few seconds. The night's own message, further up, changes too."
        await send_private(interaction, Reply.plain(text))
        self.jump = next_step
        self.jump_asked.set()

    @app_commands.command(description="Show the latest DMs that the bot has sent you, with their buttons")
    async def dms(self, interaction: Interaction) -> None:
        await defer(interaction)
        messages = [message async for message in (await interaction.user.create_dm()).history(limit=3)]
        hint = "No DMs yet. Nudges come on the day chosen in `/settings`; `/demo next_week` gets you there."
        await show(interaction, Reply.plain("Your latest DMs:" if messages else hint))
        for message in reversed(messages):
            view = discord.ui.LayoutView.from_message(message, timeout=None)
            view.stop()
            await interaction.followup.send(view=view, ephemeral=True)

    @app_commands.command(description="Log a play today on the stand-in for BGG, as you would on the site")
    @app_commands.describe(game="A game on your linked shelf")
    async def play(self, interaction: Interaction, game: str) -> None:
        await defer(interaction)
        stage = self._club.stage
        async with stage.app.db.read() as db:
            member = await members.get(db, interaction.user.id)
        if not member or not member.bgg_name:
            text = "That needs a linked account. Try `/link` with the username “sample”."
        elif (title := await search.own_game(stage.app, member.member_id, game)).id < 0:
            text = "BGG does not know that game. Log it with `/played`."
        else:
            stage.bgg.accounts[member.bgg_name.casefold()].play(title.id, stage.today)
            text = f"Logged {bold_title(title.name)}. Press Refresh on `/friendless`."
        await show(interaction, Reply.of(None, text))

    @play.autocomplete("game")
    async def own_games(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await game_choices(self._club.stage.app, interaction, typed, owned_only=True)


async def add_controls(club: SampleClub) -> Demo:
    controls, tree = Demo(club), club.stage.client.tree
    tree.add_command(controls)
    await tree.sync()
    return controls
