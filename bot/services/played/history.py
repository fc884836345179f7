"""A group's history: many tables at once. They score nothing, and wait for one That's me from each member."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import NamedTuple

from bot.app import App
from bot.services import ledger
from bot.services.played.following import lock, own_copies, refusing, title_to_store
from bot.services.reasons import Refused
from friendless.club.games import ClubGames
from friendless.played.changes import Context, NotMe, Objection, ThatsMe, apply, require_players
from friendless.played.table import Actor, Answer, Result, Seat, Table, When
from friendless.shelf.games import Title
from storage import club_games, members, played
from storage import shelf as shelves
from storage.database import Connection, batches
from storage.played import LoggedPlay, SeatEntry


@dataclass(frozen=True)
class PastTable:
    origin: str  # the same for the same row of the same file, so that sending it twice changes nothing
    game: Title
    day: date
    people: Mapping[int, str]  # members; everyone else is a guest
    times: int = 1
    guests: int = 0
    result: Result = field(default_factory=Result)


class HistoryAdded(NamedTuple):
    added: int
    known: int  # logged already, by hand or from a file
    waiting: Mapping[int, int]  # by member: the tables that wait for their That's me


async def add_history(app: App, actor: Actor, batch: str, past: Sequence[PastTable]) -> HistoryAdded:
    """`batch` names the file within the actor's server. The sender's own seats count at once."""
    now = app.now()
    with refusing():
        tables = {each.origin: _table(each, actor, batch, now) for each in past if each.people}
    async with app.db.write() as db:
        await lock(db, actor, [])
        club = await club_games.load(db, actor.guild_id, {table.game.id for table in tables.values()})
        tables = {origin: replace(table, game=title_to_store(club, table.game)) for origin, table in tables.items()}
        added = await played.add(db, await _unknown(db, tables, club))
        await _answer(db, actor, added, now, was_there=True)
    app.wake()
    waiting = Counter(who for play in added for who in play.table.people if who != actor.member_id)
    return HistoryAdded(len(added), len(tables) - len(added), waiting)


def _table(past: PastTable, actor: Actor, batch: str, now: datetime) -> Table:
    table = Table(
        guild_id=actor.guild_id,
        game=Title(past.game.id, past.game.name),
        when=When(past.day, past.times, earns_points=False),
        seats=tuple(Seat(who, name, logger=who == actor.member_id) for who, name in past.people.items()),
        guests=past.guests,
        size=len(past.people) + past.guests,
        made_at=now,
        result=past.result,
        batch=batch,
    )
    require_players(table, table.result)
    return table


async def _unknown(db: Connection, tables: Mapping[str, Table], club: ClubGames) -> dict[str, Table]:
    """Each table that is logged already stands for one row of that game and day that shares a player with it."""
    people = {member_id for table in tables.values() for member_id in table.people}
    known: dict[tuple[int, date], dict[int, LoggedPlay]] = {}
    for days in batches({table.day for table in tables.values()}):
        for play in await played.on_days(db, people, days):
            for game_id in set(map(club.id_of, play.game_ids)):
                known.setdefault((game_id, play.table.day), {})[play.play_id] = play
    unknown, used = {}, set()
    for origin, table in tables.items():
        place = (club.id_of(table.game.id), table.day)
        alike = [play for play in known.get(place, {}).values() if play.play_id not in used]
        same = [play for play in alike if play.origin == origin]
        same += [play for play in alike if play.origin not in tables and play.table.people.keys() & table.people.keys()]
        if same:
            used.add(same[0].play_id)
        else:
            unknown[origin] = table
    return unknown


async def answer_history(app: App, actor: Actor, guild_id: int, batch: str, *, was_there: bool) -> int:
    """That's me or Not me, for every table of the file that names the actor. Returns how many that changed."""
    async with app.db.write() as db:
        await lock(db, actor._replace(guild_id=guild_id), [])
        theirs = [play for play in await played.in_batch(db, guild_id, batch) if play.table.seat(actor.member_id)]
        if not theirs:
            raise Refused(Objection.NOT_AT_THAT_PLAY)
        with refusing():
            changed = await _answer(db, actor, theirs, app.now(), was_there=was_there)
    app.wake()
    return changed


async def _answer(db: Connection, actor: Actor, found: Sequence[LoggedPlay], now: datetime, *, was_there: bool) -> int:
    member_id, answer = actor.member_id, Answer.YES if was_there else Answer.NO
    due = [
        play
        for play in found
        if (seat := play.table.seat(member_id)) and seat.answer != answer and not play.table.struck
    ]
    if not due:
        return 0
    if not was_there and not any(play.counts_for(member_id) for play in due):  # so that no row is made for them
        await played.save_seats(db, member_id, [_answered(play, NotMe(), actor, now, {}, 0) for play in due])
        return len(due)
    member, games = await members.ensure(db, member_id, now), {play.table.game for play in due}
    own_ids = {}
    if was_there:
        game_ids = {game.id for game in games}
        club = await club_games.load(db, due[0].table.guild_id, game_ids, also=[member_id])
        own_ids = await own_copies(db, member_id, club, game_ids)
    change = ThatsMe() if was_there else NotMe()
    answered = [_answered(play, change, actor, now, own_ids, member.revision + 1) for play in due]
    await played.save_seats(db, member_id, answered)
    await members.change(db, member_id, revision=member.revision + 1)
    named = await shelves.names(db, member_id)
    await shelves.remember_names(
        db, member_id, {own_ids[game.id]: game.name for game in games if was_there and own_ids[game.id] not in named}
    )
    await _rebuild(db, member_id, due, now)
    return len(due)


def _answered(
    play: LoggedPlay, change: ThatsMe | NotMe, actor: Actor, now: datetime, own_ids: Mapping[int, int], revision: int
) -> LoggedPlay:
    game_id = play.table.game.id
    entry = SeatEntry(own_ids.get(game_id, game_id), counts=isinstance(change, ThatsMe), revision=revision)
    table = apply(play.table, change, Context(actor, now))
    return replace(play, table=table, entries={**play.entries, actor.member_id: entry})


async def _rebuild(db: Connection, member_id: int, touched: Sequence[LoggedPlay], now: datetime) -> None:
    """A file is about most of someone's games, so one pass over them all is the quicker."""
    record = await ledger.recompute(db, await members.ensure(db, member_id, now), now)
    reported = {report.game_id for report in record.evidence.reports}
    for game_id in {play.entries[member_id].game_id for play in touched if play.counts_for(member_id)} - reported:
        await shelves.forget_name(db, member_id, game_id)


async def take_back_history(app: App, actor: Actor, batch: str) -> int:
    """Remove a whole file's tables from the actor's server. The caller checks that they may. Returns how many."""
    if not actor.guild_id:
        return 0
    async with app.db.write() as db:
        play_ids = [play.play_id for play in await played.in_batch(db, actor.guild_id, batch)]
        found = list((await lock(db, actor, play_ids)).values())
        await played.remove(db, play_ids)
        for member_id in sorted({who for play in found for who in play.entries if play.counts_for(who)}):
            await _rebuild(db, member_id, found, app.now())
    app.wake()
    return len(found)
