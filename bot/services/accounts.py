"""Linking an account, importing a file, and proving that an account is one's own."""

import hashlib

from bot.app import App
from bot.services.shelf_updates import Snapshot, apply_snapshot
from bot.sources.bgg.client import Bgg
from bot.sources.bgg.names import parse_username
from bot.sources.bgg.throttle import OnQueued
from bot.sources.files.collection import read_collection
from friendless.errors import FriendlessError
from friendless.schedule import local_day
from storage import guilds, jobs, members, notices
from storage import shelf as shelves
from storage.database import Connection
from storage.jobs import Kind
from storage.members import Member, Source
from storage.notices import Code, Notice

HOW_TO_EXPORT = (
    "On BGG, open your collection and choose Export for a CSV file; in BG Stats, use Settings, Import & export. "
    "Then send the file with /import."
)


def require_bgg(app: App) -> Bgg:
    if not app.bgg:
        raise FriendlessError(
            "This bot has no BoardGameGeek token yet, so it cannot link accounts. Files work just as well. "
            + HOW_TO_EXPORT
        )
    return app.bgg


def proof_code(member_id: int, bgg_id: int) -> str:
    """No secret: it names one Discord member, and only the profile's owner can put it there."""
    return "shelf-" + hashlib.sha256(f"{member_id} {bgg_id}".encode()).hexdigest()[:12]


def how_to_prove(member_id: int, bgg_id: int) -> str:
    return (
        f"put {proof_code(member_id, bgg_id)} into a field of the BGG profile (such as the Steam or Battle.net "
        "account), save it, and use /link again. The code can be removed afterwards."
    )


async def link(app: App, member_id: int, typed: str, on_queued: OnQueued | None = None) -> None:
    """Returns once the collection is in. The plays follow in the background."""
    bgg, name = require_bgg(app), parse_username(typed)
    app.limits.bgg.spend(member_id, app.now())
    profile = await bgg.profile(name)
    proven = proof_code(member_id, profile.bgg_id) in profile.text.lower()

    async def rival(db: Connection) -> Member | None:
        holder = await members.holder_of(db, profile.bgg_id)
        if not holder or holder.member_id == member_id:
            return None
        if not proven:
            advice = how_to_prove(member_id, profile.bgg_id)
            raise FriendlessError(f"Someone else has linked “{profile.name}”. If it is yours, {advice}")
        return holder

    async with app.db.read() as db:
        await rival(db)  # before BGG is asked for more
    shelf = await bgg.collection(profile.name, urgent=True, on_queued=on_queued)
    if not shelf.games:
        raise FriendlessError(f"“{profile.name}” has no games marked as owned on BoardGameGeek. Nothing was changed.")
    now = app.now()
    async with app.db.write() as db:
        member = await members.ensure(db, member_id, now)
        if holder := await rival(db):
            await _disown(db, holder)
        if member.bgg_id not in (None, profile.bgg_id):
            await shelves.clear(db, member_id)  # those scores and badges were another account's
        await apply_snapshot(db, member, Snapshot(shelf, Source.BGG, now, profile.bgg_id), now)
        verified = proven or (member.verified and member.bgg_id == profile.bgg_id)
        await members.change(db, member_id, bgg_name=profile.name, verified=verified)
        await jobs.request(db, [jobs.order(Kind.SYNC, member_id, now, member_id=member_id)])
    app.wake()


async def import_file(app: App, member_id: int, guild_id: int | None, data: bytes) -> Member:
    """The file takes the place of any linked account. Returns the member as they were before."""
    shelf = await app.workers.run(read_collection, data)
    now = app.now()
    async with app.db.write() as db:
        member = await members.ensure(db, member_id, now)
        zone = member.timezone or (await guilds.get(db, guild_id or 0)).timezone
        source = Source.COUNTS if shelf.plays is None else Source.LOG
        await apply_snapshot(db, member, Snapshot(shelf, source, now, today=local_day(now, zone)), now)
        await members.change(db, member_id, bgg_name=None, verified=False)
        await jobs.cancel(db, Kind.SYNC, member_id)
    app.wake()
    return member


async def approve(app: App, guild_id: int, organiser_id: int, member_id: int, account: str | None) -> str | None:
    """Vouch, in one server, for a member's present source or for an account. Returns the account's name."""
    profile = None
    if account:
        app.limits.bgg.spend(organiser_id, app.now())
        profile = await require_bgg(app).profile(parse_username(account))
    async with app.db.write() as db:
        member = await members.ensure(db, member_id, app.now())
        if not profile and not member.source:
            raise FriendlessError("They have no shelf yet. Ask them to /link or /import first, or name their account.")
        holder = await members.holder_of(db, profile.bgg_id) if profile else None
        if profile and holder and holder.member_id != member_id:
            # Anyone can make a server and be its organiser, so their word reaches no further than their own boards.
            if holder.verified or set(await guilds.joined_by(db, holder.member_id)) != {guild_id}:
                raise FriendlessError(
                    "That account is held by someone who has proved it, or who is not on this server's boards alone. "
                    f"To take it back, its owner must {how_to_prove(member_id, profile.bgg_id)}"
                )
            await _disown(db, holder)
        await guilds.approve(db, guild_id, member_id, profile.bgg_id if profile else member.bgg_id)
    return profile.name if profile else member.bgg_name


async def _disown(db: Connection, holder: Member) -> None:
    await members.change(
        db,
        holder.member_id,
        source=None,
        bgg_id=None,
        bgg_name=None,
        updated_at=None,
        log_at=None,
        full_log_at=None,
        sync_error=None,
        verified=False,
        play_days=b"",
    )
    await shelves.clear(db, holder.member_id)
    await jobs.cancel(db, Kind.SYNC, holder.member_id)
    await notices.leave(db, holder.member_id, Notice(Code.ACCOUNT_TAKEN, holder.bgg_name or ""))
