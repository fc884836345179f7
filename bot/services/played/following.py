"""Storing a change to a table. Each player's ledger follows in the same transaction, and its post soon after."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime
from enum import Enum, auto
from typing import NamedTuple

from bot.services import challenges, ledger
from bot.services.reasons import Reason, Refused
from friendless.club.badges import BADGES
from friendless.club.games import ClubGames
from friendless.days import DAY
from friendless.played.changes import Change, Context, NotAllowed, apply
from friendless.played.same_play import Claim, counting, may_be_same
from friendless.played.table import Actor, Table, When
from friendless.plays.record import Record
from friendless.shelf.games import Title
from friendless.shelf.titles import is_bgg
from storage import badges, club_games, cupboard, guilds, members, played, played_posts, plays
from storage import night as nights
from storage import shelf as shelves
from storage.database import Connection
from storage.members import Member
from storage.played import Booking, LoggedPlay, SeatEntry

PLAYS_A_DAY = 200  # that someone logs for one day, and commands in any 24 hours; as many again can name them


class PlayedReason(Enum):
    TOO_MANY_TODAY = auto()
    NAMED_BY_DM = auto()


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except NotAllowed as error:
        raise Refused(error.objection, **error.facts) from None


async def lock(
    db: Connection, actor: Actor, play_ids: Collection[int], also: Collection[int] = ()
) -> dict[int, LoggedPlay]:
    """The plays, once nobody else can change them or their players' records: servers first, then members, in order.

    Newcomers have no row to lock, so all who log or change plays in one server take turns by the server's.
    """
    found = await played.with_ids(db, play_ids)
    for guild_id in sorted(filter(None, {actor.guild_id, *(play.table.guild_id for play in found)})):
        await guilds.locked(db, guild_id)
    seated = await played.seated_at(db, play_ids)
    await members.lock_all(db, {actor.member_id, *seated, *also})
    await played.lock(db, play_ids)
    found = await played.with_ids(db, play_ids)
    if len(found) < len(play_ids):
        raise Refused(Reason.PLAY_GONE)
    return {play.play_id: play for play in found}


async def preview(db: Connection, play: LoggedPlay, change: Change, actor: Actor, now: datetime) -> Table:
    """The table as the change would leave it."""
    table = play.table
    waiting = {seat.member_id for seat in table.waiting} if table.draft or table.needs_consent else set()
    trusting = await _trusting(db, table, actor, {*change.names(), *waiting} - {actor.member_id})
    trusting |= {member_id for member_id in waiting if play.entries[member_id].revision}  # it has counted for them
    with refusing():
        return apply(table, change, Context(actor, now, trusting))


async def club_of(db: Connection, table: Table, game_ids: Collection[int] = ()) -> ClubGames:
    """What the server and those at the table know of its game. It is dear, so logging a play reads it once."""
    return await club_games.load(db, table.guild_id, {table.game.id, *game_ids}, also=table.people.keys())


async def make(
    db: Connection, play: LoggedPlay, change: Change, actor: Actor, now: datetime, club: ClubGames | None = None
) -> LoggedPlay:
    """Every change to a stored table comes through here. Call with it locked."""
    table = await preview(db, play, change, actor, now)
    if table == play.table:
        return play
    await _check_limit(db, play, table, actor.member_id)
    if table.game != play.table.game or (play.table.draft and not table.draft):
        club = club or await club_of(db, table)
        table = replace(table, game=title_to_store(club, table.game))
    await _spare_later_plays(db, play, table, actor, now)
    changed = await _store(db, play, table, now, club)
    if not play.table.draft:
        await played_posts.have_follow(db, [play.play_id], now)
    if table.guild_id and not table.draft:
        await nights.note_play(db, table.guild_id, now)
    return changed


async def _spare_later_plays(db: Connection, play: LoggedPlay, table: Table, actor: Actor, now: datetime) -> None:
    """A table that has only now been logged has none."""
    is_new = play.table.draft and table.made_at == now
    if table.guild_id and not is_new and set(_words(table).values()) != set(_words(play.table).values()):
        club = await club_games.load(db, table.guild_id, {table.game.id, play.table.game.id})
        await cupboard.keep_places(db, table.guild_id, club, play.play_id, actor.member_id)


async def _trusting(db: Connection, table: Table, actor: Actor, named: Collection[int]) -> set[int]:
    """Those for whom a play counts as soon as the actor names them."""
    guild_id = table.guild_id or actor.guild_id
    if not named or not guild_id:
        return set()
    # Where proof is required, the word of someone who has none does not count for others.
    needs_proof = (await guilds.get(db, guild_id)).require_proof and not table.is_organiser(actor)
    if needs_proof and not await guilds.on_boards_among(db, guild_id, [actor.member_id]):
        return set()
    agreed = await guilds.counting_at_once(db, guild_id, named)
    times = await played.times_on(db, agreed, table.day, logged_by_them=False)
    return {
        member_id
        for member_id in agreed
        if times.get(member_id, 0) + table.times <= PLAYS_A_DAY and not await _could_cost(db, table, member_id)
    }


async def _could_cost(db: Connection, table: Table, member_id: int) -> bool:
    """Several plays score once, but move the member's later plays of their own copy as many steps down."""
    if table.times == 1:
        return False
    later = {each.game_id for each in await plays.credits(db, member_id, table.day + DAY) if each.owned}
    if not later:
        return False
    club = await club_games.load(db, table.guild_id, [table.game.id], also=[member_id])
    return (await own_copies(db, member_id, club, [table.game.id]))[table.game.id] in later


