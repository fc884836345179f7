import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from sqlalchemy import func, select, text

from bot.services.nudges import next_nudge_at
from bot.services.week import owed_week
from storage import files, guilds, jobs, members, nudges, posts, privacy, schema
from storage.database import Database
from storage.jobs import JobKind
from storage.restore import Outcome, census, mend, note_birth, restore
from storage.upgrade import upgrade
from tests.support import rows_of

SUNDAY = datetime(2026, 6, 7, 12, tzinfo=UTC)
MONDAY, TUESDAY, WEDNESDAY = (SUNDAY + timedelta(days=days) for days in (1, 2, 3))
SERVER = 7
FORMATS = sorted(Path(__file__).parents[1].glob("fixtures/format-*.db"))


async def join(database, *member_ids, at=SUNDAY):
    async with database.write() as db:
        for member_id in member_ids:
            await members.ensure(db, member_id, at)
            await members.change(db, member_id, source="bgg", bgg_name=f"Quillfeather{member_id}")
            await guilds.join(db, SERVER, member_id, "Someone", at)


async def unlink(database, member_id):
    async with database.write() as db:
        await privacy.forget(db, member_id)


async def nudge(database, member_id):
    async with database.write() as db:
        return (await nudges.add(db, member_id, 13, MONDAY, True, None)).nudge_id


async def member_ids(database):
    return sorted(row.member_id for row in await rows_of(database, schema.members))


def back_up(database, name="sunday"):
    files.backup(database.file, database.file.with_name(name))
    return database.file.with_name(name)


async def go_back(database, backup, now=TUESDAY):
    await database.close()
    return await restore(backup, database.file, now)


async def test_members_who_unlinked_stay_gone_and_leave_no_trace(database):
    await join(database, 1, 2, 3)
    await nudge(database, 2)
    backup = back_up(database)
    await unlink(database, 2)
    await unlink(database, 3)
    async with database.write() as db:
        await members.ensure(db, 3, MONDAY)  # by changing a setting afterwards
    outcome, _ = await go_back(database, backup)
    assert outcome == Outcome(left_out=2, unchecked=0)
    holders = [path for path in backup.parent.rglob("*") if b"Quillfeather2" in path.read_bytes()]
    assert holders == [backup]
    assert (await member_ids(database), await rows_of(database, schema.nudges)) == ([1], [])


@pytest.mark.parametrize("fate", ["kept", "lost", "damaged", "empty", "new"])
async def test_ids_are_never_reused_and_only_a_true_successor_removes_members(database, blank_sqlite, fate):
    await join(database, 1, 2)
    backup = back_up(database)
    used = [await nudge(database, 1)]
    await database.close()
    if fate == "lost":
        database.file.unlink()
    elif fate == "damaged":
        database.file.write_bytes(database.file.read_bytes()[:10_000])
    elif fate != "kept":
        shutil.copy(blank_sqlite, database.file)
    if fate == "new":  # the bot was started on nothing, and used, before the host noticed
        await note_birth(database, MONDAY)
        await join(database, 1, at=MONDAY)
    outcome, _ = await go_back(database, backup)
    assert outcome == Outcome(0, 0 if fate == "kept" else 2)
    assert await member_ids(database) == [1, 2]
    used.append(await nudge(database, 1))
    await database.close()
    database.file.unlink()
    await go_back(database, backup, TUESDAY + timedelta(seconds=1))
    used.append(await nudge(database, 1))
    assert len(set(used)) == 3


async def test_undoing_a_restore_keeps_those_who_joined_in_between(database):
    await join(database, 1, 2)
    backup = back_up(database)
    await join(database, 3, at=MONDAY)
    _, kept = await go_back(database, backup)
    await unlink(database, 2)
    outcome, kept_again = await go_back(database, kept)
    assert (outcome, await member_ids(database)) == (Outcome(left_out=1, unchecked=1), [1, 3])
    assert kept != kept_again


@pytest.mark.both_databases
async def test_what_fell_due_after_the_backup_is_skipped_and_the_rhythm_goes_on(database):
    long_ago, evening = SUNDAY - timedelta(days=1), timedelta(hours=6)
    await join(database, 1, 2, 3)
    async with database.write() as db:
        await guilds.change(db, SERVER, channel_id=1, posts_since=long_ago)  # Mondays at 18:00
        await posts.add(db, guild_id=SERVER, channel_id=1, made_at=SUNDAY)
        for member_id, day, weeks in [(1, MONDAY, 1), (2, MONDAY, 2), (3, WEDNESDAY, 2)]:
            await members.change(db, member_id, nudge_weeks=weeks, nudge_weekday=day.weekday(), nudges_since=long_ago)
            await jobs.request(db, [jobs.order(JobKind.NUDGE, member_id, day + evening, member_id=member_id)])
        assert owed_week(await guilds.get(db, SERVER), MONDAY + evening)
    await mend(database, None, TUESDAY)
    async with database.read() as db:
        guild = await guilds.get(db, SERVER)
        due = [await next_nudge_at(db, await members.get(db, member_id)) for member_id in (1, 2, 3)]
    week = timedelta(days=7)
    assert not owed_week(guild, MONDAY + evening) and owed_week(guild, MONDAY + week + evening)
    assert await rows_of(database, schema.posts) == []
    assert due == [MONDAY + week + evening, MONDAY + 2 * week + evening, WEDNESDAY + evening]


