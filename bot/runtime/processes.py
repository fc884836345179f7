"""Heavy work, in other processes. Threads would not do: parsers and matplotlib hold the interpreter's lock."""

import asyncio
import hashlib
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from cachetools import LRUCache

from bot.runtime.single_flight import SingleFlight
from bot.runtime.worker import Allowance, Crowded, Worker
from friendless.errors import Unavailable
from friendless.wording import N_, Deferred, in_language, spoken

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MAX_WAITING = 500
CACHE_BYTES = 8 * 2**20
EVERYDAY = Allowance(seconds=30, megabytes=300, kept_up_to_megabytes=135)
BACKGROUND = Allowance(seconds=30, megabytes=300, kept_up_to_megabytes=135, kept_idle_seconds=3, low_priority=True)
IMPORTING = Allowance(seconds=120, megabytes=1200, kept_up_to_megabytes=0)
TRAINING = Allowance(seconds=1800, megabytes=2000, kept_up_to_megabytes=0, low_priority=True)


class Workers:
    """Jobs queue for threads, each with a process of its own, so a process that dies takes only one job with it."""

    def __init__(self, processes: int, allowance: Allowance = EVERYDAY, displaces: "Workers | None" = None) -> None:
        """To make room, each job first ends the idle processes of `displaces`."""
        self._allowance, self._displaces = allowance, displaces
        self._threads = ThreadPoolExecutor(processes, "worker")
        self._by_thread: dict[int, Worker] = {}
        self._busy: set[Worker] = set()
        self._changing, self._closed = threading.Lock(), False
        self._waiting = 0
        self._idle_timer: threading.Timer | None = None
        self._pictures: LRUCache[bytes, bytes] = LRUCache(CACHE_BYTES, getsizeof=len)
        self._single_flight = SingleFlight()

    async def run(
        self, function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        """The function must be importable from a module, and its arguments and result picklable."""
        if self._waiting >= MAX_WAITING:
            raise Unavailable(Deferred(N_("I'm very busy just now. Please try again in a minute.")))
        job = partial(in_language, spoken(), partial(function, *args, **kwargs))
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, self._run_on_own_worker, job)
        finally:
            self._waiting -= 1

    async def draw(self, chart: Callable[Arguments, bytes], *args: Arguments.args, **kwargs: Arguments.kwargs) -> bytes:
        """Like `run`, but an unchanged picture is not drawn twice."""
        key = hashlib.sha256(repr((pickle.dumps(chart), spoken(), args, kwargs)).encode()).digest()
        picture = self._pictures.get(key)
        if picture is None:
            picture = self._pictures[key] = await self._single_flight.share(
                key, lambda: self.run(chart, *args, **kwargs)
            )
        return picture

    async def close(self) -> None:
        await self._single_flight.close()
        self._threads.shutdown(wait=False, cancel_futures=True)
        await asyncio.to_thread(self._end_workers)

    def _run_on_own_worker(self, job: Callable[[], Result]) -> Result:
        try:
            return self._run_once(job)
        except Crowded:
            return self._run_once(job)  # in a new process, where only the job itself can be to blame

    def _run_once(self, job: Callable[[], Result]) -> Result:
        if self._displaces:
            self._displaces._end_idle_workers()
        with self._changing:
            if self._closed:
                raise Unavailable(Deferred(N_("I'm restarting. Please try again in a minute.")))
            worker = self._by_thread.get(threading.get_ident())
            if not worker or not worker.usable:
                if worker:
                    worker.close()
                worker = self._by_thread[threading.get_ident()] = Worker(self._allowance)
            self._busy.add(worker)
        try:
            return worker.run(job)
        finally:
            with self._changing:
                self._busy.remove(worker)
                self._restart_idle_timer()

    def _restart_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()
        if seconds := self._allowance.kept_idle_seconds:
            self._idle_timer = threading.Timer(seconds, self._end_idle_workers)
            self._idle_timer.daemon = True
            self._idle_timer.start()

    def _end_idle_workers(self) -> None:
        with self._changing:
            for worker in set(self._by_thread.values()) - self._busy:
                worker.close()

    def _end_workers(self) -> None:
        with self._changing:
            self._closed = True
            for worker in self._by_thread.values():
                worker.kill()
        self._threads.shutdown()
        self._end_idle_workers()
