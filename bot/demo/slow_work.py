"""Keeping the demo's page in use during slow work.

The simulator locks its page until the bot has nothing left to do. So the driver runs the bot's long jobs for it,
the bot says that it is waiting for something outside, and the driver redraws the page as answers arrive.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import simcord

from bot.runtime.processes import Arguments, Result, Workers

_Errand = tuple[Callable[[], Any], asyncio.Future[Any]]


class Detached(Workers):
    def __init__(self, env: simcord.Env, workers: Workers, stirred: asyncio.Event) -> None:
        """`stirred` is set around each job, when the bot may have something new to show."""
        super().__init__(1)
        self._env, self._workers, self._stirred = env, workers, stirred
        self._errands: asyncio.Queue[_Errand] = asyncio.Queue()

    async def run(
        self, function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._errands.put_nowait((partial(function, *args, **kwargs), answer))
        with suppress(simcord.SetupError):  # the driver itself asked, so the page is not waiting for this
            await self._env.external_wait(asyncio.wait([answer]), reason="slow work")
        return await answer

    async def serve(self) -> None:
        """For a task of the driver's."""
        while True:
            job, answer = await self._errands.get()
            self._stirred.set()
            try:
                settle = partial(answer.set_result, await self._workers.run(job))
            except Exception as error:
                settle = partial(answer.set_exception, error)
            if not answer.done():
                settle()
            self._stirred.set()