class _Word(NamedTuple):
    """What a table says of one person's plays."""

    game_id: int
    when: When
    another: bool
    solo_entry: bool


def _words(table: Table) -> dict[int, _Word]:
    return {
        seat.member_id: _Word(table.game.id, table.when_for(seat), seat.another, table.is_solo_entry)
        for seat in table.seats
        if table.stands_for(seat)
    }


async def _check_limit(db: Connection, play: LoggedPlay, table: Table, member_id: int) -> None:
    """What others log never uses up what someone may log themselves."""
    seat, old, new = table.seat(member_id), _words(play.table).get(member_id), _words(table).get(member_id)
    if not seat or not new:
        return
    more = new.when.times - (old.when.times if old and old.when.day == new.when.day else 0)
    if more > 0:
        times = await played.times_on(db, [member_id], new.when.day, logged_by_them=seat.logger)
        if times.get(member_id, 0) + more > PLAYS_A_DAY:
            raise Refused(PlayedReason.TOO_MANY_TODAY, limit=PLAYS_A_DAY)


async def _store(db: Connection, old: LoggedPlay, table: Table, now: datetime, club: ClubGames | None) -> LoggedPlay:
    before, after = _words(old.table), _words(table)
    concerned = sorted(who for who in before.keys() | after.keys() if before.get(who) != after.get(who))
    people = await _ready(db, concerned, now)

    entries = {}
    for seat in table.seats:
        member_id = seat.member_id
        was, word = before.get(member_id), after.get(member_id)
        entry = old.entries.get(member_id, SeatEntry(table.game.id))
        if not word:
            entry = SeatEntry(table.game.id, revision=entry.revision)
        elif not was or was.game_id != word.game_id:
            club = club or await club_of(db, table)
            game_id = (await own_copies(db, member_id, club, [table.game.id]))[table.game.id]
            entry = entry._replace(game_id=game_id)
        if word and was != word:
            entry = entry._replace(counts=True)
            is_new_word = not was or word.another != was.another
            if is_new_word and not old.table.struck:
                entry = entry._replace(revision=people[member_id].revision + 1)
        entries[member_id] = entry
    new = replace(old, table=table, entries=entries)
    await played.save(db, old, new)

    places: dict[int, list[tuple[int, date]]] = {member_id: [] for member_id in concerned}
    for play, words in ((old, before), (new, after)):
        for member_id in words.keys() & places.keys():
            places[member_id].append((play.entries[member_id].game_id, words[member_id].when.day))
    await settle_solo_entries(db, places, now, changing=old.play_id)

    bookings = {}
    for member_id, member in people.items():
        await members.change(db, member_id, revision=member.revision + 1)
        rebuilt = await _rebuild(db, member_id, [game_id for game_id, _ in places[member_id]], table.game, now)
        finished = await challenges.follow_plays(db, member_id, now)
        if member_id in after:
            bookings[member_id] = _booking(old, new, member_id, rebuilt, finished)
    await played.save_bookings(db, old.play_id, bookings)
    return await played.get(db, old.play_id) or new


