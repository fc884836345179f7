"""Taking in an import or a link: asking before anything is lost, and keeping a way back."""

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import TypeAdapter

from bot.app import App
from bot.services import ledger, links
from bot.services.links import Account, Link
from bot.services.reasons import Reason, Refused
from friendless.plays import aliases as aliasing
from friendless.plays import updates
from friendless.plays.receive import answer_jump
from friendless.plays.record import Losses, Record, losses
from friendless.plays.updates import Checkpoint, Update
from friendless.shelf.games import MAX_ADDED, MAX_GAMES, MAX_PLAYS, Game, Shelf, Title
from storage import members, plays, wishes
from storage import shelf as shelves
from storage.database import Connection
from storage.history import forget_figures
from storage.members import Member
from storage.questions import QUESTION_KEPT, UNDO_KEPT, Kept, is_redo, pending, set_redo, undo


@dataclass(frozen=True)
class Request:
    update: Update
    account: Account | None = None  # for a link
    known: tuple[Title, ...] = ()  # the club's and the catalogue's games under the titles that it has no id for


@dataclass(frozen=True)
class _Undo:
    checkpoint: Checkpoint
    link: Link
    may_be_wrong: bool  # the update that followed
    wanted: Sequence[Title] = ()


_REQUESTS, _UNDO = TypeAdapter(list[Request]), TypeAdapter(_Undo)


@dataclass(frozen=True)
class ShelfQuestion:
    """Nothing has changed yet."""

    ticket: int
    losses: Losses
    account: str | None  # the one that would be linked


@dataclass(frozen=True)
class Done:
    ticket: int | None  # for Undo; None if nothing changed
    request: Request
    games: int  # more than before, as are the plays and points
    plays: int
    points: float
    unmatched: Sequence[str]  # titles that are kept as they were written
    jumped: int  # plays that wait for the member's word
    revision: int


async def take_ticket(app: App, member_id: int) -> int:
    """Before any slow work, so that a later command or `/unlink` can overtake it."""
    async with app.db.write() as db:
        member = await members.ensure(db, member_id, app.now())
        # A random start, so that a ticket from before an `/unlink` is worthless after it.
        issued = member.ticket_issued or secrets.randbits(48)
        await members.change(db, member_id, ticket_issued=issued + 1, ticket_used=member.ticket_used or issued)
    return issued + 1


async def _use_ticket(db: Connection, member_id: int, ticket: int) -> Member:
    member = await members.get(db, member_id, lock=True)
    if not member or not (member.ticket_used or 0) < ticket <= (member.ticket_issued or 0):
        raise Refused(Reason.OVERTAKEN)
    await members.change(db, member_id, ticket_used=ticket)
    return member


async def submit(app: App, member_id: int, ticket: int, request: Request) -> ShelfQuestion | Done:
    async with app.db.write() as db:
        outcome = await _take_in(db, await _use_ticket(db, member_id, ticket), ticket, request, app.now(), agreed=False)
    app.wake()
    return outcome


async def offer(app: App, member_id: int, ticket: int, readings: list[Request]) -> None:
    """Keep the ways in which a file can be read, until the member chooses one."""
    async with app.db.write() as db:
        await _use_ticket(db, member_id, ticket)
        await _keep_pending(db, member_id, ticket, readings, app.now())


async def proceed(
    app: App, member_id: int, ticket: int, reading: int = 0, agreed: bool = False
) -> ShelfQuestion | Done:
    """Go on with an update that waited for a button. `agreed` if that button was Replace."""
    now = app.now()
    async with app.db.write() as db:
        member = await members.get(db, member_id, lock=True)
        content = await pending.content(db, member_id, ticket, now)
        if not member or not content:
            raise Refused(Reason.QUESTION_GONE)
        requests = await asyncio.to_thread(_REQUESTS.validate_json, content)
        outcome = await _take_in(db, member, ticket, requests[min(reading, len(requests) - 1)], now, agreed)
    app.wake()
    return outcome


async def abandon(app: App, member_id: int, ticket: int) -> None:
    async with app.db.write() as db:
        if await pending.ticket(db, member_id, app.now() - QUESTION_KEPT) == ticket:
            await pending.drop(db, member_id)
        elif await undo.ticket(db, member_id, app.now() - UNDO_KEPT) == ticket:
            raise Refused(Reason.QUESTION_GONE)


