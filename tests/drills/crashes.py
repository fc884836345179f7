"""The crash drill: SIGKILL the bot at seeded moments of its work, start it again, and compare with an undisturbed run.

Run it as `python -m tests.drills.crashes`.

A moment is before a write or a commit, or before or after a request. After each kill the database must pass its
integrity checks, and every shelf must be wholly old or wholly new. A restore is then killed at each of its steps.
Tasks interleave differently on each run, so a seed repeats its moment only roughly.
"""

import argparse
import asyncio
import re
import shutil
import signal
import sys
import tempfile
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from tests.drills.fake_discord import FakeDiscord
from tests.drills.processes import launcher, open_host, until
from tests.drills.restores import Restores
from tests.drills.scenarios import CLUB, SCENARIOS, make_old_database, new_bgg, rows, shelves, state

AT_ONCE = 3  # much of a run is waiting for the dead bot's lease to lapse


@dataclass(frozen=True)
class Safeguards:
    transactions: bool = True
    history: bool = True  # the look in the channel
    nonces: bool = False  # Discord forgets them within minutes, so the bot must do without


USUAL, SABOTAGED = Safeguards(), Safeguards(transactions=False, history=False)


@dataclass
class Reference:
    """An undisturbed run."""

    steps: list[str]
    before: dict
    after: dict


@dataclass
class Crash:
    scenario: str
    step: int
    moment: str
    faults: list[str]


class Drill:
    def __init__(self, launch, folder):
        self._launch, self._folder, self._now = launch, folder, datetime.now(UTC)
        self._old_database = folder / "old.db"
        self._turns = asyncio.Semaphore(AT_ONCE)
        self.references = {}

    async def rehearse(self, names):
        await make_old_database(self._old_database, self._now)
        self.references = dict(zip(names, await asyncio.gather(*map(self._undisturbed, names)), strict=True))

    async def crash_by_seed(self, seed, safeguards=USUAL):
        name, random = list(self.references)[seed % len(self.references)], Random(seed)
        crash = None
        while not crash:  # concurrent work can end a few steps sooner than it did undisturbed
            crash = await self.crash(name, random.randint(1, len(self.references[name].steps)), safeguards)
        return crash

    async def crash(self, name, step, safeguards=USUAL):
        """`step` is a number or a description. None if the work ends without reaching it."""
        reference = self.references[name]
        async with self._host(safeguards) as host:
            scenario = SCENARIOS[name](host)
            victim = await _work(host, scenario, step, safeguards)
            if victim.exit_code is None:
                return None
            faults = [] if victim.exit_code == -signal.SIGKILL else [f"the bot ended by itself: {victim.output}"]
            faults += _damage(host.database_file, reference)
            await until(lambda: not victim.family(), "the dead bot's workers to follow it")

            successor = await _start(host)
            await scenario.resume()
            await until(lambda: _finished(host, scenario), f"{name} to finish after step {step}")
            after = state(host)
            faults += [f"the {part} ended up different" for part in after if after[part] != reference.after[part]]
            faults += [f"a traceback: {bot.output}" for bot in (victim, successor) if "Traceback" in bot.output]
            return Crash(name, len(_steps(victim)), _steps(victim)[-1], faults)

    async def _undisturbed(self, name):
        async with self._host() as host:
            scenario, before = SCENARIOS[name](host), state(host)
            steps = _steps(await _work(host, scenario, fatal_step=0))
            after = state(host)
        assert all(after[part] != before[part] for part in scenario.changes), f"{name} did not do its work"
        assert len({title for title, _ in after["channel"]}) == len(after["channel"]), "a message was doubled"
        return Reference(steps, before, after)

    @asynccontextmanager
    async def _host(self, safeguards=USUAL):
        async with self._turns:
            folder = Path(tempfile.mkdtemp(dir=self._folder))
            discord = FakeDiscord([CLUB], honour_nonces=safeguards.nonces, show_history=safeguards.history)
            async with open_host(self._launch, folder, discord, new_bgg(self._now), lease_seconds=2) as host:
                shutil.copy(self._old_database, host.database_file)
                yield host


