"""Every change that a table can undergo, and the one function that applies it."""

import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import Enum, auto
from typing import ClassVar, NamedTuple

from friendless.days import DAY
from friendless.errors import FriendlessError
from friendless.played.table import FEW_TIMES, MAX_PEOPLE, Actor, Answer, Ending, Result, Seat, Table, When
from friendless.plays.evidence import GRACE
from friendless.shelf.games import Title


class Objection(Enum):
    NOT_AT_THAT_PLAY = auto()
    COUNTS_ALREADY = auto()
    STRUCK = auto()
    NO_SAY = auto()
    TOO_LATE = auto()
    NOT_THE_LOGGER = auto()
    LOGGED_IT_THEMSELVES = auto()
    NOBODY_LEFT = auto()
    NOBODY_THERE = auto()
    TABLE_FULL = auto()
    AFTER_IT_WAS_LOGGED = auto()
    DID_NOT_PLAY = auto()
    CHANGED_MEANWHILE = auto()
    OTHER_SERVER = auto()
    QUESTION_GONE = auto()


class NotAllowed(FriendlessError):
    def __init__(self, objection: Objection, **facts: str | int) -> None:
        super().__init__(objection.name)
        self.objection, self.facts = objection, facts


class Context(NamedTuple):
    actor: Actor
    now: datetime
    trusting: Collection[int] = ()  # those for whom the actor's word is enough


class Change:
    """Something that one person does to a table."""

    on_draft: ClassVar[bool] = False
    on_struck: ClassVar[bool] = False

    def names(self) -> Collection[int]:
        """Whom it may seat, besides the actor."""
        return ()

    def made(self, table: Table, context: Context) -> Table:
        raise NotImplementedError


def apply(table: Table, change: Change, context: Context) -> Table:
    """The table after the change. Raises `NotAllowed`, with the reason, if that person may not make it."""
    if table.draft and not change.on_draft:
        raise NotAllowed(Objection.QUESTION_GONE)
    if table.struck and not change.on_struck:
        raise NotAllowed(Objection.STRUCK)
    new = change.made(table, context)
    if _asks_more(table, new):
        others = [seat for seat in new.present if seat.member_id != context.actor.member_id]
        new = _with_seats(new, *(seat._replace(answer=Answer.WAITING) for seat in others))
    elif table.needs_consent and not new.needs_consent:  # a slip has been put right
        spared = [seat for seat in new.waiting if seat.member_id in context.trusting]
        new = _with_seats(new, *(seat._replace(answer=Answer.YES) for seat in spared))
    heads = len(new.present) + new.guests
    moved = heads - len(table.present) - table.guests if table.is_open(context.now) else 0
    return replace(new, size=max(table.size + moved, heads))


def _asks_more(old: Table, new: Table) -> bool:
    """Whether the others' earlier consent no longer covers it."""
    return (
        (old.when.earns_points and not new.when.earns_points)
        or new.times > max(old.times, FEW_TIMES)
        or (new.needs_consent and new.game.id != old.game.id)
    )


def _with_seats(table: Table, *seats: Seat) -> Table:
    by_member = {seat.member_id: seat for seat in (*table.seats, *seats)}
    return replace(table, seats=tuple(by_member.values()))


def _without(table: Table, member_ids: Collection[int]) -> Table:
    result = table.result
    scores = {member_id: score for member_id, score in result.scores.items() if member_id not in member_ids}
    if result.winners & set(member_ids):
        result = Result.won_by(result.winners - set(member_ids), guest_won=result.guest_won)
    seats = tuple(seat for seat in table.seats if seat.member_id not in member_ids)
    return replace(table, seats=seats, result=replace(result, scores=scores))


def _named(table: Table, seat: Seat, context: Context) -> Seat:
    """Naming someone is not their consent."""
    trusts = seat.member_id in context.trusting and not table.needs_consent
    return seat._replace(answer=Answer.YES if trusts or seat.member_id == context.actor.member_id else Answer.WAITING)


def _own_seat(table: Table, context: Context) -> Seat:
    seat = table.seat(context.actor.member_id)
    if not seat:
        raise NotAllowed(Objection.NOT_AT_THAT_PLAY)
    return seat


