"""One worker process, which is killed if its job takes too long or too much memory. Every call here blocks."""

import ctypes
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import TypeVar

import psutil

from friendless.errors import Unavailable

Result = TypeVar("Result")

_GLANCE_SECONDS = 0.01
_PR_SET_PDEATHSIG = 1
_INTERRUPTED = "That was interrupted, perhaps for lack of memory. Please try again."
_STOPPED = "That needed more than {}, so I stopped it. If it was a file, try a smaller or plainer one."


@dataclass(frozen=True)
class Allowance:
    """Megabytes are of the whole process's resident memory."""

    seconds: float
    megabytes: int
    kept_up_to_megabytes: int  # after a job; a larger process is ended, since Python gives little memory back


class WorkerTraceback(Exception):
    """Where in the worker an error was raised."""


class Worker:
    """Use it from one thread, which must outlive it: Linux ends the process together with that thread."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance, self._failure = allowance, _INTERRUPTED
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        with far_end:
            self._process.start()
        self._usage = psutil.Process(self._process.pid)

    @property
    def usable(self) -> bool:
        return not self._pipe.closed and self._process.is_alive()

    def run(self, job: Callable[[], Result]) -> Result:
        done = threading.Event()
        watcher = threading.Thread(target=self._watch, args=(done,))
        watcher.start()
        try:
            self._pipe.send(job)
            outcome, trace = self._pipe.recv()
        except (EOFError, OSError):
            self._pipe.close()
            raise Unavailable(self._failure) from None
        finally:
            done.set()
            watcher.join()
            if self._pipe.closed or self._failure != _INTERRUPTED or self._too_large_to_keep():
                self.close()
        if trace:
            raise outcome from WorkerTraceback(trace)
        result: Result = outcome
        return result

    def kill(self) -> None:
        """Safe from any thread."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.join()
        self._pipe.close()

    def _watch(self, done: threading.Event) -> None:
        deadline = time.perf_counter() + self._allowance.seconds  # a clock that simulators leave alone
        while not done.wait(_GLANCE_SECONDS):
            if time.perf_counter() > deadline:
                self._failure = _STOPPED.format(f"{self._allowance.seconds:g} seconds")
            elif self._megabytes() > self._allowance.megabytes:
                self._failure = _STOPPED.format(f"{self._allowance.megabytes} MB of memory")
            else:
                continue
            self.kill()
            return

    def _too_large_to_keep(self) -> bool:
        return self._megabytes() > self._allowance.kept_up_to_megabytes

    def _megabytes(self) -> float:
        try:
            return self._usage.memory_info().rss / 1e6
        except psutil.NoSuchProcess:
            return 0


def _serve(pipe: Connection) -> None:
    _follow_parent()
    with suppress(EOFError, ConnectionError):
        while True:
            _do_one(pipe)
            gc.collect(1)  # a figure is a tangle of cycles around a large buffer


def _do_one(pipe: Connection) -> None:
    job = pipe.recv()
    try:
        pipe.send((job(), None))
    except Exception as error:
        pipe.send((error, traceback.format_exc()))


def _follow_parent() -> None:
    """Leave Ctrl-C to the bot, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":  # the thread below cannot run while C code holds the interpreter's lock
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()
