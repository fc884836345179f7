"""`/demo`: the commands that exist only in the demo."""

import asyncio

import discord
from discord import Interaction, app_commands

from bot.demo.club import SampleClub
from bot.ui.reply import Reply
from bot.ui.respond import defer, send_private, show


class Demo(app_commands.Group):
    """Only in the demo."""

    def __init__(self, club: SampleClub) -> None:
        super().__init__()
        self._club = club
        self.jump_asked = asyncio.Event()  # bot code may not move the simulator's clock, so the driver does

    @app_commands.command(description="Jump to the next weekly post; the sample members play in the meantime")
    async def next_week(self, interaction: Interaction) -> None:
        text = "⏩ A week passes, and every sample account plays, “sample” included. Give the post ten seconds."
        await send_private(interaction, Reply.plain(text))
        self.jump_asked.set()

    @app_commands.command(description="Show the latest DMs that the bot has sent you, with their buttons")
    async def dms(self, interaction: Interaction) -> None:
        await defer(interaction)
        messages = [message async for message in (await interaction.user.create_dm()).history(limit=3)]
        hint = "Your DMs are empty. Turn nudges on in /settings, then use /demo next_week."
        await show(interaction, Reply.plain("Your latest DMs:" if messages else hint))
        for message in reversed(messages):
            view = discord.ui.LayoutView.from_message(message, timeout=None)
            view.stop()
            await interaction.followup.send(view=view, ephemeral=True)


async def add_controls(club: SampleClub) -> Demo:
    controls, tree = Demo(club), club.stage.client.tree
    tree.add_command(controls)
    await tree.sync()
    return controls
