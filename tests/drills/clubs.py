"""Sample clubs, put straight into a database, whose weekly post is owed."""

from dataclasses import dataclass
from datetime import timedelta

from bot.demo.seeding import seed_shelf
from friendless.plays.evidence import Source
from friendless.shelf.games import Play, Shelf
from storage import guilds, jobs, members
from storage.jobs import JobKind
from tests.support import games

MEMBERS = 5  # enough for a post of several messages


@dataclass(frozen=True)
class Club:
    number: int

    @property
    def guild_id(self):
        return (2**37 + self.number) << 22  # the size of a real id; neighbours fall on neighbouring shards

    @property
    def channel_id(self):
        return self.guild_id + 1

    @property
    def member_ids(self):
        return [self.guild_id + 2 + seat for seat in range(MEMBERS)]


async def found(db, club, now):
    """Its members made first plays in the week just ended, and its post's hour is the present one."""
    long_ago = now - timedelta(days=20)
    await guilds.ensure(db, club.guild_id)
    schedule = {"weekday": now.weekday(), "hour": now.hour, "posts_since": now - timedelta(days=2)}
    await guilds.change(db, club.guild_id, channel_id=club.channel_id, **schedule)
    shelf = tuple(games(*[0] * 12))
    for seat, member_id in enumerate(club.member_ids):
        await members.ensure(db, member_id, long_ago)
        await guilds.join(db, club.guild_id, member_id, f"member{member_id}", long_ago)
        plays = tuple(Play(game, game, now.date() - timedelta(days=game)) for game in range(1, seat + 2))
        await seed_shelf(db, member_id, Shelf(shelf, ()), Source.LOG, long_ago)
        await seed_shelf(db, member_id, Shelf(shelf, plays), Source.LOG, now)


async def make_posts_due(db, clubs, now):
    await jobs.request(db, [jobs.order(JobKind.POST, club.guild_id, now, guild_id=club.guild_id) for club in clubs])
