"""The memory of a real `friendless run` and every process that it starts. Run as `python -m benchmarks.memory`.

With `--catalogue`, it has the largest catalogue that is allowed. Linux only.
Discord and BGG are the drills' stand-ins, in this process, which is not counted.
"""

import asyncio
import json
import os
import string
import subprocess
import sys
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

import psutil

from benchmarks import synthetic
from benchmarks.harness import scratch_folder, verdict
from benchmarks.synthetic import seed
from bot.services.personalise.learning import ask_for_training
from bot.sources.files.catalogue import RANKS
from bot.sources.wikidata import MAX_ITEMS
from friendless.shelf.catalogue import WikidataGame
from friendless.shelf.games import Title
from storage import catalogue
from storage.database import Database
from tests.drills.clubs import Club, found, make_posts_due
from tests.drills.fake_discord import FakeDiscord
from tests.drills.processes import ROOT, Host, Process, connected, open_host, until
from tests.drills.scenarios import rows

CLUB = Club(0)
MEMBERS, GAMES = 100, 300
UPLOAD_BYTES = 10_000_000
WITH_CATALOGUE = "--catalogue" in sys.argv
ORDINARY_MB, IMPORT_MB = 300, 450
# A process of its own: the drills' launcher forks, and so would share memory with the bot.
SCRIPT = """
import json, sys
from tests.drills.launcher import _run
_run(**json.loads(sys.argv[1]))
"""


def launch(script: Path, **orders: Any) -> Process:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("FRIENDLESS_")}
    command = [sys.executable, script, json.dumps(orders, default=str)]
    child = subprocess.Popen(command, env=environment | {"PYTHONPATH": str(ROOT)})
    exit_file = script.with_suffix(".exit")
    asyncio.get_running_loop().run_in_executor(None, lambda: exit_file.write_text(str(child.wait())))
    return Process(child.pid, orders["output"], exit_file)


def measure(bot: psutil.Process) -> list[tuple[float, float]]:
    """Each process's RSS and PSS in MB. RSS counts a shared library again in each process; PSS divides it up."""
    found = []
    for process in [bot, *bot.children(recursive=True)]:
        with suppress(psutil.Error):
            # Between fork and exec, a child shows its parent's memory as its own.
            if process is bot or process.cmdline() != bot.cmdline():
                memory = process.memory_full_info()
                found.append((memory.rss / 1e6, memory.pss / 1e6))
    return found


async def watch(name: str, bot: psutil.Process, work: Any, target: int) -> None:
    task, peak_rss, peak_pss = asyncio.ensure_future(work), 0.0, 0.0
    while not task.done():
        sample = await asyncio.to_thread(measure, bot)
        peak_rss = max(peak_rss, sum(rss for rss, _ in sample))
        peak_pss = max(peak_pss, sum(pss for _, pss in sample))
        await asyncio.sleep(0.05)
    await task
    rss, pss = zip(*measure(bot), strict=True)
    parts = " + ".join(f"{each:.0f}" for each in rss)
    print(f"{name}\n  afterwards: RSS {parts} = {sum(rss):.0f} MB, PSS {sum(pss):.0f} MB")
    verdict(f"peak RSS {peak_rss:.0f} MB", f"under {target} MB", peak_rss < target)
    verdict(f"peak PSS {peak_pss:.0f} MB", f"under {target} MB", peak_pss < target)


async def chart_from(host: Host, member_id: int, command: str, **options: Any) -> None:
    answers = await host.discord.slash(CLUB, member_id, command, **options)
    await until(answers.copy, f"the answer to /{command}")
    if not answers[0].body.get("attachments"):
        raise RuntimeError(f"/{command} drew no chart: {answers[0].body}")


async def starting(host: Host, bot: Process) -> None:
    await trained(host)
    await until(lambda: "Posted" in bot.output, "the weekly post")
    if WITH_CATALOGUE:
        await until(lambda: "Indexed" in bot.output, "the catalogue", patience=600)


