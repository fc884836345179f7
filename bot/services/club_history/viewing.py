"""A file of the club's history, as one person may see it."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from bot.app import App
from bot.services.club_history import files
from bot.services.club_history.answers import claims_of, is_asked
from bot.services.club_history.files import CONTENT, HistoryReason
from bot.services.reasons import Reason, Refused
from friendless.played.table import Actor
from storage import club_games, club_history, club_history_tables
from storage.club_history import Consent, FileState, HistoryFile
from storage.database import Connection

_GAMES_NAMED = 3


@dataclass(frozen=True)
class OwnPart:
    """What the file says of whoever is looking."""

    consent: str
    tables: int
    wins: int
    first_day: date
    last_day: date
    most_played: Sequence[str]


@dataclass(frozen=True)
class FileView:
    file: HistoryFile
    sender_id: int | None  # None once they are deleted
    named: int  # members
    confirmed: int
    own: OwnPart | None
    may_accept: bool
    may_undo: bool
    most_played: Sequence[str] = ()  # of one that waits for an organiser


async def view(app: App, actor: Actor, file_id: int) -> FileView:
    now = app.now()
    async with app.db.read() as db:
        file, people = await files.require(db, file_id), await club_history.people(db, file_id)
        own, may_undo = people.get(actor.member_id), files.may_undo(actor, file, people.get(actor.member_id), now)
        if file.state != FileState.ADDED and not may_undo:
            raise Refused(Reason.FOR_ORGANISERS if file.state == FileState.OFFERED else HistoryReason.GONE)
        if not own and actor.guild_id != file.guild_id:
            raise Refused(HistoryReason.GONE)
        part = await _own_part(db, file, own.member_id, own.consent) if own and is_asked(file, own, now) else None
        content = await club_history.content(db, file_id)
    return FileView(
        file=file,
        sender_id=next((each.member_id for each in people.values() if each.sent), None),
        named=sum(each.tables > 0 for each in people.values()),
        confirmed=sum(each.consent == Consent.YES for each in people.values()),
        own=part,
        may_accept=file.state == FileState.OFFERED and files.organises(actor, file),
        may_undo=may_undo,
        most_played=await asyncio.to_thread(_most_played, content) if content else (),
    )


def _most_played(content: str) -> list[str]:
    titles, rows = CONTENT.validate_json(content)
    return [titles[game_id] for game_id, _ in Counter(row.game_id for row in rows).most_common(_GAMES_NAMED)]


async def _own_part(db: Connection, file: HistoryFile, member_id: int, consent: str) -> OwnPart | None:
    won = {claim.table: claim.won for claim in await claims_of(db, file.file_id, member_id)}
    tables = await club_history_tables.with_ids(db, won)
    if not tables:
        return None
    days = [table.day for table in tables]
    most = [game_id for game_id, _ in Counter(table.game_id for table in tables).most_common(_GAMES_NAMED)]
    club = await club_games.load(db, file.guild_id, most)
    wins = sum(won[table.play_id] for table in tables)
    return OwnPart(consent, len(tables), wins, min(days), max(days), [club.name(game_id) for game_id in most])


async def listed(app: App, actor: Actor) -> list[HistoryFile]:
    """Those that concern the actor, newest first. All of a server's concern its organisers."""
    async with app.db.read() as db:
        found = set(await club_history.naming(db, actor.member_id))
        if actor.guild_id and actor.organiser:
            found.update(await club_history.of_club(db, actor.guild_id))
    here = [file for file in found if actor.guild_id in (None, file.guild_id)]
    return sorted(here, reverse=True)
