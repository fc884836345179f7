"""Files of a club's past plays: who sent each, whom it names, and whose names a sender has said are whose."""

from collections.abc import Collection, Mapping
from datetime import date, datetime
from enum import StrEnum
from typing import Any, NamedTuple, TypedDict, Unpack

from sqlalchemy import ColumnElement, Text, bindparam, cast, delete, func, insert, select, update

from friendless.club_history.names import Matches, Person
from storage.database import Connection, among, put
from storage.played import COUNTS
from storage.schema import history_files, history_people, logged_plays, player_names, players


class FileState(StrEnum):
    """These are stored, so none may change."""

    OFFERED = "offered"  # it waits for an organiser, or adding it was cut short
    ADDED = "added"
    LEAVING = "leaving"


class Consent(StrEnum):
    """These are stored, so none may change."""

    WAITING = "waiting"
    SEATING = "seating"  # they have said That's me, and their seats are not all written
    YES = "yes"
    NO = "no"


class HistoryFile(NamedTuple):
    file_id: int
    guild_id: int
    state: str
    made_at: datetime  # when it was sent, and later when it was added
    tables: int  # those that it adds
    first_day: date
    last_day: date

    @property
    def batch(self) -> str:
        """As its tables name it."""
        return str(self.file_id)


class FileChanges(TypedDict, total=False):
    state: str
    made_at: datetime
    tables: int
    content: str | None
    busy_until: datetime | None


class Named(NamedTuple):
    """A member whom a file names, or who sent it."""

    member_id: int
    name: str
    sent: bool
    consent: str
    tables: int


class WaitingFile(NamedTuple):
    file_id: int
    tables: int  # at which it names the member


_FILE = select(*history_files.c[HistoryFile._fields])
_UNANSWERED = history_people.c.consent.in_([Consent.WAITING.value, Consent.SEATING.value])


async def add(db: Connection, file: HistoryFile, content: str, people: Mapping[Named, str]) -> HistoryFile:
    """`people` come with their claims, as JSON. Returns the file with its id."""
    values = {name: value for name, value in file._asdict().items() if name != "file_id"}
    added = await db.execute(insert(history_files).values(**values, content=content).returning(history_files.c.file_id))
    file_id = added.scalar_one()
    rows = ({"file_id": file_id, **named._asdict(), "claims": claims} for named, claims in people.items())
    await put(db, history_people, rows)
    return file._replace(file_id=file_id)


async def get(db: Connection, file_id: int) -> HistoryFile | None:
    row = (await db.execute(_FILE.filter_by(file_id=file_id))).first()
    return HistoryFile._make(row) if row else None


async def of_club(db: Connection, guild_id: int) -> list[HistoryFile]:
    """Newest first."""
    rows = await db.execute(_FILE.filter_by(guild_id=guild_id).order_by(history_files.c.file_id.desc()))
    return [HistoryFile._make(row) for row in rows]


async def naming(db: Connection, member_id: int) -> list[HistoryFile]:
    """Those that are added and name the member, and those that they sent, in any server."""
    query = _FILE.join(history_people).where(history_people.c.member_id == member_id)
    rows = await db.execute(query.where(history_people.c.sent | (history_files.c.state == FileState.ADDED.value)))
    return [HistoryFile._make(row) for row in rows]


async def sent_by(db: Connection, guild_id: int, member_id: int) -> list[HistoryFile]:
    query = _FILE.filter_by(guild_id=guild_id).join(history_people).filter_by(member_id=member_id, sent=True)
    return [HistoryFile._make(row) for row in await db.execute(query)]


async def content(db: Connection, file_id: int) -> str | None:
    found: str | None = await db.scalar(select(history_files.c.content).filter_by(file_id=file_id))
    return found


async def change(db: Connection, file_id: int, **values: Unpack[FileChanges]) -> None:
    await db.execute(update(history_files).filter_by(file_id=file_id).values(values))


async def remove(db: Connection, file_id: int) -> None:
    await db.execute(delete(history_files).filter_by(file_id=file_id))


async def is_busy(db: Connection, guild_id: int, now: datetime) -> bool:
    busy = select(history_files.c.file_id).filter_by(guild_id=guild_id).where(history_files.c.busy_until > now)
    return await db.scalar(busy.limit(1)) is not None


async def people(db: Connection, file_id: int) -> dict[int, Named]:
    rows = await db.execute(select(*history_people.c[Named._fields]).filter_by(file_id=file_id))
    return {row.member_id: Named._make(row) for row in rows}


async def claims(db: Connection, file_id: int, only: int | None = None) -> dict[int, str]:
    """As JSON, by member."""
    query = select(*history_people.c["member_id", "claims"]).filter_by(file_id=file_id)
    rows = await db.execute(query.filter_by(member_id=only) if only else query)
    return {row.member_id: row.claims for row in rows}


