"""A sample club: 25 invented members with a year of plays, and weeks of posts and reactions behind them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from random import Random
from tempfile import TemporaryDirectory

import simcord

from bot.demo.fake_bgg import Account
from bot.demo.stage import Stage, open_stage
from bot.demo.titles import catalogue, expansion_of
from bot.runtime.processes import Workers
from bot.services import accounts, guilds, learning, nudges, picks, settings, tastes
from bot.services.reasons import Refused
from friendless.days import DAY, WEEK
from friendless.personalise.elements import BOARD_ELEMENTS, DISLIKE, LIKE
from friendless.shelf.games import Game
from storage import members, posts

_TREES = (
    "Alder Birch Cedar Damson Elm Fir Ginkgo Hazel Ivy Juniper Kapok Larch Maple Nutmeg Oak Pine Quince Rowan "
    "Spruce Teak Upas Vine Willow Yew Zelkova"
)
# By place in the list: Alder likes boards, Birch badges, and Elm neither.
_TASTES = ("boards", "badges", "boards", "badges", "nothing", "boards", "badges", "boards")
WEEKS_POSTED = 4
_LOOKS_A_WEEK = 4
SPARE_ACCOUNT = "sample"


@dataclass
class Sample:
    actor: simcord.MemberActor
    account: Account
    taste: str
    keenness: float

    def likes(self, element: str) -> bool:
        return self.taste == ("boards" if element in BOARD_ELEMENTS else "badges")


class SampleClub:
    def __init__(self, stage: Stage) -> None:
        self.stage, self._random = stage, Random(7)
        stage.env.backend.bot_user.name = "Friendless"
        self._catalogue = catalogue(self._random)
        self.you = stage.member("You", organiser=True)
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
        """Live through the club's first weeks with the bot, to end at about the real present."""
        stage = self.stage
        start = max(datetime.now(UTC) - WEEKS_POSTED * WEEK, stage.env.now())
        await stage.go_to(start)
        self._played_until = stage.today - 500 * DAY
        self.play_until(stage.today)
        # Posts fall three days before the present, so that the running week has plays to show.
        weekday = (start - 3 * DAY).weekday()
        await guilds.set_up(stage.app, stage.guild.id, self.you.id, channel_id=stage.channel.id, weekday=weekday)
        for place, sample in enumerate(self.samples):
            await self._enrol(sample, nudged=place < 2)
        await stage.work()
        for _ in range(WEEKS_POSTED):
            await self.next_week(looks=_LOOKS_A_WEEK)
        self.play_until((start + WEEKS_POSTED * WEEK).date())
        await stage.go_to(start + WEEKS_POSTED * WEEK)
        self.spare.queued = 2

    async def next_week(self, looks: int = 0) -> None:
        """Play until the next post, let it go out, and have the sample members respond."""
        stage = self.stage
        guild = await guilds.settings_of(stage.app, stage.guild.id)
        self.play_until(guild.weekly.after(stage.env.now()).date() - DAY)
        await stage.next_post()
        await self._react()
        for sample in self.samples:
            await self._browse(sample, looks)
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
            for game in random.sample(self._catalogue, size)
        ]
        return games + [expansion_of(game) for game in games[: size // 10]]

    async def _enrol(self, sample: Sample, nudged: bool) -> None:
        app, actor, guild_id = self.stage.app, sample.actor, self.stage.guild.id
        await accounts.link(app, actor.id, sample.account.name)
        await tastes.switch_on(app, actor.id)
        rhythm = 2 if nudged else None
        await settings.change_settings(
            app, actor.id, guild_id, actor.name, boards=True, visible=True, nudge_weeks=rhythm
        )

    async def _react(self) -> None:
        async with self.stage.app.db.read() as db:
            latest = await posts.weekly(db, self.stage.guild.id)
        messages = {message.id: message for message in self.stage.channel.history()}
        for post in latest:
            if post.element and post.week_end == latest[0].week_end and post.message_id in messages:
                for sample in self._random.sample(self.samples, 5):
                    await sample.actor.react(messages[post.message_id], LIKE if sample.likes(post.element) else DISLIKE)

    async def _browse(self, sample: Sample, looks: int) -> None:
        """What `/friendless`, its More and Less buttons and `/nudge` do, without the wait for their messages."""
        app, guild_id = self.stage.app, self.stage.guild.id
        async with app.db.read() as db:
            member = await members.get(db, sample.actor.id)
        if not member or not looks:
            return
        for _ in range(looks):
            highlight = await picks.highlight(app, member, guild_id)
            if highlight and highlight.showing_id:
                await learning.respond(
                    app, member.member_id, highlight.showing_id, 1 if sample.likes(highlight.element) else -1
                )
        if self._random.random() < 0.2:
            with suppress(Refused):
                game = (await nudges.make_nudge(app, member.member_id, guild_id)).suggestion.game
                if self._random.random() < 0.4:
                    sample.account.play(game.id, self.stage.today)


@asynccontextmanager
async def open_club() -> AsyncIterator[SampleClub]:
    """Everything is gone afterwards."""
    workers = Workers(1)
    try:
        with TemporaryDirectory() as folder:
            async with open_stage(workers, database_url=f"sqlite:///{folder}/demo.db") as stage:
                stage.app.random.seed(7)
                club = SampleClub(stage)
                await club.found()
                yield club
    finally:
        await workers.close()
