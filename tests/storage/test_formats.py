import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime
from operator import itemgetter
from pathlib import Path

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config as AlembicConfig
from alembic.runtime.migration import MigrationContext
from sqlalchemy import MetaData

from bot.app import App
from bot.runtime.config import Config
from bot.services import nudges, shelf
from bot.services.ledger import recompute
from bot.services.personalise import tastes
from friendless.errors import FriendlessError
from storage import cupboard, members, privacy, schema
from storage import upgrade as upgrading
from storage.copy import copy
from storage.database import Database
from storage.upgrade import stored_format, upgrade
from tests.support import rows_of

# One for each released format, made by `python -m tests.fill`. Never edit or remove one.
FIXTURES = sorted((Path(__file__).parents[1] / "fixtures").glob("format-*.db"))


RENAMED = {"polls": "bgg_games", "tables": "nights", "sittings": "night_tables"}  # in format 0003


def todays_row(row, old_format):
    names = {"scores": "earns_points", "table_id": "night_id", "sitting_id": "table_id"} if old_format else {}
    row = {names.get(column, column): value for column, value in dict(row).items()}
    if state := row.pop("state", None):  # of a seat
        row |= {"answer": {"asked": "waiting", "declined": "no"}.get(state, "yes"), "counts": state == "counted"}
    return row


