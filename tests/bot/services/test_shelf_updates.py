"""Random lives: a member really plays, and sends exports old and new, links, makes slips and undoes them."""

import os
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from bot.app import App
from bot.demo.fake_bgg import TOKEN, FakeBgg
from bot.runtime.config import Config
from bot.services import accounts, imports, ledger, played, shelf_updates, sync
from bot.services.reasons import Refused
from bot.services.shelf_updates import Done, ShelfQuestion
from friendless.shelf.games import Title
from storage import members, schema
from storage.jobs import Job, JobKind, Priority
from tests.support import bgstats_file, csv_file, games, rows_of

GAMES = range(1, 6)
STEPS = 22


class Life:
    def __init__(self, app, bgg, clock, seed):
        self.app, self.clock, self.random, self.id = app, clock, Random(seed), seed + 1
        self.account = bgg.add(f"member {seed}", games(*[0] * len(GAMES)))
        self.stranger = bgg.add(f"stranger {seed}", games(*[40] * 8, first_id=4))
        self.truth, self.exports, self.undo, self.story = [], [], None, []
        for _ in range(6):
            self._record(self.random.choice(GAMES), self.today - timedelta(days=self.random.randint(1, 40)))
        self.logged = []  # the number and day of each play that was logged in Discord
        self.began = self.today
        self.history = Counter(game for game, _ in self.truth)

    @property
    def today(self):
        return self.clock[0].date()

    def _record(self, game, day):
        self.truth.append((game, day))
        self.account.play(game, day)

    async def _go_through(self, outcome, agreeing=0.8):
        if isinstance(outcome, ShelfQuestion) and self.random.random() < agreeing:
            outcome = await shelf_updates.proceed(self.app, self.id, outcome.ticket, agreed=True)
        if isinstance(outcome, Done):
            self.undo = outcome.ticket or self.undo
            await self.sync()
        return outcome

    async def send(self, file, **options):
        ticket = await shelf_updates.take_ticket(self.app, self.id)
        return await self._go_through(await imports.import_file(self.app, self.id, None, ticket, file[1]), **options)

    async def play(self):
        self._record(self.random.choice(GAMES), self.today)

    async def play_and_log(self):
        """In Discord too. The quick rebuild of one game must agree with the whole one."""
        await self.play()
        game = self.truth[-1][0]
        self.logged.append((len(self.truth), self.today))
        new = played.NewPlay(
            f"{self.id} {len(self.story)}",
            None,
            self.id,
            {self.id: "ann"},
            Title(game, f"Game {game}"),
            self.today,
            self.today,
        )
        await played.log_play(self.app, new)
        quick = await self.ledger(game)
        async with self.app.db.write() as db:
            await ledger.recompute(db, await members.get(db, self.id), self.clock[0])
        assert await self.ledger(game) == quick, f"the two rebuilds differ, after {self.story}"

    async def ledger(self, game):
        rows = [
            set(await rows_of(self.app.db, table, member_id=self.id, game_id=game))
            for table in (schema.games, schema.plays, schema.credits)
        ]
        [member] = await rows_of(self.app.db, schema.members, member_id=self.id)
        badges = await rows_of(self.app.db, schema.badges, member_id=self.id)
        return rows, member.cfm, member.play_days, {row.badge for row in badges if row.earned_at}

    async def wait(self):
        self.clock[0] += timedelta(days=self.random.choice([1, 1, 2, 5, 20]))

    async def fresh_counts(self, **options):
        self.exports.append((len(self.truth), csv_file(self.account.shelf())))
        await self.send(self.exports[-1][1], **options)

    async def fresh_log(self):
        self.exports.append((len(self.truth), bgstats_file(self.account.games, self.truth)))
        await self.send(self.exports[-1][1])

    async def sheet(self):
        rows = "".join(f"{day},Game {game},{game}\n" for game, day in self.truth)
        await self.send(("plays.csv", f"Date,Game,BGG ID\n{rows}".encode()))

    async def old_file(self):
        # Counts that lack a play logged here over a fortnight ago say that it was never counted: see docs/plays.md.
        lost = max((number for number, day in self.logged if day < self.today - timedelta(days=14)), default=0)
        if usable := [file for number, file in self.exports if number >= lost or file[0].endswith(".json")]:
            await self.send(self.random.choice(usable))

    async def link(self):
        await self._go_through(await accounts.link(self.app, self.id, self.account.name))

    async def sync(self):
        await sync.scheduled_sync(self.app, Job(JobKind.SYNC, self.id, self.clock[0], Priority.IDLE, 0, ""))

    async def go_back(self):
        with suppress(Refused):
            self.undo = (await shelf_updates.go_back(self.app, self.id, self.undo or 0)).ticket

    async def slip(self):
        """Someone else's file or name, put right by Undo or by the member's own file."""
        if self.random.random() < 0.5:
            if isinstance(await self._go_through(await accounts.link(self.app, self.id, self.stranger.name)), Done):
                await self.go_back()
        elif isinstance(await self.send(csv_file(self.stranger.games)), Done):
            await (self.go_back() if self.random.random() < 0.5 else self.fresh_counts(agreeing=1))
        self.undo = None  # or the next Undo would bring the slip back

    async def check(self):
        real = Counter(game for game, _ in self.truth)
        held = Counter()
        for row in await rows_of(self.app.db, schema.plays, member_id=self.id):
            held[row.game_id] += row.quantity
        credits = await rows_of(self.app.db, schema.credits, member_id=self.id)
        paid = [(row.game_id, row.prior) for row in credits]
        assert not held - real, f"invented, after {self.story}"
        assert len(paid) == len(set(paid)), f"paid twice, after {self.story}"
        assert not Counter(game for game, _ in paid) - (real - self.history), f"paid too often, after {self.story}"
        assert all(row.day >= self.began for row in credits), f"history was paid, after {self.story}"
        return held == real


@pytest.mark.long
@pytest.mark.usefixtures("with_shortcuts")
@pytest.mark.parametrize("first_seed", range(0, int(os.environ.get("LIVES", 16)), 8))
async def test_no_play_is_ever_invented_or_paid_twice(database, database_url, workers, first_seed):
    clock = [datetime(2026, 1, 1, 12, tzinfo=UTC)]
    async with FakeBgg().running() as bgg:
        config = Config(database_url=database_url, bgg_url=bgg.url, bgg_interval_seconds=0)
        app = App(config, lambda: clock[0], TOKEN, workers)
        app.limits.bgg.spend = lambda *_: None
        for seed in range(first_seed, first_seed + 8):
            life = Life(app, bgg, clock, seed)
            sources = [life.fresh_counts, life.fresh_log, life.link]
            steps = [*sources, life.play, *[life.play_and_log, life.wait] * 2, life.old_file, life.sync]
            careful = seed % 4 == 0
            steps += [] if careful else [life.sheet, life.go_back, life.slip]
            for step in [life.random.choice(sources), *life.random.choices(steps, k=STEPS)]:
                life.story.append(step.__name__)
                await step()
                await life.check()
            await life.fresh_counts(agreeing=1)
            assert await life.check(), f"a play was lost, after {life.story}"
            if careful:  # an undo may rightly turn a play into history
                paid = {row.game_id for row in await rows_of(app.db, schema.credits, member_id=life.id)}
                assert paid >= {game for game, day in life.truth if day > life.began}, f"unpaid, after {life.story}"
        await app.close()
