"""Studying a designer's deck, in short jobs so that other decks get their turn. Nothing is stored."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.app import App
from bot.decks.reader import read_sheet
from friendless.deck.study import Study, StudyRequest, StudyStage, StudyStep, study
from friendless.errors import BadFile, FriendlessError

MOST_WORK = 60_000_000  # for one run of games: the worker is shared
SECONDS_BETWEEN_PROGRESS = 2


async def study_deck(
    app: App,
    request: StudyRequest,
    deck: bytes,
    old_deck: bytes | None,
    on_progress: Callable[[StudyStep], Awaitable[None]],
) -> Study:
    sheet = await app.workers.run(read_sheet, deck)
    try:
        old = None if old_deck is None else await app.workers.run(read_sheet, old_deck)
    except BadFile as error:
        raise BadFile(f"In the old deck: {error}") from None

    jobs, next_progress = study(sheet, replace(request, most_work=MOST_WORK), old), 0.0
    try:
        job = next(jobs)
        while True:
            if job.total and time.monotonic() >= next_progress:
                await on_progress(job)
                next_progress = time.monotonic() + SECONDS_BETWEEN_PROGRESS
            workers = app.workers if job.stage is StudyStage.VALUING else app.background
            try:
                result = await workers.run(job.run)
            except FriendlessError as error:
                job = jobs.throw(error)
            else:
                job = jobs.send(result)
    except StopIteration as end:
        found: Study = end.value
        return found
