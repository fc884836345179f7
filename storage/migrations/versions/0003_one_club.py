"""One record of a club's games, tables and nights. It renames and adds, and moves no score, badge or setting."""

from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

from friendless.shelf.titles import typed_id  # which never changes, since ids are made from it

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _plainer_names()
    _title_ids()
    _facts_of_games()
    _sizes_of_tables()
    _one_record_for_a_table()
    _keep_places_by_date()
    _ways_back()
    _imports()
    _more_from_files()
    _club_nights()
    _club_history()


def _plainer_names() -> None:
    for table in ("imported_plays", "players"):
        op.alter_column(table, "scores", new_column_name="earns_points")
    op.drop_index("ix_tables_guild_id")
    op.drop_index("ix_sittings_table_id")
    op.drop_index("ix_sittings_member_id")
    for old, new in (("polls", "bgg_games"), ("tables", "nights"), ("sittings", "night_tables")):
        op.rename_table(old, new)
    for table in ("nights", "night_tables", "seats", "set_aside", "suggestions"):
        op.alter_column(table, "table_id", new_column_name="night_id")
    for table in ("night_tables", "seats"):
        op.alter_column(table, "sitting_id", new_column_name="table_id")
    _index("nights", "guild_id")
    _index("night_tables", "night_id")
    _index("night_tables", "member_id")


def _title_ids() -> None:
    """Each title is looked up in a table of them all: an UPDATE for each would read the whole table each time."""
    db = op.get_bind()
    columns = [(table, "title_id", "name") for table in ("games", "titles", "wishes", "cupboard_games")]
    columns += [(table, "original_title_id", "original_name") for table in ("games", "cupboard_games")]
    columns.append(("logged_plays", "title_id", "title"))
    lookup = op.create_table(
        "title_lookup", sa.Column("name", sa.Text(), primary_key=True), sa.Column("id", sa.BigInteger())
    )
    names = {name for table, _, of in columns for name in db.scalars(sa.text(f"SELECT DISTINCT {of} FROM {table}"))}
    op.bulk_insert(lookup, [{"name": name, "id": typed_id(name)} for name in names if name])
    for table, column, of in columns:
        op.add_column(table, sa.Column(column, sa.BigInteger()))
        op.execute(f"UPDATE {table} SET {column} = (SELECT id FROM title_lookup WHERE name = {table}.{of})")
        _index(table, column)
    op.drop_table("title_lookup")
    _index("titles", "game_id")
    _index("logged_plays", "guild_id", "game_id", "title_id", "title")
    _index("logged_plays", "guild_id", "made_at")
    op.add_column("shelf_arrivals", sa.Column("named_at", sa.DateTime()))
    for table, column in (("members", "shelf_revision"), ("guilds", "games_revision")):
        op.add_column(table, sa.Column(column, sa.Integer(), nullable=False, server_default=sa.literal(0)))


def _facts_of_games() -> None:
    for table in ("catalogue", "bgg_games"):
        for column in ("min_players", "max_players", "minutes"):
            op.add_column(table, sa.Column(column, sa.Integer()))
    for column in ("name", "image", "expands"):
        op.add_column("bgg_games", sa.Column(column, sa.Text()))
    op.add_column("bgg_games", sa.Column("year", sa.Integer()))
    op.add_column("bgg_games", sa.Column("expansion", sa.Boolean()))

    game_names = op.create_table(
        "game_names",
        _key("game_id", sa.BigInteger()),
        _key("source", sa.Text()),
        _key("title_id", sa.BigInteger()),
        sa.Column("name", sa.Text(), nullable=False),
        sqlite_with_rowid=False,
    )
    for rows in op.get_bind().execute(sa.text("SELECT game_id, name FROM catalogue")).partitions(5_000):
        op.bulk_insert(
            game_names,
            [
                {"game_id": game_id, "source": "catalogue", "title_id": typed_id(name), "name": name}
                for game_id, name in rows
            ],
        )
    _index("game_names", "title_id")

    op.create_table(
        "game_edits",
        _owner("guild_id", "guilds", primary_key=True),
        _key("game_id", sa.BigInteger()),
        _key("detail", sa.Text()),
        sa.Column("value", sa.Text(), nullable=False),
        _owner("member_id", "members"),
        sa.Column("made_at", sa.DateTime(), nullable=False),
    )
    _index("game_edits", "member_id")