def contents(file):
    """Every row, under today's names."""
    with closing(sqlite3.connect(file)) as db:
        db.row_factory = sqlite3.Row
        names = [row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {
            RENAMED.get(name, name): [todays_row(row, "tables" in names) for row in db.execute(f"SELECT * FROM {name}")]
            for name in names
            if name not in ("alembic_version", "sqlite_sequence")
        }


@pytest.fixture(params=FIXTURES, ids=lambda path: path.stem)
def released(request, tmp_path):
    return Path(shutil.copyfile(request.param, tmp_path / "club.db"))


async def use(url, workers):
    """Returns the first sample member's Friendless metric, having read their tastes and written a nudge."""
    app = App(Config(database_url=url), lambda: datetime(2026, 1, 6, tzinfo=UTC), workers=workers)
    [ann] = await rows_of(app.db, schema.members, bgg_name="sample ann")
    found = await shelf.shelf_report(app, shelf.ShelfRequest(ann.member_id, ann.member_id, "Ann", None))
    assert (await tastes.tastes_of(app, ann.member_id, None)).pins == {"board:variety": True}
    await nudges.make_nudge(app, ann.member_id, None)
    await app.close()
    return found.report.numbers.friendless


@pytest.mark.both_databases
async def test_the_migrations_build_the_schema(database):
    async with database.read() as db:
        assert await db.run_sync(lambda sync: compare_metadata(MigrationContext.configure(sync), schema.metadata)) == []


async def test_the_migrations_keep_the_table_options_that_alembic_does_not_compare(database):
    with closing(sqlite3.connect(database.file)) as db:
        statements = dict(db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'"))
    for name, table in schema.metadata.tables.items():
        options = table.dialect_options["sqlite"]
        assert ("AUTOINCREMENT" in statements[name]) == options["autoincrement"], name
        assert ("WITHOUT ROWID" in statements[name]) != options["with_rowid"], name


async def test_the_current_format_has_a_fixture_with_every_table_filled(database):
    assert FIXTURES[-1].stem == f"format-{await stored_format(database)}"
    assert {name for name, rows in contents(FIXTURES[-1]).items() if rows} == set(schema.metadata.tables)


async def test_every_released_format_opens_whole(released, workers):
    before = contents(released)
    async with Database(f"sqlite:///{released}") as database:
        await upgrade(database)
    after = contents(released)
    for name, rows in before.items():
        assert [{column: row[column] for column in rows[0]} for row in after[name]] == rows
    assert await use(f"sqlite:///{released}", workers) == 1  # plays of 12 10 5 1 0 0


@pytest.mark.parametrize("state", ["counted", "asked", "declined", "struck", "resting", "draft"])
@pytest.mark.parametrize("released", FIXTURES[1:2], ids=lambda path: path.stem, indirect=True)
async def test_the_export_keeps_the_keys_and_values_that_were_released(released, state):
    """It then gave each of a member's rows as it was stored."""
    with closing(sqlite3.connect(released)) as db, db:
        db.execute("UPDATE players SET state = ?", [state])
        db.row_factory = sqlite3.Row
        names = [row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        stored = [(name, dict(row)) for name in names for row in db.execute(f"SELECT * FROM {name}")]
    personal = [(name, row) for name, row in stored if row.get("member_id")]
    assert personal
    async with Database(f"sqlite:///{released}") as database:
        await upgrade(database)
        async with database.read() as db:
            exports = {who: await privacy.export(db, who) for who in {row["member_id"] for _, row in personal}}
    for name, row in personal:
        table = exports[row["member_id"]][name]
        exported = [dict(zip(table["columns"], values, strict=True)) for values in table["rows"]]
        assert row.keys() <= exported[0].keys()
        assert any(all(each[key] == row[key] or isinstance(each[key], date) for key in row) for each in exported)


async def test_a_club_moves_to_postgresql(released, postgres_url, workers):
    async with Database(f"sqlite:///{released}") as source, Database(postgres_url) as target:
        await upgrade(source)
        await upgrade(target)
        await copy(source, target)
        for table in schema.metadata.sorted_tables:
            assert set(await rows_of(target, table)) == set(await rows_of(source, table))
        with pytest.raises(FriendlessError, match="already holds data"):
            await copy(source, target)
    assert await use(postgres_url, workers) == 1


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer release"),
        ("DROP TABLE alembic_version", "another program"),
    ],
)
async def test_what_is_not_ours_to_open_is_refused_untouched(released, change, refusal):
    with closing(sqlite3.connect(released)) as db, db:
        db.execute(change)
    before = released.read_bytes()
    async with Database(f"sqlite:///{released}") as database:
        with pytest.raises(FriendlessError, match=refusal):
            await upgrade(database)
    assert released.read_bytes() == before


@pytest.mark.parametrize("fails", [False, True])
async def test_a_migration_backs_up_first_and_is_all_or_nothing(released, tmp_path, monkeypatch, fails):
    url = f"sqlite:///{released}"
    async with Database(url) as database:
        await upgrade(database)
        current, before = await stored_format(database), contents(released)
    later = Path(shutil.copytree(upgrading.MIGRATIONS, tmp_path / "migrations"))
    (later / "versions" / "next.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'next', '{current}'\n"
        f"def upgrade():\n    op.drop_table('bgg_games')\n    assert not {fails}\n"
    )
    monkeypatch.setattr(upgrading, "MIGRATIONS", later)
    async with Database(url) as database:
        if fails:
            with pytest.raises(AssertionError):
                await upgrade(database)
        else:
            await upgrade(database)
        assert await stored_format(database) == (current if fails else "next")
    assert ("bgg_games" in contents(released)) == fails
    assert contents(tmp_path / f"club.db.format-{current}.backup") == before


async def test_rebuilding_a_table_keeps_the_rows_that_hang_from_it(released, tmp_path, monkeypatch):
    async def migrate(statements):
        (later / "versions" / "next.py").write_text(
            f"from alembic import op\nrevision, down_revision = 'next', '{current}'\ndef upgrade():\n    {statements}\n"
        )
        async with Database(f"sqlite:///{released}") as database:
            await upgrade(database)

    async with Database(f"sqlite:///{released}") as database:
        await upgrade(database)
        current, before = await stored_format(database), contents(released)
    later = Path(shutil.copytree(upgrading.MIGRATIONS, tmp_path / "migrations"))
    monkeypatch.setattr(upgrading, "MIGRATIONS", later)
    with pytest.raises(FriendlessError, match="stray rows"):
        await migrate("op.execute('DELETE FROM members')")
    await migrate("with op.batch_alter_table('members', recreate='always'): pass")
    assert contents(released) == before


async def stored_on(url, file):
    """A database of the file's format that holds its rows."""
    if url.startswith("sqlite"):
        return f"sqlite:///{file}"
    async with (
        Database(f"sqlite:///{file}") as source,
        Database(url) as target,
        source.read() as old,
        target.write() as new,
    ):
        config = AlembicConfig(attributes={"connection": new.sync_connection})
        config.set_main_option("script_location", str(upgrading.MIGRATIONS))
        old_format = await stored_format(source)
        await new.run_sync(lambda _: command.upgrade(config, old_format))
        tables = MetaData()
        await old.run_sync(tables.reflect)
        for table in tables.sorted_tables:
            if table.name != "alembic_version" and (rows := (await old.execute(table.select())).mappings().all()):
                await new.execute(table.insert(), [dict(row) for row in rows])
    return url


async def test_every_released_format_migrates_on_postgresql_as_it_does_on_sqlite(released, postgres_url):
    async with (
        Database(await stored_on(postgres_url, released)) as postgres,
        Database(f"sqlite:///{released}") as sqlite,
    ):
        await upgrade(postgres)
        await upgrade(sqlite)
        for table in schema.metadata.sorted_tables:
            assert set(await rows_of(postgres, table)) == set(await rows_of(sqlite, table)), table.name


@pytest.mark.both_databases
@pytest.mark.parametrize("source", ["bgg", "log", "counts"])
async def test_the_first_format_becomes_evidence_from_which_the_same_ledger_is_rebuilt(database_url, tmp_path, source):
    file = shutil.copyfile(FIXTURES[0], tmp_path / "old.db")
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE members SET source = ? WHERE source IS NOT NULL", [source])
        # As a change of source left it: a credit whose play is no longer in the log.
        db.execute(
            "INSERT INTO credits SELECT member_id, '2025-11-05', 77, 0, 1 FROM members WHERE bgg_name = 'sample ann'"
        )
    before = contents(file)

    async with Database(await stored_on(database_url, file)) as database:
        await upgrade(database)
        kept = [schema.credits, schema.standings, schema.honours, schema.marks, schema.memberships]
        assert [len(await rows_of(database, table)) for table in kept] == [len(before[table.name]) for table in kept]
        async with database.write() as db:
            for row in before["members"]:
                await recompute(db, await members.get(db, row["member_id"]), datetime(2026, 1, 6, tzinfo=UTC))
        for table, columns in {
            schema.credits: ["member_id", "game_id", "day", "prior", "owned"],
            schema.games: ["member_id", "game_id", "plays"],
            schema.members: ["member_id", "cfm", "friendless", "rate", "visible", "timezone", "nudge_weeks", "bgg_id"],
        }.items():
            after = [json.loads(json.dumps(row._asdict(), default=str)) for row in await rows_of(database, table)]
            assert set(map(itemgetter(*columns), after)) == set(map(itemgetter(*columns), before[table.name]))
        earned = {
            (row.member_id, row.badge)
            for row in await rows_of(database, schema.badges)
            if row.earned_at and not row.quiet
        }
        assert earned == {
            (row["member_id"], row["badge"]) for row in before["badges"] if row["earned_at"] and not row["quiet"]
        }


@pytest.mark.both_databases
async def test_cupboard_plays_that_were_logged_late_keep_their_places_by_date(database_url, tmp_path):
    file, days = shutil.copyfile(FIXTURES[1], tmp_path / "old.db"), {901: "05", 902: "02", 903: "06", 904: "03"}
    with closing(sqlite3.connect(file)) as db, db:
        db.execute("UPDATE cupboard_games SET plays = 0, added_on = '2026-01-01', removed_on = NULL")
        guild_id, game_id = db.execute("SELECT guild_id, game_id FROM cupboard_games").fetchone()
        db.execute("UPDATE logged_plays SET guild_id = NULL")
        for play_id, day in days.items():
            db.execute(
                "INSERT INTO logged_plays (play_id, origin, guild_id, game_id, title, guests, made_at)"
                " VALUES (?1, ?1, ?2, ?3, 'Sample', 1, '2026-01-06 12:00:00.000000')",
                [play_id, guild_id, game_id],
            )
            db.execute(
                "INSERT INTO players (play_id, member_id, name, state, logger, won, game_id, day, times, scores,"
                " revision, another) VALUES (?, 1, 'Sample', 'counted', 1, 0, ?, ?, 1, 1, 0, 0)",
                [play_id, game_id, f"2026-01-{day}"],
            )
    async with Database(await stored_on(database_url, file)) as database:
        await upgrade(database)
        async with database.read() as db:
            assert (await cupboard.load(db, guild_id)).priors == {902: 0, 904: 1, 901: 2, 903: 3}
