"""One worker process, which is killed if its job takes too long or too much memory. Every call here blocks."""

import ctypes
import gc
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, TypeVar, cast

import psutil

from friendless.errors import Unavailable
from friendless.wording import N_, Deferred

Result = TypeVar("Result")

_GLANCE_SECONDS = 0.01
_PR_SET_PDEATHSIG = 1
_PATIENCE = 10  # by the clock, a job gets this many times its seconds
# These are raised in threads, which know no language.
_INTERRUPTED = N_("That was interrupted, perhaps for lack of memory. Please try again.")
_TOO_SLOW = N_(
    "That needed more than {limit} seconds, so I stopped it. If it was a file, try a smaller or plainer one."
)
_TOO_LARGE = N_(
    "That needed more than {limit} MB of memory, so I stopped it. If it was a file, try a smaller or plainer one."
)
_HOST_IS_BUSY = N_("The machine that I run on is too busy just now. Please try the same again in a few minutes.")


@dataclass(frozen=True)
class Allowance:
    """Seconds are of processor time, which a busy host does not use up. Megabytes are the process's resident memory."""

    seconds: float
    megabytes: int
    kept_up_to_megabytes: int  # after a job; a larger process is ended, since Python gives little memory back
    kept_idle_seconds: float | None = None  # None is for ever
    low_priority: bool = False


class Crowded(Unavailable):
    """A job passed the limit on memory in a process that earlier jobs had partly filled."""


class WorkerTraceback(Exception):
    """Where in the worker an error was raised."""


class Worker:
    """Use it from one thread, which must outlive it: Linux ends the process together with that thread."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance, self._used = allowance, False
        self._failure: Unavailable | None = None
        # multiprocessing would add a process to track this one, and import the whole command line into it.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # More threads for numpy would cost memory, and spend processor time on waiting.
            env={"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._jobs, self._answers = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        self._usage = psutil.Process(self._process.pid)
        if allowance.low_priority:
            with suppress(psutil.Error):
                self._usage.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))  # only Windows has that name

    @property
    def usable(self) -> bool:
        return self._process.poll() is None

    def run(self, job: Callable[[], Result]) -> Result:
        message, done = pickle.dumps(job), threading.Event()
        watcher = threading.Thread(target=self._watch, args=(done, self._processor_seconds()))
        watcher.start()
        try:
            self._jobs.write(message)
            self._jobs.flush()
            outcome, trace = pickle.load(self._answers)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
            raise self._failure or Unavailable(Deferred(_INTERRUPTED)) from None
        except Exception:
            self.close()  # the rest of its answer would be taken for the next one
            raise
        finally:
            done.set()
            watcher.join()
            self._used = True
            if self._failure or self._too_large_to_keep():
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
        self._process.wait()
        self._answers.close()
        with suppress(OSError):  # a job that was cut off part-way
            self._jobs.close()

    def _watch(self, done: threading.Event, spent_before: float) -> None:
        seconds, megabytes = self._allowance.seconds, self._allowance.megabytes
        deadline = time.perf_counter() + _PATIENCE * seconds  # a clock that simulators leave alone
        while not done.wait(_GLANCE_SECONDS):
            if self._processor_seconds() - spent_before > seconds:
                self._failure = Unavailable(Deferred(_TOO_SLOW, limit=seconds))
            elif self._megabytes() > megabytes:
                self._failure = (Crowded if self._used else Unavailable)(Deferred(_TOO_LARGE, limit=megabytes))
            elif time.perf_counter() > deadline:
                self._failure = Unavailable(Deferred(_HOST_IS_BUSY))
            else:
                continue
            self.kill()
            return

    def _processor_seconds(self) -> float:
        try:
            spent = self._usage.cpu_times()
        except psutil.NoSuchProcess:
            return 0
        return spent.user + spent.system

    def _too_large_to_keep(self) -> bool:
        return self._megabytes() > self._allowance.kept_up_to_megabytes

    def _megabytes(self) -> float:
        try:
            return self._usage.memory_info().rss / 1e6
        except psutil.NoSuchProcess:
            return 0


def _serve(parent_id: int) -> None:
    _follow(parent_id)
    with os.fdopen(0, "rb") as jobs, os.fdopen(os.dup(1), "wb") as answers:
        os.dup2(2, 1)  # so that a stray print cannot garble an answer
        while jobs.peek(1):
            answers.write(_answer(jobs))
            answers.flush()
            gc.collect(1)  # a figure is a tangle of cycles around a large buffer


def _answer(jobs: IO[bytes]) -> bytes:
    job = pickle.load(jobs)
    try:
        return pickle.dumps((job(), None))
    except Exception as error:
        trace = traceback.format_exc()
        try:
            answer = pickle.dumps((error, trace))
            pickle.loads(answer)
        except Exception:  # a library's error that cannot make the journey must still reach the log
            answer = pickle.dumps((RuntimeError(repr(error)), trace))
        return answer


def _follow(parent_id: int) -> None:
    """Leave Ctrl-C to the bot, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":  # the thread below cannot run while C code holds the interpreter's lock
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)

    def wait() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent_id).wait()
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
