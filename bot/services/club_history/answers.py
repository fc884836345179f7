"""That's me and Not me, once for a whole file; and taking a whole file back."""

import asyncio
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime

from bot.app import App
from bot.services import ledger
from bot.services.club_history import files
from bot.services.club_history.files import AT_A_TIME, CLAIMS, HistoryReason
from bot.services.played.following import own_copies
from bot.services.reasons import Refused
from friendless.club_history.rows import Claim
from friendless.played.table import Actor
from friendless.plays.evidence import GRACE, PlayReport, Source
from friendless.plays.ledger import rebuild
from storage import club_games, club_history, club_history_tables, guilds, members, played, plays
from storage import shelf as shelves
from storage.club_history import Consent, FileState, HistoryFile, Named
from storage.club_history_tables import PastTable
from storage.database import Connection


async def claims_of(db: Connection, file_id: int, member_id: int) -> list[Claim]:
    text = (await club_history.claims(db, file_id, member_id)).get(member_id, "[]")
    return await asyncio.to_thread(CLAIMS.validate_json, text)


def is_asked(file: HistoryFile, own: Named | None, now: datetime) -> bool:
    """Whether the file names them, and has not yet forgotten that for want of an answer."""
    if not own or not own.tables or file.state != FileState.ADDED:
        return False
    return own.consent in (Consent.YES, Consent.SEATING) or file.made_at > now - GRACE


async def _own_part(db: Connection, file: HistoryFile, member_id: int, now: datetime) -> Named:
    people = await club_history.people(db, file.file_id)
    if not is_asked(file, people.get(member_id), now):
        raise Refused(HistoryReason.NOT_NAMED)
    return people[member_id]


async def thats_me(app: App, member_id: int, file_id: int, agreed: bool = False) -> float:
    """Returns the points that it would cost them, and then changes nothing, unless they have `agreed` to that."""
    async with app.db.read() as db:
        file = await files.require(db, file_id)
        own = await _own_part(db, file, member_id, app.now())
        if own.consent == Consent.YES:
            return 0
        claims = {claim.table: claim for claim in await claims_of(db, file_id, member_id)}
        tables = await club_history_tables.with_ids(db, claims)
        titles = {table.game_id: table.title for table in tables}
        club = await club_games.load(db, file.guild_id, titles, also=[member_id])
        own_ids = await own_copies(db, member_id, club, titles)
        tables = _not_logged(tables, own_ids, await club_history_tables.logged_apart(db, file, member_id))
        may_ask = not agreed and own.consent != Consent.SEATING
        if may_ask and (lost := await _points_lost(db, member_id, tables, own_ids, app.now().date())):
            return lost

    due = [claims[table.play_id] for table in tables]
    names = {own_ids[table.game_id]: table.title for table in tables}
    for start in range(0, len(due) or 1, AT_A_TIME):
        async with app.db.write() as db:
            own = await _own_part(db, await files.locked(db, file_id), member_id, app.now())
            if start and own.consent != Consent.SEATING:  # a later press has overtaken this one
                return 0
            revision = (await members.ensure(db, member_id, app.now())).revision + 1
            await club_history_tables.seat(db, member_id, own.name, due[start : start + AT_A_TIME], own_ids, revision)
            await members.change(db, member_id, revision=revision)
            await club_history.set_consent(db, file_id, member_id, Consent.SEATING)
    async with app.db.write() as db:
        own = await _own_part(db, await files.locked(db, file_id), member_id, app.now())
        if own.consent == Consent.SEATING:
            member, known = await members.ensure(db, member_id, app.now()), await shelves.names(db, member_id)
            await shelves.remember_names(db, member_id, {key: names[key] for key in names.keys() - known.keys()})
            await ledger.recompute(db, member, app.now())
            await club_history.set_consent(db, file_id, member_id, Consent.YES)
    app.wake()
    return 0


def _not_logged(
    tables: Sequence[PastTable], own_ids: Mapping[int, int], logged: Sequence[tuple[int, date, int]]
) -> list[PastTable]:
    """Plays that were logged in Discord add up, so one that they have logged already must not be seated again."""
    left: Counter[tuple[int, date]] = Counter()
    for game_id, day, times in logged:
        left[game_id, day] += times
    due = []
    for table in tables:
        key = (own_ids[table.game_id], table.day)
        if left[key] > 0:
            left[key] -= table.times
        else:
            due.append(table)
    return due