async def _keep_pending(db: Connection, member_id: int, ticket: int, requests: list[Request], now: datetime) -> None:
    content = await asyncio.to_thread(_REQUESTS.dump_json, requests)
    await pending.keep(db, member_id, Kept(ticket, now, content.decode()))


async def _take_in(
    db: Connection, member: Member, ticket: int, request: Request, now: datetime, agreed: bool
) -> ShelfQuestion | Done:
    member_id, account = member.member_id, request.account
    old, aliases = await plays.record(db, member), await shelves.aliases(db, member_id)
    found = await find_aliases(db, member_id, old, request.update, request.known)
    aliases = found | aliases
    update = with_proper_names(request.update.renamed(aliases), request.known)
    link = Link.of(member)
    start = await asyncio.to_thread(aliasing.rename_record, old, aliases)
    new = await asyncio.to_thread(updates.apply, start, update, now)

    may_be_wrong = await asyncio.to_thread(updates.may_be_wrong, start, new, update)
    disowns = await asyncio.to_thread(updates.may_put_right, start, new, update)
    last = await _last_undo(db, member_id, now) if disowns else None
    corrects = bool(last and _is_corrected_by(last, member, start, update))
    if last and corrects:
        link = last.link
        restored = await asyncio.to_thread(updates.restore, start, last.checkpoint, aliases, now)
        new = await asyncio.to_thread(updates.apply, restored, update, now)
    check_limits(new)

    lost = await asyncio.to_thread(losses, start, new)
    if update.snapshot and member.bgg_id not in (None, update.snapshot.account):
        lost = lost._replace(link=member.bgg_name)
    if any(lost) and not agreed:
        await _keep_pending(db, member_id, ticket, [request], now)
        return ShelfQuestion(ticket, lost, account.name if account else None)

    changed = await asyncio.to_thread(_differs, old, new) or bool(
        update.snapshot and member.bgg_id != update.snapshot.account
    )
    if corrects and (wrong := await undo.get(db, member_id, now - UNDO_KEPT)) and last and last.may_be_wrong:
        await forget_figures(db, member_id, wrong.made_at.date())
    if last and last.may_be_wrong and not corrects and await undo.ticket(db, member_id, now - QUESTION_KEPT):
        await undo.reissue(db, member_id, ticket)  # one doubtful shelf straight after another: go back before both
    elif changed:
        await _keep_undo(db, member, ticket, old, new, may_be_wrong, now)
    await pending.drop(db, member_id)
    await shelves.save_aliases(db, member_id, found)
    await ledger.save(db, member, old, new, now)
    await remember_names(db, member_id, update, new)
    if update.snapshot:
        await links.store(
            db, member, link.after(update.snapshot, account, now), now, proven=bool(account and account.proven)
        )
    return Done(
        ticket=ticket if changed else None,
        request=request,
        games=len(new.ledger.games) - len(old.ledger.games),
        plays=sum(new.ledger.log.values()) - sum(old.ledger.log.values()),
        points=new.points - old.points,
        unmatched=list(update.typed_games.values()),
        jumped=updates.jumped(new.evidence, new.evidence.revision),
        revision=new.evidence.revision,
    )


async def find_aliases(
    db: Connection, member_id: int, record: Record, update: Update, known: Sequence[Title] = ()
) -> dict[int, int]:
    """What the typed games in the record and the update turn out to be. The member's own games come first."""
    typed = aliasing.typed_games(record) | update.typed_games.keys()
    if not typed:
        return {}
    own = [*record.evidence.games, *update.named, *await shelves.other_titles(db, member_id)]
    return aliasing.matches(typed, [*own, *known]) | aliasing.matches(typed, own)


def with_proper_names(update: Update, known: Sequence[Title]) -> Update:
    """For games that are added by their titles alone. Their facts are not copied: see `load_shelf`."""
    titles = {title.id: title for title in known}

    def named(game: Game) -> Game:
        title = titles.get(game.id)
        return game._replace(name=title.name, year=title.year, expansion=title.expansion) if title else game

    return replace(update, added=tuple(map(named, update.added)))


async def remember_names(db: Connection, member_id: int, update: Update, record: Record) -> None:
    """Of the games that the member does not own, but has played or wants to."""
    known = await shelves.names(db, member_id)
    played = {game_id for game_id, _ in record.ledger.log}
    unnamed = {game.id: game.name for game in update.named if game.id in played and game.id not in known}
    await shelves.remember_names(db, member_id, unnamed)
    if update.snapshot and update.snapshot.shelf.counts_known:
        await wishes.replace_from_source(db, member_id, update.snapshot.shelf.wanted)


