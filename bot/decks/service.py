"""Studying a designer's deck, in short steps so that other decks get their turn. Nothing is stored."""

import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.app import App
from bot.decks.reader import read_sheet
from friendless.deck.playing import StudyStage, StudyStep
from friendless.deck.study import Study, StudyRequest, study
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
    # Charts and seatings wait for nothing of a deck that is to be played.
    reader = app.background if request.asks_for_games else app.workers
    sheet = await reader.run(read_sheet, deck)
    try:
        old = None if old_deck is None else await reader.run(read_sheet, old_deck)
    except BadFile as error:
        raise BadFile(f"In the old deck: {error}") from None

    steps, next_progress = study(sheet, replace(request, most_work=MOST_WORK), old), 0.0
    try:
        step = next(steps)
        while True:
            if step.stage is not StudyStage.VALUING and time.monotonic() >= next_progress:
                await on_progress(step)
                next_progress = time.monotonic() + SECONDS_BETWEEN_PROGRESS
            workers = reader if step.stage is StudyStage.VALUING else app.background
            try:
                result = await workers.run(step.run)
            except FriendlessError as error:
                step = steps.throw(error)
            else:
                step = steps.send(result)
    except StopIteration as end:
        found: Study = end.value
        return found
