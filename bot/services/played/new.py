"""Logging a table. It is a draft, and counts for nobody, for as long as whoever logs it has a question to answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime

from bot.app import App
from bot.services.played.following import PLAYS_A_DAY, PlayedReason, club_of, lock, make, preview, refusing, twin_of
from bot.services.played.outcomes import Logged, Outcome, SameTable, WhichGame, as_shown, require, view
from bot.services.reasons import Reason, Refused
from friendless import typed_day
from friendless.club.games import ClubGames
from friendless.days import DAY
from friendless.played.changes import Absorb, ChooseGame, Discard, LoggedToo, NotMe, Publish, require_players
from friendless.played.table import Actor, Answer, Result, Seat, Table, When
from friendless.plays.evidence import GRACE
from friendless.shelf.games import Title
from storage import guilds, members, played
from storage.database import Connection
from storage.played import LoggedPlay


@dataclass(frozen=True)
class NewPlay:
    origin: str  # names the command or button, which logs only once
    guild_id: int | None
    logger_id: int
    people: Mapping[int, str]  # everyone's name; only an organiser may leave themselves out
    game: Title
    day: date
    today: date
    times: int = 1
    guests: int = 0
    result: Result = field(default_factory=Result)
    organiser: bool = False
    another: bool = False  # it is known not to be a play that is logged already, so nothing is asked

    @property
    def actor(self) -> Actor:
        return Actor(self.logger_id, self.guild_id, self.organiser)

    def draft(self, now: datetime) -> Table:
        seats = [Seat(member_id, name, logger=member_id == self.logger_id) for member_id, name in self.people.items()]
        return Table(
            guild_id=self.guild_id,
            game=Title(self.game.id, self.game.name),
            when=When(self.day, self.times, earns_points=self.day >= self.today - GRACE),
            seats=tuple(seats),
            guests=self.guests,
            size=len(seats) + self.guests,
            made_at=now,
            result=self.result,
            draft=True,
        )


def day_of(typed: str | None, today: date) -> date:
    try:
        return typed_day.read_day(typed or "", today, typed_day.Direction.PAST).day
    except typed_day.FutureDay:
        raise Refused(Reason.FUTURE_DAY) from None
    except typed_day.AmbiguousDay:
        raise Refused(Reason.AMBIGUOUS_DAY, typed=typed or "") from None
    except typed_day.UnreadableDay:
        raise Refused(Reason.UNREADABLE_DAY, typed=typed or "") from None


async def log_play(app: App, new: NewPlay, candidates: Sequence[Title] = ()) -> Outcome:
    """With `candidates`, the play waits as a draft until the logger says which game they meant."""
    now = app.now()
    table = new.draft(now)
    if not new.people or not (new.logger_id in new.people or table.is_organiser(new.actor)):
        raise Refused(Reason.NOT_AT_THE_TABLE)
    with refusing():
        require_players(table, table.result)
    async with app.db.write() as db:
        if new.guild_id:
            await guilds.locked(db, new.guild_id)
        await members.lock_all(db, {new.logger_id, *new.people})
        await members.ensure(db, new.logger_id, now)
        earlier = next(iter(await played.from_origins(db, [new.origin])), None)
        if earlier and not earlier.table.draft:
            return replace(await view(db, earlier), repeated=True)
        draft = await _draft(db, new, table, earlier)
        outcome: Outcome
        if candidates:
            outcome = WhichGame(draft, candidates)
        elif new.another:
            outcome = await _publish(db, draft, new.actor, now, another=True)
        else:
            outcome = await _unless_logged_before(db, draft, new.actor, now)
    app.wake()
    return outcome


async def _draft(db: Connection, new: NewPlay, table: Table, earlier: LoggedPlay | None) -> LoggedPlay:
    """A second press meets the first one's draft, whose question stays open unless this is another table."""
    if earlier:
        same_seats = set(earlier.table.seats) == set(table.seats)
        if same_seats and replace(earlier.table, seats=table.seats, made_at=table.made_at) == table:
            return earlier
        await played.remove(db, [earlier.play_id])
    if await played.logged_since(db, new.logger_id, table.made_at - DAY) >= PLAYS_A_DAY:
        raise Refused(PlayedReason.TOO_MANY_TODAY, limit=PLAYS_A_DAY)
    added = await played.add(db, {new.origin: table})
    if not added:  # someone else's press, in a place with no server to take turns by
        raise Refused(Reason.QUESTION_GONE)
    return added[0]


