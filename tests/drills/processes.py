"""Starting, watching and ending real `friendless` processes."""

import asyncio
import inspect
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path

from bot.demo import fake_bgg
from bot.runtime import health
from tests.drills import fake_discord

ROOT = Path(__file__).parents[2]


async def until(condition, what, patience=90, pause=0.03):
    """Wait for the condition to hold, and return its value. Patience only keeps a failure from hanging."""
    deadline = time.monotonic() + patience
    while True:
        value = condition()
        if value := await value if inspect.isawaitable(value) else value:
            return value
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}")
        await asyncio.sleep(pause)


class Process:
    def __init__(self, pid, output_file, exit_file):
        self.pid, self._output_file, self._exit_file = pid, output_file, exit_file

    @property
    def output(self):
        return self._output_file.read_text(errors="replace")

    @property
    def exit_code(self):
        """None while it runs; the negative of the signal that killed it."""
        with suppress(FileNotFoundError, ValueError):
            return int(self._exit_file.read_text())
        return None

    async def ended(self):
        await until(lambda: self.exit_code is not None, "the process to end")
        return self

    async def signal(self, number):
        os.kill(self.pid, number)
        return await self.ended()

    def family(self):
        """The live processes among itself and all that it started."""
        alive = []
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                state, _, _, session = stat.read_text().rpartition(")")[2].split()[:4]
                if int(session) == self.pid and state != "Z":
                    alive.append(int(stat.parent.name))
        return alive

    async def kill_family(self):
        if self.family():
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
        await self.ended()


@contextmanager
def launcher():
    """Yields a function that starts a process from the orders that `launcher.py` takes."""
    hosts_own = ("FRIENDLESS_", "DISCORD_TOKEN", "BGG_TOKEN")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(hosts_own)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with (
        tempfile.TemporaryDirectory() as exits,
        subprocess.Popen(
            [sys.executable, "-m", "tests.drills.launcher", exits], cwd=ROOT, env=environment, **pipes
        ) as parent,
    ):

        def launch(**orders):
            print(json.dumps(orders, default=str), file=parent.stdin, flush=True)
            pid = int(parent.stdout.readline())
            return Process(pid, orders["output"], Path(exits, str(pid)))

        yield launch


class Host:
    """A folder in which to run `friendless`, with both tokens set and both stand-ins running."""

    def __init__(self, launch, folder, discord, bgg, settings):
        self.folder, self.discord, self.bgg, self.processes = folder, discord, bgg, []
        self.database_file, self.health_file = folder / "friendless.db", folder / "health.json"
        self._launch = launch
        self._settings = {"health_file": self.health_file, "bgg_interval_seconds": 0, "poll_seconds": 0.1, **settings}

    def start(self, *arguments, discord_url=None, tripwire=None, terminal=None, **changes):
        """`changes` are keys of the config in lower case, or tokens in upper case."""
        values = {"DISCORD_TOKEN": fake_discord.TOKEN, "BGG_TOKEN": fake_bgg.TOKEN, "bgg_url": self.bgg.url}
        environment = {
            key if key.isupper() else f"FRIENDLESS_{key.upper()}": str(value)
            for key, value in (values | self._settings | changes).items()
        }
        output = self.folder / f"process-{len(self.processes)}.log"
        output.touch()
        process = self._launch(
            arguments=arguments,
            folder=self.folder,
            output=output,
            environment=environment,
            discord_url=discord_url or self.discord.url,
            tripwire=tripwire,
            terminal=terminal,
        )
        self.processes.append(process)
        return process

    async def run(self, *arguments, **changes):
        return await self.start(*arguments, **changes).ended()


async def connected(host, *options, **changes):
    """A bot that has started and reports good health."""
    host.health_file.unlink(missing_ok=True)
    bot = host.start("run", *options, **changes)
    await until(lambda: bot.exit_code is not None or not health.problems(host.health_file), "the bot to connect")
    assert bot.exit_code is None, bot.output
    return bot


@asynccontextmanager
async def open_host(launch, folder, discord, bgg=None, **settings):
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(discord.running())
        bgg = await stack.enter_async_context((bgg or fake_bgg.FakeBgg()).running())
        host = Host(launch, folder, discord, bgg, settings)
        try:
            yield host
        except TimeoutError as error:
            for process in host.processes:
                error.add_note(f"Process {process.pid} (exit code {process.exit_code}):\n{process.output[-3000:]}")
            raise
        finally:
            for process in host.processes:
                await process.kill_family()
