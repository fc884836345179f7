"""Simultaneous requests for one thing share one piece of work."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, TypeVar

Result = TypeVar("Result")


class SingleFlight:
    def __init__(self) -> None:
        self._flying: dict[Hashable, asyncio.Task[Any]] = {}

    def start(self, key: Hashable, work: Callable[[], Coroutine[Any, Any, Result]]) -> asyncio.Task[Result]:
        """The work that is under way for this key, begun now if there is none."""
        if key not in self._flying:
            self._flying[key] = asyncio.create_task(work())
            self._flying[key].add_done_callback(lambda _: self._flying.pop(key))
        return self._flying[key]

    async def share(self, key: Hashable, start: Callable[[], Coroutine[Any, Any, Result]]) -> Result:
        return await asyncio.shield(self.start(key, start))  # one caller giving up must not fail the others

    async def close(self) -> None:
        tasks = list(self._flying.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