async def test_postgresql_is_mended_from_the_newer_database(database, postgres_url):
    await join(database, 1)
    async with Database(postgres_url) as restored:
        await upgrade(restored)
        await join(restored, 1, 2)
        assert await mend(restored, await census(database), TUESDAY) == Outcome(left_out=1, unchecked=0)
        assert await member_ids(restored) == [1]
        assert await nudge(restored, 1) > 10**9
        async with restored.read() as db:
            assert await db.scalar(text("SELECT min(coalesce(last_value, 0)) FROM pg_sequences")) > 10**9


@pytest.mark.parametrize("released", FORMATS, ids=lambda path: path.stem)
async def test_a_backup_of_any_released_format_has_every_id_jump(released, tmp_path):
    backup, file = tmp_path / "backup", tmp_path / "club.db"
    shutil.copyfile(released, backup)
    await restore(backup, file, TUESDAY)
    assert sorted(tmp_path.iterdir()) == [backup, file]
    async with Database(file) as database, database.read() as db:
        assert await db.scalar(select(func.count()).select_from(schema.members))
        jumped = set(await db.scalars(text("SELECT name FROM sqlite_sequence WHERE seq > 1e9")))
        reusing = set(await db.scalars(text("SELECT name FROM sqlite_master WHERE sql NOT LIKE '%AUTOINCREMENT%'")))
    assert jumped == {each.name for each in schema.metadata.sorted_tables if each.autoincrement_column is not None}
    assert "nudges" in jumped and not jumped & reusing


async def test_an_emptied_shelf_is_not_an_unlink_and_a_new_shelf_does_not_hide_one(database):
    await join(database, 1, 2)
    backup = back_up(database)
    async with database.write() as db:
        await members.change(db, 1, source=None)  # as Undo of a first import does
    await unlink(database, 2)
    await join(database, 2, at=MONDAY)
    outcome, _ = await go_back(database, backup)
    assert (outcome, await member_ids(database)) == (Outcome(left_out=1, unchecked=0), [1])


async def agree_to_everything(database, member_id, at):
    await join(database, member_id, at=at)
    async with database.write() as db:
        await members.change(
            db, member_id, active_at=at, nudge_weeks=1, nudges_since=at, visible=True, personal_since=at
        )
        await db.execute(schema.showings.insert().values(member_id=member_id, element="x", shown_at=at, seen=True))


async def agreed_to(database, member_id):
    [member] = await rows_of(database, schema.members, member_id=member_id)
    agreed = {
        "boards": await rows_of(database, schema.memberships, member_id=member_id),
        "nudges": member.nudge_weeks,
        "looks": member.visible,
        "picks": member.personal_since,
        "log": await rows_of(database, schema.showings, member_id=member_id),
        "naming": not member.ask_first,
    }
    return {name for name, given in agreed.items() if given}


EVERYTHING = {"boards", "nudges", "looks", "picks", "log", "naming"}


async def test_what_members_switched_off_since_the_backup_stays_off(database):
    for member_id in (1, 2, 3):
        await agree_to_everything(database, member_id, SUNDAY)
    backup = back_up(database)
    async with database.write() as db:
        await guilds.leave(db, SERVER, [2])
        await members.change(db, 2, nudge_weeks=0, visible=False, personal_since=None, ask_first=True)
        await members.change(db, 3, personal_since=MONDAY)  # as Reset does
    outcome, _ = await go_back(database, backup)
    assert outcome == Outcome(left_out=0, unchecked=0, opted_out=2)
    assert [await agreed_to(database, each) for each in (1, 2, 3)] == [EVERYTHING, set(), EVERYTHING - {"log"}]


async def test_undoing_a_restore_keeps_what_was_agreed_to_in_between(database):
    await join(database, 1)
    async with database.write() as db:
        await members.ensure(db, 2, SUNDAY)
    backup = back_up(database)
    await agree_to_everything(database, 2, MONDAY)
    _, kept = await go_back(database, backup)
    await go_back(database, kept, WEDNESDAY)
    assert await agreed_to(database, 2) == EVERYTHING


async def test_a_restore_brings_back_the_boards_of_a_server_that_was_deleted(database):
    await agree_to_everything(database, 1, SUNDAY)
    backup = back_up(database)
    async with database.write() as db:
        await guilds.forget(db, SERVER)
    await go_back(database, backup)
    assert await agreed_to(database, 1) == EVERYTHING


@pytest.mark.parametrize("released", FORMATS, ids=lambda path: path.stem)
async def test_the_database_that_is_replaced_may_be_of_any_released_format(released, tmp_path):
    backup, file = (shutil.copyfile(released, tmp_path / name) for name in ("backup", "club.db"))
    outcome, _ = await restore(backup, file, TUESDAY)
    assert outcome == Outcome(0, 0, 0)
