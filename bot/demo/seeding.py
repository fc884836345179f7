"""Putting a shelf straight into the database, as a sync or an import would. For drills and benchmarks too."""

from dataclasses import asdict
from datetime import datetime

from bot.services import ledger
from bot.services.links import Account, Link
from friendless.plays import updates
from friendless.plays.evidence import Source
from friendless.plays.receive import Snapshot
from friendless.shelf.games import Shelf
from storage import members, plays
from storage.database import Connection
from storage.shelf import remember_names


async def seed_shelf(
    db: Connection, member_id: int, shelf: Shelf, source: Source, now: datetime, account: Account | None = None
) -> None:
    member = await members.ensure(db, member_id, now)
    snapshot = Snapshot(shelf, source, now.date(), account.bgg_id if account else None)
    old = await plays.record(db, member)
    await ledger.save(db, member, old, updates.apply(old, updates.Update(now.date(), snapshot), now), now)
    await remember_names(db, member_id, {title.id: title.name for title in shelf.titles})
    await members.change(db, member_id, **asdict(Link.of(member).after(snapshot, account, now)))
    if account:
        await members.change(db, member_id, log_at=now, full_log_at=now)
