"""Work that only the newest request needs, such as redrawing a message."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from weakref import WeakValueDictionary


class Latest:
    """For each key, one piece of work runs at a time, and of those that wait only the last is run."""

    def __init__(self) -> None:
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._newest: dict[Hashable, Callable[[], Awaitable[object]]] = {}

    async def run(self, key: Hashable, work: Callable[[], Awaitable[object]]) -> None:
        self._newest[key] = work
        async with self._turns.setdefault(key, asyncio.Lock()):
            if self._newest.get(key) is work:
                await self._newest.pop(key)()
