"""The work that the crash drill interrupts, and the state that it is judged by."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

from bot.demo.fake_bgg import FakeBgg
from bot.demo.seeding import seed_shelf
from bot.services.links import Account
from friendless.personalise.elements import DISLIKE, LIKE
from friendless.plays.evidence import Source
from friendless.shelf.games import Shelf
from storage import jobs, members, posts
from storage.database import Database
from storage.jobs import JobKind
from storage.upgrade import upgrade
from tests.drills.clubs import Club, found, make_posts_due
from tests.support import csv_file, games

CLUB = Club(0)
LINKED, IMPORTING = (1, 2), (3, 4)  # members
OLD_GAMES = games(*[0, 1, 2] * 20)
NEW_GAMES = games(*[2, 2, 2] * 20, first_id=10)  # nine gone, nine new, and most of the others played more


def rows(file, query, *values):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute(query, values).fetchall()


def shelves(file):
    """By member, all that a sync, an import or a logged play changes together."""
    parts = {
        "games": "*",
        "plays": "*",
        "imported_plays": "game_id, day, source, kind, quantity, earns_points",
        "players": "game_id, day, times, state",
        "credits": "*",
        "badges": "badge, done, earned_at IS NULL, quiet",
        "members": "source, shelf_size, cfm, friendless, play_days",
    }
    return {
        member_id: [rows(file, f"SELECT {parts[table]} FROM {table} WHERE member_id = ?", member_id) for table in parts]
        for member_id in LINKED + IMPORTING
    }


def state(host):
    queries = {
        "badges": "SELECT member_id, badge, done, earned_at IS NULL, quiet FROM badges",
        "honours": "SELECT * FROM honours",
        "standings": "SELECT * FROM standings",
        "posts": "SELECT element, week_end, message_id IS NULL, likes, dislikes FROM posts",
        "showings": "SELECT member_id, element, response FROM showings WHERE post_id IS NOT NULL",
    }
    stored = {name: sorted(rows(host.database_file, query), key=repr) for name, query in queries.items()}
    channel = [(message.title, dict(message.reactions)) for message in host.discord.messages(CLUB)]
    return {**stored, "shelves": shelves(host.database_file), "channel": channel}


async def make_old_database(file, now):
    long_ago = now - timedelta(days=40)
    async with Database(f"sqlite:///{file}") as database:
        await upgrade(database)
        async with database.write() as db:
            await found(db, CLUB, now)
            for member_id in CLUB.member_ids:
                await members.change(db, member_id, personal_since=long_ago)
            for member_id in LINKED:
                await seed_shelf(
                    db,
                    member_id,
                    Shelf(tuple(OLD_GAMES), ()),
                    Source.BGG,
                    long_ago,
                    Account(member_id, f"member{member_id}", False),
                )
            for member_id in IMPORTING:
                await seed_shelf(db, member_id, Shelf(tuple(OLD_GAMES)), Source.COUNTS, long_ago)


def new_bgg(now):
    bgg = FakeBgg()
    for member_id in LINKED:
        account = bgg.add(f"member{member_id}", NEW_GAMES)
        for number in range(120):  # two pages
            account.play(NEW_GAMES[number % 50].id, now.date() - timedelta(days=number % 30))
    return bgg


class Scenario:
    changes = ()  # the parts of the state that the work must change

    def __init__(self, host):
        self.host = host

    async def begin(self):
        raise NotImplementedError

    async def resume(self):
        """What people do once the bot is back. Scheduled work needs nobody."""

    def answered(self):
        """Whether the bot has taken up all that came by the gateway."""
        return True

    def _database(self):
        return Database(f"sqlite:///{self.host.database_file}")


class Syncs(Scenario):
    changes = ("shelves", "badges")

    async def begin(self):
        async with self._database() as database, database.write() as db:
            await jobs.request(
                db, [jobs.order(JobKind.SYNC, each, datetime.now(UTC), member_id=each) for each in LINKED]
            )


class Imports(Scenario):
    changes = ("shelves", "badges")

    async def begin(self):
        self._answers = [await self.host.discord.slash(CLUB, each, "import", csv_file(NEW_GAMES)) for each in IMPORTING]

    resume = begin  # they send the file again, whether or not it was stored

    def answered(self):
        return all(len(answers) >= 2 for answers in self._answers)  # the report, and the invitation to the boards


class Plays(Scenario):
    changes = ("shelves",)

    async def begin(self):
        # After a crash, only those whose play is not in their list log it again.
        logged = {member_id for (member_id,) in rows(self.host.database_file, "SELECT member_id FROM players")}
        self._answers = [
            await self.host.discord.slash(CLUB, member_id, "played", game=game.name)
            for member_id, game in zip(IMPORTING, OLD_GAMES[::3], strict=False)
            if member_id not in logged
        ]

    resume = begin

    def answered(self):
        return all(len(answers) >= 2 for answers in self._answers)  # the play, and the invitation to the boards


class Posts(Scenario):
    changes = ("channel", "posts", "standings", "honours", "badges")

    async def begin(self):
        async with self._database() as database, database.write() as db:
            await make_posts_due(db, [CLUB], datetime.now(UTC))


class Reactions(Scenario):
    changes = ("posts", "showings")
    _ELEMENTS = ("board:points", "board:variety")

    async def begin(self):
        discord = self.host.discord
        async with self._database() as database, database.write() as db:
            for element in self._ELEMENTS:
                message = discord.add_message(
                    CLUB.channel_id, {"components": [{"type": 17, "components": [{"type": 10, "content": element}]}]}
                )
                where = {"guild_id": CLUB.guild_id, "channel_id": CLUB.channel_id, "message_id": message.id}
                await posts.add(db, **where, element=element, made_at=datetime.now(UTC))
        for message in discord.messages(CLUB):
            for member_id, emoji in zip(CLUB.member_ids[:3], (LIKE, LIKE, DISLIKE), strict=True):
                await discord.react(CLUB, message, member_id, emoji)

    def answered(self):
        return rows(self.host.database_file, "SELECT likes, dislikes FROM posts") == [(2, 1)] * len(self._ELEMENTS)


SCENARIOS = {"syncs": Syncs, "imports": Imports, "posts": Posts, "reactions": Reactions, "plays": Plays}
