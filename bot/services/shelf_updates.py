"""Taking in an import or a link: asking before anything is lost, and keeping a way back."""

import asyncio
import secrets
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from functools import partial

from bot.app import App
from bot.services import ledger, links
from bot.services.reasons import Reason, Refused
from bot.services.shelf_planning import planned
from bot.services.shelf_plans import (
    READINGS,
    CloseTitles,
    Done,
    Outcome,
    Plan,
    Request,
    Result,
    ShelfQuestion,
    Undone,
    plan_answer,
    plan_new,
    plan_undo,
)
from friendless.plays import updates
from friendless.plays.receive import answer_jump
from friendless.plays.record import Record
from friendless.shelf.games import MANY_PLAYS, Shelf
from storage import members
from storage.database import Connection
from storage.history import forget_figures
from storage.members import Member
from storage.questions import QUESTION_KEPT, UNDO_KEPT, Kept, pending, set_redo, undo

__all__ = ["CloseTitles", "Done", "Outcome", "Request", "ShelfQuestion", "Undone"]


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


async def submit(app: App, member_id: int, ticket: int, request: Request, sealed_plays: bytes = b"") -> Outcome:
    """`sealed_plays` are the request's, where `sheets.read` has left them pickled."""
    now, brings_many = app.now(), bool(sealed_plays) or len(request.update.plays) > MANY_PLAYS
    planner = partial(plan_new, request=request, sealed_plays=sealed_plays, ticket=ticket, now=now)
    async with planned(app, member_id, planner, brings_many) as (db, _, plan):
        return await _carry_out(db, await _use_ticket(db, member_id, ticket), plan, now)


async def offer(app: App, member_id: int, ticket: int, readings: list[Request]) -> None:
    """Keep the ways in which a file can be read, until the member chooses one."""
    content = await asyncio.to_thread(READINGS.dump_json, readings)
    async with app.db.write() as db:
        await _use_ticket(db, member_id, ticket)
        await pending.keep(db, member_id, Kept(ticket, app.now(), content.decode()))


async def proceed(
    app: App, member_id: int, ticket: int, reading: int = 0, agreed: bool = False, same: Collection[int] | None = None
) -> Outcome:
    """Go on with an update that waited for a button.

    `agreed` if that button was Replace. `same` has the places of the close titles that are one game.
    """
    now = app.now()
    planner = partial(plan_answer, ticket=ticket, reading=reading, agreed=agreed, same=same, now=now)
    async with planned(app, member_id, planner, if_gone=Reason.QUESTION_GONE) as (db, member, plan):
        return await _carry_out(db, member, plan, now)


async def abandon(app: App, member_id: int, ticket: int) -> None:
    async with app.db.write() as db:
        if await pending.ticket(db, member_id, app.now() - QUESTION_KEPT) == ticket:
            await pending.drop(db, member_id)
        elif await undo.ticket(db, member_id, app.now() - UNDO_KEPT) == ticket:
            raise Refused(Reason.QUESTION_GONE)


async def go_back(app: App, member_id: int, ticket: int) -> Undone:
    next_ticket, now = await take_ticket(app, member_id), app.now()
    planner = partial(plan_undo, ticket=ticket, next_ticket=next_ticket, now=now)
    async with planned(app, member_id, planner) as (db, _, plan):
        member = await _use_ticket(db, member_id, next_ticket)
        link = plan.link and await links.if_free(db, member_id, plan.link)
        undone = await _carry_out(db, member, replace(plan, link=link), now)
    return replace(undone, account=link.bgg_name) if link else undone


async def _carry_out(db: Connection, member: Member, plan: Plan[Result], now: datetime) -> Result:
    member_id = member.member_id
    if plan.pending:
        await pending.keep(db, member_id, plan.pending)
    else:
        await pending.drop(db, member_id)
    if plan.wrong_since:
        await forget_figures(db, member_id, plan.wrong_since)
    if plan.undo:
        await undo.keep(db, member_id, plan.undo)
        await set_redo(db, member_id, plan.is_redo)
    if plan.change:
        await plan.change.write(db, member, now)
    if plan.link:
        await links.store(db, member, plan.link, now, plan.proven)
    return plan.outcome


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
