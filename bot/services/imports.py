"""A file that a member sends: a shelf, a list of titles, or plays."""

from dataclasses import dataclass
from datetime import date

from bot.app import App
from bot.services import search, shelf_updates
from bot.services.members import today_for
from bot.services.search import Scope
from bot.services.shelf_updates import Outcome, Request
from bot.sources.files.upload import AmbiguousDates, DateOrder, read_upload
from friendless.plays.evidence import Source
from friendless.plays.files import PlayFile
from friendless.plays.receive import Snapshot
from friendless.plays.updates import Update
from friendless.shelf.games import Shelf

_ORDERS: tuple[DateOrder, ...] = ("day-first", "month-first")  # a button holds the place of one


@dataclass(frozen=True)
class DateQuestion:
    ticket: int
    example: str


async def import_file(
    app: App, member_id: int, guild_id: int | None, ticket: int, data: bytes
) -> DateQuestion | Outcome:
    scope, today = Scope(member_id, guild_id), await today_for(app, member_id, guild_id)
    try:
        found = await app.workers.run(read_upload, data)
    except AmbiguousDates as ambiguous:
        readings = [
            await request_for(app, scope, await app.workers.run(read_upload, data, order), today) for order in _ORDERS
        ]
        await shelf_updates.offer(app, member_id, ticket, readings)
        return DateQuestion(ticket, ambiguous.example)
    return await shelf_updates.submit(app, member_id, ticket, await request_for(app, scope, found, today))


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