async def _start(host, **options):
    """Returns once the bot has done what it does on connecting, which ends with asking for training."""

    def training_due():
        return rows(host.database_file, "SELECT due_at FROM jobs WHERE kind = 'train'")

    before = training_due()
    bot = host.start("run", **options)
    await until(lambda: training_due() != before, "the bot to start")
    return bot


async def _work(host, scenario, fatal_step, safeguards=USUAL):
    """Returns the bot once it has finished the work or died."""
    trigger = host.folder / "trigger"
    bot = await _start(host, tripwire={"trigger": trigger, "transactions": safeguards.transactions})
    await until(lambda: not _work_due(host), "the bot to fall idle")
    trigger.write_text(str(fatal_step))
    await scenario.begin()
    await until(lambda: bot.exit_code is not None or _finished(host, scenario), "the work or the kill")
    steps = _steps(bot)
    return await bot.ended() if fatal_step in (*steps, *range(1, len(steps) + 1)) else bot


def _work_due(host):
    # Within five minutes, so that a job which has failed and waits for its next try counts too.
    query = "SELECT kind FROM jobs WHERE due_at < datetime('now', '+5 minutes')"
    return {kind for (kind,) in rows(host.database_file, query)}


def _finished(host, scenario):
    return scenario.answered() and _work_due(host) <= {"train"}


def _steps(bot):
    return re.findall(r"^step \d+: (.*)", bot.output, re.MULTILINE)


def _damage(file, reference):
    if rows(file, "PRAGMA integrity_check") != [("ok",)] or rows(file, "PRAGMA foreign_key_check"):
        return ["the database is damaged"]
    return [
        f"member {member_id}'s shelf is neither old nor new"
        for member_id, shelf in shelves(file).items()
        if shelf not in (reference.before["shelves"][member_id], reference.after["shelves"][member_id])
    ]


async def _drill(launch, folder, seeds, safeguards):
    drill = Drill(launch, folder)
    await drill.rehearse(list(SCENARIOS))
    crashes = await asyncio.gather(*(drill.crash_by_seed(seed, safeguards) for seed in seeds))
    for name, reference in drill.references.items():
        moments = Counter(crash.moment.partition(" to ")[0] for crash in crashes if crash.scenario == name)
        steps = {crash.step for crash in crashes if crash.scenario == name}
        spread = ", ".join(f"{times} {moment}" for moment, times in moments.most_common())
        print(f"{name}: {moments.total()} kills at {len(steps)} of {len(reference.steps)} steps ({spread})")
    for seed, crash in zip(seeds, crashes, strict=True):
        for fault in crash.faults:
            print(f"Seed {seed}, {crash.scenario}, step {crash.step}, {crash.moment}: {fault}")
    failed = sum(bool(crash.faults) for crash in crashes)
    print(f"Kills that left a fault: {failed} of {len(crashes)}")
    return failed


async def _drill_restores(launch, folder):
    restores, failed = Restores(launch, folder), 0
    await restores.rehearse()
    for step, moment in enumerate(restores.steps, 1):
        if faults := await restores.faults_after_a_kill_at(step):
            print(f"Restore, step {step}, {moment}: {'; '.join(faults)}")
            failed += 1
    print(f"Restores killed, at each step in turn, that left a fault: {failed} of {len(restores.steps)}")
    return failed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moments", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--sabotage", action="store_true", help="no transactions, no history: the drill must fail")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.moments)
    with launcher() as launch, tempfile.TemporaryDirectory() as folder:
        failed = asyncio.run(_drill(launch, Path(folder), seeds, SABOTAGED if options.sabotage else USUAL))
        failed += 0 if options.sabotage else asyncio.run(_drill_restores(launch, Path(folder)))
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