def check_limits(record: Record) -> None:
    """For all sources together, since each file is checked only by itself."""
    if len(record.evidence.reports) > MAX_PLAYS:
        raise Refused(Reason.TOO_MANY_PLAYS, limit=MAX_PLAYS)
    if len(record.marks.added) > MAX_ADDED:
        raise Refused(Reason.TOO_MANY_ADDED, limit=MAX_ADDED)
    if len(record.ledger.games) > MAX_GAMES:
        raise Refused(Reason.TOO_MANY_GAMES, limit=MAX_GAMES)


def _differs(old: Record, new: Record) -> bool:
    before, after = old.evidence, new.evidence
    return (
        set(before.reports) != set(after.reports)
        or set(old.ledger.games) != set(new.ledger.games)
        or old.marks != new.marks
    )


async def _last_undo(db: Connection, member_id: int, now: datetime) -> _Undo | None:
    kept = await undo.get(db, member_id, now - UNDO_KEPT)
    return await asyncio.to_thread(_UNDO.validate_json, kept.content) if kept else None


def _is_corrected_by(last: _Undo, member: Member, record: Record, update: Update) -> bool:
    """The right file or name after a wrong one takes the wrong one back, without a press of Undo."""
    was_first_file = not last.link.source and not member.bgg_id
    fits = update.snapshot and updates.continues(last.checkpoint.evidence, record.marks, update.snapshot)
    return bool(fits) and (last.may_be_wrong or was_first_file)


async def _keep_undo(
    db: Connection, member: Member, ticket: int, old: Record, new: Record, may_be_wrong: bool, now: datetime
) -> None:
    wanted = await shelves.wanted_by_source(db, member.member_id)
    content = await asyncio.to_thread(
        lambda: _UNDO.dump_json(_Undo(Checkpoint.between(old, new), Link.of(member), may_be_wrong, wanted))
    )
    await undo.keep(db, member.member_id, Kept(ticket, now, content.decode()))
    await set_redo(db, member.member_id, False)


@dataclass(frozen=True)
class Undone:
    ticket: int  # takes the undoing back in its turn, so that Undo destroys nothing either
    games: int
    account: str | None


async def go_back(app: App, member_id: int, ticket: int) -> Undone:
    next_ticket, now = await take_ticket(app, member_id), app.now()
    async with app.db.write() as db:
        member = await _use_ticket(db, member_id, next_ticket)
        kept = await undo.get(db, member_id, now - UNDO_KEPT)
        if not kept or kept.ticket != ticket:
            raise Refused(Reason.NOTHING_TO_UNDO)
        last = await asyncio.to_thread(_UNDO.validate_json, kept.content)
        old, aliases = await plays.record(db, member), await shelves.aliases(db, member_id)
        new = await asyncio.to_thread(updates.restore, old, last.checkpoint, aliases, now)
        if last.may_be_wrong:
            await forget_figures(db, member_id, kept.made_at.date())
        await ledger.save(db, member, old, new, now)
        link = await links.if_free(db, member_id, last.link)
        await links.store(db, member, link, now)
        await pending.drop(db, member_id)
        was_redo = await is_redo(db, member_id)
        await _keep_undo(db, member, next_ticket, old, new, False, now)
        await set_redo(db, member_id, not was_redo)
        await wishes.replace_from_source(db, member_id, last.wanted)
    app.wake()
    return Undone(next_ticket, len(new.ledger.games), link.bgg_name)


async def settle_jump(app: App, member_id: int, revision: int, new_plays: bool) -> float:
    """Returns the points that the answer has brought."""
    points_before = 0.0

    def answered(record: Record) -> Record:
        nonlocal points_before
        if not updates.jumped(record.evidence, revision):
            raise Refused(Reason.QUESTION_GONE)
        points_before = record.points
        return replace(record, evidence=answer_jump(record.evidence, revision, new_plays))

    async with app.db.write() as db:
        member = await members.get(db, member_id, lock=True)
        if not member:
            raise Refused(Reason.QUESTION_GONE)
        return (await ledger.change(db, member, app.now(), answered)).points - points_before


async def require_base_games(app: App, member_id: int, shelf: Shelf) -> None:
    async with app.db.read() as db:
        member = await members.get(db, member_id)
    if all(game.expansion for game in shelf.games) and not (member and member.expansions):
        raise Refused(Reason.ONLY_EXPANSIONS)
