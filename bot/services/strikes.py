"""What an organiser may strike: tables of their server, and what else has lately reached its boards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby

from bot.app import App
from bot.services.reasons import Reason, Refused
from bot.services.week import KEPT
from friendless.paging import Page, page_of
from storage import guilds, members, played, struck
from storage import shelf as shelves
from storage.database import Connection
from storage.played import LoggedPlay

ROWS = 4  # each has a button, beside Previous and Next
NAMED = 3  # a day of more games than this is struck as a whole
_TABLES = 700  # the latest


@dataclass(frozen=True)
class FromElsewhere:
    """Plays of one day from a file, a link, a DM or another server. They stay in the member's own record."""

    day: date
    game_ids: Sequence[int]
    struck: bool
    titles: Sequence[str] = ()  # of the first few


async def listing(app: App, guild_id: int, member_id: int, number: int) -> Page[LoggedPlay | FromElsewhere]:
    async with app.db.read() as db:
        tables = await played.in_guild(db, guild_id, member_id, _TABLES)
        rows: list[LoggedPlay | FromElsewhere] = [*tables, *await _elsewhere(app, db, guild_id, member_id, tables)]
        rows.sort(key=lambda row: row.table.day if isinstance(row, LoggedPlay) else row.day, reverse=True)
        page = page_of(rows, number, ROWS)
        shown = [row if isinstance(row, LoggedPlay) else await _titled(db, member_id, row) for row in page.items]
    return Page(shown, page.number, page.pages)


async def _titled(db: Connection, member_id: int, row: FromElsewhere) -> FromElsewhere:
    return replace(row, titles=sorted((await shelves.names(db, member_id, row.game_ids[:NAMED])).values()))


async def _elsewhere(
    app: App, db: Connection, guild_id: int, member_id: int, tables: Sequence[LoggedPlay]
) -> list[FromElsewhere]:
    """Nothing, of someone who is not on the boards: their plays are no business of this server."""
    if not await guilds.on_boards_among(db, guild_id, [member_id]):
        return []
    here = {
        (play.table.when_for(seat).day, play.entries[member_id].game_id)
        for play in tables
        if (seat := play.table.seat(member_id)) and play.counts_for(member_id)
    }
    entries = await struck.entries(db, guild_id, member_id, app.now().date() - KEPT)
    entries = [each for each in entries if each.struck or (each.day, each.game_id) not in here]
    rows = []
    for (day, is_struck), alike in groupby(sorted(entries, key=_day_and_state), _day_and_state):
        game_ids = [each.game_id for each in alike]
        groups = [game_ids] if len(game_ids) > NAMED else [[game_id] for game_id in game_ids]
        rows += [FromElsewhere(day, group, is_struck) for group in groups]
    return rows


def _day_and_state(entry: struck.Entry) -> tuple[date, bool]:
    return entry.day, entry.struck


async def strike_elsewhere(
    app: App, guild_id: int, member_id: int, day: date, game_id: int | None, *, restore: bool
) -> None:
    """With no game, all of that day."""
    async with app.db.write() as db:
        await guilds.locked(db, guild_id)
        await members.lock_all(db, [member_id])
        tables = await played.in_guild(db, guild_id, member_id, _TABLES)
        rows = [row for row in await _elsewhere(app, db, guild_id, member_id, tables) if row.day == day]
        game_ids = [each for row in rows for each in row.game_ids if game_id in (None, each)]
        if not game_ids:
            raise Refused(Reason.PLAY_GONE)
        await (struck.restore if restore else struck.strike)(db, guild_id, member_id, day, game_ids)