def require_say(table: Table, actor: Actor, now: datetime) -> None:
    if table.struck:
        raise NotAllowed(Objection.STRUCK)
    if not table.gives_say_to(actor):
        raise NotAllowed(Objection.NO_SAY)
    if not table.is_open(now):
        raise NotAllowed(Objection.TOO_LATE)


def _require_own_draft(table: Table, actor: Actor) -> None:
    seat = table.seat(actor.member_id)
    if not table.draft or not ((seat and seat.logger) or table.is_organiser(actor)):
        raise NotAllowed(Objection.QUESTION_GONE)


def _on_day(table: Table, when: When, day: date, today: date) -> When:
    if day > table.made_at.date() + DAY:  # on any clock; or one play could be carried from week to week
        raise NotAllowed(Objection.AFTER_IT_WAS_LOGGED)
    recent = day >= min(today, table.made_at.date()) - GRACE
    return when._replace(day=day, earns_points=recent and not table.batch)


# What whoever logs a table says before it counts.


@dataclass(frozen=True)
class ChooseGame(Change):
    game: Title | None  # None keeps the title as it was typed
    on_draft = True

    def made(self, table: Table, context: Context) -> Table:
        _require_own_draft(table, context.actor)
        return replace(table, game=self.game or table.game)


@dataclass(frozen=True)
class Publish(Change):
    another: bool = False
    on_draft = True

    def made(self, table: Table, context: Context) -> Table:
        _require_own_draft(table, context.actor)
        seats = tuple(_named(table, seat._replace(another=self.another), context) for seat in table.seats)
        return replace(table, seats=seats, draft=False)


class Discard(Change):
    on_draft = True

    def made(self, table: Table, context: Context) -> Table:
        _require_own_draft(table, context.actor)
        return replace(table, seats=())


# What anyone says for themselves.


class ThatsMe(Change):
    def made(self, table: Table, context: Context) -> Table:
        seat = _own_seat(table, context)
        if seat.answer == Answer.YES:
            raise NotAllowed(Objection.COUNTS_ALREADY)
        if seat.answer == Answer.WAITING and not table.is_open(context.now):
            raise NotAllowed(Objection.NOT_AT_THAT_PLAY)
        return _with_seats(table, seat._replace(answer=Answer.YES))


class NotMe(Change):
    on_struck = True

    def made(self, table: Table, context: Context) -> Table:
        return _with_seats(table, _own_seat(table, context)._replace(answer=Answer.NO))


@dataclass(frozen=True)
class ThereToo(Change):
    name: str

    def made(self, table: Table, context: Context) -> Table:
        actor = context.actor
        if table.seat(actor.member_id):
            return ThatsMe().made(table, context)
        if actor.guild_id is None or actor.guild_id != table.guild_id:
            raise NotAllowed(Objection.OTHER_SERVER)
        if not table.is_open(context.now):
            raise NotAllowed(Objection.TOO_LATE)
        if len(table.present) >= MAX_PEOPLE:
            raise NotAllowed(Objection.TABLE_FULL, most=MAX_PEOPLE)
        return _with_seats(table, Seat(actor.member_id, self.name, Answer.YES, has_say=False))


@dataclass(frozen=True)
class LoggedToo(Change):
    """Logging a table that names you is as good as That's me."""

    keeps: bool  # so that the first logger's Undo leaves them their play

    def made(self, table: Table, context: Context) -> Table:
        seat = _own_seat(table, context)
        return _with_seats(table, seat._replace(answer=Answer.YES, logger=seat.logger or self.keeps))


class CountSeparately(Change):
    """It was not the play that BGG, a file or their own entry had reported."""

    def made(self, table: Table, context: Context) -> Table:
        seat = _own_seat(table, context)
        if seat.answer != Answer.YES:
            raise NotAllowed(Objection.QUESTION_GONE)
        return _with_seats(table, seat._replace(another=True))


@dataclass(frozen=True)
class MoveOwn(Change):
    """Another day, for the actor alone. It is what remains to someone who cannot change the table."""

    day: date
    today: date

    def made(self, table: Table, context: Context) -> Table:
        seat = _own_seat(table, context)
        when = _on_day(table, table.when_for(seat), self.day, self.today)
        if len(table.seats) == 1 and not table.batch:
            return _with_seats(replace(table, when=when), seat._replace(own_when=None))
        return _with_seats(table, seat._replace(own_when=None if when == table.when else when))


