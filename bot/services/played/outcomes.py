"""A logged play as a reply shows it, and the questions that may come before it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.services.reasons import Reason, Refused
from friendless.club.badges import BADGES
from friendless.club.cupboard import better_credit
from friendless.club.games import ClubGames
from friendless.days import DAY
from friendless.played.table import Answer, Table
from friendless.plays.ledger import Credit
from friendless.shelf.games import Title
from storage import badges, club_games, cupboard, guilds, played, plays
from storage.database import Connection
from storage.played import Booking, LoggedPlay

LEAST_POINTS = 0.05  # fewer would be shown as 0.0


class Twin(NamedTuple):
    play: LoggedPlay
    joined: Table  # what the two would become


@dataclass(frozen=True)
class Logged:
    play: LoggedPlay  # with no seats, if it has just been taken back
    credits: Mapping[int, Credit] = field(default_factory=dict)  # unless the game had scored that day
    bookings: Mapping[int, Booking] = field(default_factory=dict)  # these two are of those whose scores may be shown
    cupboard_prior: int | None = None  # the cupboard's earlier plays of the game
    before: Table | None = None  # as it was, if it has just been logged or changed
    repeated: bool = False  # this command or button had logged it before
    has_post: bool = False  # known only after a change
    twin: Twin | None = None  # since the change, it may be the same play as this one

    @property
    def table(self) -> Table:
        return self.play.table

    @property
    def to_mention(self) -> list[int]:
        """Those who have only now been asked to press That's me."""
        if not self.before:
            return []
        asked = set() if self.before.draft else {seat.member_id for seat in self.before.waiting}
        return [seat.member_id for seat in self.table.waiting if seat.member_id not in asked]

    @property
    def newly_shared(self) -> bool:
        """Whether it has only now come to name someone besides whoever logged it, and has no post from before."""
        if self.has_post or not self.before or not self.table.seats or self.table.is_solo_entry:
            return False
        return self.before.draft or (self.before.is_solo_entry and len(self.table.seats) > 1)

    def is_cupboards_gain(self, member_id: int) -> bool:
        """Whether it is worth more as the cupboard's than as a play of their own."""
        credit = self.credits.get(member_id)
        return bool(credit and better_credit(credit, self.cupboard_prior) != credit)

    def is_out_of_turn(self, member_id: int) -> bool:
        """Whether it was logged after a later play of the game."""
        credit, booking = self.credits.get(member_id), self.bookings.get(member_id)
        return bool(credit and booking and booking.added and booking.plays_before > credit.prior)

    def points_for(self, member_id: int) -> float:
        if member_id not in self.credits:
            return 0
        if self.is_out_of_turn(member_id) and not self.is_cupboards_gain(member_id):
            return self.bookings[member_id].points
        return better_credit(self.credits[member_id], self.cupboard_prior).points

    def badges_for(self, member_id: int) -> list[str]:
        booking = self.bookings.get(member_id)
        return [key for key in booking.badges if key in BADGES] if booking else []

    def newly_counts_for(self, member_id: int) -> bool:
        if not self.before or not self.play.counts_for(member_id):
            return False
        seat = self.before.seat(member_id)
        return not seat or seat.answer != Answer.YES


@dataclass(frozen=True)
class WhichGame:
    draft: LoggedPlay
    candidates: Sequence[Title]


@dataclass(frozen=True)
class SameTable:
    """The same game has been logged for the same day, with some of the same people."""

    draft: LoggedPlay
    earlier: LoggedPlay
    offered: Table | None  # the earlier table with what differs, if anything does
    counts: bool  # the earlier one does, for whoever is logging
    had_left: bool = False  # they had said Not me to it


Outcome = Logged | WhichGame | SameTable


@dataclass(frozen=True)
class Card:
    """A play, for one person to change."""

    play: LoggedPlay
    member_id: int
    may_change: bool
    in_a_server: bool


async def require(db: Connection, play_id: int) -> LoggedPlay:
    play = await played.get(db, play_id)
    if not play:
        raise Refused(Reason.PLAY_GONE)
    return play


async def view(
    db: Connection,
    play: LoggedPlay,
    before: Table | None = None,
    club: ClubGames | None = None,
    *,
    only_for: int | None = None,
) -> Logged:
    """`only_for` is someone who may see what it earned them, though others may not."""
    table, credits, bookings = play.table, {}, {}
    shown = [only_for] if only_for else await _shown(db, play)
    progress = await badges.progress(db, shown)
    for seat in table.seats:
        member_id, entry, (day, times, _) = seat.member_id, play.entries[seat.member_id], table.when_for(seat)
        if member_id not in shown:
            continue
        if entry.booking:
            held = {key for key, each in progress[member_id].items() if each.earned_at}
            bookings[member_id] = entry.booking._replace(badges=[key for key in entry.booking.badges if key in held])
        if await plays.times_played(db, member_id, entry.game_id, day) <= times:
            for credit in await plays.credits(db, member_id, day, day, entry.game_id):
                credits[member_id] = credit
                booking = bookings.get(member_id)
                if booking and not await _still_holds(db, member_id, booking, credit):
                    bookings[member_id] = booking._replace(plays_before=credit.prior, points=0)
    if not table.guild_id:
        return Logged(play, credits, bookings, before=before)
    club = club or await club_games.load(db, table.guild_id, [table.game.id])
    prior = (await cupboard.part(db, table.guild_id, club)).priors.get(play.play_id) if credits else None
    return Logged(_named_by(club, play), credits, bookings, prior, before)


async def _still_holds(db: Connection, member_id: int, booking: Booking, credit: Credit) -> bool:
    """The other plays that a booking allowed for may have been taken back since."""
    if booking.plays_before <= credit.prior and booking.points >= 0:
        return True
    return bool(await plays.credits(db, member_id, credit.day + DAY, game_id=credit.game_id))


async def as_shown(db: Connection, play: LoggedPlay) -> LoggedPlay:
    """Under the name that its club has for the game. That is for replies, and is never stored."""
    table = play.table
    return _named_by(await club_games.load(db, table.guild_id, [table.game.id]), play) if table.guild_id else play


def _named_by(club: ClubGames, play: LoggedPlay) -> LoggedPlay:
    game_id = play.table.game.id
    if not club.is_known(game_id) and not club.is_hidden(game_id):
        return play
    return replace(play, table=replace(play.table, game=Title(game_id, club.name(game_id))))


async def _shown(db: Connection, play: LoggedPlay) -> Collection[int]:
    """Anyone else is only named."""
    counted = [seat for seat in play.table.seats if play.counts_for(seat.member_id)]
    shown = {seat.member_id for seat in counted if seat.logger}
    others = [seat.member_id for seat in counted if not seat.logger]
    if others and play.table.guild_id:
        shown |= await guilds.on_boards_among(db, play.table.guild_id, others)
    return shown
