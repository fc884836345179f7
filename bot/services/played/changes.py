"""Putting a logged play right, from wherever it is shown."""

from dataclasses import replace
from datetime import date, datetime

from bot.app import App
from bot.services.played.following import lock, make, preview, refusing, twin_of
from bot.services.played.outcomes import Card, Logged, Twin, as_shown, require, view
from bot.services.reasons import Reason, Refused
from friendless.played.changes import Absorb, Change, GiveWay, MoveOwn, Objection, SetDetails, require_say
from friendless.played.table import Actor, Table
from storage import members, notices, played, played_posts
from storage.notices import Code, Notice
from storage.played import LoggedPlay
from storage.played_posts import PlayPost


async def change(app: App, actor: Actor, play_id: int, wanted: Change) -> Logged:
    async with app.db.write() as db:
        old = (await lock(db, actor, [play_id], also=wanted.names()))[play_id]
        new = await make(db, old, wanted, actor, app.now())
        logged = replace(await view(db, new, old.table), has_post=bool(await played_posts.get(db, play_id)))
        asks = _may_now_have_twin(old.table, new.table) and new.table.gives_say_to(actor)
        if asks and (twin := await twin_of(db, new)):
            twin = await as_shown(db, twin)
            logged = replace(logged, twin=Twin(twin, await preview(db, twin, Absorb(new.table), actor, app.now())))
    app.wake()
    return logged


def _may_now_have_twin(old: Table, new: Table) -> bool:
    arrived = any(not old.seat(seat.member_id) for seat in new.seats)
    return arrived or (old.game.id, old.day) != (new.game.id, new.day)


async def move(app: App, actor: Actor, play_id: int, day: date, today: date, seen: int | None = None) -> Logged:
    """For the whole table where the actor may change it, and otherwise for them alone."""
    card = await open_card(app, actor, play_id)
    wanted = SetDetails(day=day, today=today, seen=seen) if card.may_change else MoveOwn(day, today)
    return await change(app, actor, play_id, wanted)


async def join_tables(app: App, actor: Actor, play_id: int, twin_id: int) -> Logged:
    """Two records turn out to be of one play. The twin remains, with what it lacked."""
    now = app.now()
    async with app.db.write() as db:
        found = await lock(db, actor, [play_id, twin_id])
        play, twin = found[play_id], found[twin_id]
        still = await twin_of(db, play)
        if not still or still.play_id != twin_id:
            raise Refused(Reason.QUESTION_GONE)
        await make(db, play, GiveWay(), actor, now)
        await played_posts.note_joined(db, play_id)
        joined = await make(db, await require(db, twin_id), Absorb(play.table), actor, now)
        logged = await view(db, joined, twin.table)
    app.wake()
    return logged


async def look(app: App, play_id: int) -> Logged | None:
    async with app.db.read() as db:
        play = await played.get(db, play_id)
        return await view(db, play) if play else None


async def open_card(app: App, actor: Actor, play_id: int, *, to_change: bool = False) -> Card:
    """For those at the table, and organisers. `to_change` refuses, with the reason, anyone who may only look."""
    async with app.db.read() as db:
        play = await as_shown(db, await require(db, play_id))
    if play.table.draft:
        raise Refused(Reason.PLAY_GONE)
    if to_change or not (play.table.seat(actor.member_id) or play.table.is_organiser(actor)):
        with refusing():
            require_say(play.table, actor, app.now())
    if to_change and not play.table.present:
        raise Refused(Objection.NOBODY_THERE)
    return card_of(play, actor, app.now())


def card_of(play: LoggedPlay, actor: Actor, now: datetime) -> Card:
    table = play.table
    may_change = table.gives_say_to(actor) and table.is_open(now) and not table.struck and bool(table.present)
    here = actor.guild_id is not None and table.guild_id in (None, actor.guild_id)
    return Card(play, actor.member_id, may_change=may_change, in_a_server=here)


async def tell_later(app: App, member_id: int, logged: Logged) -> None:
    """Discord failed after the play was stored, so their next command says that it was."""
    async with app.db.write() as db:
        await members.ensure(db, member_id, app.now())
        await notices.leave(db, member_id, Notice(Code.PLAY_LOGGED, logged.table.game.name))


async def note_post(app: App, shown: Logged, channel_id: int, message_id: int) -> None:
    """This public message now shows the play, and will follow it. The play may have changed again meanwhile."""
    play_id, guild_id = shown.play.play_id, shown.table.guild_id
    if not guild_id:
        return
    async with app.db.write() as db:
        await played_posts.save(db, PlayPost(play_id, guild_id, channel_id, message_id))
        stored = await played.get(db, play_id)
        if stored and _but_for_its_name(stored) == _but_for_its_name(shown.play):
            return
        await played_posts.have_follow(db, [play_id], app.now())
    app.wake()


def _but_for_its_name(play: LoggedPlay) -> LoggedPlay:
    return replace(play, table=replace(play.table, game=play.table.game._replace(name="")))