def _sizes_of_tables() -> None:
    op.add_column("logged_plays", sa.Column("size", sa.Integer(), nullable=False, server_default=sa.literal(1)))
    op.execute(
        "UPDATE logged_plays SET size = guests + (SELECT count(*) FROM players WHERE play_id = logged_plays.play_id)"
    )


def _keep_places_by_date() -> None:
    """The cupboard's plays now score in the order of logging. Where that differs, the stored ones keep their places."""
    db = op.get_bind()
    counted = sa.text(
        "SELECT guild_id, logged_plays.game_id, max(players.day) AS day, logged_plays.play_id, size,"
        " max(players.times) AS times FROM logged_plays JOIN players ON players.play_id = logged_plays.play_id"
        " WHERE counts AND guild_id IS NOT NULL GROUP BY logged_plays.play_id ORDER BY 1, 2, 3, 4"
    )
    kept = []
    for _, of_game in groupby(db.execute(counted).all(), lambda row: row[:2]):
        tables, place = list(of_game), 0
        if tables == sorted(tables, key=lambda row: row.play_id):
            continue
        for _, of_day in groupby(tables, lambda row: row.day):
            rows = list(of_day)
            kept += [{"play_id": row.play_id, "place": place} for row in rows]
            # Entries of one person each are taken for one table.
            place += sum(row.times for row in rows if row.size > 1) or max(row.times for row in rows)
    if kept:
        db.execute(sa.text("UPDATE logged_plays SET kept_place = :place WHERE play_id = :play_id"), kept)


