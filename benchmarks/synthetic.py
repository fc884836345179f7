"""Made-up shelves in the shapes that BGG and BG Stats give them, and databases full of their owners."""

import json
import sqlite3
import uuid
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from random import Random
from xml.sax.saxutils import escape

from benchmarks.harness import NOW, SERVER, in_own_process, open_app
from bot.app import App
from bot.demo.seeding import seed_shelf
from bot.services import week
from bot.services.links import Account
from bot.services.personalise import learning
from friendless.days import DAY, WEEK
from friendless.personalise.elements import TITLES
from friendless.plays.evidence import Source
from friendless.shelf.games import Game, Play, Shelf
from storage import guilds, members, personalise, posts, schema
from storage.jobs import Job, JobKind

_FIRST_WORDS = ("Harbour", "Clockwork", "Saffron", "Lantern", "Glacier", "Château", "Rails & Rivers", "Ember")
_LAST_WORDS = ("Traders", "Dynasty", "Expedition", "of the North", "Gardens: Second Edition", "Duel", "Guild")


def games(count: int, random: Random) -> list[Game]:
    """With no plays yet. One in six is an expansion, and low ids are on many shelves."""
    return [
        Game(
            id=game_id,
            name=f"{random.choice(_FIRST_WORDS)} {random.choice(_LAST_WORDS)} {game_id}",
            plays=0,
            expansion=game_id % 6 == 0,
            rating=random.choice([None, None, 6.0, 7.0, 7.5, 9.0]),
            bgg_rating=round(random.uniform(5.5, 8.6), 5),
            min_players=random.randint(1, 3),
            max_players=random.randint(4, 6),
            minutes=random.choice([20, 30, 45, 60, 90, 120, 180]),
            want_to_play=random.random() < 0.1,
        )
        for game_id in random.sample(range(1, 10 * count), count)
    ]


def played_games(count: int, random: Random) -> list[Game]:
    """About two in five unplayed, and a long tail of favourites."""
    return [game._replace(plays=int(random.lognormvariate(0.4, 1.4))) for game in games(count, random)]


def plays(shelf: Sequence[Game], count: int, days: int, random: Random) -> list[Play]:
    """Spread over the days before `NOW`, oldest first."""
    chosen = random.choices(shelf, [random.lognormvariate(0, 1.4) for _ in shelf], k=count)
    ages = sorted((random.randint(1, days) for _ in chosen), reverse=True)
    return [Play(n, game.id, NOW.date() - age * DAY) for n, (game, age) in enumerate(zip(chosen, ages, strict=True), 1)]


def collection_xml(shelf: Sequence[Game]) -> bytes:
    """As BGG answers with stats=1: most of a row is images, statistics and ranks that we have no use for."""
    items = "".join(map(_item, shelf))
    head = '<?xml version="1.0" encoding="utf-8" standalone="yes"?>'
    return f'{head}\n<items totalitems="{len(shelf)}" pubdate="{NOW:%a, %d %b %Y %T %z}">\n{items}</items>'.encode()


def _item(game: Game) -> str:
    picture = f"https://images.example/{uuid.UUID(int=game.id).hex[-22:]}"
    signature = f"{game.id:x>27}="
    return f"""\
<item objecttype="thing" objectid="{game.id}" subtype="boardgame" collid="{70_000_000 + game.id}">
    <name sortindex="1">{escape(game.name)}</name>
    <yearpublished>{1995 + game.id % 30}</yearpublished>
    <image>{picture}__original/img/{signature}/0x0/filters:format(jpeg)/pic{game.id}.jpg</image>
    <thumbnail>{picture}__thumb/img/{signature}/fit-in/200x150/filters:strip_icc()/pic{game.id}.jpg</thumbnail>
    <stats minplayers="{game.min_players}" maxplayers="{game.max_players}" minplaytime="{game.minutes}"
           maxplaytime="{game.minutes}" playingtime="{game.minutes}" numowned="{900 + game.id}">
        <rating value="{game.rating or "N/A"}">
            <usersrated value="{400 + game.id}"/>
            <average value="{game.bgg_rating}"/>
            <bayesaverage value="6.41873"/>
            <stddev value="1.32451"/>
            <median value="0"/>
            <ranks>
                <rank type="subtype" id="1" name="boardgame" friendlyname="Board Game Rank" value="{game.id}"
                      bayesaverage="6.41873"/>
                <rank type="family" id="5497" name="strategygames" friendlyname="Strategy Game Rank"
                      value="{1 + game.id // 3}" bayesaverage="6.53119"/>
            </ranks>
        </rating>
    </stats>
    <status own="1" prevowned="0" fortrade="0" want="0" wanttoplay="{game.want_to_play:d}" wanttobuy="0" wishlist="0"
            preordered="0" lastmodified="2024-03-09 11:42:17"/>
    <numplays>{game.plays}</numplays>
</item>
"""


