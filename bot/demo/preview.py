"""The demo in a browser."""

import asyncio
import webbrowser
from contextlib import suppress

import simcord

from bot.demo import box_art
from bot.demo.club import SPARE_ACCOUNT, SampleClub, open_club
from bot.demo.controls import add_controls

WELCOME = (
    "**Welcome to the Friendless demo.** Everyone and every game here is a sample, and nothing is kept.\n"
    "- You own nothing yet, and need not. Type `/played`, and pick any game: that is all that a member must do.\n"
    f"- For a shelf of your own, `/link` the username `{SPARE_ACCOUNT}` (real ones are unknown here), or `/import` "
    "your own export. Then try `/friendless`.\n"
    "- `/help` lists the rest; you are an organiser here too.\n"
    "- Click the arrow to send a command, and type a letter to see a list of games. This page also flags the "
    "bot's ordinary refusals as errors.\n"
    "- `/demo next_week` jumps ahead, and `/demo dms` shows your DMs.\n"
    "- Switch viewer to see personal picks: Alder likes boards, Birch badges, and Elm neither."
)


async def run_preview(port: int | None, open_browser: bool) -> None:
    print("Setting up the sample club...", flush=True)
    async with open_club() as club:
        stage, controls = club.stage, await add_controls(club)
        await stage.client.get_partial_messageable(stage.channel.id).send(WELCOME)
        art = box_art.assets(club.catalogue)
        viewers = [club.you, *(sample.actor for sample in club.samples[:5])]
        async with stage.env.preview(
            stage.channel, viewers=viewers, layout="channel", port=port, assets=art
        ) as preview:
            print(f"The demo is at {preview.url}\nPress Ctrl-C to stop.", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            closed = asyncio.ensure_future(preview.wait_closed())
            while not closed.done():
                await asyncio.wait([closed], timeout=0.5)
                if controls.jump_asked.is_set():
                    # The simulator does one thing at a time. If the page is busy, the jump is tried again.
                    with suppress(simcord.SetupError):
                        await _jump(club)
                        controls.jump_asked.clear()
                        await preview.refresh()


async def _jump(club: SampleClub) -> None:
    await club.stage.env.settle()
    await club.next_week()