async def _points_lost(
    db: Connection, member_id: int, tables: Sequence[PastTable], own_ids: Mapping[int, int], today: date
) -> float:
    """A recent play is worth less once it turns out not to have been the first. Older points are settled."""
    member = await members.get(db, member_id)
    if not member:
        return 0
    recent = {each.game_id for each in await plays.credits(db, member_id, today - GRACE) if each.owned}
    added: dict[int, list[PlayReport]] = {}
    for table in tables:
        if (game_id := own_ids[table.game_id]) in recent:
            report = PlayReport(Source.DISCORD, game_id, table.day, table.times, False, member.revision + 1)
            added.setdefault(game_id, []).append(report)
    lost = 0.0
    for game_id, reports in added.items():
        old = await plays.record(db, member, game_id)
        evidence = replace(old.evidence, reports=[*old.evidence.reports, *reports])
        new = await asyncio.to_thread(rebuild, evidence, old.marks, old.ledger.credits, today)
        lost += old.points - sum(each.points for each in new.credits)
    return max(round(lost, 1), 0)


async def not_me(app: App, member_id: int, file_id: int) -> None:
    """At any time. The tables stay the club's, with a guest in their place."""
    async with app.db.write() as db:
        file = await files.locked(db, file_id)
        await _own_part(db, file, member_id, app.now())
        await _unseat(db, member_id, [each.table for each in await claims_of(db, file_id, member_id)], app.now())
        await club_history.set_consent(db, file_id, member_id, Consent.NO)
        senders = [each.member_id for each in (await club_history.people(db, file_id)).values() if each.sent]
        await club_history.forget_matches(db, file.guild_id, senders, member_id)
    app.wake()


async def _unseat(db: Connection, member_id: int, play_ids: Collection[int], now: datetime) -> None:
    """Call with the server locked."""
    member = await members.get(db, member_id, lock=True)
    game_ids = await club_history_tables.unseat(db, member_id, play_ids)
    if member and game_ids:
        record = await ledger.recompute(db, member, now)
        await shelves.forget_name(db, member_id, *game_ids - {each.game_id for each in record.evidence.reports})


async def undo(app: App, actor: Actor, file_id: int) -> HistoryFile:
    """Its tables go, and the seats that it gave at earlier files' tables. If it is cut short, it can be done again."""
    async with app.db.read() as db:
        file, people = await files.require(db, file_id), await club_history.people(db, file_id)
    if not files.may_undo(actor, file, people.get(actor.member_id), app.now()):
        raise Refused(HistoryReason.NOT_YOURS_TO_UNDO)
    async with files.taking_turn(app, file_id) as file:
        async with app.db.write() as db:
            await files.locked(db, file_id)
            await club_history.change(db, file_id, state=FileState.LEAVING.value)
        async with app.db.read() as db:
            seated = await club_history_tables.seats_in(db, file)
            for each in (await club_history.people(db, file_id)).values():
                if each.consent in (Consent.YES, Consent.SEATING):
                    seated[each.member_id] += [claim.table for claim in await claims_of(db, file_id, each.member_id)]
        for member_id, play_ids in seated.items():
            async with app.db.write() as db:
                await files.locked(db, file_id)
                await _unseat(db, member_id, set(play_ids), app.now())
        while await _remove_some(app, file):
            pass
    app.wake()
    return file


async def _remove_some(app: App, file: HistoryFile) -> bool:
    """Returns whether there may be more. The file itself goes last."""
    async with app.db.write() as db:
        await files.locked(db, file.file_id)
        play_ids = await club_history_tables.some_of(db, file, AT_A_TIME)
        for member_id in sorted(await played.seated_at(db, play_ids)):  # by another file, since the undoing began
            await _unseat(db, member_id, play_ids, app.now())
        await club_history_tables.remove(db, play_ids)
        if not play_ids:
            await club_history.remove(db, file.file_id)
            await guilds.note_games_changed(db, file.guild_id)
    return bool(play_ids)
