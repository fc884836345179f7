"""A sample club: 25 invented members with a year of plays, and weeks of posts and reactions behind them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import partial
from random import Random
from tempfile import TemporaryDirectory

import simcord

from bot.demo import box_art
from bot.demo.fake_bgg import Account
from bot.demo.seeding import seed_shelf
from bot.demo.stage import Stage, open_stage
from bot.demo.titles import catalogue, expansion_of
from bot.runtime.cooldown import Cooldown
from bot.runtime.processes import Workers
from bot.services import guilds, languages, links, nudges, settings
from bot.services.languages import Languages, Seen
from bot.services.personalise import learning, tastes
from bot.services.reasons import Refused
from friendless.days import DAY, WEEK
from friendless.personalise.elements import BOARD_ELEMENTS, DISLIKE, LIKE, TITLES
from friendless.plays.evidence import Source
from friendless.shelf.catalogue import BggGame
from friendless.shelf.games import Game, Shelf, Title
from friendless.wording import ENGLISH, known_language
from storage import bgg_games, jobs, members, posts
from storage import guilds as stored_guilds
from storage import personalise as showings
from storage.jobs import JobKind

_TREES = (
    "Alder Birch Cedar Damson Elm Fir Ginkgo Hazel Ivy Juniper Kapok Larch Maple Nutmeg Oak Pine Quince Rowan "
    "Spruce Teak Upas Vine Willow Yew Zelkova"
)
# By place in the list: Alder likes boards, Birch badges, and Elm neither.
_TASTES = ("boards", "badges", "boards", "badges", "nothing", "boards", "badges", "boards")
WEEKS_POSTED = 2
_LOOKS = 16
SPARE_ACCOUNT = "sample"


@dataclass
class Sample:
    actor: simcord.MemberActor
    account: Account
    taste: str
    keenness: float

    def likes(self, element: str) -> bool:
        return self.taste == ("boards" if element in BOARD_ELEMENTS else "badges")

    def vote(self, element: str) -> str:
        return LIKE if self.likes(element) else DISLIKE


class SampleClub:
    def __init__(self, stage: Stage) -> None:
        self.stage, self._random = stage, Random(7)
        stage.env.backend.bot_user.name = "Friendless"
        self.catalogue = [
            game._replace(image=box_art.address_of(game.id)) if game.name.isascii() and game.id % 4 else game
            for game in catalogue(self._random)
        ]
        self.you = stage.member("Visitor", organiser=True)
        self.spare = stage.bgg.add(SPARE_ACCOUNT, self._shelf(60))
        self.samples = [
            Sample(
                stage.member(f"{tree} (sample)"),
                stage.bgg.add(f"sample {tree.lower()}", self._shelf(self._random.choice([12, 20, 30, 45, 60, 90]))),
                _TASTES[place % len(_TASTES)],
                self._random.uniform(0.03, 0.3),
            )
            for place, tree in enumerate(_TREES.split())
        ]
        self._played_until = stage.today

    async def found(self) -> None:
        """The club's first weeks, to end at about the real present.

        Shelves and clicks are stored directly, since living through them takes a minute. The posts are real.
        """
        stage = self.stage
        start = max(datetime.now(UTC) - WEEKS_POSTED * WEEK, stage.env.now())
        present = start + WEEKS_POSTED * WEEK
        await stage.go_to(start)
        self._played_until = stage.today - 500 * DAY
        await self._store_shelves(stage.today)
        # Posts fall three days before the present, so that the running week has plays to show.
        weekday = (start - 3 * DAY).weekday()
        guild = await guilds.set_up(
            stage.app, stage.guild.id, self.you.id, channel_id=stage.channel.id, weekday=weekday
        )
        for sample in self.samples:
            await self._enrol(sample)
        for _ in range(WEEKS_POSTED):
            await self._post(guild.weekly.after(stage.env.now()))
        await self._jump_to(present)
        await self._store_shelves(stage.today)
        await self._store_the_rest()
        await stage.work()
        self.spare.queued = 2

    async def _jump_to(self, moment: datetime) -> None:
        """Without training on the way: once at the end is enough."""
        await self.stage.work()
        async with self.stage.app.db.write() as db:
            await jobs.cancel(db, JobKind.TRAIN, 0)
        await self.stage.env.advance_time((moment - self.stage.env.now()).total_seconds())

    async def _post(self, moment: datetime) -> None:
        await self._jump_to(moment)
        await self._store_shelves(moment.date() - DAY)
        async with self.stage.app.db.write() as db:
            await stored_guilds.change(db, self.stage.guild.id, prepared_at=moment)
        await self.stage.work()
        async with self.stage.app.db.read() as db:
            latest = [post for post in await posts.weekly(db, self.stage.guild.id) if post.made_at >= moment]
        for post in latest:
            if post.element:
                votes = {each.actor.id: [each.vote(post.element)] for each in self._random.sample(self.samples, 5)}
                await learning.record_reactions(self.stage.app, post, votes)

    async def _store_shelves(self, played_until: date) -> None:
        self.play_until(played_until)
        async with self.stage.app.db.write() as db:
            for sample in self.samples:
                account = sample.account
                of_others = {play.game_id for play in account.plays} - {game.id for game in account.games}
                titles = tuple(Title(game.id, game.name) for game in self.catalogue if game.id in of_others)
                shelf = Shelf(tuple(account.shelf()), tuple(account.plays), titles=titles)
                link = links.Account(account.bgg_id, account.name, proven=False)
                await seed_shelf(db, sample.actor.id, shelf, Source.BGG, self.stage.env.now(), link)

    async def _store_the_rest(self) -> None:
        """BGG's facts, what members made of the boards and badges that they saw, and the work that is to come."""
        app, now = self.stage.app, self.stage.env.now()
        async with app.db.write() as db:
            await bgg_games.save(db, [BggGame(game) for game in self.catalogue], now)
            for sample in self.samples:
                member_id = sample.actor.id
                for element in self._random.sample(list(TITLES), min(_LOOKS, len(TITLES))):
                    shown_at = now - self._random.random() * WEEKS_POSTED * WEEK
                    showing_id = await showings.log_showing(db, member_id, element, shown_at, seen=True)
                    await showings.change_showing(db, member_id, showing_id, 1 if sample.likes(element) else -1)
                await members.change(db, member_id, active_at=now)
                await jobs.request(db, [jobs.order(JobKind.SYNC, member_id, now + DAY, member_id=member_id)])
            await learning.ask_for_training(db, now)
        for sample in self.samples[:2]:
            await settings.change_settings(app, sample.actor.id, self.stage.guild.id, sample.actor.name, nudge_weeks=2)
        for sample in self.samples[2:10]:
            with suppress(Refused):
                await nudges.make_nudge(app, sample.actor.id, self.stage.guild.id)

    async def next_week(self) -> None:
        """Play until the next post, let it go out, and have the sample members respond."""
        stage = self.stage
        guild = await guilds.settings_of(stage.app, stage.guild.id)
        self.play_until(guild.weekly.after(stage.env.now()).date() - DAY)
        await stage.next_post()
        await self._react()
        await stage.go_to(stage.env.now() + learning.SOON + timedelta(seconds=1))

    def play_until(self, last: date) -> None:
        random = self._random
        while self._played_until < last:
            self._played_until += DAY
            for account, keenness in [(self.spare, 0.3), *((each.account, each.keenness) for each in self.samples)]:
                if random.random() < keenness:
                    games = [game for game in account.games if not game.expansion]
                    game = random.choices(games, [1 / (2 + place) ** 1.3 for place in range(len(games))])[0]
                    game = random.choice(games) if random.random() < 0.15 else game
                    mate = random.choice(self.samples).account
                    for player in [account, mate] if mate is not account and random.random() < 0.4 else [account]:
                        player.play(game.id, self._played_until)

    def _shelf(self, size: int) -> list[Game]:
        random = self._random
        games = [
            game._replace(
                rating=random.choice([None, None, None, 7, 8, 9]),
                want_to_play=random.random() < 0.12,
                for_trade=random.random() < 0.03,
            )
            for game in random.sample(self.catalogue, size)
        ]
        return games + [expansion_of(game) for game in games[: size // 10]]

    async def _enrol(self, sample: Sample) -> None:
        app, actor = self.stage.app, sample.actor
        await tastes.switch_on(app, actor.id)
        await settings.change_settings(app, actor.id, self.stage.guild.id, actor.name, boards=True, visible=True)
        # As their first command would have, so that posts and DMs are in that language from the start.
        language = known_language(self.stage.language) or ENGLISH
        await languages.note_seen(app, Seen(actor.id, self.stage.guild.id, Languages(language, language)))

    async def _react(self) -> None:
        async with self.stage.app.db.read() as db:
            latest = await posts.weekly(db, self.stage.guild.id)
        messages = {message.id: message for message in self.stage.channel.history()}
        for post in latest:
            if post.element and post.week_end == latest[0].week_end and post.message_id in messages:
                for sample in self._random.sample(self.samples, 5):
                    await self.stage.in_turn(
                        partial(sample.actor.react, messages[post.message_id], sample.vote(post.element))
                    )


def lift_limits(stage: Stage) -> None:
    """The simulator's clock stands still, so no cooldown would ever lapse."""
    for name, limit in vars(stage.app.limits).items():
        if isinstance(limit, Cooldown):
            setattr(stage.app.limits, name, Cooldown(1, timedelta(0), ""))


@asynccontextmanager
async def open_club(language: str = ENGLISH) -> AsyncIterator[SampleClub]:
    """`language` is that of everyone's Discord, and the server's. Everything is gone afterwards."""
    workers = Workers(1)
    try:
        with TemporaryDirectory() as folder:
            async with open_stage(workers, database_url=f"sqlite:///{folder}/demo.db") as stage:
                stage.app.random.seed(7)
                stage.language = language
                lift_limits(stage)
                club = SampleClub(stage)
                await club.found()
                yield club
    finally:
        await workers.close()
