"""Where a member's shelf comes from. One BGG account is linked to one member at most."""

import hashlib
from dataclasses import asdict, dataclass, replace
from datetime import datetime

from bot.services import ledger
from bot.services.reasons import Reason, Refused
from friendless.plays.evidence import Source
from friendless.plays.receive import Snapshot, without_shelf_sources
from friendless.plays.record import Record
from friendless.shelf.edits import edited
from storage import jobs, members, notices
from storage.database import Connection
from storage.jobs import JobKind
from storage.members import Member
from storage.notices import Code, Notice
from storage.questions import undo


@dataclass(frozen=True)
class Account:
    bgg_id: int
    name: str
    proven: bool  # the member's code is in its profile


@dataclass(frozen=True)
class Link:
    """The fields of `Member` that say where the shelf came from, and when."""

    source: str | None = None
    bgg_id: int | None = None
    bgg_name: str | None = None
    verified: bool = False
    updated_at: datetime | None = None
    log_at: datetime | None = None
    full_log_at: datetime | None = None
    expansions_known: bool = True

    @classmethod
    def of(cls, member: Member) -> "Link":
        return cls(**{name: getattr(member, name) for name in asdict(cls())})

    def after(self, snapshot: Snapshot, account: Account | None, now: datetime) -> "Link":
        if not account:
            return Link(snapshot.source.value, updated_at=now, expansions_known=snapshot.shelf.expansions_known)
        earlier = self if self.bgg_id == account.bgg_id else Link(Source.BGG.value, account.bgg_id)
        return replace(earlier, bgg_name=account.name, verified=account.proven or earlier.verified, updated_at=now)

    def ended(self) -> "Link":
        return Link(Source.EARLIER.value, updated_at=self.updated_at)


def proof_code(member_id: int, bgg_id: int) -> str:
    """No secret: it names one Discord member, and only the profile's owner can put it there."""
    return "shelf-" + hashlib.sha256(f"{member_id} {bgg_id}".encode()).hexdigest()[:12]


async def rival(db: Connection, member_id: int, bgg_id: int, proven: bool) -> Member | None:
    """Whoever else holds the account. Only proof takes it from them."""
    holder = await members.holder_of(db, bgg_id)
    if not holder or holder.member_id == member_id:
        return None
    if not proven:
        raise Refused(Reason.ACCOUNT_HELD, account=holder.bgg_name or "", code=proof_code(member_id, bgg_id))
    return holder


async def if_free(db: Connection, member_id: int, link: Link) -> Link:
    """The link, unless someone else has taken its account in the meantime."""
    holder = await members.holder_of(db, link.bgg_id) if link.bgg_id else None
    return link.ended() if holder and holder.member_id != member_id else link


async def store(db: Connection, member: Member, link: Link, now: datetime, proven: bool = False) -> None:
    member_id = member.member_id
    if link.bgg_id and (holder := await rival(db, member_id, link.bgg_id, proven)):
        await _disown(db, holder, now)
    await members.change(db, member_id, **asdict(link), sync_error=None)
    if link.bgg_id:
        await jobs.request(db, [jobs.order(JobKind.SYNC, member_id, now, member_id=member_id)])
    else:
        await jobs.cancel(db, JobKind.SYNC, member_id)


async def release(db: Connection, holder: Member, now: datetime) -> None:
    """End the holder's link on an organiser's word. That may be a slip, so their record stays."""
    await store(db, holder, Link.of(holder).ended(), now)
    await notices.leave(db, holder.member_id, Notice(Code.ACCOUNT_FREED, holder.bgg_name or ""))


async def _disown(db: Connection, holder: Member, now: datetime) -> None:
    """The account is proved to be someone else's, and so are its shelf, plays and badges."""

    def cleared(record: Record) -> Record:
        games = edited([], record.evidence.games, record.marks)
        return Record(replace(without_shelf_sources(record.evidence), games=games), record.marks, record.ledger)

    await ledger.change(db, await members.ensure(db, holder.member_id, now), now, cleared)
    await store(db, holder, Link(), now)
    await undo.drop(db, holder.member_id)
    await notices.leave(db, holder.member_id, Notice(Code.ACCOUNT_TAKEN, holder.bgg_name or ""))