class Undo(Change):
    """For the whole table, while it is recent and nobody else has logged it too. Otherwise for the actor alone."""

    def made(self, table: Table, context: Context) -> Table:
        actor, is_open = context.actor, table.is_open(context.now)
        loggers = [seat.member_id for seat in table.seats if seat.logger]
        if not loggers and table.is_organiser(actor) and is_open:  # an organiser logged it for them
            return replace(table, seats=())
        if actor.member_id not in loggers:
            raise NotAllowed(Objection.NOT_THE_LOGGER)
        if is_open and loggers == [actor.member_id] and table.gives_say_to(actor):
            return replace(table, seats=())
        return _without(table, [actor.member_id])


@dataclass(frozen=True)
class Strike(Change):
    struck: bool
    on_struck = True

    def made(self, table: Table, context: Context) -> Table:
        if not table.is_organiser(context.actor):
            raise NotAllowed(Objection.OTHER_SERVER)
        return replace(table, struck=self.struck)


# What those with a say change for everyone.


@dataclass(frozen=True, kw_only=True)
class Edit(Change):
    """Of one part of the table. Two people can change different parts at once, but not the same one."""

    seen: int | None = None  # the part's fingerprint, as it was on the actor's screen

    @staticmethod
    def part(table: Table) -> object:
        raise NotImplementedError

    @classmethod
    def fingerprint(cls, table: Table) -> int:
        return zlib.crc32(repr(cls.part(table)).encode())

    def edited(self, table: Table, context: Context) -> Table:
        raise NotImplementedError

    def made(self, table: Table, context: Context) -> Table:
        require_say(table, context.actor, context.now)
        new = self.edited(table, context)
        if new != table and self.seen not in (None, self.fingerprint(table)):
            raise NotAllowed(Objection.CHANGED_MEANWHILE)
        return new


class Details(NamedTuple):
    game_id: int
    times: int
    guests: int

    @classmethod
    def of(cls, table: Table) -> "Details":
        return cls(table.game.id, table.times, table.guests)


@dataclass(frozen=True, kw_only=True)
class SetDetails(Edit):
    """What is left out stays as it is. `seen` is of the day."""

    game: Title | None = None
    day: date | None = None
    today: date | None = None  # on the actor's clock, which decides whether that day is history
    times: int | None = None
    guests: int | None = None
    shown: Details | None = None  # on the actor's screen; each of them is a part of its own

    @staticmethod
    def part(table: Table) -> object:
        return table.day

    def edited(self, table: Table, context: Context) -> Table:
        current, given = Details.of(table), (self.game.id if self.game else None, self.times, self.guests)
        for wanted, shown, stored in zip(given, self.shown or current, current, strict=True):
            if wanted is not None and stored not in (shown, wanted):
                raise NotAllowed(Objection.CHANGED_MEANWHILE)
        when = table.when._replace(times=self.times or table.times)
        if self.day and self.day != table.day:
            when = _on_day(table, when, self.day, self.today or context.now.date())
        if when != table.when:
            table = _with_seats(replace(table, when=when), *(seat._replace(own_when=None) for seat in table.seats))
        if self.guests == 0 and table.result.guest_won:
            table = replace(table, result=Result.won_by(table.result.winners, scores=table.result.scores))
        game = Title(self.game.id, self.game.name) if self.game else table.game
        return replace(table, game=game, guests=table.guests if self.guests is None else self.guests)


@dataclass(frozen=True)
class SetPeople(Edit):
    """Whoever has said Not me stays out, until they say otherwise themselves."""

    people: Mapping[int, str]

    @staticmethod
    def part(table: Table) -> object:
        return sorted(table.people)

    def names(self) -> Collection[int]:
        return self.people.keys()

    def edited(self, table: Table, context: Context) -> Table:
        actor = context.actor
        leaving = [seat for seat in table.present[:MAX_PEOPLE] if seat.member_id not in self.people]
        for seat in leaving:
            if seat.logger and seat.member_id != actor.member_id:
                raise NotAllowed(Objection.LOGGED_IT_THEMSELVES, name=seat.name)
        coming = [Seat(member_id, name) for member_id, name in self.people.items() if not table.seat(member_id)]
        if coming and table.guild_id is None:  # it was logged by DM, and is now this server's
            table = replace(table, guild_id=actor.guild_id)
        if coming and (actor.guild_id is None or actor.guild_id != table.guild_id):
            raise NotAllowed(Objection.OTHER_SERVER)

        table = _without(table, [seat.member_id for seat in leaving if not seat.logger])
        table = _with_seats(table, *(seat._replace(answer=Answer.NO) for seat in leaving if seat.logger))
        own = table.seat(actor.member_id)
        if own and own.answer == Answer.NO and actor.member_id in self.people:
            coming.append(own)
        table = _with_seats(table, *(_named(table, seat, context) for seat in coming))
        if not table.present:
            raise NotAllowed(Objection.NOBODY_LEFT)
        return table


