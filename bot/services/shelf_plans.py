"""What an import, a link or an Undo would do, worked out from what is stored. Nothing here touches the database."""

import pickle
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from bot.services.links import Account, Link
from bot.services.reasons import Reason, Refused
from bot.services.shelf_state import ShelfState, StateChange
from bot.services.shelf_undo import AddedList, WayBack
from friendless.days import DAY
from friendless.plays import updates
from friendless.plays.aliases import rename_games
from friendless.plays.close_titles import ClosePair, as_aliases, close_pairs
from friendless.plays.record import Losses, Record, losses, repriced
from friendless.plays.updates import Update
from friendless.shelf.games import Title
from storage.backlog import Part
from storage.questions import Kept

Result = TypeVar("Result")
_ASKED_AT_ONCE = 25  # close titles, which is what a menu holds


@dataclass(frozen=True)
class Request:
    """This is stored as JSON while a question waits, so a new field needs a default."""

    update: Update
    account: Account | None = None  # for a link
    known: tuple[Title, ...] = ()  # the club's and the catalogue's games under the titles that it has no id for
    asked: tuple[ClosePair, ...] = ()
    same: tuple[ClosePair, ...] | None = None  # the member's answer


READINGS = TypeAdapter(list[Request])


@dataclass(frozen=True)
class ShelfQuestion:
    """Nothing has changed yet."""

    ticket: int
    losses: Losses
    account: str | None  # the one that would be linked


@dataclass(frozen=True)
class CloseTitles:
    """Nothing has changed yet."""

    ticket: int
    pairs: Sequence[ClosePair]
    more: int  # pairs that there is no room to ask about


@dataclass(frozen=True)
class Done:
    ticket: int | None  # for Undo; None if nothing changed
    request: Request  # without its plays, which may be many
    games: int  # more than before, as are the plays and points
    plays: int
    points: float
    unmatched: Sequence[str]  # titles that are kept as they were written
    jumped: int  # plays that wait for the member's word
    revision: int
    made_at: datetime
    stated_plays: int  # by the source
    future_plays: int
    played_before: Sequence[str] = ()  # games whose recent plays have turned out not to be so early
    fewer_points: float = 0  # for those


Outcome = CloseTitles | ShelfQuestion | Done


@dataclass(frozen=True)
class Undone:
    ticket: int  # takes the undoing back in its turn, so that Undo destroys nothing either
    games: int
    account: str | None


@dataclass(frozen=True)
class Stored:
    state: ShelfState
    undo: Kept | None
    is_redo: bool  # that Undo would take back an Undo
    pending: Kept | None


@dataclass(frozen=True)
class Plan(Generic[Result]):
    """What to store, and what to tell the member."""

    outcome: Result
    pending: Kept | None = None  # a request that waits for a button; nothing else is stored then
    change: StateChange | None = None
    link: Link | None = None
    proven: bool = False  # that the link's account is the member's
    undo: Kept | None = None
    is_redo: bool = False
    wrong_since: date | None = None  # the figures from this day on were those of a mistake
    backlog: Sequence[Part] = ()  # rows that are not in `change`


def plan_new(stored: Stored, request: Request, sealed_plays: bytes, ticket: int, now: datetime) -> Plan[Outcome]:
    if sealed_plays:
        request = replace(request, update=request.update.with_plays(pickle.loads(sealed_plays)))
    return plan_update(stored, request, ticket, now, agreed=False)


def plan_answer(
    stored: Stored, ticket: int, reading: int, agreed: bool, same: Collection[int] | None, now: datetime
) -> Plan[Outcome]:
    if not stored.pending or stored.pending.ticket != ticket:
        raise Refused(Reason.QUESTION_GONE)
    requests = READINGS.validate_json(stored.pending.content)
    request = requests[min(reading, len(requests) - 1)]
    if same is not None:
        request = replace(request, same=tuple(pair for place, pair in enumerate(request.asked) if place in same))
    return plan_update(stored, request, ticket, now, agreed)


def plan_update(stored: Stored, request: Request, ticket: int, now: datetime, agreed: bool) -> Plan[Outcome]:
    old, kept, account = stored.state, stored.undo, request.account
    last = WayBack.from_json(kept.content) if kept else None
    start, update = _matched(old, request)
    new = start.after(update, now)
    may_be_wrong = updates.may_be_wrong(start.record, new.record, update)
    disowns = updates.may_put_right(start.record, new.record, update)

    base, wrong_since, doubtful = start, None, None
    if kept and last and disowns and last.is_corrected_by(update, start):
        base, update = _matched(last.followed_from(old, now), request)
        new = base.after(update, now)
        wrong_since = kept.made_at.date() if last.may_be_wrong else None
    elif kept and last and disowns and last.may_be_wrong and kept.made_at > now - DAY:
        doubtful = kept
    new.check_limits()

    if request.same is None and (pairs := close_pairs(base.record, base.names, update)):
        asked = tuple(pairs[:_ASKED_AT_ONCE])
        return _asking(CloseTitles(ticket, asked, len(pairs) - len(asked)), replace(request, asked=asked), now)
    lost = losses(start.record, new.record)
    if update.snapshot and old.link.bgg_id not in (None, update.snapshot.account):
        lost = lost._replace(link=old.link.bgg_name)
    if any(lost) and not agreed:
        return _asking(ShelfQuestion(ticket, lost, account.name if account else None), request, now)

    link = base.link.after(update.snapshot, account, now) if update.snapshot else None
    changed = bool(request.same or (link and link.bgg_id != old.link.bgg_id)) or _differs(old.record, new.record)
    undo = None
    if changed:
        # After one doubtful shelf straight after another, Undo goes back before both.
        before = last.followed_from(old, now) if last and doubtful else old
        way_back = WayBack.between(before, new, may_be_wrong)
        earlier = last.lists(now, stands=not stored.is_redo) if last else []
        way_back = _with_lists(way_back, earlier, update, start, new, AddedList(ticket, now, ()))
        undo = Kept(ticket, doubtful.made_at if doubtful else now, way_back.to_json())
    return Plan(
        _done(ticket if changed else None, request, update, old.record, start.record, new.record, now),
        change=StateChange.between(old, new),
        link=link,
        proven=bool(account and account.proven),
        undo=undo,
        wrong_since=wrong_since,
    )