async def claims_in_club(db: Connection, guild_id: int) -> list[tuple[int, str, str]]:
    """Each member's consent and claims, for each file that is added."""
    query = select(*history_people.c["member_id", "consent", "claims"]).join(history_files)
    rows = await db.execute(query.filter_by(guild_id=guild_id, state=FileState.ADDED.value))
    return [(row.member_id, row.consent, row.claims) for row in rows]


async def replace_claims(db: Connection, file_id: int, by_member: Mapping[int, tuple[int, str]]) -> None:
    """With how many each has. Anyone else is no longer named, and whoever has been deleted meanwhile stays so."""
    of_file = history_people.c.file_id == file_id
    await db.execute(update(history_people).where(of_file).values(tables=0, claims="[]"))
    if rows := [{"who": who, "tables": tables, "claims": text} for who, (tables, text) in by_member.items()]:
        await db.execute(update(history_people).where(of_file).filter_by(member_id=bindparam("who")), rows)
    await db.execute(delete(history_people).where(of_file).filter_by(tables=0, sent=False))


async def set_consent(db: Connection, file_id: int, member_id: int, consent: Consent) -> None:
    own = update(history_people).filter_by(file_id=file_id, member_id=member_id)
    await db.execute(own.values(consent=consent.value))


async def asking(db: Connection, member_id: int, since: datetime, most: int) -> list[WaitingFile]:
    query = select(*history_people.c[WaitingFile._fields]).filter_by(member_id=member_id).join(history_files)
    query = query.filter_by(state=FileState.ADDED.value).where(history_files.c.made_at > since)
    query = query.where(_UNANSWERED, history_people.c.tables > 0).order_by(history_files.c.file_id)
    return [WaitingFile._make(row) for row in await db.execute(query.limit(most))]


async def tables_in_club(db: Connection, guild_id: int) -> int:
    added = select(func.sum(history_files.c.tables)).filter_by(guild_id=guild_id, state=FileState.ADDED.value)
    return int(await db.scalar(added) or 0)


async def matches(db: Connection, guild_id: int, sender_id: int) -> dict[int, Person]:
    query = select(*player_names.c["name_id", "member_id", "name"]).filter_by(guild_id=guild_id, sender_id=sender_id)
    return {name_id: Person(*person) for name_id, *person in await db.execute(query)}


async def save_matches(
    db: Connection, guild_id: int, sender_id: int, asked: Collection[int], matched: Matches, now: datetime
) -> None:
    """Of the names that were `asked` about, nothing is kept of those that are guests."""
    own: dict[str, Any] = {"guild_id": guild_id, "sender_id": sender_id}
    await db.execute(delete(player_names).filter_by(**own).where(among(player_names.c.name_id, asked)))
    rows = ({**own, "name_id": key, **person._asdict(), "made_at": now} for key, person in matched.items())
    await put(db, player_names, rows)


async def forget_matches(db: Connection, guild_id: int, sender_ids: Collection[int], member_id: int) -> None:
    theirs = delete(player_names).filter_by(guild_id=guild_id, member_id=member_id)
    await db.execute(theirs.where(player_names.c.sender_id.in_(sender_ids)))


async def forget_offers(db: Connection, which: ColumnElement[bool]) -> None:
    """With any tables that were written before adding them was cut short. Nobody sits at those."""
    offers = (history_files.c.state == FileState.OFFERED.value) & which
    batches = select(cast(history_files.c.file_id, Text)).where(offers)
    await db.execute(delete(logged_plays).where(logged_plays.c.batch.in_(batches)))
    await db.execute(delete(history_files).where(offers))


def of_sender(member_id: int, guild_id: int | None = None) -> ColumnElement[bool]:
    sent = history_files.c.file_id.in_(select(history_people.c.file_id).filter_by(member_id=member_id, sent=True))
    return sent & (history_files.c.guild_id == guild_id) if guild_id else sent


async def forget_unanswered(db: Connection, before: datetime) -> None:
    """A name stays matched only to someone for whom a play counts in that server."""
    old = history_files.c.made_at <= before
    await forget_offers(db, old)
    of_old_file = history_people.c.file_id.in_(select(history_files.c.file_id).where(old))
    unconfirmed = of_old_file & history_people.c.consent.in_([Consent.WAITING.value, Consent.NO.value])
    await db.execute(delete(history_people).where(unconfirmed, ~history_people.c.sent))
    await db.execute(update(history_people).where(unconfirmed).values(tables=0, claims="[]"))
    plays_there = select(players).join(logged_plays).where(players.c.member_id == player_names.c.member_id, COUNTS)
    plays_there = plays_there.where(logged_plays.c.guild_id == player_names.c.guild_id)
    await db.execute(delete(player_names).where(player_names.c.made_at <= before, ~plays_there.exists()))
