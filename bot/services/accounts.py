"""Linking an account, and an organiser's word on whose account is whose."""

from dataclasses import dataclass
from datetime import datetime

from bot.app import App
from bot.services import bgg_token, links, shelf_updates
from bot.services.links import Account, proof_code
from bot.services.members import today_for
from bot.services.reasons import Reason, Refused
from bot.services.shelf_updates import CloseTitles, Done, Outcome, Request, ShelfQuestion
from bot.sources.bgg.client import Bgg, UnknownUser
from bot.sources.bgg.names import parse_username
from bot.sources.bgg.throttle import OnQueued
from friendless.plays.evidence import Source
from friendless.plays.receive import Snapshot
from friendless.plays.updates import Update
from storage import guilds, members, notices
from storage.database import Connection
from storage.members import Member
from storage.notices import Code, Notice

_LINK_NEWS = (Code.LINK_DONE, Code.LINK_ASKS, Code.LINK_UNKNOWN, Code.LINK_FAILED)


def require_bgg(app: App) -> Bgg:
    if not app.bgg:
        raise Refused(Reason.NO_BGG_TOKEN)
    return app.bgg


@dataclass(frozen=True)
class Wait:
    ahead: int
    ready_at: datetime


def wait_for_link(app: App, member_id: int) -> Wait:
    line = require_bgg(app).line
    return Wait(line.ahead_of(member_id), app.now() + line.expected_wait(member_id))


async def link(app: App, member_id: int, typed: str, on_queued: OnQueued | None = None) -> Outcome:
    """Returns once the collection is in, which on a busy night takes long. The plays follow in the background."""
    bgg, name = require_bgg(app), parse_username(typed)
    app.limits.bgg.spend(member_id, app.now())
    ticket = await shelf_updates.take_ticket(app, member_id)
    async with app.db.write() as db:
        await notices.withdraw_all(db, member_id, _LINK_NEWS)
    async with bgg.line.turn(member_id), bgg_token.watched(app):
        await _require_latest(app, member_id, ticket)
        profile = await bgg.profile(name)
        account = Account(profile.bgg_id, profile.name, proof_code(member_id, profile.bgg_id) in profile.text.lower())
        async with app.db.read() as db:
            await links.rival(db, member_id, account.bgg_id, account.proven)  # before BGG is asked for more
        shelf = await bgg.collection(account.name, urgent=True, on_queued=on_queued)
    if not shelf.games:
        raise Refused(Reason.EMPTY_ACCOUNT, account=account.name)
    await shelf_updates.require_base_games(app, member_id, shelf)
    today = await today_for(app, member_id, None)
    update = Update(today, Snapshot(shelf, Source.BGG, today, account.bgg_id))
    return await shelf_updates.submit(app, member_id, ticket, Request(update, account))


async def _require_latest(app: App, member_id: int, ticket: int) -> None:
    """Whoever gave up on the line, and imported a file or unlinked, costs it no requests."""
    async with app.db.read() as db:
        member = await members.get(db, member_id)
    if not member or not (member.ticket_used or 0) < ticket <= (member.ticket_issued or 0):
        raise Refused(Reason.OVERTAKEN)


async def leave_link_news(app: App, member_id: int, typed: str, ending: Outcome | Exception) -> Notice | None:
    """For a link that has outlasted its message. None if the member has moved on."""
    match ending:
        case Refused(reason=Reason.OVERTAKEN):
            return None
        case Done():
            notice = Notice(Code.LINK_DONE, ending.request.account.name if ending.request.account else typed)
        case ShelfQuestion() | CloseTitles():
            notice = Notice(Code.LINK_ASKS, str(ending.ticket))
        case _:
            notice = Notice(Code.LINK_UNKNOWN if isinstance(ending, UnknownUser) else Code.LINK_FAILED, typed)
    async with app.db.write() as db:
        if not await members.get(db, member_id, lock=True):
            return None
        await notices.leave(db, member_id, notice)
    return notice


async def mark_told(app: App, member_id: int, notice: Notice) -> None:
    async with app.db.write() as db:
        await notices.withdraw(db, member_id, notice)


@dataclass(frozen=True)
class Approval:
    bgg_id: int | None
    account: str | None
    holder: tuple[int, str] | None = None  # who has the account now; nothing is done until the organiser agrees


async def approve(app: App, guild_id: int, organiser_id: int, member_id: int, account: str | None) -> Approval:
    """Vouch, in one server, for what a member has now, or for an account."""
    profile = None
    if account:
        app.limits.bgg.spend(organiser_id, app.now())
        profile = await require_bgg(app).profile(parse_username(account))
    async with app.db.write() as db:
        if profile and (holder := await _holder_within_reach(db, guild_id, member_id, profile.bgg_id)):
            return Approval(
                profile.bgg_id, profile.name, (holder.member_id, (await guilds.names(db, guild_id))[holder.member_id])
            )
        # One answer for all who have not joined, so that it does not tell who uses the bot, or under which name.
        if not profile and guild_id not in await guilds.joined_by(db, member_id):
            raise Refused(Reason.NOT_JOINED_OR_NAMED if app.bgg else Reason.NOT_JOINED)
        member = await members.ensure(db, member_id, app.now())
        approval = Approval(profile.bgg_id, profile.name) if profile else Approval(member.bgg_id, member.bgg_name)
        await guilds.approve(db, guild_id, member_id, approval.bgg_id)
    return approval


async def withdraw_approval(app: App, guild_id: int, member_id: int, server_name: str) -> bool:
    """False if there was none."""
    async with app.db.write() as db:
        shown = (await guilds.joined_by(db, member_id)).get(guild_id)
        withdrawn = await guilds.withdraw_approval(db, guild_id, member_id)
        if shown and not (await guilds.joined_by(db, member_id))[guild_id]:
            await notices.leave(db, member_id, Notice(Code.PROOF_NEEDED, server_name))
    return withdrawn


async def free_account(app: App, guild_id: int, member_id: int, bgg_id: int, holder_id: int) -> Approval:
    """The organiser has agreed to end this holder's link."""
    async with app.db.write() as db:
        holder = await _holder_within_reach(db, guild_id, member_id, bgg_id)
        if not holder or holder.member_id != holder_id:
            raise Refused(Reason.QUESTION_GONE)
        await links.release(db, holder, app.now())
        await members.ensure(db, member_id, app.now())
        await guilds.approve(db, guild_id, member_id, bgg_id)
    return Approval(bgg_id, holder.bgg_name)


async def _holder_within_reach(db: Connection, guild_id: int, member_id: int, bgg_id: int) -> Member | None:
    holder = await members.holder_of(db, bgg_id)
    if not holder:
        return None
    theirs = set(await guilds.joined_by(db, holder.member_id))
    if holder.member_id == member_id and guild_id in theirs:  # otherwise the answer would tell whose account it is
        return None
    # Anyone can make a server and be its organiser, so their word reaches no further than their own boards.
    if holder.verified or theirs != {guild_id}:
        raise Refused(Reason.ACCOUNT_OUT_OF_REACH, code=proof_code(member_id, bgg_id))
    return holder
