"""The demo in a browser."""

import asyncio
import webbrowser

from discord import Locale
from simcord.preview import Preview

from bot.demo import box_art
from bot.demo.club import SPARE_ACCOUNT, SampleClub, open_club
from bot.demo.controls import Demo, add_controls
from bot.demo.night import next_step
from bot.demo.slow_work import Detached
from bot.demo.stage import Stage
from bot.runtime.processes import BACKGROUND, Workers
from friendless.wording import ENGLISH, known_language

WELCOME = (
    "**Welcome to the Friendless demo.** Everyone and every game here is a sample, and nothing is kept.\n"
    "- You own nothing yet, and need not. Type `/played`, and pick any game: that is all that a member must do.\n"
    f"- For a shelf of your own, `/link` the username `{SPARE_ACCOUNT}` (real ones are unknown here), or `/import` "
    "your own export. Then try `/friendless`.\n"
    "- `/help` lists the rest; you are an organiser here too.\n"
    "- Click the arrow to send a command, and type a letter to see a list of games. This page also flags the "
    "bot's ordinary refusals as errors.\n"
    "- Sign-up for club night is open above: press **Join**. `/demo night` then goes to the reminder, the night "
    "and the morning after, a step at a time.\n"
    "- `/demo next_week` jumps ahead, and `/demo dms` shows your DMs.\n"
    "- Switch viewer to see personal picks: Alder likes boards, Birch badges, and Elm neither."
)


async def run_preview(port: int | None, open_browser: bool, language: str = ENGLISH) -> None:
    print("Setting up the sample club...", flush=True)
    async with open_club(language) as club:
        stage, controls = club.stage, await add_controls(club)
        await next_step(club)
        await stage.client.get_partial_messageable(stage.channel.id).send(WELCOME)
        art = box_art.assets(club.catalogue)
        viewers = [club.you, *(sample.actor for sample in club.samples[:5])]
        locale = next((each.value for each in Locale if known_language(each.value) == language), "en-GB")
        async with stage.env.preview(
            stage.channel, viewers=viewers, layout="channel", port=port, assets=art, locale=locale
        ) as preview:
            print(f"The demo is at {preview.url}\nPress Ctrl-C to stop.", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            await drive(club, controls, preview)


async def drive(club: SampleClub, controls: Demo, preview: Preview) -> None:
    """Do what takes long beside the page, not inside one of its actions, until it is closed."""
    stage, workers, stirred = club.stage, Workers(1, BACKGROUND), asyncio.Event()
    stage.app.background = stage.app.trainer = detached = Detached(stage.env, workers, stirred)
    try:
        async with asyncio.TaskGroup() as group:
            chores = [detached.serve(), _jump_when_asked(club, controls, stirred), _redraw(stage, preview, stirred)]
            tasks = [group.create_task(chore) for chore in chores]
            await preview.wait_closed()
            for task in tasks:
                task.cancel()
    finally:
        await workers.close()


async def _jump_when_asked(club: SampleClub, controls: Demo, stirred: asyncio.Event) -> None:
    while await controls.jump_asked.wait():
        await controls.jump(club)
        controls.jump_asked.clear()
        stirred.set()


async def _redraw(stage: Stage, preview: Preview, stirred: asyncio.Event) -> None:
    """Only when the bot has said something: the page refuses a click that crosses with a redrawing."""
    shown = 0
    while await stirred.wait():
        stirred.clear()
        await stage.in_turn(stage.env.settle)
        if shown != (said := len(stage.env.http_requests)):
            shown = said
            await stage.in_turn(preview.refresh)