async def _locked_draft(db: Connection, actor: Actor, play_id: int) -> LoggedPlay:
    draft = await played.get(db, play_id)
    if draft:
        draft = (await lock(db, actor, [play_id]))[play_id]
    if not draft or not draft.table.draft:
        raise Refused(Reason.QUESTION_GONE)
    return draft


async def choose_game(app: App, actor: Actor, play_id: int, game: Title | None) -> Outcome:
    """None keeps the title as it was typed."""
    async with app.db.write() as db:
        draft = await make(db, await _locked_draft(db, actor, play_id), ChooseGame(game), actor, app.now())
        outcome = await _unless_logged_before(db, draft, actor, app.now())
    app.wake()
    return outcome


async def cancel_draft(app: App, actor: Actor, play_id: int) -> None:
    async with app.db.write() as db:
        await make(db, await _locked_draft(db, actor, play_id), Discard(), actor, app.now())


async def log_as_another(app: App, actor: Actor, play_id: int, had_left: int | None = None) -> Logged:
    """It was a further play. So their Not me stands at the table that they `had_left`."""
    async with app.db.write() as db:
        draft = await _locked_draft(db, actor, play_id)
        left = await played.get(db, had_left) if had_left else None
        if left and left.table.seat(actor.member_id):
            await make(db, left, NotMe(), actor, app.now())
        logged = await _publish(db, draft, actor, app.now(), another=True)
    app.wake()
    return logged


async def add_to_earlier(app: App, actor: Actor, play_id: int) -> Logged:
    """It was the same play: the earlier table takes what differs."""
    now = app.now()
    async with app.db.write() as db:
        twin = await twin_of(db, asked) if (asked := await played.get(db, play_id)) else None
        if twin:
            twin = (await lock(db, actor, [play_id, twin.play_id]))[twin.play_id]
        draft = await _locked_draft(db, actor, play_id)
        if twin:
            await make(db, draft, Discard(), actor, now)
            logged = await view(db, await make(db, twin, Absorb(draft.table), actor, now), twin.table)
        else:
            logged = await _publish(db, draft, actor, now)
    app.wake()
    return logged


async def _publish(
    db: Connection,
    draft: LoggedPlay,
    actor: Actor,
    now: datetime,
    club: ClubGames | None = None,
    *,
    another: bool = False,
) -> Logged:
    club = club or await club_of(db, draft.table)
    return await view(db, await make(db, draft, Publish(another), actor, now, club), draft.table, club)


async def _unless_logged_before(db: Connection, draft: LoggedPlay, actor: Actor, now: datetime) -> Logged | SameTable:
    """Two people at one table often both log it. Until they answer, only the actor's own seat there is touched."""
    club = await club_of(db, draft.table)
    earlier = await twin_of(db, draft, club)
    if not earlier:
        return await _publish(db, draft, actor, now, club)
    own = earlier.table.seat(actor.member_id) if draft.table.seat(actor.member_id) else None
    had_left = own is not None and own.answer == Answer.NO
    if own:
        names_nobody_new = all(earlier.table.seat(member_id) for member_id in draft.table.people)
        await make(db, earlier, LoggedToo(keeps=names_nobody_new), actor, now)
        earlier = await require(db, earlier.play_id)
    offered = await preview(db, earlier, Absorb(draft.table), actor, now)
    differs = _as_told(offered) != _as_told(earlier.table)
    shown = await as_shown(db, earlier)
    offered = replace(offered, game=shown.table.game)
    return SameTable(draft, shown, offered if differs else None, counts=own is not None, had_left=had_left)


def _as_told(table: Table) -> object:
    return table.people, table.times, table.guests, table.result


async def is_newcomer(app: App, member_id: int) -> bool:
    """Whether the member has exactly one play logged here."""
    async with app.db.read() as db:
        return await played.counted_for(db, member_id, most=2) == 1
