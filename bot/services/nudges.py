"""Nudges: making one, answering one, and when the next is due."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from bot.app import App
from bot.services import club_nudges, wishes
from bot.services.club_nudges import Lenders
from bot.services.members import member_of
from bot.services.personalise import picks
from bot.services.personalise.picks import Highlight
from bot.services.reasons import Reason, Refused
from bot.services.shelf import load_shelf, require_shelf
from bot.services.wishes import OwnWish
from friendless.club.challenges import Standing
from friendless.days import WEEK
from friendless.nudges import PATIENCE, Drawn, Suggestion, choose, explain
from friendless.plays import ledger
from friendless.schedule import Weekly
from friendless.shelf.games import Game, Marks
from storage import members, notices, nudges, personalise, plays
from storage import shelf as shelves
from storage.database import Connection
from storage.members import Member
from storage.notices import Code, Notice
from storage.nudges import Nudge

HOUR = 18
SNOOZE = timedelta(days=30)
KEPT = timedelta(days=730)
_RESTED_AFTER = 10  # nudges, before a game comes up again while there are others


@dataclass(frozen=True)
class Nudged:
    nudge: Nudge
    suggestion: Suggestion
    highlight: Highlight | None
    challenge: Standing | None
    lenders: Lenders | None = None  # None for one of the member's own games
    fans: Sequence[str] = ()  # clubmates who would play it
    has_club: bool = False
    can_snooze: bool = False


@dataclass(frozen=True)
class _Choice:
    suggestion: Suggestion
    control_id: int | None
    club_id: int | None  # the server whose members are named
    lenders: Lenders | None = None


@dataclass(frozen=True)
class _Chooser:
    app: App
    earlier: Sequence[Nudge]
    another: bool
    preferred: Collection[int]

    async def draw(
        self, games: Sequence[Game], marks: Marks, last_played: Mapping[int, date], rested: Collection[int] = ()
    ) -> Drawn | None:
        recent = [each.game_id for each in self.earlier]
        return await asyncio.to_thread(
            choose,
            games,
            marks,
            last_played,
            {*recent, *rested},
            self.app.now().date(),
            self.app.random,
            controls=[each.control_id for each in self.earlier if each.control_id],
            just_seen=recent[0] if recent and self.another else None,
            preferred=self.preferred,
        )


async def make_nudge(
    app: App, member_id: int, guild_id: int | None, by_dm: bool = False, another: bool = False
) -> Nudged:
    """Toward one of the member's own games or, with none to suggest, one of the club's."""
    async with app.db.read() as db:
        challenge = await picks.challenge_to_show(app, db, member_id, guild_id)
        earlier = await nudges.recent(db, member_id, _RESTED_AFTER)
        clubs = await club_nudges.clubs_of(db, member_id, guild_id)
        chooser = _Chooser(app, earlier, another, challenge.challenge.chosen if challenge else ())
        choice = await _own_game(db, chooser, member_id, clubs) or await _club_game(db, chooser, member_id, clubs)
        fans = []
        if choice and choice.club_id:
            fans = await club_nudges.would_play(db, choice.club_id, member_id, choice.suggestion.game.id)
    if not choice:
        if by_dm:
            await _skip_a_turn(app, await member_of(app, member_id))
        elif not another:
            async with app.db.read() as db:
                await require_shelf(db, member_id)
        raise Refused(Reason.NOTHING_TO_SUGGEST)
    member = await member_of(app, member_id)
    # A DM may go unread, so its showing counts only once a button is pressed.
    highlight = await picks.highlight(app, member, guild_id, seen=not by_dm)
    async with app.db.write() as db:
        game_id, showing_id = choice.suggestion.game.id, highlight.showing_id if highlight else None
        nudge = await nudges.add(db, member_id, game_id, app.now(), by_dm, showing_id, choice.control_id)
    can_snooze = by_dm or _gets_dms_here(member, guild_id)
    return Nudged(nudge, choice.suggestion, highlight, challenge, choice.lenders, fans, bool(clubs), can_snooze)


def _gets_dms_here(member: Member, guild_id: int | None) -> bool:
    return member.nudged and not guild_id


async def _own_game(db: Connection, chooser: _Chooser, member_id: int, clubs: Sequence[int]) -> _Choice | None:
    if not await shelves.has_games(db, member_id):
        return None
    club_id = next(iter(clubs), None)
    shelf, log = await load_shelf(db, member_id, club_id), await plays.log(db, member_id)
    drawn = await chooser.draw(shelf.games, shelf.marks, await asyncio.to_thread(ledger.last_played, log))
    return drawn and _Choice(await asyncio.to_thread(explain, drawn.sent, shelf.counted), drawn.control, club_id)


async def _club_game(db: Connection, chooser: _Chooser, member_id: int, clubs: Sequence[int]) -> _Choice | None:
    marks = Marks(never_nudge=(await shelves.marks(db, member_id)).never_nudge)
    for club_id in clubs:
        found = await club_nudges.borrowable(db, club_id, member_id, chooser.app.random)
        if drawn := await chooser.draw(found.games, marks, {}, rested=found.wished):
            game = drawn.sent.game
            lenders = await club_nudges.lenders_of(db, found, game.id)
            return _Choice(Suggestion(game, None, 0, 0), drawn.control, club_id, lenders)
    return None


async def _skip_a_turn(app: App, member: Member) -> None:
    """The next nudge comes in the week after `nudges_since`."""
    async with app.db.write() as db:
        await members.change(db, member.member_id, nudges_since=app.now() + (member.nudge_weeks - 1) * WEEK)


@dataclass(frozen=True)
class Answered:
    nudge: Nudge
    reply: str
    member: Member  # as they were
    title: str | None
    is_own_game: bool
    has_club: bool
    can_snooze: bool
    wish: OwnWish | None = None


async def answer(app: App, member_id: int, nudge_id: int, reply: str, guild_id: int | None = None) -> Answered:
    """`reply` is in, played, wish, unwish, another, snooze, never, allow, stop or (on a cheer) enough."""
    async with app.db.write() as db:
        member, nudge = await members.get(db, member_id, lock=True), await nudges.get(db, nudge_id)
        if not member or not nudge or nudge.member_id != member_id:
            raise Refused(Reason.NUDGE_GONE)
        if nudge.answer != "never" or reply == "allow":  # Another follows it, and must not take it back
            await nudges.change(db, nudge_id, answer=reply)
        if nudge.showing_id:
            await personalise.change_showing(db, member_id, nudge.showing_id)
        if reply in ("never", "allow"):
            await shelves.set_mark(db, member_id, nudge.game_id, "never_nudge", reply == "never")
        elif reply == "snooze":
            await members.change(db, member_id, snoozed_until=app.now() + SNOOZE)
        elif reply in ("stop", "enough"):
            await members.change(db, member_id, nudge_weeks=0)
    async with app.db.read() as db:
        is_own = bool(await shelves.games(db, member_id, only=nudge.game_id))
        known = None if is_own else await club_nudges.club_that_knows(db, member_id, guild_id, nudge.game_id)
        club_id, title = known or (guild_id, await shelves.title(db, member_id, nudge.game_id))
        has_club = bool(await club_nudges.clubs_of(db, member_id, guild_id))
    wish = None
    if reply in ("wish", "unwish"):
        wish = await wishes.set_wish(app, member_id, club_id, nudge.game_id, wanted=reply == "wish")
    return Answered(nudge, reply, member, title, is_own, has_club, _gets_dms_here(member, guild_id), wish)


async def game_of(app: App, member_id: int, nudge_id: int) -> int:
    """For We played this, which is an answer too."""
    return (await answer(app, member_id, nudge_id, "played")).nudge.game_id


def rhythm_of(member: Member) -> Weekly:
    return Weekly(member.nudge_weekday, HOUR, member.timezone or "UTC")


async def next_nudge_at(db: Connection, member: Member) -> datetime | None:
    if not (member.nudged and member.nudges_since):
        return None
    rhythm = rhythm_of(member)
    due = rhythm.after(max(member.nudges_since, member.snoozed_until or member.nudges_since))
    if last := await nudges.last_dm(db, member.member_id):
        # A catch-up that came late in the week stands in for the next one too.
        due = max(due, rhythm.after(last.made_at + timedelta(days=3), member.nudge_weeks))
    return due


async def pause_if_ignored(app: App, member: Member) -> bool:
    async with app.db.write() as db:
        latest = await nudges.recent(db, member.member_id, PATIENCE, by_dm=True)
        since = member.nudges_since or app.now()
        if sum(not (each.answer or each.worked_at) and each.made_at > since for each in latest) < PATIENCE:
            return False
        await members.change(db, member.member_id, nudges_paused=True)
        await notices.leave(db, member.member_id, Notice(Code.NUDGES_PAUSED))
    return True


async def dms_closed(db: Connection, member_id: int) -> None:
    await members.change(db, member_id, nudge_weeks=0)
    await notices.leave(db, member_id, Notice(Code.DMS_CLOSED))
