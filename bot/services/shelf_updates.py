"""Putting a fetched or uploaded shelf in place of the old one, with all that follows from it."""

import asyncio
from dataclasses import dataclass
from datetime import date, datetime

from bot.services.nudge_outcomes import record_plays
from friendless import metrics
from friendless.club.badges import History, assess
from friendless.days import DAY, DaySet
from friendless.errors import BadFile, Unavailable
from friendless.plays import ledger
from friendless.plays.ledger import Log
from friendless.shelf.games import Marks, Shelf, counted
from storage import badges, members
from storage import shelf as shelves
from storage.database import Connection
from storage.members import Member, Source
from storage.shelf import StoredShelf


@dataclass(frozen=True)
class Snapshot:
    shelf: Shelf
    source: Source
    taken_at: datetime
    bgg_id: int | None = None
    since: date | None = None  # the plays are only those from this day on
    today: date | None = None  # on the member's clock, to date the rises in a file of counts


async def apply_snapshot(db: Connection, member: Member, delivery: Snapshot, now: datetime) -> None:
    """Call with the member locked. A first look at any source is old history: it scores nothing, quietly."""
    same_source = (member.source, member.bgg_id) == (delivery.source, delivery.bgg_id)
    last_look = member.log_at if same_source else None
    old = await shelves.stored_shelf(db, member.member_id)
    marks = await shelves.marks(db, member.member_id)
    new = await asyncio.to_thread(_restocked, old, delivery, marks, member if same_source else None)
    await _save(db, member, old, new, marks, now, quiet=last_look is None)

    has_plays = delivery.shelf.plays is not None or delivery.source == Source.COUNTS
    full_pass = has_plays and not delivery.since
    await members.change(
        db,
        member.member_id,
        source=delivery.source.value,
        bgg_id=delivery.bgg_id,
        updated_at=now,
        log_at=delivery.taken_at if has_plays else last_look,
        full_log_at=delivery.taken_at if full_pass else member.full_log_at if same_source else None,
        sync_error=None,
        expansions_known=delivery.shelf.expansions_known,
    )
    known = {credit[:2] for credit in old.credits}
    await record_plays(db, member, [credit for credit in new.credits if credit[:2] not in known], now)


async def recompute_after_marks(db: Connection, member: Member, now: datetime) -> None:
    """Bring the derived figures in line with the member's marks."""
    old = await shelves.stored_shelf(db, member.member_id)
    marks = await shelves.marks(db, member.member_id)
    since = now.date() - ledger.GRACE
    credits = await asyncio.to_thread(ledger.recredit, old.credits, old.log, old.log, old.games, marks, since)
    await _save(db, member, old, StoredShelf(old.games, old.log, credits), marks, now, quiet=True)


def _restocked(old: StoredShelf, delivery: Snapshot, marks: Marks, earlier: Member | None) -> StoredShelf:
    """`earlier` is the member as they were, if this delivery is from the source that they had."""
    before, games = old if earlier else shelves.EMPTY, delivery.shelf.games
    if delivery.source == Source.BGG and counted(before.games) and not counted(games):
        raise Unavailable("BoardGameGeek suddenly lists no owned games, so the last good shelf was kept.")
    log = _new_log(before, delivery)
    stocked = games if delivery.source == Source.COUNTS else ledger.with_logged_plays(games, log)
    if not earlier or not earlier.updated_at:
        return StoredShelf(stocked, log, old.credits)

    if earlier.log_at:
        since, seen = earlier.log_at.date() - ledger.GRACE, before.log
        if delivery.source != Source.BGG:  # a wrong upload must not cost months of scores
            seen = {key: plays for key, plays in seen.items() if (key[1] or date.min) >= since}
    else:  # the first look at the plays, which may come days after the link
        since = earlier.updated_at.date() + DAY
        seen = {key: plays for key, plays in log.items() if (key[1] or date.min) > delivery.taken_at.date()}
    return StoredShelf(stocked, log, ledger.recredit(old.credits, seen, log, stocked, marks, since))


def _new_log(before: StoredShelf, delivery: Snapshot) -> Log:
    shelf = delivery.shelf
    if delivery.source == Source.COUNTS:
        known = {game.id for game in before.games}
        return ledger.infer(before.log, known, shelf.games, delivery.today or delivery.taken_at.date())
    if shelf.plays is None:
        return before.log
    log = ledger.tally(shelf.plays)
    if delivery.since:
        # An empty reply may be a hiccup, so deleting every recent play waits for a full pass.
        return ledger.splice(before.log, log, delivery.since) if log else before.log
    if delivery.source == Source.LOG:
        if _newest(before.log, delivery) - _newest(log, delivery) > ledger.GRACE:
            raise BadFile("This export ends weeks before the one that I have, so I kept that. Please export again.")
    elif before.log and not log and any(game.plays for game in shelf.games):
        raise Unavailable("BoardGameGeek suddenly lists none of the plays, so the last good ones were kept.")
    return log


def _newest(log: Log, delivery: Snapshot) -> date:
    return max((day for _, day in log if day and day <= delivery.taken_at.date()), default=date.min)


async def _save(
    db: Connection, member: Member, old: StoredShelf, new: StoredShelf, marks: Marks, now: datetime, quiet: bool
) -> None:
    member_id = member.member_id
    honours = (await badges.honours_of(db, [member_id]))[member_id]
    progress = (await badges.progress(db, [member_id]))[member_id]
    history = History(counted(new.games, marks), new.log, new.credits, honours)
    await shelves.save(db, member_id, await asyncio.to_thread(shelves.changes, old, new))
    await badges.save_progress(db, {member_id: await asyncio.to_thread(assess, history, progress, now, quiet)})
    await members.change(
        db,
        member_id,
        shelf_size=len(history.games),
        cfm=metrics.cfm(history.plays),
        friendless=metrics.friendless(history.plays),
        play_days=DaySet.of(credit.day for credit in new.credits if credit.owned).to_bytes(),
    )
