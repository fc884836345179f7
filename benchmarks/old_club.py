"""Every member's command and autocomplete, in an old club and in one ten times as large.

Run as `python -m benchmarks.old_club [PATTERN]`, where PATTERN picks cases by name.

The larger club is made of copies, so each game has ten times its owners and plays. Copies agree on a game's facts,
which makes them cheaper to read than real uploads. `/link`, `/deck` and drawing are left out.
"""

import asyncio
import gc
import pkgutil
import re
import shutil
import sqlite3
import statistics
import string
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any, NamedTuple, cast

from discord.app_commands import Command

from benchmarks import synthetic
from benchmarks.harness import NOW, SERVER, Interaction, in_own_process, open_app, scratch_folder, verdict
from bot.app import App
from bot.client import Friendless
from bot.cog import Cog
from bot.demo.seeding import seed_shelf
from bot.services import ledger
from friendless.club.cupboard import Holding
from friendless.days import DAY
from friendless.played.table import Answer, Result, Seat, Table, When
from friendless.plays.evidence import Source
from friendless.shelf.games import Shelf, Title
from storage import cupboard, guilds, members, played, schema

MEMBERS, TABLES, LARGER, YEARS, ROUNDS = 100, 3_900, 10, 5, 5
SHELF, CUPBOARD, SEATS = 60, 80, 4
GAMES = [game for game in synthetic.games(1_800, Random(0)) if not game.expansion]  # the most popular first
POPULARITY = [1 / (10 + rank) for rank in range(len(GAMES))]
FAVOURITE, MIDDLING = GAMES[0], GAMES[60]
FOUNDED = NOW - YEARS * 365 * DAY
ASKER = 1


class Case(NamedTuple):
    command: str
    options: dict[str, Any]
    whole_club: bool = False  # it lists, or adds up, everyone

    def __str__(self) -> str:
        shown = {FAVOURITE.name: "the most played", MIDDLING.name: "a middling one"}
        given = [f"{name}:{shown.get(value, value)}" for name, value in self.options.items() if isinstance(value, str)]
        return " ".join([f"/{self.command}", *given, *(name for name, value in self.options.items() if value is True)])


def person(member_id: int) -> SimpleNamespace:
    return SimpleNamespace(id=member_id, display_name=f"Player {member_id}", bot=False)


def odd_title(number: int) -> str:
    """Close to no other."""
    return "".join(Random(number).choices(string.ascii_uppercase, k=12))


async def _a_short_list() -> bytes:
    return "\n".join(game.name for game in GAMES[:SHELF]).encode()


A_TABLE = {f"player{member_id}": person(member_id) for member_id in range(2, SEATS + 1)}
CASES = [
    *(Case(name, {}) for name in ("help", "friendless", "badges", "nudge", "challenge", "tastes", "settings")),
    *(Case(name, {}) for name in ("plays", "export", "privacy", "unlink", "shelf list")),
    Case("plays", {"period": "this year"}),
    Case("plays", {"period": "all time"}),
    Case("plays", {"game": FAVOURITE.name}),
    Case("whatif", {"game": FAVOURITE.name}),
    Case("game", {"game": MIDDLING.name}),
    Case("game", {"game": FAVOURITE.name}),
    Case("shelf add", {}),
    Case("shelf match", {"really": MIDDLING.name}),
    Case("shelf remove", {}),
    Case("played", {"game": MIDDLING.name}),
    Case("played", {"game": FAVOURITE.name, **A_TABLE}),
    Case("played", {"game": "A title that is new to the club"}),
    Case("tonight", {"minutes": 90, **A_TABLE}),
    Case("import", {"file": SimpleNamespace(filename="games.txt", size=2_000, read=_a_short_list)}),
    Case("leaderboard", {}, whole_club=True),
    Case("plays", {"club": True, "period": "all time"}, whole_club=True),
    Case("shelf list", {"club": True}, whole_club=True),
    Case("cupboard list", {}, whole_club=True),
]
NOT_OF_THE_CLUB = {"deck", "link"}  # the one reads no database, and the other waits for BGG
FOR_ORGANISERS = {"setup", "status", "insights", "approve", "cupboard add", "cupboard remove", "cupboard import"}


