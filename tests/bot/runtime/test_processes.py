import asyncio
import os
import re
import signal
import subprocess
import sys
import time

import psutil
import pytest

from bot.runtime import processes as offload
from bot.runtime.processes import TRAINING, Workers
from bot.runtime.worker import Allowance
from friendless.deck.assignment import TooIntricate
from friendless.errors import Unavailable
from tests.drills.processes import ROOT, until
from tests.support import csv_file, games, say, upload


async def test_an_unchanged_picture_is_drawn_once(workers):
    together = await asyncio.gather(*(workers.draw(os.urandom, 16) for _ in range(5)))
    assert len({*together, await workers.draw(os.urandom, 16)}) == 1
    assert await workers.draw(os.urandom, 17) != together[0]


async def test_a_dead_worker_is_replaced_and_the_queue_is_bounded(monkeypatch):
    pool = Workers(1)
    with pytest.raises(Unavailable, match="interrupted"):
        await pool.run(os._exit, 1)
    monkeypatch.setattr(offload, "MAX_WAITING", 2)
    first, second, third = await asyncio.gather(*(pool.run(os.getpid) for _ in range(3)), return_exceptions=True)
    assert first == second != os.getpid()
    assert "busy" in str(third)
    await pool.close()


STUCK_IN_C = (re.fullmatch, "(a+)+b", "a" * 100)


@pytest.mark.parametrize(
    ("allowance", "job", "message"),
    [
        (Allowance(2, 300, 150), STUCK_IN_C, "more than 2 seconds"),
        (Allowance(60, 100, 100), (os.urandom, 2**29), "more than 100 MB"),
    ],
)
async def test_only_the_job_that_passes_a_limit_fails(allowance, job, message):
    pool = Workers(1, allowance)
    before, broken, after = await asyncio.gather(
        pool.run(os.getpid), pool.run(*job), pool.run(os.getpid), return_exceptions=True
    )
    assert isinstance(broken, Unavailable) and message in str(broken)
    assert not psutil.pid_exists(before) and psutil.pid_exists(after)
    await pool.close()
    assert not psutil.pid_exists(after)


async def test_the_deadline_holds_while_the_simulators_clock_stands_still(stage):
    pool = Workers(1, Allowance(0.3, 300, 150))
    with pytest.raises(Unavailable, match="seconds"):
        await pool.run(*STUCK_IN_C)
    await pool.close()


async def test_an_error_comes_back_with_its_place_and_costs_no_worker(workers):
    worker = await workers.run(os.getpid)
    with pytest.raises(re.error) as raised:
        await workers.run(re.compile, "(")
    assert "in compile" in str(raised.value.__cause__)
    assert await workers.run(print, "stray", flush=True) is None
    assert await workers.run(os.getpid) == worker


@pytest.mark.parametrize(
    ("program", "kind", "words"),
    [
        ("from friendless.deck.assignment import TooIntricate as E; raise E", TooIntricate, "too many ways"),
        ("class Local(Exception): pass\nraise Local('lost')", RuntimeError, "Local.'lost'"),
    ],
)
async def test_so_does_an_error_that_pickle_could_not_rebuild(workers, program, kind, words):
    with pytest.raises(kind, match=words):
        await workers.run(exec, program, {})


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGSTOP")
async def test_a_job_that_is_denied_the_processor_is_waited_for_and_never_blamed():
    pool = Workers(1, Allowance(0.6, 300, 150))
    worker = await pool.run(os.getpid)
    os.kill(worker, signal.SIGSTOP)
    asyncio.get_running_loop().call_later(1, os.kill, worker, signal.SIGCONT)
    assert await pool.run(os.getpid) == worker
    os.kill(worker, signal.SIGSTOP)
    with pytest.raises(Unavailable, match=r"^(?!.*file).*too busy"):
        await pool.run(os.getpid)
    await pool.close()


