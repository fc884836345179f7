"""What every use case needs, built once and passed down."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random
from typing import Any

from cachetools import TTLCache

from bot.runtime.config import Config
from bot.runtime.cooldown import Cooldown
from bot.runtime.latest import Latest
from bot.runtime.logo import load_logo
from bot.runtime.processes import BACKGROUND, IMPORTING, TRAINING, Workers
from bot.runtime.single_flight import SingleFlight
from bot.sources.bgg.client import Bgg
from bot.sources.bgg.throttle import shared_budget
from bot.sources.files.held import HeldFiles
from friendless.club.identity import Spellings
from friendless.personalise.elements import Tally
from friendless.shelf.search import TitleIndex
from friendless.wording import N_
from storage.database import Database
from storage.game_names import NameSource

Clock = Callable[[], datetime]


@dataclass
class Limits:
    """For each member."""

    bgg: Cooldown = field(
        default_factory=lambda: Cooldown(5, timedelta(minutes=5), N_("BoardGameGeek allows us only a few requests."))
    )
    files: Cooldown = field(default_factory=lambda: Cooldown(10, timedelta(minutes=1), N_("That's a lot of files.")))
    replies: Cooldown = field(default_factory=lambda: Cooldown(40, timedelta(seconds=3), N_("That's a little fast.")))


@dataclass(frozen=True)
class ListedTitles:
    """The index of the catalogue, or of BGG's names. It is kept until its version changes."""

    version: bytes | None
    index: TitleIndex
    failed_at: datetime | None = None  # to index this version, so `index` is an earlier one


@dataclass(frozen=True)
class KeptTitles:
    index: TitleIndex
    game_ids: frozenset[int]
    shelves: object  # the version of the members' shelves that it was built from
    spellings: Spellings


class Cache:
    """What is worth remembering for ten minutes."""

    def __init__(self, now: Clock) -> None:
        def new(size: int = 10_000) -> TTLCache[Any, Any]:
            return TTLCache(size, 600, timer=lambda: now().timestamp())

        self.present: TTLCache[tuple[int, int], bool] = new()  # (server, member): Discord was asked about them
        self.invited: TTLCache[tuple[int, int], bool] = new()  # (server, member): they were offered the boards
        self.turns: TTLCache[int, int] = new()  # member: whose turn it is among the popular elements
        self.tallies: TTLCache[int | None, dict[str, Tally]] = new()  # server, or None for all
        # (server, whether the lasting ones): their version, and the titles
        self.club_titles: TTLCache[tuple[int, bool], tuple[object, KeptTitles]] = new(400)
        self.listed_titles = dict.fromkeys(NameSource, ListedTitles(None, TitleIndex([])))
        self.warned: TTLCache[str, bool] = new()  # so that a lasting fault is logged only now and then


class App:
    def __init__(self, config: Config, now: Clock, bgg_token: str | None = None, workers: Workers | None = None):
        self.config, self.now = config, now
        self.bgg_logo: tuple[str, bytes] | None = load_logo(config.bgg_logo) if config.bgg_logo else None
        self.db = Database(config.database_url)
        self.bgg = Bgg(config, bgg_token, shared_budget(self.db), now) if bgg_token else None
        self.workers = workers or Workers(config.workers)
        # Processes of their own, so that no chart waits for long work, such as playing a deck, or for a model.
        self.background = workers or Workers(1, BACKGROUND)
        self.importer = workers or Workers(1, IMPORTING, displaces=self.workers)
        self.trainer = workers or Workers(1, TRAINING, displaces=self.workers)
        self._owns_workers = workers is None
        self.limits = Limits()
        self.uploads = asyncio.Semaphore(2)  # files being read at once
        self.held_files = HeldFiles(now)
        self.random = Random()
        self.cache = Cache(now)
        self.single_flight = SingleFlight()
        self.redraws = Latest()  # of each night's message
        self.wake: Callable[[], None] = lambda: None  # the job runner sets this: start on work that is due now

    @property
    def backup_days(self) -> int:
        """For how long the bot keeps its own daily backups. It makes none of PostgreSQL."""
        return self.config.backup_days if self.db.file else 0

    async def close(self) -> None:
        await self.single_flight.close()
        if self.bgg:
            await self.bgg.close()
        if self._owns_workers:
            await self.workers.close()
            await self.background.close()
            await self.importer.close()
            await self.trainer.close()
        await self.db.close()
