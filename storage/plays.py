"""A member's record: the evidence of their plays, and the ledger that is derived from it."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, Table, desc, func, literal, select

from friendless.plays.details import PlayDetail
from friendless.plays.evidence import Evidence, PlayReport, Source, SourceState
from friendless.plays.ledger import Credit, Ledger, Log
from friendless.plays.record import Record
from storage import backlog, badges, schema
from storage import shelf as shelves
from storage.database import Connection, stream
from storage.differences import Columns, Difference, difference
from storage.members import Member
from storage.played import COUNTS

_UNDATED = date(1000, 1, 1)  # a key cannot be NULL; the readers treat any year before 1900 as no date
_STORED = [name for name in PlayReport._fields if name in schema.imported_plays.c]


def _of(table: Table, names: Sequence[str], member_id: int, game_id: int | None) -> Select[Any]:
    query = select(*table.c[tuple(names)]).where(table.c.member_id == member_id)
    return query if game_id is None else query.where(table.c.game_id == game_id)


async def record_to_change(db: Connection, member: Member, game_id: int | None = None) -> Record:
    """With what a large import has yet to write. Call with the member locked."""
    await backlog.unpack_all(db, member.member_id, game_id)
    return await record(db, member, game_id)


async def record(db: Connection, member: Member, game_id: int | None = None) -> Record:
    """With a game, only that game's part of the evidence and the ledger."""
    member_id = member.member_id
    games = await shelves.games(db, member_id, only=game_id)
    sources = await stream(
        db,
        _of(schema.sources, ["source", *SourceState._fields], member_id, None),
        lambda source, *state: (source, SourceState(*state)),
    )
    return Record(
        Evidence(
            games,
            await reports(db, member_id, game_id),
            dict(sources),
            member.source,
            member.revision,
            await details(db, member_id, game_id),
        ),
        await shelves.marks(db, member_id),
        Ledger(games, await log(db, member_id, game_id), await credits(db, member_id, game_id=game_id)),
        (await badges.progress(db, [member_id]))[member_id],
        (await badges.honours_of(db, [member_id]))[member_id],
    )


async def reports(db: Connection, member_id: int, game_id: int | None = None) -> list[PlayReport]:
    imported = await stream(db, _of(schema.imported_plays, _STORED, member_id, game_id), PlayReport)
    return imported + await logged_reports(db, member_id, game_id)


async def has_more_reports_than(db: Connection, member_id: int, many: int) -> bool:
    return await db.scalar(_of(schema.imported_plays, ["game_id"], member_id, None).offset(many).limit(1)) is not None


async def details(db: Connection, member_id: int, game_id: int | None = None) -> list[PlayDetail]:
    def detail(source: str, game: int, day: date, *rest: Any) -> PlayDetail:
        return PlayDetail(source, game, None if day == _UNDATED else day, *rest)

    return await stream(db, _of(schema.play_details, PlayDetail._fields, member_id, game_id), detail)


def plays_of_its_own() -> ColumnElement[int]:
    """For a row of `plays`: its quantity, without the times that the box was only mixed into another game's play."""
    log, mixed = schema.plays.c, schema.play_details.c
    same = (mixed.member_id == log.member_id, mixed.game_id == log.game_id, mixed.day == log.day, mixed.mixed_in > 0)
    by_source = select(func.sum(mixed.mixed_in).label("times")).where(*same).group_by(mixed.source)
    most = by_source.order_by(desc("times")).limit(1).scalar_subquery()
    return log.quantity - func.coalesce(most, 0)


async def logged_reports(db: Connection, member_id: int, game_id: int | None = None) -> list[PlayReport]:
    def report(
        game: int, day: date, times: int, earns_points: bool, revision: int, play_id: int, another: bool
    ) -> PlayReport:
        return PlayReport(Source.DISCORD, game, day, times, earns_points, revision, play_id=play_id, another=another)

    names = ["game_id", "day", "times", "earns_points", "revision", "play_id", "another"]
    return await stream(db, _of(schema.players, names, member_id, game_id).where(COUNTS), report)


async def log(db: Connection, member_id: int, game_id: int | None = None) -> Log:
    query = _of(schema.plays, ["game_id", "day", "quantity"], member_id, game_id)
    return dict(await stream(db, query, log_entry))


