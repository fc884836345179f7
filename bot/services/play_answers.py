"""What people say about a logged play afterwards: That's me, Not me, Undo, another day, or a strike."""

from collections.abc import Sequence
from datetime import datetime

from bot.app import App
from bot.services import ledger
from bot.services.members import today_for
from bot.services.played import Logged, book, day_of, locked, settle_solo_entries, view
from bot.services.reasons import Reason, Refused
from friendless.days import DAY
from friendless.plays.evidence import GRACE
from storage import members, played
from storage.database import Connection
from storage.played import LoggedPlay, Player, State


def _own_seat(play: LoggedPlay, member_id: int, *states: State) -> Player:
    player = play.player(member_id)
    if not player:
        raise Refused(Reason.NOT_AT_THAT_PLAY)
    if play.in_state(State.STRUCK):
        raise Refused(Reason.PLAY_STRUCK)
    if player.state not in states:
        raise Refused(Reason.QUESTION_GONE)
    return player


async def _recompute(db: Connection, people: Sequence[Player], now: datetime) -> None:
    for player in people:
        if member := await members.get(db, player.member_id):
            await settle_solo_entries(db, player.member_id, player.game_id, player.day)
            await ledger.recompute(db, member, now)


async def confirm(app: App, member_id: int, play_id: int) -> Logged:
    now = app.now()
    async with app.db.write() as db:
        play = await locked(db, play_id)
        player = _own_seat(play, member_id, State.ASKED, State.DECLINED, State.COUNTED)
        if player.state == State.COUNTED:
            raise Refused(Reason.COUNTS_ALREADY)
        if player.state == State.ASKED and play.made_at <= now - GRACE:
            raise Refused(Reason.NOT_AT_THAT_PLAY)
        logged = await view(db, play_id, {member_id: await book(db, play, player, now)})
    app.wake()
    return logged


async def decline(app: App, member_id: int, play_id: int) -> Logged:
    async with app.db.write() as db:
        play = await locked(db, play_id)
        player = _own_seat(play, member_id, State.ASKED, State.DECLINED, State.COUNTED)
        await played.change(db, play_id, member_id, state=State.DECLINED.value)
        await _recompute(db, [player], app.now())
        return await view(db, play_id)


async def count_separately(app: App, member_id: int, play_id: int) -> Logged:
    """It was not the play that BGG or a file had reported."""
    async with app.db.write() as db:
        play = await locked(db, play_id)
        player = _own_seat(play, member_id, State.COUNTED)
        effects = {} if player.another else {member_id: await book(db, play, player._replace(another=True), app.now())}
        return await view(db, play_id, effects)


def _speaks_for(play: LoggedPlay, player: Player, now: datetime) -> Sequence[Player]:
    """Whoever logged a play may correct it for the whole table, while it is recent and no one else logged it too."""
    loggers = [each for each in play.players if each.logger]
    return play.players if loggers == [player] and play.made_at > now - GRACE else [player]


async def undo(app: App, member_id: int, play_id: int) -> Logged | None:
    """Returns what is left of the play, if anything."""
    now = app.now()
    async with app.db.write() as db:
        play = await locked(db, play_id)
        player = play.player(member_id)
        if not player or not player.logger:
            raise Refused(Reason.NOT_THE_LOGGER)
        _own_seat(play, member_id, State.COUNTED, State.DECLINED, State.RESTING)
        leaving = _speaks_for(play, player, now)
        await played.unseat(db, play_id, [each.member_id for each in leaving])
        await _recompute(db, [each for each in leaving if each.state == State.COUNTED], now)
        return await view(db, play_id) if len(leaving) < len(play.players) else None


async def delete_own(app: App, member_id: int, play_id: int) -> LoggedPlay:
    """The others at the table keep theirs. Like Not me, it can be taken back with `confirm`."""
    return (await decline(app, member_id, play_id)).play


async def move(app: App, member_id: int, guild_id: int | None, play_id: int, typed: str) -> Logged:
    today, now = await today_for(app, member_id, guild_id), app.now()
    day = day_of(typed, today)
    async with app.db.write() as db:
        play = await locked(db, play_id)
        player = _own_seat(play, member_id, State.COUNTED)
        logged_on = min(today, play.made_at.date() + DAY)  # on any clock
        if day > logged_on:  # or one play could be carried from week to week
            raise Refused(Reason.AFTER_IT_WAS_LOGGED)
        moved = _speaks_for(play, player, now)
        for each in moved:
            await played.change(
                db, play_id, each.member_id, day=day, earns_points=day >= min(today, play.made_at.date()) - GRACE
            )
        await _recompute(db, moved, now)
        return await view(db, play_id)


async def strike(app: App, guild_id: int, play_id: int, struck: bool) -> None:
    """For everyone at it. An organiser's word reaches only what was logged in their server, and can be taken back."""
    old, new = (State.COUNTED, State.STRUCK) if struck else (State.STRUCK, State.COUNTED)
    async with app.db.write() as db:
        play = await locked(db, play_id)
        if play.guild_id != guild_id:
            raise Refused(Reason.PLAY_GONE)
        for player in play.in_state(old):
            await played.change(db, play_id, player.member_id, state=new.value)
        await _recompute(db, play.in_state(old), app.now())
