"""Looking through a member's plays, and taking them away."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from bot.app import App
from bot.services import ledger
from bot.services.played.outcomes import as_shown
from bot.services.reasons import Reason, Refused
from bot.sources.files.attachments import export_files
from friendless.paging import Page, page_of
from friendless.plays.evidence import FILES_OF_PLAYS, GRACE, PlayReport, Source
from friendless.plays.merge import merge
from friendless.plays.record import Record
from storage import club_history, members, played, played_results, plays
from storage import shelf as shelves
from storage.club_history import WaitingFile
from storage.database import Connection
from storage.played import LoggedPlay
from storage.plays import Size

ROWS = 7
_QUESTIONS = 2  # each has a button


@dataclass(frozen=True)
class Entry:
    """One game on one day."""

    game_id: int
    name: str | None
    day: date | None
    quantity: int
    reports: Sequence[PlayReport]
    logged: Sequence[LoggedPlay] = ()

    @property
    def sources(self) -> list[str]:
        return sorted({report.source for report in self.reports})

    @property
    def only_play(self) -> LoggedPlay | None:
        """If it is one table, and nothing else reports it."""
        return self.logged[0] if len(self.logged) == 1 and self.sources == [Source.DISCORD] else None

    @property
    def from_files(self) -> set[PlayReport]:
        return {report for report in self.reports if report.source in FILES_OF_PLAYS}


@dataclass(frozen=True)
class PlayList:
    page: Page[Entry]
    size: Size
    game_id: int | None
    asking: Sequence[LoggedPlay]  # they were named in these, and have not answered
    files_asking: Sequence[WaitingFile]


async def list_plays(app: App, member_id: int, game_id: int | None, number: int) -> PlayList:
    async with app.db.read() as db:
        size = await plays.size(db, member_id, game_id)
        page = page_of(range(size.entries), number, ROWS)
        log = await plays.latest(db, member_id, game_id, (page.number - 1) * ROWS, ROWS)
        entries = [await _entry(db, member_id, game, day) for game, day in log]
        since, questions = app.now() - GRACE, _QUESTIONS if page.number == 1 else 0
        files = await club_history.asking(db, member_id, since, questions)
        asking = [
            await as_shown(db, play) for play in await played.asking(db, member_id, since, questions - len(files))
        ]
    return PlayList(Page(entries, page.number, page.pages), size, game_id, asking, files)


async def _entry(db: Connection, member_id: int, game_id: int, day: date | None) -> Entry:
    merged = await asyncio.to_thread(merge, await plays.reports(db, member_id, game_id))
    that_day = [each for each in merged if each.day == day]
    reports = [report for each in that_day for report in each.reports]
    logged = await played.with_ids(db, {report.play_id for report in reports if report.source == Source.DISCORD})
    name = await shelves.title(db, member_id, game_id)
    return Entry(game_id, name, day, sum(each.quantity for each in that_day), reports, logged[::-1])


async def entry(app: App, member_id: int, game_id: int, day: date | None) -> Entry:
    async with app.db.read() as db:
        found = await _entry(db, member_id, game_id, day)
    if not found.quantity:
        raise Refused(Reason.PLAY_GONE)
    return found


async def delete_from_files(app: App, member_id: int, game_id: int, day: date | None) -> None:
    """They stay deleted when the same file is sent again."""
    async with app.db.write() as db:
        member = await members.get(db, member_id, lock=True)
        doomed = (await _entry(db, member_id, game_id, day)).from_files
        if not member or not doomed:
            raise Refused(Reason.PLAY_GONE)

        def without(record: Record) -> Record:
            reports = [
                each._replace(quantity=0, withdrawn=each.quantity) if each in doomed else each
                for each in record.evidence.reports
            ]
            return replace(record, evidence=replace(record.evidence, reports=reports))

        await ledger.change(db, member, app.now(), without)


async def export(app: App, member_id: int) -> list[tuple[str, bytes]]:
    """Each file's name and content."""
    app.limits.files.spend(member_id, app.now())
    async with app.db.read() as db:
        games, marks = await shelves.games(db, member_id), await shelves.marks(db, member_id)
        log, names = await plays.log(db, member_id), await shelves.names(db, member_id)
        known = await played_results.own_plays(db, member_id)
    if not games and not log:
        raise Refused(Reason.NO_SHELF)
    return await app.workers.run(export_files, games, marks, log, names, known)