def _matched(state: ShelfState, request: Request) -> tuple[ShelfState, Update]:
    matched = state.matched(request.update, request.known, as_aliases(request.same or ()))
    return matched, matched.in_own_terms(request.update, request.known)


def _asking(question: CloseTitles | ShelfQuestion, request: Request, now: datetime) -> Plan[Outcome]:
    return Plan(question, pending=Kept(question.ticket, now, READINGS.dump_json([request]).decode()))


def _differs(old: Record, new: Record) -> bool:
    return (
        old.marks != new.marks
        or set(old.ledger.games) != set(new.ledger.games)
        or set(old.evidence.reports) != set(new.evidence.reports)
    )


def _with_lists(
    way_back: WayBack, earlier: list[AddedList], update: Update, old: ShelfState, new: ShelfState, own: AddedList
) -> WayBack:
    named = {game.id for game in update.named}
    listed = {game.id for each in earlier for game in each.games}
    new_ids = new.record.marks.added - old.record.marks.added
    added = [game for game in update.added if game.id in new_ids]
    return replace(
        way_back,
        earlier_lists=earlier,
        listed_again=frozenset(game_id for game_id in listed if new.aliases.get(game_id, game_id) in named),
        own_list=replace(own, games=added) if added else None,
    )


def _done(
    ticket: int | None, request: Request, update: Update, old: Record, matched: Record, new: Record, now: datetime
) -> Done:
    cheaper = repriced(matched, new)
    return Done(
        ticket=ticket,
        request=replace(request, update=request.update.with_plays(())),
        games=len(new.ledger.games) - len(old.ledger.games),
        plays=sum(new.ledger.log.values()) - sum(old.ledger.log.values()),
        points=new.points - old.points,
        unmatched=list(update.typed_games.values()),
        jumped=updates.jumped(new.evidence, new.evidence.revision),
        revision=new.evidence.revision,
        made_at=now,
        stated_plays=sum(play.quantity for play in update.plays),
        future_plays=sum(play.quantity for play in update.plays if play.day and play.day > update.today),
        played_before=[game.name for game in new.ledger.games if game.id in cheaper],
        fewer_points=sum(cheaper.values()),
    )


def plan_undo(stored: Stored, ticket: int, next_ticket: int, now: datetime) -> Plan[Undone]:
    old, kept = stored.state, stored.undo
    if not kept:
        raise Refused(Reason.NOTHING_TO_UNDO)
    last = WayBack.from_json(kept.content)
    if kept.ticket != ticket:
        return _plan_undo_of_list(stored, kept, last, ticket, next_ticket, now)
    new = last.followed_from(old, now)
    way_back = replace(
        WayBack.between(old, new),
        earlier_lists=last.earlier_lists,
        listed_again=last.listed_again,
        own_list=last.own_list and replace(last.own_list, ticket=next_ticket),
    )
    return Plan(
        Undone(next_ticket, len(new.record.ledger.games), new.link.bgg_name),
        change=StateChange.between(old, new),
        link=new.link,
        undo=Kept(next_ticket, now, way_back.to_json()),
        is_redo=not stored.is_redo,
        wrong_since=kept.made_at.date() if last.may_be_wrong else None,
    )


def _plan_undo_of_list(
    stored: Stored, kept: Kept, last: WayBack, ticket: int, next_ticket: int, now: datetime
) -> Plan[Undone]:
    """Of a list that was not the last update. The last one's own Undo stays."""
    old = stored.state
    chosen = next((each for each in last.lists(now, stands=not stored.is_redo) if each.ticket == ticket), None)
    if not chosen:
        raise Refused(Reason.NOTHING_TO_UNDO)
    games = rename_games(chosen.games, old.aliases)
    if chosen.undone:
        new = old.after(Update(now.date(), added=games), now)
    else:
        new = old.with_record(updates.take_back(old.record, {game.id for game in games}, now), {})
    lists = [
        replace(each, ticket=next_ticket, undone=not each.undone) if each.ticket == ticket else each
        for each in last.earlier_lists
    ]
    return Plan(
        Undone(next_ticket, len(new.record.ledger.games), new.link.bgg_name),
        change=StateChange.between(old, new),
        undo=kept._replace(content=replace(last, earlier_lists=lists).to_json()),
        is_redo=stored.is_redo,
    )