async def ordinary_use(host: Host) -> None:
    for member_id in range(1, MEMBERS + 1):
        shelf = synthetic.played_games(GAMES, Random(member_id))
        await chart_from(host, 10_000 + member_id, "import", file=("shelf.xml", synthetic.collection_xml(shelf)))
        if member_id == MEMBERS // 2:
            await chart_from(host, 1, "deck", file=("deck.csv", (ROOT / "bot/decks/samples/books.csv").read_bytes()))
    await chart_from(host, 1, "friendless")


async def playing_a_deck(host: Host) -> None:
    """With charts meanwhile, so that both workers are in use."""
    answers = await host.discord.slash(CLUB, 1, "deck", play="deal")
    for member_id in cycle(range(2, MEMBERS + 1)):
        if answers and answers[-1].body.get("attachments"):
            return
        await chart_from(host, member_id, "friendless")
        await asyncio.sleep(0.5)


async def training(host: Host) -> None:
    async with Database(host.database_file) as database, database.write() as db:
        await db.exec_driver_sql("DELETE FROM tastes")
        await ask_for_training(db, datetime.now(UTC))
    await trained(host)


async def trained(host: Host) -> None:
    await until(lambda: rows(host.database_file, "SELECT 1 FROM tastes"), "the model", patience=600, pause=0.2)


def large_uploads() -> dict[str, bytes]:
    """Each as near to the size as whole games or plays allow."""
    random = Random(1)
    shelf = synthetic.played_games(10_000, random)
    log = synthetic.plays(shelf[:1000], 30_000, 3000, random)
    writers = {"plays.json": (partial(synthetic.bgstats_json, shelf[:1000]), log)}
    writers["collection.xml"] = (synthetic.collection_xml, shelf)
    return {
        name: write(items[: len(items) * UPLOAD_BYTES // len(write(items))]) for name, (write, items) in writers.items()
    }


def largest_catalogue() -> tuple[list[Title], list[WikidataGame]]:
    """The names are of 23 characters on average, and one in a hundred is not in the Latin alphabet."""
    random = Random(1)
    words = ["".join(random.choices(string.ascii_lowercase, k=random.randint(3, 9))).title() for _ in range(20_000)]

    def name() -> str:
        return " ".join(random.choices(words, k=random.randint(1, 6))) + ("の囲碁" if random.random() < 0.01 else "")

    ranked = [Title(game_id, name(), 2000) for game_id in range(1, RANKS.max_rows + 1)]
    return ranked, [WikidataGame(title.id, (name(), name())) for title in ranked[:MAX_ITEMS]]


async def main() -> None:
    uploads = large_uploads()
    with scratch_folder() as folder:
        script = folder / "command.py"
        script.write_text(SCRIPT)
        async with open_host(partial(launch, script), folder, FakeDiscord([CLUB])) as host:
            await seed(host.database_file, synthetic.Club(MEMBERS, GAMES))
            async with Database(host.database_file) as database, database.write() as db:
                await found(db, CLUB, datetime.now(UTC))
                await make_posts_due(db, [CLUB], datetime.now(UTC))
            if WITH_CATALOGUE:
                async with Database(host.database_file) as database:
                    await catalogue.load(database, *largest_catalogue())
            bot = await connected(host, BGG_TOKEN="", poll_seconds=2)
            process = psutil.Process(bot.pid)
            target = IMPORT_MB if WITH_CATALOGUE else ORDINARY_MB
            await watch("Starting, with a training and a post at once", process, starting(host, bot), target)
            await watch("Ordinary use", process, ordinary_use(host), ORDINARY_MB)
            await watch("Playing a deck", process, playing_a_deck(host), ORDINARY_MB)
            await asyncio.sleep(5)  # until its worker has ended
            await watch("Training", process, training(host), ORDINARY_MB)
            for member_id, (name, content) in enumerate(uploads.items(), start=20_000):
                work = chart_from(host, member_id, "import", file=(name, content))
                await watch(f"Importing {name}, {len(content) / 1e6:.1f} MB", process, work, IMPORT_MB)


if __name__ == "__main__":
    asyncio.run(main())
