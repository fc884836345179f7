"""Heavy work, in other processes. Threads would not do: parsers and matplotlib hold the interpreter's lock."""

import asyncio
import hashlib
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import ParamSpec, TypeVar

from cachetools import LRUCache

from bot.runtime.single_flight import SingleFlight
from friendless.errors import Unavailable

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MAX_WAITING = 500
CACHE_BYTES = 32 * 2**20


class Workers:
    def __init__(self, processes: int) -> None:
        self._processes = processes
        self._pool = self._new_pool()
        self._waiting = 0
        self._pictures: LRUCache[bytes, bytes] = LRUCache(CACHE_BYTES, getsizeof=len)
        self._single_flight = SingleFlight()

    async def run(
        self, function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """The function, its arguments and its result must be picklable."""
        if self._waiting >= MAX_WAITING:
            raise Unavailable("I'm very busy just now. Please try again in a minute.")
        pool = self._pool
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, partial(function, *args, **kwargs))
        except BrokenProcessPool:
            if pool is self._pool:
                self._pool = self._new_pool()
            raise Unavailable("That was interrupted, perhaps for lack of memory. Please try again.") from None
        finally:
            self._waiting -= 1

    async def draw(self, chart: Callable[Arguments, bytes], *args: Arguments.args, **kwargs: Arguments.kwargs) -> bytes:
        """Like `run`, but an unchanged picture is not drawn twice."""
        key = hashlib.sha256(repr((pickle.dumps(chart), args, kwargs)).encode()).digest()
        picture = self._pictures.get(key)
        if picture is None:
            picture = self._pictures[key] = await self._single_flight.share(
                key, lambda: self.run(chart, *args, **kwargs)
            )
        return picture

    async def close(self) -> None:
        await self._single_flight.close()
        await asyncio.to_thread(self._pool.shutdown, cancel_futures=True)

    def _new_pool(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self._processes, multiprocessing.get_context("spawn"), initializer=_follow_parent)


def _follow_parent() -> None:
    """Leave Ctrl-C to the bot, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
