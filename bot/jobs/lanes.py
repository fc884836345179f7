"""Which handler runs each kind of job, and how many at once."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.app import App
from bot.jobs.dm_pace import DmPace
from bot.jobs.night import open_next_night, run_night
from bot.jobs.nudges import send_cheer, send_nudge
from bot.jobs.played import follow_play
from bot.jobs.reactions import recount
from bot.jobs.roster import refresh_roster
from bot.jobs.runner import Handler, Lane
from bot.jobs.send_once import DMS_TOO_FAST, passing_faults
from bot.jobs.week import post_week
from bot.services import bgg_facts, guilds, housekeeping, languages, sync
from bot.services.personalise import learning
from bot.services.shelf_planning import finish_backlog
from friendless.wording import ENGLISH, speaking
from storage.jobs import Job, JobKind, Reschedule

DiscordHandler = Callable[[discord.Client, App, Job], Awaitable[Reschedule | None]]


async def _language_of(app: App, job: Job) -> str:
    """A member's job sends DMs, and a server's sends posts."""
    if job.member_id:
        return await languages.of_member(app, job.member_id)
    return await languages.of_server(app, job.guild_id) if job.guild_id else ENGLISH


def lanes(client: discord.Client, app: App) -> list[Lane]:
    pace = DmPace(app.now)

    def on_discord(handler: DiscordHandler) -> Handler:
        async def run(job: Job) -> Reschedule | None:
            with passing_faults(), speaking(await _language_of(app, job)):
                return await handler(client, app, job)

        return run

    def by_dm(handler: DiscordHandler) -> Handler:
        async def run(job: Job) -> Reschedule | None:
            pace.spend()
            with passing_faults(), speaking(await _language_of(app, job)):
                try:
                    return await handler(client, app, job)
                except discord.HTTPException as error:
                    if error.code == DMS_TOO_FAST:
                        pace.back_off()
                    raise

        return run

    chores = {
        JobKind.TIDY: housekeeping.tidy,
        JobKind.TRAIN: learning.retrain,
        JobKind.PURGE: guilds.purge,
    }
    return [
        Lane({JobKind.POST: on_discord(post_week)}, slots=6),
        Lane({JobKind.NIGHT: on_discord(run_night), JobKind.NEXT_NIGHT: on_discord(open_next_night)}, slots=3),
        Lane({JobKind.NUDGE: by_dm(send_nudge), JobKind.CHEER: by_dm(send_cheer)}, slots=1, ready=pace.ready),
        Lane({JobKind.ROSTER: on_discord(refresh_roster)}, slots=1),
        Lane({JobKind.REACTIONS: on_discord(recount), JobKind.PLAY_POST: on_discord(follow_play)}, slots=2),
        Lane(
            {JobKind.SYNC: partial(sync.scheduled_sync, app), JobKind.FACTS: partial(bgg_facts.fetch_due, app)}, slots=3
        ),
        Lane({JobKind.BACKLOG: partial(finish_backlog, app)}, slots=1),
        Lane({kind: partial(chore, app) for kind, chore in chores.items()}, slots=1),
    ]