def log_entry(game_id: int, day: date, quantity: int) -> tuple[tuple[int, date | None], int]:
    return (game_id, day_of_log(day)), quantity


def day_of_log(stored: date) -> date | None:
    return None if stored == _UNDATED else stored


async def credits(
    db: Connection, member_id: int, first: date = date.min, last: date = date.max, game_id: int | None = None
) -> list[Credit]:
    query = _of(schema.credits, Credit._fields, member_id, game_id)
    return await stream(
        db, query if first == date.min else query.where(schema.credits.c.day.between(first, last)), Credit
    )


async def first_credits(db: Connection, member_id: int) -> list[Credit]:
    """Those of the games that were new to the member."""
    return await stream(db, _of(schema.credits, Credit._fields, member_id, None).filter_by(prior=0), Credit)


async def days_with_own_games(db: Connection, member_id: int, first: date) -> Log:
    """One owned game for each day, from the first on, on which any was played."""
    plays, games = schema.plays, schema.games
    left_out = select(schema.marks.c.game_id).filter_by(member_id=member_id, mark="not_counted")
    owned = select(games.c.game_id).where(
        games.c.member_id == member_id, ~games.c.expansion, games.c.game_id.not_in(left_out)
    )
    query = select(func.min(plays.c.game_id), plays.c.day, literal(1)).where(
        plays.c.member_id == member_id, plays.c.day >= first
    )
    return dict(await stream(db, query.where(plays.c.game_id.in_(owned)).group_by(plays.c.day), log_entry))


def changes(old: Record, new: Record) -> list[Difference]:
    """Plays that were logged here are left out: `players` holds them."""

    def imported(record: Record) -> list[PlayReport]:
        if old.evidence.reports is new.evidence.reports:
            return []
        return [report for report in record.evidence.reports if report.source != Source.DISCORD]

    def report_row(report: PlayReport) -> Columns:
        return {name: getattr(report, name) for name in _STORED}

    def log_row(entry: tuple[tuple[int, date | None], int]) -> Columns:
        (game_id, day), quantity = entry
        return {"game_id": game_id, "day": day or _UNDATED, "quantity": quantity}

    def detail_row(detail: PlayDetail) -> Columns:
        return {**detail._asdict(), "day": detail.day or _UNDATED}

    def named(column: str) -> Any:
        return lambda pair: {column: pair[0], **pair[1]._asdict()}

    return [
        difference(schema.sources, old.evidence.sources.items(), new.evidence.sources.items(), named("source")),
        difference(schema.imported_plays, imported(old), imported(new), report_row),
        difference(schema.play_details, old.evidence.details, new.evidence.details, detail_row),
        shelves.mark_changes(old.marks, new.marks),
        shelves.game_changes(old.ledger.games, new.ledger.games),
        difference(schema.plays, old.ledger.log.items(), new.ledger.log.items(), log_row),
        difference(schema.credits, old.ledger.credits, new.ledger.credits, Credit._asdict),
        difference(schema.badges, old.badges.items(), new.badges.items(), named("badge")),
        difference(
            schema.honours, old.honours.items(), new.honours.items(), lambda pair: {"honour": pair[0], "times": pair[1]}
        ),
    ]


async def times_played(db: Connection, member_id: int, game_id: int, day: date) -> int:
    return int(await db.scalar(_of(schema.plays, ["quantity"], member_id, game_id).filter_by(day=day)) or 0)


async def latest(db: Connection, member_id: int, game_id: int | None, skipped: int, most: int) -> Log:
    """A page of the log, newest first. Undated plays come last."""
    query = _of(schema.plays, ["game_id", "day", "quantity"], member_id, game_id)
    query = query.order_by(schema.plays.c.day.desc(), schema.plays.c.game_id.desc()).offset(skipped).limit(most)
    return dict(await stream(db, query, log_entry))


class Size(NamedTuple):
    entries: int  # a game on a day
    plays: int
    games: int


async def size(db: Connection, member_id: int, game_id: int | None = None) -> Size:
    log = _of(schema.plays, ["game_id", "quantity"], member_id, game_id).subquery()
    query = select(func.count(), func.coalesce(func.sum(log.c.quantity), 0), func.count(log.c.game_id.distinct()))
    return Size._make(map(int, (await db.execute(query)).one()))