async def _ready(db: Connection, member_ids: Sequence[int], now: datetime) -> dict[int, Member]:
    people, progress = {}, await badges.progress(db, member_ids) if member_ids else {}
    for member_id in member_ids:
        people[member_id] = await members.get(db, member_id) or await members.ensure(db, member_id, now)
        if BADGES.keys() - progress[member_id].keys():  # so that what this play earns can be told from old history
            await ledger.recompute(db, people[member_id], now)
    return people


async def own_copies(db: Connection, member_id: int, club: ClubGames, game_ids: Collection[int]) -> dict[int, int]:
    """The ids that these games have in the member's ledger. `club` must have been loaded with the member."""
    aliases = await shelves.aliases(db, member_id)
    return {game_id: aliases.get(game_id) or club.own_copy(member_id, game_id) for game_id in game_ids}


def title_to_store(club: ClubGames, game: Title) -> Title:
    """What one member calls their copy of a known game is theirs alone."""
    return Title(game.id, club.given_name(game.id) if is_bgg(game.id) and club.is_known(game.id) else game.name)


async def settle_solo_entries(
    db: Connection, places: Mapping[int, Collection[tuple[int, date]]], now: datetime, changing: int
) -> None:
    """Decide which tables count for each of these members, at each of their games and days."""
    days = {day for each in places.values() for _, day in each}
    game_ids = {game_id for each in places.values() for game_id, _ in each}
    nearby = await played.on_days(db, places.keys(), days, game_ids) if days else []
    for member_id, own_places in places.items():
        for place in set(own_places):
            standing = {}
            for play in nearby:
                word = _words(play.table).get(member_id)
                if word and (play.entries[member_id].game_id, word.when.day) == place:
                    apart = word.another or play.table.batch is not None
                    standing[Claim(play.play_id, word.when.times, word.solo_entry, apart)] = play
            counted = counting(standing)
            for play in standing.values():
                if (play.play_id in counted) != play.counts_for(member_id):
                    await played.set_counts(db, play.play_id, member_id, counts=play.play_id in counted)
                    if play.play_id != changing:
                        await played_posts.have_follow(db, [play.play_id], now)


async def _rebuild(
    db: Connection, member_id: int, game_ids: Sequence[int], game: Title, now: datetime
) -> tuple[Record, Record]:
    """Returns the last game's part of the record, before and after. A game that has lost its last play is forgotten."""
    for game_id in dict.fromkeys(game_ids):
        member = await members.get(db, member_id) or await members.ensure(db, member_id, now)
        old, new = await ledger.rebuild_game(db, member, game_id, now)
        if not new.evidence.reports:
            await shelves.forget_name(db, member_id, game_id)
        elif not new.ledger.games and not await shelves.title(db, member_id, game_id):
            await shelves.remember_names(db, member_id, {game_id: game.name})
    return old, new


def _booking(
    old_play: LoggedPlay, play: LoggedPlay, member_id: int, rebuilt: tuple[Record, Record], finished: Sequence[str]
) -> Booking:
    """What a play has earned stays on its post when it is changed."""
    old, new = rebuilt
    earned = [key for key in BADGES if key in new.earned and key not in old.earned and not new.badges[key].quiet]
    game_id, plays_before = play.entries[member_id].game_id, sum(old.ledger.log.values())
    added = sum(new.ledger.log.values()) - plays_before
    earlier = old_play.entries.get(member_id, SeatEntry(game_id))
    kept = earlier.booking or Booking()
    all_badges = list(dict.fromkeys([*kept.badges, *earned, *finished]))
    if not earlier.counts or earlier.game_id != game_id:
        return Booking(
            added > 0, all_badges, plays_before + (game_id in old.marks.played_before), new.points - old.points
        )
    if old.ledger.log == new.ledger.log:
        return kept._replace(badges=all_badges)
    lost_to_another = added < 0 and play.table.times >= old_play.table.times
    comes_before = any(credit.day > play.table.day for credit in new.ledger.credits)
    lost = min(min(kept.points, 0) + new.points - old.points, 0) if comes_before else 0
    return Booking(added > 0 or (kept.added and not lost_to_another), all_badges, points=lost)


async def twin_of(db: Connection, play: LoggedPlay, club: ClubGames | None = None) -> LoggedPlay | None:
    """The latest other table that may be the same play."""
    table = play.table
    same_game = (club or await club_of(db, table, play.game_ids)).ids_of(*play.game_ids)
    others = await played.on_days(db, table.people.keys(), [table.day], same_game)
    return next((each for each in others if each.play_id != play.play_id and may_be_same(table, each.table)), None)
