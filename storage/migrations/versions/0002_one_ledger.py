"""One ledger of plays from many sources, and plays logged in Discord. It only adds tables and columns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "catalogue",
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("year", sa.Integer(), nullable=True),
        sa.Column("expansion", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", name=op.f("pk_catalogue")),
    )
    op.create_table(
        "badge_places",
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("badge", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["guild_id"], ["guilds.guild_id"], name=op.f("fk_badge_places_guild_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.member_id"], name=op.f("fk_badge_places_member_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("member_id", "badge", name=op.f("pk_badge_places")),
    )
    with op.batch_alter_table("badge_places") as batch_op:
        batch_op.create_index(batch_op.f("ix_badge_places_guild_id"), ["guild_id"], unique=False)

    op.create_table(
        "challenges",
        sa.Column("challenge_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("whose", sa.Text(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=True),
        sa.Column("guild_id", sa.BigInteger(), nullable=True),
        sa.Column("first", sa.Date(), nullable=False),
        sa.Column("last", sa.Date(), nullable=False),
        sa.Column("finished_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["guild_id"], ["guilds.guild_id"], name=op.f("fk_challenges_guild_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.member_id"], name=op.f("fk_challenges_member_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("challenge_id", name=op.f("pk_challenges")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("challenges") as batch_op:
        batch_op.create_index(batch_op.f("ix_challenges_guild_id"), ["guild_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_challenges_member_id"), ["member_id"], unique=False)

    op.create_table(
        "cupboard_games",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("plays", sa.Integer(), nullable=False),
        sa.Column("expansion", sa.Boolean(), nullable=False),
        sa.Column("bgg_rating", sa.Double(), nullable=True),
        sa.Column("min_players", sa.Integer(), nullable=True),
        sa.Column("max_players", sa.Integer(), nullable=True),
        sa.Column("minutes", sa.Integer(), nullable=True),
        sa.Column("recommended_players", sa.Text(), nullable=False),
        sa.Column("best_players", sa.Text(), nullable=False),
        sa.Column("year", sa.Integer(), nullable=True),
        sa.Column("original_name", sa.Text(), nullable=True),
        sa.Column("image", sa.Text(), nullable=True),
        sa.Column("weight", sa.Double(), nullable=True),
        sa.Column("copies", sa.Integer(), nullable=False),
        sa.Column("added_on", sa.Date(), nullable=False),
        sa.Column("removed_on", sa.Date(), nullable=True),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["guild_id"], ["guilds.guild_id"], name=op.f("fk_cupboard_games_guild_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("guild_id", "game_id", name=op.f("pk_cupboard_games")),
    )
    op.create_table(
        "cupboard_uploads",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("ticket", sa.BigInteger(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["guild_id"], ["guilds.guild_id"], name=op.f("fk_cupboard_uploads_guild_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("guild_id", name=op.f("pk_cupboard_uploads")),
    )
    op.create_table(
        "game_aliases",
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("typed_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.member_id"], name=op.f("fk_game_aliases_member_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("member_id", "typed_id", name=op.f("pk_game_aliases")),
    )
    op.create_table(
        "imported_plays",
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("day", sa.Date(), autoincrement=False, nullable=False),
        sa.Column("source", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("revision", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("play_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("quantity", sa.Integer(), nullable=False),
        sa.Column("withdrawn", sa.Integer(), nullable=False),
        sa.Column("scores", sa.Boolean(), nullable=False),
        sa.Column("since", sa.Date(), nullable=True),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.member_id"], name=op.f("fk_imported_plays_member_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint(
            "member_id", "game_id", "day", "source", "kind", "revision", "play_id", name=op.f("pk_imported_plays")
        ),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "kept_games",
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.member_id"], name=op.f("fk_kept_games_member_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("member_id", "game_id", name=op.f("pk_kept_games")),
    )
    op.create_table(
        "logged_plays",
        sa.Column("play_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=True),
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("guests", sa.Integer(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["guild_id"], ["guilds.guild_id"], name=op.f("fk_logged_plays_guild_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("play_id", name=op.f("pk_logged_plays")),
        sa.UniqueConstraint("origin", name=op.f("uq_logged_plays_origin")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("logged_plays") as batch_op:
        batch_op.create_index(batch_op.f("ix_logged_plays_guild_id"), ["guild_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_logged_plays_made_at"), ["made_at"], unique=False)

    op.create_table(
        "occasions",
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("honour", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("day", sa.Date(), autoincrement=False, nullable=False),
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.member_id"], name=op.f("fk_occasions_member_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("member_id", "honour", "day", "game_id", name=op.f("pk_occasions")),
    )
    op.create_table(
        "opinions",
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("element", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("asked", sa.Boolean(), autoincrement=False, nullable=False),
        sa.Column("liked", sa.Boolean(), nullable=False),
        sa.Column("said_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.member_id"], name=op.f("fk_opinions_member_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("member_id", "element", "asked", name=op.f("pk_opinions")),
    )
    op.create_table(
        "pending_updates",
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("ticket", sa.BigInteger(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.member_id"], name=op.f("fk_pending_updates_member_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("member_id", name=op.f("pk_pending_updates")),
    )
    op.create_table(
        "shelf_arrivals",
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.member_id"], name=op.f("fk_shelf_arrivals_member_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("member_id", "game_id", name=op.f("pk_shelf_arrivals")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "shelf_figures",
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("day", sa.Date(), autoincrement=False, nullable=False),
        sa.Column("counts", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.member_id"], name=op.f("fk_shelf_figures_member_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("member_id", "day", name=op.f("pk_shelf_figures")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "sources",
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("source", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("history_until", sa.Date(), nullable=False),
        sa.Column("first_seen", sa.Date(), nullable=False),
        sa.Column("last_read", sa.Date(), nullable=True),
        sa.Column("account", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.member_id"], name=op.f("fk_sources_member_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("member_id", "source", name=op.f("pk_sources")),
    )
    op.create_table(
        "suggestions",
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.ForeignKeyConstraint(
            ["guild_id"], ["guilds.guild_id"], name=op.f("fk_suggestions_guild_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("guild_id", "table_id", "game_id", name=op.f("pk_suggestions")),
    )
    op.create_table(
        "titles",
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.member_id"], name=op.f("fk_titles_member_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("member_id", "game_id", name=op.f("pk_titles")),
    )
    op.create_table(
        "undos",
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("ticket", sa.BigInteger(), nullable=False),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.Column("is_redo", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.member_id"], name=op.f("fk_undos_member_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("member_id", name=op.f("pk_undos")),
    )
    op.create_table(
        "wishes",
        sa.Column("member_id", sa.BigInteger(), nullable=False),
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("by_hand", sa.Boolean(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("since", sa.Date(), nullable=True),
        sa.ForeignKeyConstraint(
            ["member_id"], ["members.member_id"], name=op.f("fk_wishes_member_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("member_id", "game_id", "by_hand", name=op.f("pk_wishes")),
    )
    with op.batch_alter_table("wishes") as batch_op:
        batch_op.create_index(batch_op.f("ix_wishes_game_id"), ["game_id"], unique=False)

    op.create_table(
        "challenge_games",
        sa.Column("challenge_id", sa.BigInteger(), nullable=False),
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["challenge_id"],
            ["challenges.challenge_id"],
            name=op.f("fk_challenge_games_challenge_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("challenge_id", "game_id", name=op.f("pk_challenge_games")),
    )
    op.create_table(
        "month_winners",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("month", sa.Date(), autoincrement=False, nullable=False),
        sa.Column("member_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.Column("week_end", sa.Date(), nullable=True),
        sa.ForeignKeyConstraint(
            ["guild_id", "member_id"],
            ["memberships.guild_id", "memberships.member_id"],
            name=op.f("fk_month_winners_guild_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("guild_id", "month", "member_id", name=op.f("pk_month_winners")),
    )
    with op.batch_alter_table("month_winners") as batch_op:
        batch_op.create_index(
            batch_op.f("ix_month_winners_member_id_guild_id"), ["member_id", "guild_id"], unique=False
        )

    op.create_table(
        "players",
        sa.Column("play_id", sa.BigInteger(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("logger", sa.Boolean(), nullable=False),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("times", sa.Integer(), nullable=False),
        sa.Column("scores", sa.Boolean(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("another", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["play_id"], ["logged_plays.play_id"], name=op.f("fk_players_play_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("play_id", "member_id", name=op.f("pk_players")),
    )
    with op.batch_alter_table("players") as batch_op:
        batch_op.create_index(batch_op.f("ix_players_member_id_day"), ["member_id", "day"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_players_member_id_game_id_day"), ["member_id", "game_id", "day"], unique=False
        )

    op.create_table(
        "set_aside",
        sa.Column("table_id", sa.BigInteger(), nullable=False),
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.table_id"], name=op.f("fk_set_aside_table_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("table_id", "game_id", name=op.f("pk_set_aside")),
    )
    op.create_table(
        "sittings",
        sa.Column("sitting_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("table_id", sa.BigInteger(), nullable=False),
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("member_id", sa.BigInteger(), nullable=True),
        sa.Column("guests", sa.Integer(), nullable=False),
        sa.Column("kept", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["table_id"], ["tables.table_id"], name=op.f("fk_sittings_table_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("sitting_id", name=op.f("pk_sittings")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("sittings") as batch_op:
        batch_op.create_index(batch_op.f("ix_sittings_member_id"), ["member_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_sittings_table_id"), ["table_id"], unique=False)

    with op.batch_alter_table("credits") as batch_op:
        batch_op.create_index(batch_op.f("ix_credits_member_id_game_id"), ["member_id", "game_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_credits_member_id_prior"), ["member_id", "prior"], unique=False)

    with op.batch_alter_table("games") as batch_op:
        batch_op.add_column(sa.Column("year", sa.Integer(), nullable=True))
        batch_op.add_column(sa.Column("original_name", sa.Text(), nullable=True))
        batch_op.add_column(sa.Column("image", sa.Text(), nullable=True))
        batch_op.add_column(sa.Column("weight", sa.Double(), nullable=True))
        batch_op.create_index(batch_op.f("ix_games_game_id"), ["game_id"], unique=False)

    with op.batch_alter_table("guilds", recreate="never") as batch_op:
        batch_op.add_column(sa.Column("year_review", sa.Boolean(), server_default=sa.false(), nullable=False))

    with op.batch_alter_table("members", recreate="never") as batch_op:
        batch_op.add_column(sa.Column("created_at", sa.DateTime(), nullable=True))
        batch_op.add_column(sa.Column("revision", sa.Integer(), server_default=sa.text("0"), nullable=False))
        batch_op.add_column(sa.Column("ticket_issued", sa.BigInteger(), nullable=True))
        batch_op.add_column(sa.Column("ticket_used", sa.BigInteger(), nullable=True))
        batch_op.add_column(sa.Column("ask_first", sa.Boolean(), server_default=sa.false(), nullable=False))

    with op.batch_alter_table("nudges") as batch_op:
        batch_op.add_column(sa.Column("control_id", sa.BigInteger(), nullable=True))

    with op.batch_alter_table("plays") as batch_op:
        batch_op.create_index(batch_op.f("ix_plays_member_id_day"), ["member_id", "day"], unique=False)

    with op.batch_alter_table("polls") as batch_op:
        batch_op.add_column(sa.Column("weight", sa.Double(), nullable=True))
        batch_op.add_column(sa.Column("fetched_at", sa.DateTime(), nullable=True))

    with op.batch_alter_table("seats") as batch_op:
        batch_op.add_column(sa.Column("sitting_id", sa.BigInteger(), nullable=True))

    with op.batch_alter_table("showings") as batch_op:
        batch_op.add_column(sa.Column("chance", sa.Double(), nullable=True))

    # Recreating a table would drop its AUTOINCREMENT.
    with op.batch_alter_table("tables", recreate="never") as batch_op:
        batch_op.add_column(sa.Column("day", sa.Date(), nullable=True))
        batch_op.add_column(sa.Column("min_minutes", sa.Integer(), server_default=sa.text("0"), nullable=False))
        batch_op.add_column(sa.Column("weight", sa.Text(), nullable=True))
        batch_op.add_column(sa.Column("one_table", sa.Boolean(), server_default=sa.false(), nullable=False))
        batch_op.add_column(sa.Column("page", sa.Integer(), server_default=sa.text("1"), nullable=False))
        batch_op.add_column(sa.Column("revision", sa.Integer(), server_default=sa.text("1"), nullable=False))
        batch_op.add_column(sa.Column("seated_revision", sa.Integer(), server_default=sa.text("0"), nullable=False))

    _gather_evidence()


_members = sa.table(
    "members",
    sa.column("member_id"),
    sa.column("source"),
    sa.column("bgg_id"),
    sa.column("updated_at", sa.DateTime),
    sa.column("log_at", sa.DateTime),
    sa.column("revision"),
)
_games = sa.table("games", sa.column("member_id", sa.BigInteger), sa.column("game_id"), sa.column("plays"))
_plays = sa.table(
    "plays",
    sa.column("member_id", sa.BigInteger),
    sa.column("game_id"),
    sa.column("day", sa.Date),
    sa.column("quantity"),
)
_credits = sa.table("credits", sa.column("member_id", sa.BigInteger), sa.column("game_id"), sa.column("day", sa.Date))
_UNDATED = date(1000, 1, 1)
# Where two reports tell of one play, the one with the lower revision decides whether it scores.
_PAID, _HISTORY, _LATEST = 0, 1, 2


def _gather_evidence() -> None:
    """Each member's plays become what their one source said. Credits, badges and standings are left alone."""
    connection, metadata = op.get_bind(), sa.MetaData()
    sources, reports = (sa.Table(name, metadata, autoload_with=connection) for name in ("sources", "imported_plays"))
    connection.execute(_members.update().values(revision=_LATEST))
    for member in connection.execute(sa.select(_members).where(_members.c.source.is_not(None))).all():
        updated = member.updated_at.date()
        state = {"history_until": updated, "first_seen": updated, "last_read": member.log_at and member.log_at.date()}
        connection.execute(
            sources.insert().values(member_id=member.member_id, source=member.source, account=member.bgg_id, **state)
        )
        if rows := list(_reports(connection, member.member_id, member.source, updated)):
            connection.execute(reports.insert(), rows)