async def test_a_job_is_not_blamed_for_the_memory_that_others_left():
    pool = Workers(1, Allowance(30, 120, 120))
    fill = "import sys, time; sys.{} = b'x' * 70_000_000; time.sleep(0.1)"
    await pool.run(exec, fill.format("first"), {})
    first = await pool.run(os.getpid)
    await pool.run(exec, fill.format("second"), {})
    assert await pool.run(os.getpid) != first
    await pool.close()


async def test_a_background_worker_gives_way_and_ends_when_it_is_idle():
    pool = Workers(1, Allowance(30, 300, 150, kept_idle_seconds=0.3, low_priority=True))
    worker = await pool.run(os.getpid)
    assert psutil.Process(worker).nice() >= 10
    await pool.run(time.sleep, 0.5)
    await until(lambda: not psutil.pid_exists(worker), "its end", patience=10)
    assert await pool.run(os.getpid) != worker
    await pool.close()


async def test_the_trainer_takes_the_place_of_an_idle_worker_only_and_does_not_stay():
    pool = Workers(1)
    trainer = Workers(1, TRAINING, displaces=pool)
    idle = await pool.run(os.getpid)
    assert not psutil.pid_exists(await trainer.run(os.getpid))
    assert not psutil.pid_exists(idle)
    busy = await pool.run(os.getpid)
    sleeping = asyncio.create_task(pool.run(time.sleep, 600))
    await asyncio.sleep(0.1)
    await trainer.run(os.getpid)
    assert psutil.pid_exists(busy) and not sleeping.done()
    await asyncio.gather(pool.close(), trainer.close(), sleeping, return_exceptions=True)


async def test_a_worker_that_died_idle_fails_no_job_and_closing_waits_for_none():
    pool = Workers(1)
    first = psutil.Process(await pool.run(os.getpid))
    first.kill()
    await until(lambda: first.status() == psutil.STATUS_ZOMBIE and first.num_threads() == 1, "its end")
    second = await pool.run(os.getpid)
    jobs = asyncio.gather(pool.run(time.sleep, 600), pool.run(time.sleep, 600), return_exceptions=True)
    await asyncio.sleep(0.05)
    await pool.close()
    assert not any("seconds" in str(outcome) for outcome in await jobs)
    assert not psutil.pid_exists(second)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can do this")
async def test_a_worker_stuck_in_c_dies_with_a_killed_bot():
    program = """
import asyncio, os, re
from bot.runtime.processes import Workers
pool = Workers(1)
print(asyncio.run(pool.run(os.getpid)), flush=True)
asyncio.run(pool.run(re.fullmatch, "(a+)+b", "a" * 100))
"""
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", program, cwd=ROOT, stdout=subprocess.PIPE)
    worker = psutil.Process(int(await bot.stdout.readline()))

    def ended():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    try:
        started = worker.cpu_times().user
        await until(lambda: worker.cpu_times().user > started + 0.1, "the job to start")
        bot.kill()
        await until(ended, "the worker to end", patience=10)
    finally:
        if not ended():
            worker.kill()
        await bot.communicate()


def test_the_bots_own_process_does_without_matplotlib():
    program = """
import importlib, pkgutil, sys, bot.serve, cogs
for cog in pkgutil.iter_modules(cogs.__path__):
    importlib.import_module(f"cogs.{cog.name}")
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    assert "bot.charts.shelf" in loaded
    assert "matplotlib" not in loaded


@pytest.mark.long
async def test_a_worker_does_without_the_database_and_discord(stage):
    """With them, it would be too large to keep, and every upload would start another."""
    stage.app.workers = own = Workers(1, Allowance(seconds=30, megabytes=500, kept_up_to_megabytes=500))
    try:
        ann = stage.member("ann")
        await upload(stage, ann, csv_file(games(3, 0)))
        await say(stage, ann, "deck")
        await say(stage, ann, "export")
        loaded = set(await own.run(eval, "list(__import__('sys').modules)"))
    finally:
        await own.close()
    assert {"bot.sources.files.upload", "bot.charts.shelf", "bot.decks.reader"} <= loaded
    assert not {"sqlalchemy", "discord", "httpx"} & loaded
