"""A file that a member sends: a shelf, a list of titles, or plays."""

import asyncio
from datetime import date

from bot.app import App
from bot.services import search, sheets, shelf_updates
from bot.services.club_history.matching import naming_of
from bot.services.members import today_for
from bot.services.search import Scope
from bot.services.sheets import FileQuestion
from bot.services.shelf_updates import Outcome, Request
from bot.sources.files.held import ALL_THEIRS, HeldFile, LogKind, Naming
from bot.sources.files.reading import Upload
from friendless.club_history.names import plays_of_one
from friendless.plays.evidence import Source
from friendless.plays.files import PlayFile
from friendless.plays.receive import Snapshot
from friendless.plays.updates import Update
from friendless.shelf.games import Shelf


async def import_file(
    app: App, member_id: int, guild_id: int | None, ticket: int, data: bytes
) -> FileQuestion | Naming | Outcome:
    return await import_held(app, await sheets.hold(app, member_id, guild_id, ticket, data))


async def import_held(app: App, file: HeldFile) -> FileQuestion | Naming | Outcome:
    """By its sender's latest choices. What an earlier reading of it brought is first taken back."""
    upload = await sheets.read(app, file, seal=True)
    if not isinstance(upload, Upload):
        return upload
    await sheets.take_back(file, lambda earlier: shelf_updates.go_back(app, file.member_id, earlier))
    found, naming = upload.found, await asyncio.to_thread(naming_of, upload)
    file.naming = naming
    if naming and _must_ask_whose(file, naming):
        return naming
    if naming and file.own_name_id and isinstance(found, PlayFile):
        found = await asyncio.to_thread(plays_of_one, found, upload.tables, file.own_name_id)
    ticket = await shelf_updates.take_ticket(app, file.member_id) if file.update_ticket else file.ticket
    file.reading, file.update_ticket = upload.reading, ticket
    scope, today = Scope(file.member_id, file.guild_id), await today_for(app, file.member_id, file.guild_id)
    request = await request_for(app, scope, found, today)
    return await shelf_updates.submit(app, file.member_id, ticket, request, upload.sealed_plays)


def _must_ask_whose(file: HeldFile, naming: Naming) -> bool:
    if file.own_name_id == ALL_THEIRS or any(each.id == file.own_name_id for each in naming.names):
        return False
    return naming.kind == LogKind.GROUP or (naming.kind == LogKind.SHARED and file.guild_id is not None)


async def request_for(app: App, scope: Scope, found: Shelf | PlayFile, today: date) -> Request:
    """Only a file with play counts is a whole shelf. Any other adds to what the member has."""
    if isinstance(found, PlayFile):
        update = Update(today, file=found)
    elif found.counts_known:
        await shelf_updates.require_base_games(app, scope.member_id, found)
        update = Update(today, Snapshot(found, Source.COUNTS if found.plays is None else Source.LOG, today))
    else:
        update = Update(today, added=found.games)
    matches = await search.match_all(app, scope, list(update.typed_games.values()), ask=False)
    return Request(update, known=tuple(match.game for match in matches if match.known))