async def seed(file: Path) -> None:
    random = Random(1)
    async with open_app(file) as app, app.db.write() as db:
        await guilds.ensure(db, SERVER)
        held = [Holding(game, 1, FOUNDED.date(), None, True) for game in GAMES[: 2 * CUPBOARD : 2]]
        await cupboard.save(db, SERVER, held, FOUNDED)
        for member_id in range(1, MEMBERS + 1):
            owned = {FAVOURITE if member_id == ASKER else GAMES[-3], *random.choices(GAMES, POPULARITY, k=SHELF)}
            await seed_shelf(db, member_id, Shelf(tuple(sorted(owned)), ()), Source.LOG, FOUNDED)
            await guilds.join(db, SERVER, member_id, f"Player {member_id}", FOUNDED)
        await played.add(db, {f"table:{number}": _table(number, random) for number in range(TABLES)})
        await db.execute(schema.players.update().values(counts=True))
        for member_id in range(1, MEMBERS + 1):
            await ledger.recompute(db, await members.ensure(db, member_id, NOW), NOW)


def _table(number: int, random: Random) -> Table:
    made_at = FOUNDED + (NOW - DAY - FOUNDED) * number / TABLES
    [game], people = random.choices(GAMES, POPULARITY), random.sample(range(1, MEMBERS + 1), SEATS)
    seats = tuple(Seat(each, f"Player {each}", Answer.YES, logger=each == people[0]) for each in people)
    result = Result.won_by(people[-1:], scores={each: random.randint(0, 99) for each in people})
    return Table(SERVER, Title(game.id, game.name), When(made_at.date(), 1, True), seats, 0, SEATS, made_at, result)


def enlarge(file: Path) -> None:
    """More people with the same shelves and tables, so every game has ten times its owners and its plays."""
    shifted = {"member_id": f"member_id + :copy * {MEMBERS}", "play_id": f"play_id + :copy * {TABLES}"}
    shifted["origin"] = "origin || ':' || :copy"
    with closing(sqlite3.connect(file)) as db, db:
        for table in schema.metadata.sorted_tables:
            if {"member_id", "play_id"} & set(table.c.keys()):
                names = [f'"{name}"' for name in table.c.keys()]  # noqa: SIM118
                values = [shifted.get(name.strip('"'), name) for name in names]
                db.execute(f"CREATE TEMP TABLE original AS SELECT * FROM {table.name}")
                db.executemany(
                    f"INSERT INTO {table.name} ({', '.join(names)}) SELECT {', '.join(values)} FROM original",
                    [{"copy": copy} for copy in range(1, LARGER)],
                )
                db.execute("DROP TABLE original")
        db.execute("UPDATE memberships SET name = 'Player ' || member_id")


class Moments:
    """A clock that moves at each command, as the limits on a member's pace expect."""

    def __init__(self) -> None:
        self.moment = NOW

    def __call__(self) -> datetime:
        return self.moment


class Club:
    def __init__(self, app: App, clock: Moments) -> None:
        self.app, self.clock, self.client = app, clock, Friendless(app, polling=False)

    async def open(self) -> None:
        for module in pkgutil.iter_modules(import_module("cogs").__path__):
            await import_module(f"cogs.{module.name}").setup(self.client)
        found = [each for each in self.client.tree.walk_commands() if isinstance(each, Command)]
        self.commands = {each.qualified_name: each for each in found}
        missing = self.commands.keys() - {case.command for case in CASES} - NOT_OF_THE_CLUB - FOR_ORGANISERS
        assert not missing, f"These commands need a case: {missing}"

    async def run(self, case: Case) -> None:
        self.clock.moment += timedelta(seconds=7)
        command, interaction = self.commands[case.command], Interaction(ASKER)
        await interaction.invoke(cast(Cog, command.binding), command, **case.options)
        assert interaction.answer, f"{case} gave no answer"

    def autocompletes(self) -> Iterator[tuple[str, str]]:
        for name, command in self.commands.items():
            if name not in FOR_ORGANISERS:
                yield from ((name, option.name) for option in command.parameters if option.autocomplete)

    async def keystroke(self, name: str, option: str) -> None:
        command = self.commands[name]
        suggest: Any = command._params[option].autocomplete
        cog = [command.binding] if getattr(suggest, "pass_command_binding", False) else []
        await suggest(*cog, Interaction(ASKER), "har" if option in ("game", "really") else "")


