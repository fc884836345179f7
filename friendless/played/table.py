"""A table: who played which game, on which day, and how it ended."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum
from typing import NamedTuple

from friendless.plays.evidence import GRACE
from friendless.shelf.games import Title

MAX_TIMES = 50
MAX_GUESTS = 99
MAX_PEOPLE = 25  # as many as one of Discord's menus holds
FEW_TIMES = 5  # a play of more counts for nobody else until they agree


class Answer(StrEnum):
    """Whether someone was at the table. These are stored, so none may change."""

    YES = "yes"
    WAITING = "waiting"  # for That's me
    NO = "no"  # Not me


class Ending(StrEnum):
    """These are stored, so none may change."""

    WINNERS = "winners"  # some won, and the rest did not
    WON_TOGETHER = "won_together"
    LOST_TOGETHER = "lost_together"


class When(NamedTuple):
    day: date
    times: int
    earns_points: bool  # False for history


class Seat(NamedTuple):
    member_id: int
    name: str
    answer: Answer = Answer.WAITING
    logger: bool = False  # they logged it themselves, so nobody else can take it from them
    has_say: bool = True  # False for someone who seated themselves
    another: bool = False  # it is not a play that they, or another source, had reported
    own_when: When | None = None  # where they have corrected it for themselves alone


@dataclass(frozen=True)
class Result:
    ending: Ending | None = None
    winners: frozenset[int] = frozenset()
    guest_won: bool = False
    scores: Mapping[int, float] = field(default_factory=dict)

    @classmethod
    def won_by(
        cls, winners: Iterable[int], *, guest_won: bool = False, scores: Mapping[int, float] | None = None
    ) -> "Result":
        """With no winner, it has no ending."""
        members = frozenset(winners)
        return cls(Ending.WINNERS if members or guest_won else None, members, guest_won, scores or {})

    def __bool__(self) -> bool:
        return bool(self.ending or self.scores)


class Actor(NamedTuple):
    """Whoever asks for a change, and where."""

    member_id: int
    guild_id: int | None = None
    organiser: bool = False  # of that server


@dataclass(frozen=True)
class Table:
    guild_id: int | None
    game: Title
    when: When
    seats: tuple[Seat, ...]  # with none, the table is gone
    guests: int
    size: int  # people and guests; a seat that is forgotten leaves it as it was
    made_at: datetime
    result: Result = field(default_factory=Result)
    draft: bool = False  # whoever logs it has a question to answer first
    struck: bool = False  # by an organiser
    batch: str | None = None  # names the file of history that it came in

    @property
    def day(self) -> date:
        return self.when.day

    @property
    def times(self) -> int:
        return self.when.times

    @property
    def present(self) -> list[Seat]:
        """Everyone but those who said Not me."""
        return [seat for seat in self.seats if seat.answer != Answer.NO]

    @property
    def people(self) -> dict[int, str]:
        return {seat.member_id: seat.name for seat in self.present}

    @property
    def waiting(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.answer == Answer.WAITING]

    @property
    def winners(self) -> list[Seat]:
        return [seat for seat in self.present if seat.member_id in self.result.winners]

    @property
    def ending(self) -> Ending | None:
        """None, too, if its only winners have said that they were not there."""
        if self.result.winners and not self.winners and not self.result.guest_won:
            return None
        return self.result.ending

    @property
    def needs_consent(self) -> bool:
        """History, or many plays at once, would cheapen someone's later plays for good."""
        return not self.when.earns_points or self.times > FEW_TIMES

    @property
    def is_solo_entry(self) -> bool:
        """One person logged it, and named nobody."""
        return len(self.seats) == 1 and self.seats[0].logger and self.size - self.guests <= 1

    def seat(self, member_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.member_id == member_id), None)

    def when_for(self, seat: Seat) -> When:
        return seat.own_when or self.when

    def stands_for(self, seat: Seat) -> bool:
        """Whether it is that person's word that they played. See `counting` for whether it adds a play."""
        return seat.answer == Answer.YES and not self.draft and not self.struck

    def is_open(self, now: datetime) -> bool:
        return self.made_at > now - GRACE

    def is_organiser(self, actor: Actor) -> bool:
        return actor.organiser and actor.guild_id is not None and actor.guild_id == self.guild_id

    def gives_say_to(self, actor: Actor) -> bool:
        seat = self.seat(actor.member_id)
        if seat and seat.has_say and (seat.logger or seat.answer != Answer.NO):
            return True
        return self.is_organiser(actor)

    def won(self, member_id: int) -> bool | None:
        """None if nobody has said how it ended."""
        if self.ending is None:
            return None
        return self.ending == Ending.WON_TOGETHER or member_id in self.result.winners
