"""The work that the crash drill interrupts, and the state that it is judged by."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, time, timedelta

from bot.demo.fake_bgg import FakeBgg
from bot.demo.seeding import seed_shelf
from bot.services.links import Account
from friendless.club.night_state import NightPlan, Seat, TableSource
from friendless.club.night_times import Schedule
from friendless.club.seating.room import Table
from friendless.days import DAY
from friendless.personalise.elements import DISLIKE, LIKE
from friendless.plays.evidence import Source
from friendless.schedule import local_day
from friendless.shelf.games import Shelf
from storage import guilds, jobs, members, night_schedule, posts
from storage import night as nights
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
        "players": "game_id, day, times, answer, counts",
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
        "nights": "SELECT day, message_id IS NULL, reminded, settled, morning_id IS NULL FROM nights",
        "seats": "SELECT seats.night_id, seats.member_id, title, kept FROM seats JOIN night_tables USING (table_id)",
        "night_records": "SELECT * FROM night_records",
        "showings": "SELECT member_id, element, response FROM showings WHERE post_id IS NOT NULL",
    }
    stored = {name: sorted(rows(host.database_file, query), key=repr) for name, query in queries.items()}
    channel = [(message.title, dict(message.reactions)) for message in host.discord.messages(CLUB)]
    of_nights = [each for each in channel if each[0].startswith("Club night")]  # their jobs run side by side
    channel = [each for each in channel if each not in of_nights] + sorted(of_nights, key=repr)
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


class Nights(Scenario):
    """Last night's question, today's seating and reminder, and the opening of the next night are all due."""

    changes = ("channel", "nights", "seats", "night_records")
    _ZONE = f"UTC{12 - datetime.now(UTC).hour:+}"  # where it is about noon

    async def begin(self):
        now, guild_id = datetime.now(UTC), CLUB.guild_id
        today, opened_at = local_day(now, self._ZONE), now - 5 * DAY
        async with self._database() as database, database.write() as db:
            await guilds.change(db, guild_id, timezone=self._ZONE)
            await night_schedule.save(db, guild_id, Schedule(today + 3 * DAY, time(19), weeks=1, since=today))
            await jobs.request(db, [jobs.order(JobKind.NEXT_NIGHT, guild_id, now, guild_id=guild_id)])
            for day in (today - DAY, today):
                plan = NightPlan(day, time_of_day=time(15, 30))
                night_id = await nights.add(db, guild_id, plan, opened_at, scheduled_for=day)
                heading = {"type": 17, "components": [{"type": 10, "content": f"Out of date, {day}"}]}
                message = self.host.discord.add_message(CLUB.channel_id, {"components": [heading]})
                await nights.change(db, night_id, channel_id=CLUB.channel_id, message_id=message.id)
                people = [Seat(each, f"member{each}", shares_shelf=True) for each in CLUB.member_ids]
                await nights.save_seats(db, night_id, people)
                if day < today:
                    night, table = await nights.get(db, guild_id, night_id), Table(1, CLUB.member_ids[0], ())
                    table_id = await nights.add_table(db, night, table, "Game 1", 5, TableSource.SOLVER, opened_at)
                    await nights.place(db, night_id, CLUB.member_ids, table_id)
                await nights.ask_for_job(db, guild_id, night_id, now)


SCENARIOS = {
    "syncs": Syncs,
    "imports": Imports,
    "posts": Posts,
    "reactions": Reactions,
    "plays": Plays,
    "nights": Nights,
}