@dataclass(frozen=True)
class SetEnding(Edit):
    """The scores stay."""

    ending: Ending | None
    winners: frozenset[int] = frozenset()
    guest_won: bool = False

    @staticmethod
    def part(table: Table) -> object:
        return table.result.ending and str(table.result.ending), sorted(table.result.winners), table.result.guest_won

    def edited(self, table: Table, context: Context) -> Table:
        result = Result(self.ending)
        if self.ending == Ending.WINNERS:
            result = Result.won_by(self.winners, guest_won=self.guest_won)
        require_players(table, result)
        return replace(table, result=replace(result, scores=table.result.scores))


@dataclass(frozen=True)
class SetScores(Edit):
    scores: Mapping[int, float | None]  # None takes one away; anyone who is left out keeps theirs

    @staticmethod
    def part(table: Table) -> object:
        return [(member_id, table.result.scores.get(member_id)) for member_id in sorted(table.people)]

    def edited(self, table: Table, context: Context) -> Table:
        if self.scores.keys() - table.people.keys():
            raise NotAllowed(Objection.DID_NOT_PLAY)
        scores = {
            who: float(score) for who, score in {**table.result.scores, **self.scores}.items() if score is not None
        }
        return replace(table, result=replace(table.result, scores=scores))


def require_players(table: Table, result: Result) -> None:
    if (result.winners | result.scores.keys()) - table.people.keys() or (result.guest_won and not table.guests):
        raise NotAllowed(Objection.DID_NOT_PLAY)


# Two records of what may be one table.


class KeepApart(Change):
    """It is not the other play of that game and day."""

    def made(self, table: Table, context: Context) -> Table:
        require_say(table, context.actor, context.now)
        return _with_seats(table, *(seat._replace(another=True) for seat in table.seats))


class GiveWay(Change):
    """To the table that absorbs it."""

    on_draft = True

    def made(self, table: Table, context: Context) -> Table:
        if table.draft:
            _require_own_draft(table, context.actor)
        else:
            require_say(table, context.actor, context.now)
        return replace(table, seats=())


@dataclass(frozen=True)
class Absorb(Change):
    """The other record is of this very play. Someone with no say here can only add what this one lacks."""

    other: Table

    def names(self) -> Collection[int]:
        return self.other.people.keys()

    def made(self, table: Table, context: Context) -> Table:
        other, is_open = self.other, table.is_open(context.now)
        has_say = is_open and table.gives_say_to(context.actor)
        if has_say and other.times > 1:  # 1 and 0 are what is left when nothing was said
            table = replace(table, when=table.when._replace(times=other.times))
        if has_say and other.guests:
            table = replace(table, guests=other.guests)
        here = other.guild_id == table.guild_id
        arriving = [seat for seat in other.present if here or table.seat(seat.member_id)]
        table = _with_seats(table, *(self._seat(table, seat, context, has_say=has_say) for seat in arriving))
        if has_say or (is_open and not table.result):
            table = replace(table, result=self._result(table))
        return table

    def _seat(self, table: Table, seat: Seat, context: Context, *, has_say: bool) -> Seat:
        known = table.seat(seat.member_id)
        merged = known or _named(table, Seat(seat.member_id, seat.name, has_say=has_say), context)
        had_agreed = self.other.stands_for(seat) and table.times <= max(self.other.times, FEW_TIMES)
        if had_agreed or seat.member_id == context.actor.member_id:
            merged = merged._replace(answer=Answer.YES)
        return merged._replace(logger=merged.logger or seat.logger)

    def _result(self, table: Table) -> Result:
        given, result = self.other.result, table.result
        if given.ending and given.winners <= table.people.keys() and (table.guests or not given.guest_won):
            result = given
        scores = {who: score for who, score in given.scores.items() if who in table.people}
        return replace(result, scores={**table.result.scores, **scores})
