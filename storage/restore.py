"""Going back to a backup without repeating messages, reusing ids, or bringing back members who have left."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import column, delete, func, inspect, select, table, text, update

from friendless.errors import FriendlessError
from storage import consents, files, privacy, state
from storage.consents import Consents
from storage.database import Connection, Database, among
from storage.jobs import JobKind
from storage.schema import guilds, jobs, members, metadata, posts
from storage.upgrade import stored_format, upgrade

_GAPS = "gaps"

Gap = tuple[float, float]  # a span of Unix time of which a database knows nothing: before it was made, or restored


@dataclass(frozen=True)
class Census:
    """What matters of a database, in terms that every format shares."""

    created: dict[int, datetime]  # when each member's record began, where that is known
    people: set[int]  # named in any table, members or not
    gaps: list[Gap]
    last_id: int
    consents: Consents

    @property
    def members(self) -> set[int]:
        return set(self.consents.choices)

    def continues(self, backup: "Census") -> bool:
        """An empty or unrelated database must not pass for one from which everybody has unlinked."""
        same_guilds = self.consents.guilds & backup.consents.guilds
        return bool(self.members & backup.members or same_guilds or {*self.gaps} & {*backup.gaps})

    def missed(self, moment: datetime) -> bool:
        return any(start < moment.timestamp() <= end for start, end in self.gaps)


@dataclass(frozen=True)
class Outcome:
    left_out: int  # members who have unlinked since
    unchecked: int  # members who may have
    opted_out: int = 0  # members who have left the boards or switched something off since


async def restore(backup: Path, file: Path, now: datetime) -> tuple[Outcome, Path | None]:
    """Replace a SQLite file, all or nothing. Also returns where the file that was there has gone."""
    files.require_whole(backup)
    async with Database(backup) as database:
        if not await stored_format(database):
            raise FriendlessError(f"{backup} is not a backup of a Friendless database.")
    with _workroom(file) as folder:
        incoming = folder / "incoming"
        files.backup(backup, incoming)
        newer = await _census_of_copy(file, folder / "newer")
        async with Database(incoming) as database:
            outcome = await mend(database, newer, now)
        return outcome, files.swap_in(incoming, file, f"{now:%Y%m%d-%H%M%S}")


async def mend(restored: Database, newer: Census | None, now: datetime) -> Outcome:
    """Make a database that has just been restored safe to start on. `newer` is the one that it replaces."""
    await upgrade(restored)  # first, since tables that the backup lacks have ids in old buttons too
    backup = await census(restored)
    async with restored.write() as db:
        last_seen = await db.scalar(select(func.max(members.c.active_at)))
        outcome = Outcome(0, len(backup.members))
        if newer and newer.continues(backup):
            left_out, unchecked = await _forget_the_unlinked(db, backup, newer)
            opted_out = await consents.keep_withdrawals(db, backup.consents, newer.consents, newer.missed)
            outcome = Outcome(left_out, unchecked, opted_out)
        await _jump_ids(db, max(backup.last_id, newer.last_id if newer else 0, int(now.timestamp() * 1000)))
        await _skip_what_was_due(db, now)
        await _add_gap(db, (last_seen.timestamp() if last_seen else 0, now.timestamp()))
    return outcome


async def note_birth(database: Database, now: datetime) -> None:
    """For a database that has just been made: nobody is missing from it for having unlinked before now."""
    async with database.write() as db:
        await _add_gap(db, (0, now.timestamp()))


async def census(database: Database) -> Census:
    async with database.read() as db:
        columns = await db.run_sync(lambda connection: inspect(connection).get_multi_columns())
        names = {name: {each["name"] for each in found} for (_, name), found in columns.items()}
        if not {"members", "guilds", "state"} <= names.keys():
            raise FriendlessError("That is not a Friendless database.")
        people: set[int] = set()
        for name in names:
            if "member_id" in names[name]:
                people.update(await db.scalars(select(column("member_id")).select_from(table(name)).distinct()))
        created = select(*members.c["member_id", "created_at"]).where(members.c.created_at.is_not(None))
        return Census(
            created=dict((await db.execute(created)).all()) if "created_at" in names["members"] else {},
            people=people - {None},
            gaps=await _gaps(db),
            last_id=await _last_id(db),
            consents=await consents.read(db, names["members"]),
        )


@contextmanager
def _workroom(file: Path) -> Iterator[Path]:
    folder = Path(f"{file}.restoring")
    shutil.rmtree(folder, ignore_errors=True)  # left by a restore that was killed
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


async def _census_of_copy(file: Path, copy: Path) -> Census | None:
    """None if the file is missing or damaged. SQLite writes to what it opens, so it is given a copy."""
    files.copy_unread(file, copy)
    with suppress(FriendlessError):
        files.require_whole(copy)
        async with Database(copy) as database:
            return await census(database)
    return None


async def _forget_the_unlinked(db: Connection, backup: Census, newer: Census) -> tuple[int, int]:
    """Returns how many members those were, and for how many others the newer database cannot vouch."""

    def began_afresh(member_id: int) -> bool:
        return member_id not in backup.created or newer.created[member_id] > backup.created[member_id]

    missing = (backup.members - newer.members) | set(filter(began_afresh, backup.members & newer.created.keys()))
    query = select(members.c.member_id, members.c.active_at).where(among(members.c.member_id, missing))
    unlinked = {member_id for member_id, active_at in await db.execute(query) if not newer.missed(active_at)}
    for member_id in unlinked | (backup.people - backup.members - newer.people):
        await privacy.forget(db, member_id)
    return len(unlinked), len(missing - unlinked)


async def _skip_what_was_due(db: Connection, now: datetime) -> None:
    """Whatever fell due after the backup has probably gone out, and a missed message is better than a repeat."""
    await db.execute(update(guilds).where(guilds.c.posts_since < now).values(posts_since=now))
    await db.execute(delete(posts).filter_by(message_id=None))
    not_yet_due = select(jobs.c.subject).filter_by(kind=JobKind.NUDGE.value).where(jobs.c.due_at > now)
    due = (members.c.nudge_weeks > 0) & members.c.member_id.not_in(not_yet_due)
    for weeks in set(await db.scalars(select(members.c.nudge_weeks).where(due))):
        rested = now + timedelta(weeks=weeks - 1)  # the next nudge comes in the week after this
        await db.execute(update(members).where(due, members.c.nudge_weeks == weeks).values(nudges_since=rested))


async def _last_id(db: Connection) -> int:
    if db.dialect.name == "sqlite":
        return int(await db.scalar(text("SELECT max(seq) FROM sqlite_sequence")) or 0)
    return int(await db.scalar(text("SELECT max(last_value) FROM pg_sequences")) or 0)


async def _jump_ids(db: Connection, last_used: int) -> None:
    """Given the time in milliseconds, this passes every id that a lost database can have handed out."""
    for each in metadata.sorted_tables:
        if (serial := each.autoincrement_column) is None:
            continue
        if db.dialect.name == "sqlite":
            await db.exec_driver_sql("DELETE FROM sqlite_sequence WHERE name = ?", (each.name,))
            await db.exec_driver_sql("INSERT INTO sqlite_sequence VALUES (?, ?)", (each.name, last_used))
        else:
            await db.execute(select(func.setval(func.pg_get_serial_sequence(each.name, serial.name), last_used)))


async def _gaps(db: Connection) -> list[Gap]:
    return [(start, end) for start, end in json.loads(await state.get(db, _GAPS) or b"[]")]


async def _add_gap(db: Connection, gap: Gap) -> None:
    await state.set_value(db, _GAPS, json.dumps([*await _gaps(db), gap]).encode())