async def cpu_seconds(work: Callable[[], Awaitable[None]]) -> float:
    gc.collect(1)
    start = time.process_time()
    await work()
    return time.process_time() - start


async def prepare(club: Club, case: Case, round_number: int) -> Case:
    """So that each round does the work again, and is not told that it has been done."""
    if case.command == "leaderboard":  # Discord is not here to say who is still in the server
        club.app.cache.present.update({(SERVER, each): True for each in range(1, LARGER * MEMBERS + 1)})
    if case.command == "tonight":
        return case._replace(options={**case.options, "day": str(NOW.date() + round_number * DAY)})
    if case.command == "played" and case.options["game"] not in (FAVOURITE.name, MIDDLING.name):
        return case._replace(options={"game": odd_title(50 + round_number)})
    if case.command == "played":
        return case._replace(options={**case.options, "day": str(NOW.date() - round_number * DAY)})
    if case.command in ("shelf remove", "shelf match"):
        title = odd_title(round_number) if case.command == "shelf match" else GAMES[100 + round_number].name
        await club.run(Case("shelf add", {"game": title}))
        return case._replace(options={**case.options, "game": title})
    if case.command == "shelf add":
        return case._replace(options={"game": GAMES[200 + round_number].name})
    return case


def report(name: str, times: list[list[float]], most: int) -> None:
    """The first round warms the caches."""
    small, large = (statistics.median(column) for column in zip(*times[1:], strict=True))
    finding = f"{name}: {small * 1000:.1f} ms and {large * 1000:.1f} ms, or {large / small:.1f}×"
    verdict(finding, f"at most {most}×", large <= most * small)


async def compare(clubs: list[Club], wanted: str) -> None:
    for name, option in clubs[0].autocompletes():
        if re.search(wanted, label := f"typing /{name} {option}"):
            times = [
                [await cpu_seconds(partial(club.keystroke, name, option)) for club in clubs] for _ in range(ROUNDS + 1)
            ]
            report(label, times, 3)
    for case in (case for case in CASES if re.search(wanted, str(case))):
        times = [
            [await cpu_seconds(partial(club.run, await prepare(club, case, number))) for club in clubs]
            for number in range(ROUNDS + 1)
        ]
        report(str(case), times, 12 if case.whole_club else 3)


async def after_a_play(club: Club, title: Callable[[int], str], name: str) -> None:
    keystroke, times = partial(club.keystroke, "played", "game"), []
    for number in range(ROUNDS + 1):
        await keystroke()
        warm = await cpu_seconds(keystroke)
        await club.run(Case("played", {"game": title(number), **A_TABLE}))
        times.append([warm, await cpu_seconds(keystroke)])
    report(f"a warm keystroke, and one just after a play of {name}", times, 2)


async def main(wanted: str) -> None:
    with scratch_folder() as folder:
        await in_own_process(seed, folder / "small.db")
        enlarge(Path(shutil.copyfile(folder / "small.db", folder / "large.db")))
        clock = Moments()
        async with open_app(folder / "small.db", clock) as small, open_app(folder / "large.db", clock) as large:
            clubs = [Club(small, clock), Club(large, clock)]
            for club in clubs:
                await club.open()
            print(f"{MEMBERS} members with {TABLES:,} tables, and {LARGER} times that; medians of {ROUNDS}")
            await compare(clubs, wanted)
            if re.search(wanted, "keystroke"):
                await after_a_play(clubs[1], lambda number: GAMES[1 + number].name, "a known game")
                await after_a_play(clubs[1], lambda number: odd_title(100 + number), "a new title")


if __name__ == "__main__":
    asyncio.run(main(" ".join(sys.argv[1:])))