def bgstats_json(shelf: Sequence[Game], log: Sequence[Play]) -> bytes:
    """With the scores, places and ids that make up most of a real export."""
    listed = [
        {
            "id": game.id,
            "uuid": str(uuid.UUID(int=game.id)),
            "bggId": game.id,
            "name": game.name,
            "isBaseGame": not game.expansion,
            "isExpansion": game.expansion,
            "minPlayerCount": game.min_players,
            "maxPlayerCount": game.max_players,
            "maxPlayTime": game.minutes,
            "urlImage": f"https://images.example/original/pic{game.id}.jpg",
            "copies": [{"uuid": str(uuid.UUID(int=game.id + 2**64)), "statusOwned": True}],
        }
        for game in shelf
    ]
    logged = [
        {
            "uuid": str(uuid.UUID(int=play.id + 2**96)),
            "gameRefId": play.game_id,
            "playDate": f"{play.day} 19:30:00",
            "entryDate": f"{play.day} 22:05:00",
            "ignored": False,
            "durationMin": 75,
            "locationRefId": 1,
            "playerScores": [
                {"playerRefId": seat, "score": str(play.id % 90 + seat), "winner": seat == 3, "seatOrder": seat}
                for seat in (1, 2, 3)
            ],
        }
        for play in log
    ]
    players = [{"id": seat, "name": f"Player {seat}"} for seat in (1, 2, 3)]
    return json.dumps({"games": listed, "plays": logged, "players": players, "userInfo": {"meRefId": 1}}).encode()


@dataclass(frozen=True)
class Club:
    """One server, whose members have the ids from 1 up. All are linked, on the boards, and have personal picks on."""

    members: int
    games: int  # on each shelf
    originals: int = 100  # stocked by the product's own code; the other members are copies, made by SQL
    running: bool = False  # last week is posted, and the model is trained


async def seed(file: Path, club: Club) -> None:
    # Elsewhere, so that the memory which seeding frees cannot hide any growth in the process being measured.
    await in_own_process(_seed, file, club)


async def _seed(file: Path, club: Club) -> None:
    async with open_app(file) as app:
        async with app.db.write() as db:
            await guilds.ensure(db, SERVER)
            await guilds.change(db, SERVER, channel_id=1, posts_since=NOW - 4 * WEEK)
        for member_id in range(1, club.originals + 1):
            await _stock_original(app, member_id, club.games)
    _copy_members(file, club)
    if club.running:
        async with open_app(file) as app:
            await week.close_week(app, SERVER, NOW)
            async with app.db.write() as db:
                for post in await posts.weekly(db, SERVER):
                    await posts.change(db, post.post_id, message_id=post.post_id)
            await learning.retrain(app, Job(JobKind.TRAIN, 0, NOW, 0, 0, ""))


async def _stock_original(app: App, member_id: int, size: int) -> None:
    """Linked four weeks ago and synced today, so that the plays in between score. About three plays a week."""
    random, linked_at = Random(member_id), NOW - 4 * WEEK
    shelf = played_games(size, random)
    log = plays(shelf, random.randint(50, 250), 365, random)
    async with app.db.write() as db:
        for moment in (linked_at, NOW):
            so_far = tuple(play for play in log if play.day and play.day < moment.date())
            account = Account(member_id, f"player{member_id}", proven=False)
            await seed_shelf(db, member_id, Shelf(tuple(shelf), so_far), Source.BGG, moment, account)
        await members.change(db, member_id, personal_since=linked_at)
        await guilds.join(db, SERVER, member_id, f"Player {member_id}", linked_at)
        for element in random.choices(list(TITLES), k=10):
            shown_at = NOW - timedelta(days=random.randint(1, 27))
            showing_id = await personalise.log_showing(db, member_id, element, shown_at, seen=True)
            await personalise.change_showing(db, member_id, showing_id, response=random.choice([1, 1, 0, 0, 0, -1]))


def _copy_members(file: Path, club: Club) -> None:
    """All but the play logs, which neither `/friendless` nor the boards read."""
    copied = (schema.members, schema.memberships, schema.games, schema.credits, schema.badges, schema.showings)
    with closing(sqlite3.connect(file, isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = OFF")  # or the disk would hold everything twice
        for table in copied:
            names = [column.name for column in table.c if column.name != "showing_id"]
            values = [f"{name} + :shift" if name in ("member_id", "bgg_id") else name for name in names]
            db.execute(f"CREATE TEMP TABLE original AS SELECT * FROM {table.name}")
            db.execute("BEGIN")
            db.executemany(
                f"INSERT INTO {table.name} ({', '.join(names)}) SELECT {', '.join(values)} FROM original",
                [{"shift": shift} for shift in range(club.originals, club.members, club.originals)],
            )
            db.execute("COMMIT")
            db.execute("DROP TABLE original")
        db.execute("UPDATE memberships SET name = 'Player ' || member_id")
        db.execute("PRAGMA journal_mode = WAL")