def _reports(connection: sa.Connection, member_id: int, source: str, updated: date) -> Iterator[dict[str, object]]:
    def rows(table: sa.TableClause) -> Sequence[sa.Row[Any]]:
        return connection.execute(sa.select(table).where(table.c.member_id == member_id)).all()

    def report(
        source: str, kind: str, game_id: int, day: date, quantity: int, scores: bool, revision: int
    ) -> dict[str, object]:
        what = {"member_id": member_id, "source": source, "kind": kind, "game_id": game_id, "day": day, "play_id": 0}
        return {**what, "quantity": quantity, "withdrawn": 0, "scores": scores, "revision": revision}

    paid = {(credit.game_id, credit.day) for credit in rows(_credits)}
    log = {(play.game_id, play.day): play.quantity for play in rows(_plays)}
    undated = Counter({game.game_id: game.plays for game in rows(_games)})
    counted_on: dict[int, date] = {}
    for (game_id, day), quantity in log.items():
        if day != _UNDATED:
            kind = "rise" if source == "counts" else "dated"
            yield report(source, kind, game_id, day, quantity, (game_id, day) in paid, _LATEST)
            undated[game_id] -= quantity
            if source == "counts":  # the first count came before any rise
                counted_on[game_id] = min(day, counted_on.get(game_id, day))
    for game_id in {game_id for game_id, _ in log} | undated.keys():
        if (quantity := max(undated[game_id], log.get((game_id, _UNDATED), 0))) > 0:
            yield report(source, "undated", game_id, counted_on.get(game_id, updated), quantity, False, _HISTORY)
    # A change of source used to keep the credits and drop their plays. As rises, they find those in the new source.
    for game_id, day in paid - log.keys():
        yield report("earlier", "rise", game_id, day, 1, True, _PAID)
