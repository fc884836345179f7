"""Claiming due jobs and running them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

from bot.app import App
from friendless.errors import Unavailable
from friendless.wording import ENGLISH, speak
from storage import jobs
from storage.jobs import Job, Reschedule, Shards

Handler = Callable[[Job], Awaitable[Reschedule | None]]
_SAFE_SHARE = 0.9  # of a lease; the rest lets a request that is under way arrive
log = logging.getLogger(__name__)


@dataclass
class Lane:
    """Kinds of job that share some slots, so that a queue for BGG never holds up a post."""

    handlers: Mapping[str, Handler]
    slots: int
    ready: Callable[[], bool] = lambda: True  # while it is not, due work waits for a later poll
    tasks: set[asyncio.Task[None]] = field(default_factory=set)
    look_again: bool = False


class Runner:
    def __init__(self, app: App, shards: Shards, lanes: Sequence[Lane]) -> None:
        self._app, self._shards, self._lanes = app, shards, lanes
        self._lease = timedelta(seconds=app.config.lease_seconds)
        self._stopped = False

    def wake(self) -> None:
        for lane in self._lanes:
            self._widen(lane)

    async def drain(self) -> None:
        """Run whatever is due, and return when nothing is."""
        self.wake()
        while running := self._running():
            await asyncio.wait(running)

    async def stop(self) -> None:
        self._stopped = True
        running = self._running()
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)

    def _running(self) -> list[asyncio.Task[None]]:
        return [task for lane in self._lanes for task in lane.tasks if not task.done()]

    def _widen(self, lane: Lane) -> None:
        lane.look_again = True
        lane.tasks = {task for task in lane.tasks if not task.done()}
        if len(lane.tasks) < lane.slots and not self._stopped:
            lane.tasks.add(asyncio.create_task(self._work(lane)))

    async def _work(self, lane: Lane) -> None:
        speak(ENGLISH)  # and not the language of whoever woke us
        try:
            while lane.look_again and lane.ready():
                lane.look_again = False
                async with self._app.db.write() as db:
                    job = await jobs.claim(db, lane.handlers, self._app.now(), self._lease, self._shards)
                if job:
                    self._widen(lane)
                    await self._run(job, lane.handlers[job.kind])
                    self.wake()  # one job often makes another due
        except Unavailable:
            pass  # the fault is logged where it was met, and any claim lapses with its lease
        except Exception:
            log.exception("Could not claim or finish a job")

    async def _run(self, job: Job, handler: Handler) -> None:
        work = asyncio.ensure_future(handler(job))
        renewing = asyncio.create_task(self._renew(job, work))
        again: Reschedule | None = Reschedule(
            job.due_at, job.priority, job.failures
        )  # if cut short, it is due as it was
        try:
            again = await work
        except asyncio.CancelledError:
            if self._stopped:
                raise
        except Exception as error:
            pause = timedelta(seconds=min(self._app.config.poll_seconds * 2 ** min(job.failures, 20), 3600))
            again = Reschedule(self._app.now() + pause, job.priority, job.failures + 1)
            expected = isinstance(error, Unavailable)
            level = logging.WARNING if expected else logging.ERROR
            log.log(level, "Job %s %d will be tried again: %s", job.kind, job.subject, error, exc_info=not expected)
        finally:
            renewing.cancel()
            async with self._app.db.write() as db:
                await jobs.finish(db, job, again)

    async def _renew(self, job: Job, work: asyncio.Future[Reschedule | None]) -> None:
        """Hold the lease while the work goes on, and end the work if the job is, or may be, no longer ours."""
        seconds, clock, held = self._lease.total_seconds(), asyncio.get_running_loop().time, True
        with suppress(TimeoutError):
            # Cut off from the database, we cannot learn that another process has the job, so we stop before it can.
            async with asyncio.timeout(_SAFE_SHARE * seconds) as safe:
                while held:
                    await asyncio.sleep(seconds / 4)
                    with suppress(Unavailable):
                        asked_at, until = clock(), self._app.now() + self._lease
                        async with self._app.db.write() as db:
                            held = await jobs.renew(db, job, until)
                        safe.reschedule(asked_at + _SAFE_SHARE * seconds)
        work.cancel()
