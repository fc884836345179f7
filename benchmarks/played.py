"""Logging a table of six with 100,000 plays each, against 100. Run as `python -m benchmarks.played`.

Each member has 300 games. It times all that the command does, from the typed title to the finished reply, and then
its Undo. Only that game is rebuilt, so the cost follows that game's plays.
"""

import asyncio
import statistics
import time
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

from benchmarks import synthetic
from benchmarks.harness import NOW, SERVER, in_own_process, open_app, scratch_folder, verdict
from bot.app import App
from bot.demo.seeding import seed_shelf
from bot.services import played, search
from bot.services.played import Logged, NewPlay
from bot.ui.played import played_message
from bot.ui.render import render
from friendless.days import DAY
from friendless.played.changes import Undo
from friendless.played.table import Actor
from friendless.plays.evidence import Source
from friendless.shelf.games import Game, Shelf
from storage import guilds
from storage.played import from_origins

FEW, MANY = 100, 100_000
GAMES, YEARS, ROUNDS = 300, 10, 9
PEOPLE = {member_id: f"Player {member_id}" for member_id in range(1, 7)}
SHELF = [game for game in synthetic.games(GAMES, Random(0)) if not game.expansion]


def history(plays: int) -> Shelf:
    """The same for all six, who therefore share their most played game. It ends before the plays that are logged."""
    log = synthetic.plays(SHELF, plays, 365 * YEARS, Random(1))
    return Shelf(tuple(SHELF), tuple(play._replace(day=play.day and play.day - 2 * DAY) for play in log))


async def seed(file: Path, plays: int) -> None:
    async with open_app(file) as app, app.db.write() as db:
        for member_id, name in PEOPLE.items():
            await seed_shelf(db, member_id, history(plays), Source.LOG, NOW - DAY)
            await guilds.join(db, SERVER, member_id, name, NOW)


async def log(app: App, game: Game) -> float:
    """All that `/played` does, from the typed title to the rendered reply, in seconds of CPU."""
    start, today = time.process_time(), NOW.date()
    match = await search.match(app, search.Scope(1, SERVER), game.name)
    outcome = await played.log_play(app, NewPlay(f"command:{game.id}", SERVER, 1, PEOPLE, match.game, today, today))
    assert isinstance(outcome, Logged) and len(outcome.credits) == len(PEOPLE)
    render(played_message(outcome), None)
    return time.process_time() - start


async def undo(app: App, game: Game) -> float:
    async with app.db.read() as db:
        [play] = await from_origins(db, [f"command:{game.id}"])
    start = time.process_time()
    await played.change(app, Actor(1, SERVER), play.play_id, Undo())
    return time.process_time() - start


async def main() -> None:
    counts = Counter(play.game_id for play in history(MANY).plays or ())
    ranked = sorted(SHELF, key=lambda game: -counts[game.id])
    middle = len(ranked) // 2
    cases = {"middling games": ranked[middle : middle + ROUNDS], "the most played games": ranked[:ROUNDS]}
    with scratch_folder() as folder:
        for plays in (FEW, MANY):
            await in_own_process(seed, folder / f"{plays}.db", plays)
        async with open_app(folder / f"{FEW}.db") as few, open_app(folder / f"{MANY}.db") as many:
            for app in (few, many):
                await log(app, ranked[-1])  # warms the caches
            for (what, step), (name, games) in product({"Logging": log, "Undoing": undo}.items(), cases.items()):
                times = [(await step(few, game), await step(many, game)) for game in games]
                short, long = (statistics.median(column) for column in zip(*times, strict=True))
                plays = counts[games[ROUNDS // 2].id]
                print(f"{what} a table of six, median of {ROUNDS} of {name} ({plays:,} plays each)")
                verdict(
                    f"{short * 1000:.0f} ms and {long * 1000:.0f} ms, or {long / short:.2f}×",
                    "at most 2×",
                    long <= 2 * short,
                )


if __name__ == "__main__":
    asyncio.run(main())