def _one_record_for_a_table() -> None:
    """A seat's six states become its answer, two facts of its table, and whether it counts, which stays as it was."""
    _rescue_plays_from_struck_tables()
    flags = {"logged_plays": ("earns_points", "guest_won", "draft", "struck"), "players": ("has_say", "counts")}
    for table, columns in flags.items():
        for column in columns:
            default = sa.literal(column in ("earns_points", "has_say"))
            op.add_column(table, sa.Column(column, sa.Boolean(), nullable=False, server_default=default))
    op.add_column("logged_plays", sa.Column("day", sa.Date()))
    op.add_column("logged_plays", sa.Column("times", sa.Integer(), nullable=False, server_default=sa.literal(1)))
    op.add_column("logged_plays", sa.Column("ending", sa.Text()))
    op.add_column("logged_plays", sa.Column("batch", sa.Text()))
    op.add_column("logged_plays", sa.Column("kept_place", sa.Integer()))
    op.add_column("players", sa.Column("score", sa.Double()))
    op.add_column("players", sa.Column("booking", sa.Text()))

    seats = "FROM players WHERE play_id = logged_plays.play_id"
    first = f"{seats} ORDER BY state = 'counted' DESC, logger DESC, member_id LIMIT 1"  # the others keep their own days
    op.execute(f"DELETE FROM logged_plays WHERE NOT EXISTS (SELECT 1 {seats})")
    op.execute(
        f"UPDATE logged_plays SET day = (SELECT day {first}), times = (SELECT times {first}),"
        f" earns_points = (SELECT earns_points {first}), ending = (SELECT 'winners' {seats} AND won LIMIT 1),"
        f" draft = NOT EXISTS (SELECT 1 {seats} AND state <> 'draft'),"
        f" struck = EXISTS (SELECT 1 {seats} AND state = 'struck')"
    )
    op.execute(
        "UPDATE players SET counts = (state = 'counted'), state = CASE state"
        " WHEN 'asked' THEN 'waiting' WHEN 'draft' THEN 'waiting' WHEN 'declined' THEN 'no' ELSE 'yes' END"
    )
    op.alter_column("players", "state", new_column_name="answer")
    db = op.get_bind()
    last_id = sa.text("SELECT seq FROM sqlite_sequence WHERE name = 'logged_plays'")
    used = db.scalar(last_id) if db.dialect.name == "sqlite" else None
    with op.batch_alter_table("logged_plays", table_kwargs={"sqlite_autoincrement": True}) as batch:
        batch.alter_column("day", existing_type=sa.Date(), nullable=False)
    if used:  # SQLite has copied the table, and would give out the ids of undone plays, which are still in buttons
        op.execute("DELETE FROM sqlite_sequence WHERE name = 'logged_plays'")
        op.execute(f"INSERT INTO sqlite_sequence VALUES ('logged_plays', {used})")
    _index("logged_plays", "batch")

    op.create_table(
        "play_posts",
        _key("play_id", sa.BigInteger()),
        sa.Column("guild_id", sa.BigInteger(), sa.ForeignKey("guilds.guild_id", ondelete="CASCADE"), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.Column("joined", sa.Boolean(), nullable=False, server_default=sa.literal(False)),
    )
    _index("play_posts", "guild_id")
    op.create_table(
        "struck_plays",
        _owner("guild_id", "guilds", primary_key=True),
        _owner("member_id", "members", primary_key=True),
        _key("day", sa.Date()),
        _key("game_id", sa.BigInteger()),
    )
    _index("struck_plays", "member_id")


def _rescue_plays_from_struck_tables() -> None:
    """Someone who logged a game could be counted at a table that had been struck. They get a table of their own."""
    db = op.get_bind()
    counted = "play_id = :play_id AND state IN ('counted', 'resting')"
    mixed = sa.text(
        "SELECT DISTINCT play_id FROM players WHERE state IN ('counted', 'resting')"
        " AND play_id IN (SELECT play_id FROM players WHERE state = 'struck')"
    )
    kept = "guild_id, game_id, title, title_id, guests, made_at, size"
    copy = sa.text(
        f"INSERT INTO logged_plays (origin, {kept}) SELECT 'after:' || origin, {kept}"
        " FROM logged_plays WHERE play_id = :play_id RETURNING play_id"
    )
    for play_id in db.scalars(mixed).all():
        ids = {"play_id": play_id, "new_id": db.scalar(copy, {"play_id": play_id})}
        db.execute(sa.text(f"UPDATE players SET play_id = :new_id, logger = true WHERE {counted}"), ids)


def _ways_back() -> None:
    by_hand: sa.Column[bool] = sa.Column(
        "copies_by_hand", sa.Boolean(), nullable=False, server_default=sa.literal(False)
    )
    op.add_column("cupboard_games", by_hand)
    op.execute("UPDATE cupboard_games SET copies_by_hand = copies > 1")  # they may have been, so none is lost
    op.create_table(
        "removed_games",
        _owner("member_id", "members", primary_key=True),
        _key("game_id", sa.BigInteger()),
        sa.Column("content", sa.Text(), nullable=False),
    )
    op.create_table(
        "cupboard_undos",
        _owner("guild_id", "guilds", primary_key=True),
        sa.Column("ticket", sa.BigInteger(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
    )


def _imports() -> None:
    op.add_column("imported_plays", sa.Column("unlikely", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("cupboard_games", sa.Column("played_before", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.create_table(
        "backlog",
        _owner("member_id", "members", primary_key=True),
        _key("part", sa.Integer()),
        sa.Column("first_game_id", sa.BigInteger(), nullable=False),
        sa.Column("last_game_id", sa.BigInteger(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
    )


def _more_from_files() -> None:
    op.create_table(
        "sheet_choices",
        _owner("member_id", "members", primary_key=True),
        _key("signature", sa.Text()),
        sa.Column("content", sa.Text(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
    )
    op.create_table(
        "play_details",
        _owner("member_id", "members", primary_key=True),
        _key("game_id", sa.BigInteger()),
        _key("day", sa.Date()),
        _key("source", sa.Text()),
        _key("play_id", sa.BigInteger()),
        *(
            sa.Column(name, sa.Integer(), nullable=False)
            for name in ("mixed_in", "timed", "minutes", "decided", "wins")
        ),
        sa.Column("best_score", sa.Double()),
        sqlite_with_rowid=False,
    )


def _club_nights() -> None:
    def required(name: str, kind: Any) -> sa.Column[Any]:
        return sa.Column(name, kind, nullable=False)

    def add(table: str, kind: Any, *names: str, default: int | bool | str | None = None) -> None:
        filled = None if default is None else sa.literal(default)
        for name in names:
            op.add_column(table, sa.Column(name, kind, nullable=default is None, server_default=filled))

    op.create_table(
        "night_schedules",
        _owner("guild_id", "guilds", primary_key=True),
        required("first_day", sa.Date()),
        required("time_of_day", sa.Time()),
        required("weeks", sa.Integer()),
        sa.Column("place", sa.Text()),
        required("minutes", sa.Integer()),
        required("paused", sa.Boolean()),
        required("since", sa.Date()),
    )
    op.create_table(
        "night_records",
        _owner("guild_id", "guilds", primary_key=True),
        _key("day", sa.Date()),
        *(required(name, sa.Integer()) for name in ("signed_up", "played", "seated_tables", "logged_tables")),
    )
    op.create_table(
        "night_ticks",
        _owner("table_id", "night_tables", primary_key=True),
        _key("member_id", sa.BigInteger()),
        required("name", sa.Text()),
        required("ticked", sa.Boolean()),
    )
    _index("night_ticks", "member_id")
    add("nights", sa.Time(), "time_of_day")
    add("nights", sa.Text(), "place")
    add("nights", sa.Date(), "scheduled_for")
    add("nights", sa.Boolean(), "separate", "cancelled", "settled", "event_is_current", "reminded", default=False)
    add("nights", sa.BigInteger(), "channel_id", "message_id", "event_id", "morning_id")
    add("nights", sa.DateTime(), "changed_at")
    add("seats", sa.Text(), "answer", default="coming")
    add("seats", sa.Integer(), "guests", default=0)
    add("seats", sa.Boolean(), "remind", "host", "chose", "offered", "teaches", default=False)
    add("night_tables", sa.Text(), "source", default="solver")
    add("night_tables", sa.Integer(), "chairs")
    add("night_tables", sa.DateTime(), "made_at")
    add("night_tables", sa.BigInteger(), "play_id")
    add("night_tables", sa.Boolean(), "not_played", default=False)


def _club_history() -> None:
    op.create_table(
        "history_files",
        sa.Column("file_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("guild_id", sa.BigInteger(), sa.ForeignKey("guilds.guild_id", ondelete="CASCADE"), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("tables", sa.Integer(), nullable=False),
        sa.Column("first_day", sa.Date(), nullable=False),
        sa.Column("last_day", sa.Date(), nullable=False),
        sa.Column("content", sa.Text()),
        sa.Column("busy_until", sa.DateTime()),
        sqlite_autoincrement=True,
    )
    _index("history_files", "guild_id")
    op.create_table(
        "history_people",
        _owner("file_id", "history_files", primary_key=True),
        _key("member_id", sa.BigInteger()),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("sent", sa.Boolean(), nullable=False),
        sa.Column("consent", sa.Text(), nullable=False),
        sa.Column("tables", sa.Integer(), nullable=False),
        sa.Column("claims", sa.Text(), nullable=False),
    )
    _index("history_people", "member_id")
    sender = sa.ForeignKey("members.member_id", ondelete="CASCADE")
    op.create_table(
        "player_names",
        _owner("guild_id", "guilds", primary_key=True),
        sa.Column("sender_id", sa.BigInteger(), sender, primary_key=True, autoincrement=False),
        _key("name_id", sa.BigInteger()),
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
    )
    _index("player_names", "sender_id")
    _index("player_names", "member_id")


def _key(name: str, kind: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _owner(name: str, table: str, primary_key: bool = False) -> sa.Column[Any]:
    owner = sa.ForeignKey(f"{table}.{name}", ondelete="CASCADE")
    return sa.Column(name, sa.BigInteger(), owner, primary_key=primary_key, autoincrement=False)


def _index(table: str, *columns: str) -> None:
    op.create_index(f"ix_{table}_{'_'.join(columns)}", table, list(columns))
