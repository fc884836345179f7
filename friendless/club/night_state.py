"""One night as it stands: who is coming, who sits where, and which tables have played."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from typing import NamedTuple

from friendless.club.games import ClubGames, Detail
from friendless.club.night_times import USUAL_MINUTES, NightTimes
from friendless.club.seating.room import Table
from friendless.days import DAY
from friendless.played.table import Table as PlayRecord

_EARLY_START = timedelta(hours=1)
_MOST_MENTIONS = 100  # that Discord takes in one message


class NightPlan(NamedTuple):
    day: date
    minutes: int = USUAL_MINUTES
    guests: int = 0  # who are no one member's
    min_minutes: int = 0
    weight: str | None = None
    one_table: bool = False
    time_of_day: time | None = None
    place: str | None = None


class Answer(StrEnum):
    """These are stored, so none may change."""

    COMING = "coming"
    MAYBE = "maybe"
    WALK_IN = "walk_in"  # ticked at a table, without having signed up
    NO_SHOW = "no_show"  # unticked at their table


class Seat(NamedTuple):
    member_id: int
    name: str
    shares_shelf: bool
    answer: str = Answer.COMING
    guests: int = 0
    remind: bool = False
    host: bool = False
    table_id: int | None = None
    chose: bool = False  # their table, so the solver leaves them there
    offered: bool = False
    teaches: bool = False

    @property
    def is_coming(self) -> bool:
        return self.answer in (Answer.COMING, Answer.WALK_IN)

    def at(self, table_id: int | None, *, chose: bool = False, offered: bool = False) -> "Seat":
        return self._replace(table_id=table_id, chose=chose, offered=offered, teaches=False)


class TableSource(StrEnum):
    """These are stored, so none may change."""

    SOLVER = "solver"
    OFFER = "offer"
    LIST = "list"  # a game from a single table's list, which is everyone's table once it is logged


class TablePlay(NamedTuple):
    play_id: int
    origin: str
    game_id: int
    title: str
    day: date
    made_at: datetime
    names: Mapping[int, str]
    waiting: frozenset[int]  # those who have yet to press That's me
    guests: int

    @classmethod
    def of(cls, play_id: int, origin: str, record: PlayRecord) -> "TablePlay":
        return cls(
            play_id=play_id,
            origin=origin,
            game_id=record.game.id,
            title=record.game.name,
            day=record.day,
            made_at=record.made_at,
            names={seat.member_id: seat.name for seat in sorted(record.present, key=lambda seat: seat.name)},
            waiting=frozenset(seat.member_id for seat in record.waiting),
            guests=record.guests,
        )


@dataclass(frozen=True)
class NightTable:
    table_id: int
    title: str
    table: Table
    chairs: int
    source: str
    kept: bool  # it stays as it is when others come and go
    made_at: datetime
    not_played: bool = False
    play_id: int | None = None
    play: TablePlay | None = None

    @property
    def origin(self) -> str:
        """Of the play that its own button logs. Stored plays have it, so it must not change."""
        return f"sitting:{self.table_id}"

    def owns(self, play: TablePlay) -> bool:
        return play.origin == self.origin or play.play_id == self.play_id

    @property
    def is_over(self) -> bool:
        return bool(self.play) or self.not_played

    @property
    def is_offer(self) -> bool:
        return self.source == TableSource.OFFER

    @property
    def free_chairs(self) -> int:
        return 0 if self.is_over else max(self.chairs - self.table.size, 0)


class Posted(NamedTuple):
    """What Discord has of a night, and what it is owed."""

    channel_id: int | None = None
    message_id: int | None = None
    event_id: int | None = None
    event_is_current: bool = False
    reminded: bool = False
    changed_at: datetime | None = None  # until those who asked have been told
    morning_id: int | None = None


@dataclass(frozen=True)
class Night:
    night_id: int
    guild_id: int
    plan: NightPlan
    timezone: str
    made_at: datetime
    scheduled_for: date | None  # None for one that `/tonight` opened
    may_post: bool  # messages of its own, unasked
    cancelled: bool
    settled: bool  # people have been told their tables, so each new one is kept
    posted: Posted
    everyone: Sequence[Seat]
    tables: Sequence[NightTable]
    listed: Sequence[NightTable]  # games from the list that someone has begun to log
    set_aside: frozenset[int]
    page: int
    revision: int
    seated_revision: int
    other_plays: Sequence[TablePlay] = field(default_factory=tuple)  # by its people, at none of its tables

    @property
    def times(self) -> NightTimes:
        return NightTimes(self.plan.day, self.plan.time_of_day, self.timezone)

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in self.everyone if seat.is_coming]

    @property
    def maybes(self) -> list[Seat]:
        return [seat for seat in self.everyone if seat.answer == Answer.MAYBE]

    @property
    def names(self) -> dict[int, str]:
        return {seat.member_id: seat.name for seat in self.seats}

    @property
    def guests(self) -> int:
        return self.plan.guests + sum(seat.guests for seat in self.seats)

    @property
    def players(self) -> int:
        return len(self.seats) + self.guests

    @property
    def unlogged(self) -> list[NightTable]:
        return [each for each in self.tables if not each.is_over]

    @property
    def finished(self) -> list[NightTable]:
        """The tables that are over, and whose people have not been seated again."""
        return [each for each in self.tables if each.is_over and each.table.size]

    @property
    def plays(self) -> list[TablePlay]:
        return [*(each.play for each in self.tables if each.play), *self.other_plays]

    @property
    def to_remind(self) -> list[int]:
        return [seat.member_id for seat in self.everyone if seat.remind][:_MOST_MENTIONS]

    @property
    def ends_at(self) -> datetime:
        length = DAY if self.plan.time_of_day is None else timedelta(minutes=self.plan.minutes)
        return self.times.starts_at + length

    @property
    def gone_at(self) -> datetime:
        """A question that was asked in the channel can be answered for longer."""
        last_day = max(self.plan.day, self.scheduled_for or self.plan.day)
        return self.times._replace(day=last_day).morning_at + (5 if self.posted.morning_id else 1) * DAY

    def under_names_of(self, club: ClubGames) -> "Night":
        """A game may have been renamed or hidden since it was put on a table."""

        def name(game_id: int, stored: str) -> str:
            return club.name(game_id) if club.is_hidden(game_id) or club.edit(game_id, Detail.NAME) else stored

        def play(each: TablePlay) -> TablePlay:
            return each._replace(title=name(each.game_id, each.title))

        def table(each: NightTable) -> NightTable:
            return replace(each, title=name(each.table.game_id, each.title), play=each.play and play(each.play))

        return replace(
            self,
            tables=list(map(table, self.tables)),
            listed=list(map(table, self.listed)),
            other_plays=list(map(play, self.other_plays)),
        )

    def is_open_to(self, member_id: int, channel_ids: Collection[int | None]) -> bool:
        """`channel_ids` are some that they can read. A night in any other may be private, and at someone's home."""
        return bool(self.scheduled_for or self.seat_of(member_id)) or self.posted.channel_id in (None, *channel_ids)

    def seat_of(self, member_id: int) -> Seat | None:
        return next((seat for seat in self.everyone if seat.member_id == member_id), None)

    def table(self, table_id: int | None) -> NightTable | None:
        return next((each for each in (*self.tables, *self.listed) if each.table_id == table_id), None)

    def table_of(self, member_id: int) -> NightTable | None:
        return next((each for each in self.tables if member_id in each.table.people), None)

    def seats_at(self, table: NightTable) -> list[Seat]:
        return [seat for seat in self.seats if seat.table_id == table.table_id]

    def loose_guests(self, table: Table) -> int:
        """Those at the table who are no one member's."""
        return table.guests - sum(seat.guests for seat in self.seats if seat.member_id in table.people)

    def has_begun(self, now: datetime) -> bool:
        return now >= self.times.starts_at

    def is_over(self, now: datetime) -> bool:
        return now >= self.times.morning_at

    def is_seating(self, now: datetime) -> bool:
        return now >= self.times.seats_at and not self.is_over(now) and not self.cancelled

    def under_way(self, now: datetime) -> list[NightTable]:
        """The tables that may be in the middle of their game."""
        return [each for each in self.unlogged if each.kept and each.table.people and self.has_begun(now)]


def plays_of_tables(tables: Sequence[NightTable], plays: Iterable[TablePlay]) -> dict[int, TablePlay]:
    """By table: the play of its own button, or else one of any game that names most of its members."""
    found, others = {}, []
    for play in plays:
        own = [each for each in tables if each.owns(play)]
        if own:
            found[own[0].table_id] = play
        else:
            others.append(play)
    for play in others:
        for each in tables:
            people = each.table.people
            is_theirs = 2 * len(play.names.keys() & people) > len(people) and len(play.names) + play.guests > 1
            if is_theirs and each.table_id not in found and play.made_at >= each.made_at:
                found[each.table_id] = play
                break
    return found


def is_of_night(play: TablePlay, times: NightTimes) -> bool:
    """For a play that none of its tables logged. A game at lunch is not, but one that ended after midnight is."""
    if play.origin.startswith(("sitting:", "table:")):  # another night's table logged it, or one that is gone
        return False
    if play.day == times.day + DAY:
        return play.made_at < times.morning_at
    return play.day == times.day and play.made_at >= times.starts_at - _EARLY_START
