"""The real application with no Discord around it, and the ways in which the benchmarks measure and report."""

import asyncio
import gc
import multiprocessing
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import psutil
from discord import Locale, MessageFlags, Permissions
from discord.app_commands import Command

from bot.app import App, Clock
from bot.client import Friendless
from bot.cog import Cog
from bot.runtime.config import Config
from bot.runtime.processes import Workers
from bot.services.sync import note_activity
from bot.ui.readers import note_languages, speak_to_member
from storage.upgrade import upgrade

Result = TypeVar("Result")
AnyCog = TypeVar("AnyCog", bound=Cog)

NOW = datetime(2026, 3, 30, 18, tzinfo=UTC)  # a Monday evening, when a server with the default settings posts
SERVER = 1
_ids = count(1)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="friendless-benchmark-") as folder:
        yield Path(folder)


@asynccontextmanager
async def open_app(
    file: Path, now: Clock = lambda: NOW, workers: Workers | None = None, bgg_token: str | None = None, **settings: Any
) -> AsyncIterator[App]:
    # Unvalidated, so that the host's own FRIENDLESS_ variables cannot point a benchmark at a real database.
    app = App(Config.model_construct(database_url=f"sqlite:///{file}", **settings), now, bgg_token, workers)
    try:
        await upgrade(app.db)
        yield app
    finally:
        await app.close()


def load_cog(kind: type[AnyCog], app: App) -> AnyCog:
    return kind(cast(Friendless, SimpleNamespace(app=app, actions={})))


class Interaction:
    """As much of Discord's interaction as a command needs. Discord answers at once."""

    def __init__(self, member_id: int, name: str | None = None) -> None:
        self.id, self.channel_id = next(_ids), 1
        self.user = SimpleNamespace(id=member_id, display_name=name or f"Player {member_id}", bot=False)
        self.guild = SimpleNamespace(id=SERVER, name="Sample Club", unavailable=False)
        self.guild_id, self.channel, self.permissions = SERVER, None, Permissions(send_messages=True)
        self.locale = self.guild_locale = Locale.british_english
        self.extras: dict[str, object] = {}
        self.response = self.followup = self
        self.acknowledged_at = float("inf")
        self.message = None
        self.answer: dict[str, Any] = {}

    async def defer(self, **_: object) -> None:
        self.acknowledged_at = time.perf_counter()
        await asyncio.sleep(0)

    def is_done(self) -> bool:
        return True

    async def edit_original_response(self, **message: Any) -> SimpleNamespace:
        self.answer = message
        await asyncio.sleep(0)
        return SimpleNamespace(id=next(_ids), channel=SimpleNamespace(id=self.channel_id), flags=MessageFlags())

    send = edit_original_response

    async def delete_original_response(self) -> None:
        await asyncio.sleep(0)

    async def invoke(self, cog: Cog, command: Command[Any, ..., Any], *options: object, **named: object) -> None:
        """A command, with what the client does before and after each."""
        self.client = cog.client
        await speak_to_member(cast(Any, self))
        cog.app.limits.replies.spend(self.user.id, cog.app.now())
        await cast(Any, command.callback)(cog, self, *options, **named)
        await note_activity(cog.app, self.user.id)
        await note_languages(cast(Any, self))


async def in_own_process(work: Callable[..., Coroutine[Any, Any, Result]], *arguments: object) -> Result:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return await asyncio.wrap_future(pool.submit(_run, work, *arguments))


def _run(work: Callable[..., Coroutine[Any, Any, Result]], *arguments: object) -> Result:
    return asyncio.run(work(*arguments))


def best_cpu_seconds(*rivals: Callable[[], object], rounds: int) -> list[float]:
    """The rivals take turns, so that a busy spell of the machine falls on all of them."""
    best = [float("inf")] * len(rivals)
    for _ in range(rounds):
        for place, work in enumerate(rivals):
            gc.collect()
            start = time.process_time()
            work()
            best[place] = min(best[place], time.process_time() - start)
    return best


def megabytes(peak: bool = False, process: int | str = "self") -> float:
    """Resident memory, on Linux. `getrusage` would start a child's peak at its parent's."""
    status = dict(line.split(":", 1) for line in Path(f"/proc/{process}/status").read_text().splitlines())
    return int(status["VmHWM" if peak else "VmRSS"].split()[0]) * 1024 / 1e6


def workers_megabytes(peak: bool = False) -> float:
    return sum(
        megabytes(peak, child.pid) for child in psutil.Process().children() if "bot.runtime.worker" in child.cmdline()
    )


def verdict(finding: str, target: str, met: bool) -> None:
    print(f"  {finding} (target: {target}): {'met' if met else 'MISSED'}", flush=True)
