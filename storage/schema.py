"""The tables. Any that holds something about a person has a `member_id`, and about a server a `guild_id`.

Export and deletion find their tables by those two names.
"""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    Time,
    TypeDecorator,
    literal,
)

from friendless.shelf.titles import typed_id


class Instant(TypeDecorator[datetime]):
    """A moment in UTC. SQLite drops time zones, so none is stored on either database."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)


def _required(name: str, kind: Any, default: Any = None) -> Column[Any]:
    return Column(name, kind, nullable=False, default=default)


def _added(name: str, kind: Any, default: int | bool | str) -> Column[Any]:
    """A required column that older rows lacked."""
    return Column(name, kind, nullable=False, server_default=literal(default))


def _key(name: str, kind: Any) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def _serial(name: str) -> Column[Any]:
    return Column(name, BigInteger().with_variant(Integer, "sqlite"), primary_key=True)


def _title_id(name: str, of: str) -> Column[Any]:
    """The id that typing the title in column `of` gives, so that a typed game can find its namesakes by an index.

    INSERT and `put` fill it in. An UPDATE of the title must set it too.
    """

    def from_title(context: Any) -> int | None:
        title = context.get_current_parameters().get(of)
        return typed_id(title) if title else None

    return Column(name, BigInteger, default=from_title, index=True, info={"of": of})


def _box_facts() -> list[Column[Any]]:
    return [Column("min_players", Integer), Column("max_players", Integer), Column("minutes", Integer)]


def _kept() -> list[Column[Any]]:
    """A question that waits for Replace, or what an Undo would bring back: see `storage/questions.py`."""
    return [_required("ticket", BigInteger), _required("made_at", Instant), _required("content", Text)]


def _member(**options: bool) -> Column[Any]:
    owner = ForeignKey("members.member_id", ondelete="CASCADE")
    return Column("member_id", BigInteger, owner, nullable=False, **options)  # type: ignore[arg-type]


def _guild(**options: bool) -> Column[Any]:
    owner = ForeignKey("guilds.guild_id", ondelete="CASCADE")
    return Column("guild_id", BigInteger, owner, nullable=False, **options)  # type: ignore[arg-type]


members = Table(
    "members",
    metadata,
    _key("member_id", BigInteger),
    _required("active_at", Instant),
    Column("created_at", Instant),  # tells a restore who unlinked and came back; empty for format 0001's members
    # Where the shelf comes from
    Column("source", Text),
    Column("bgg_id", BigInteger, unique=True),
    Column("bgg_name", Text),
    _required("verified", Boolean, False),
    Column("updated_at", Instant),
    Column("log_at", Instant),
    Column("full_log_at", Instant),
    Column("sync_error", Text),
    _required("expansions_known", Boolean, True),
    _added("revision", Integer, 0),
    _added("shelf_revision", Integer, 0),  # rises when a title comes, goes or changes
    # Each link or import takes a ticket, so that the latest wins over one that is still under way
    Column("ticket_issued", BigInteger),
    Column("ticket_used", BigInteger),
    # Derived at each change, so that boards never read a shelf
    _required("shelf_size", Integer, 0),
    _required("cfm", Double, 0.0),
    _required("friendless", Integer, 0),
    _required("play_days", LargeBinary, b""),
    # Settings
    _required("rate", Double, 0.3),
    _required("expansions", Boolean, False),
    _required("visible", Boolean, False),
    _added("ask_first", Boolean, False),
    Column("timezone", Text),
    Column("language", Text),  # chosen in /settings; empty follows Discord
    Column("seen_language", Text),  # Discord's, at their last command or press, for DMs
    _added("points_explained", Boolean, False),
    _required("nudge_weeks", Integer, 0),
    _required("nudge_weekday", Integer, 3),
    Column("nudges_since", Instant),
    _required("nudges_paused", Boolean, False),
    Column("snoozed_until", Instant),
    # Personal picks
    Column("personal_since", Instant),
    Column("tastes_reset_at", Instant),
    _required("board_views", Integer, 0),
    _required("badge_views", Integer, 0),
)

games = Table(
    "games",
    metadata,
    _member(primary_key=True),
    _key("game_id", BigInteger),
    _required("name", Text),
    _required("plays", Integer),
    _required("expansion", Boolean),
    Column("rating", Double),
    Column("bgg_rating", Double),
    *_box_facts(),
    _required("want_to_play", Boolean),
    _required("for_trade", Boolean),
    _required("preordered", Boolean),
    _required("recommended_players", Text),
    _required("best_players", Text),
    Column("year", Integer),
    Column("original_name", Text),
    Column("image", Text),
    Column("weight", Double),
    _title_id("title_id", of="name"),
    _title_id("original_title_id", of="original_name"),
    Index(None, "game_id"),
    sqlite_with_rowid=False,
)

# The names of games that a member has played but does not own.
titles = Table(
    "titles",
    metadata,
    _member(primary_key=True),
    _key("game_id", BigInteger),
    _required("name", Text),
    _title_id("title_id", of="name"),
    Index(None, "game_id"),
)

# Games that a member has taken off their shelf, as JSON, so that each comes back with its rating and facts.
removed_games = Table(
    "removed_games", metadata, _member(primary_key=True), _key("game_id", BigInteger), _required("content", Text)
)

# Games that a member would like to play. For one that they own, `games.want_to_play` says so too.
wishes = Table(
    "wishes",
    metadata,
    _member(primary_key=True),
    _key("game_id", BigInteger),
    _key("by_hand", Boolean),  # a button's, which no sync or import takes away
    _required("name", Text),
    Column("since", Date),  # a play on this day or later fulfils it; empty for a source's
    _title_id("title_id", of="name"),
    Index(None, "game_id"),
)

game_aliases = Table(
    "game_aliases", metadata, _member(primary_key=True), _key("typed_id", BigInteger), _required("game_id", BigInteger)
)

# The host's list of BGG's games, most popular first.
catalogue = Table(
    "catalogue",
    metadata,
    _key("game_id", BigInteger),
    _required("place", Integer),
    _required("name", Text),
    Column("year", Integer),
    _required("expansion", Boolean),
    *_box_facts(),
)

# Every name of the games in `catalogue` and `bgg_games`, in any language, the main one included.
game_names = Table(
    "game_names",
    metadata,
    _key("game_id", BigInteger),
    _key("source", Text),  # "catalogue" or "bgg"
    _key("title_id", BigInteger),  # `typed_id(name)`
    _required("name", Text),
    Index(None, "title_id"),
    sqlite_with_rowid=False,
)

# What a club has said about a game, one detail a row. It goes before whatever any file or list says.
game_edits = Table(
    "game_edits",
    metadata,
    _guild(primary_key=True),
    _key("game_id", BigInteger),
    _key("detail", Text),
    _required("value", Text),  # JSON
    # Empty for an organiser's, which is the club's own word and outlasts them.
    Column("member_id", BigInteger, ForeignKey("members.member_id", ondelete="CASCADE"), index=True),
    _required("made_at", Instant),
)

# The evidence: what each source has said.
sources = Table(
    "sources",
    metadata,
    _member(primary_key=True),
    _key("source", Text),
    _required("history_until", Date),
    _required("first_seen", Date),
    Column("last_read", Date),
    Column("account", BigInteger),
)

imported_plays = Table(
    "imported_plays",
    metadata,
    _member(primary_key=True),
    _key("game_id", BigInteger),
    _key("day", Date),
    _key("source", Text),
    _key("kind", Text),
    _key("revision", Integer),
    _key("play_id", BigInteger),
    _required("quantity", Integer),
    _required("withdrawn", Integer),
    _required("earns_points", Boolean),
    Column("since", Date),
    _added("unlikely", Boolean, False),
    sqlite_with_rowid=False,
)

logged_plays = Table(
    "logged_plays",
    metadata,
    _serial("play_id"),
    Column("origin", Text, nullable=False, unique=True),  # the command or button, so that a retry logs once
    # A member's plays outlive the server that they were logged in.
    Column("guild_id", BigInteger, ForeignKey("guilds.guild_id", ondelete="SET NULL"), index=True),
    _required("game_id", BigInteger),
    _required("title", Text),
    _required("guests", Integer),
    _required("made_at", Instant),
    _added("size", Integer, 1),  # people and guests, kept so that a seat that is forgotten changes nothing
    _title_id("title_id", of="title"),
    _required("day", Date),
    _added("times", Integer, 1),
    _added("earns_points", Boolean, True),
    Column("ending", Text),
    _added("guest_won", Boolean, False),
    _added("draft", Boolean, False),
    _added("struck", Boolean, False),
    Column("batch", Text, index=True),  # the file of history that it came in
    Column("kept_place", Integer),  # see PlayedTable
    Index(None, "guild_id", "game_id", "title_id", "title"),  # all that the resolver reads of most tables
    Index(None, "guild_id", "made_at"),
    Index(None, "made_at"),
    sqlite_autoincrement=True,
)

players = Table(
    "players",
    metadata,
    Column("play_id", BigInteger, ForeignKey("logged_plays.play_id", ondelete="CASCADE"), primary_key=True),
    _key("member_id", BigInteger),  # anyone may be named, known to us or not
    _required("name", Text),
    _required("answer", Text),
    _required("logger", Boolean),
    _added("has_say", Boolean, True),
    _required("won", Boolean),
    Column("score", Double),
    # What follows from the table for this person's ledger
    _added("counts", Boolean, False),
    Column("booking", Text),  # JSON: what it earned them, for the post
    _required("game_id", BigInteger),
    _required("day", Date),
    _required("times", Integer),
    _required("earns_points", Boolean),
    _required("revision", Integer),
    _required("another", Boolean),
    Index(None, "member_id", "game_id", "day"),
    Index(None, "member_id", "day"),
)

# A file of a club's past plays. Its tables have its id as their `batch`.
history_files = Table(
    "history_files",
    metadata,
    _serial("file_id"),
    _guild(index=True),
    _required("state", Text),
    _required("made_at", Instant),
    _required("tables", Integer),
    _required("first_day", Date),
    _required("last_day", Date),
    Column("content", Text),  # JSON: its rows, without their people, until it is added
    Column("busy_until", Instant),  # while it is being added or undone
    sqlite_autoincrement=True,  # ids are in buttons, so none may be used twice
)

# Whoever sent such a file, and the members whom it names. Nobody has a seat in `players` until they agree.
history_people = Table(
    "history_people",
    metadata,
    Column("file_id", BigInteger, ForeignKey("history_files.file_id", ondelete="CASCADE"), primary_key=True),
    Column("member_id", BigInteger, primary_key=True, index=True),  # anyone may be named, known to us or not
    _required("name", Text),
    _required("sent", Boolean),
    _required("consent", Text),
    _required("tables", Integer),
    _required("claims", Text),  # JSON: for each of those tables, its id, whether they won, their score, and its winners
)

# Which member a sender has said that a name in their files is. A guest's name has no row.
player_names = Table(
    "player_names",
    metadata,
    _guild(primary_key=True),
    Column("sender_id", BigInteger, ForeignKey("members.member_id", ondelete="CASCADE"), primary_key=True, index=True),
    _key("name_id", BigInteger),  # a hash
    Column("member_id", BigInteger, nullable=False, index=True),
    _required("name", Text),  # in Discord
    _required("made_at", Instant),
)

# The public message of a logged play. It outlasts the play, until it says that the play was taken back.
play_posts = Table(
    "play_posts",
    metadata,
    _key("play_id", BigInteger),
    _guild(index=True),
    _required("channel_id", BigInteger),
    _required("message_id", BigInteger),
    _added("joined", Boolean, False),  # its play was made one with another
)

# Plays from a file, a link, a DM or another server, which an organiser has taken off their own server's boards.
struck_plays = Table(
    "struck_plays",
    metadata,
    _guild(primary_key=True),
    _member(primary_key=True, index=True),
    _key("day", Date),
    _key("game_id", BigInteger),
)

pending_updates = Table(
    "pending_updates",
    metadata,
    _member(primary_key=True),
    *_kept(),
)

undos = Table(
    "undos",
    metadata,
    _member(primary_key=True),
    *_kept(),
    _required("is_redo", Boolean, False),  # it takes back an Undo
)

# What a member has said about a sheet's columns, as JSON. Headings may name people, so only their digest is kept.
sheet_choices = Table(
    "sheet_choices",
    metadata,
    _member(primary_key=True),
    _key("signature", Text),
    _required("content", Text),
    _required("made_at", Instant),
)

# Part of the evidence: see `PlayDetail`.
play_details = Table(
    "play_details",
    metadata,
    _member(primary_key=True),
    _key("game_id", BigInteger),
    _key("day", Date),
    _key("source", Text),
    _key("play_id", BigInteger),
    *(_required(name, Integer) for name in ("mixed_in", "timed", "minutes", "decided", "wins")),
    Column("best_score", Double),
    sqlite_with_rowid=False,
)

# Rows of a large import that are yet to be written to the tables around this one.
backlog = Table(
    "backlog",
    metadata,
    _member(primary_key=True),
    _key("part", Integer),
    _required("first_game_id", BigInteger),
    _required("last_game_id", BigInteger),
    _required("content", LargeBinary),
)

# Derived from the evidence, like `credits` and the counts in `games`.
plays = Table(
    "plays",
    metadata,
    _member(primary_key=True),
    _key("game_id", BigInteger),
    _key("day", Date),
    _required("quantity", Integer),
    Index(None, "member_id", "day"),
    sqlite_with_rowid=False,
)

credits = Table(
    "credits",
    metadata,
    _member(primary_key=True),
    _key("day", Date),
    _key("game_id", BigInteger),
    _required("prior", Integer),
    _required("owned", Boolean),
    Index(None, "member_id", "game_id"),
    Index(None, "member_id", "prior"),
    sqlite_with_rowid=False,
)

marks = Table("marks", metadata, _member(primary_key=True), _key("game_id", BigInteger), _key("mark", Text))

# What BGG's API says of a game. All servers share it.
bgg_games = Table(
    "bgg_games",
    metadata,
    _key("game_id", BigInteger),
    _required("recommended_players", Text),
    _required("best_players", Text),
    Column("weight", Double),
    Column("fetched_at", Instant),
    Column("name", Text),
    Column("year", Integer),
    *_box_facts(),
    Column("image", Text),
    Column("expansion", Boolean),
    Column("expands", Text),  # the ids of its base games, between spaces; NULL until it is fetched whole
)

# A shelf at the end of each day on which it changed: "0:12 3:1" is twelve unplayed games, and one with three plays.
shelf_figures = Table(
    "shelf_figures",
    metadata,
    _member(primary_key=True),
    _key("day", Date),
    _required("counts", Text),
    sqlite_with_rowid=False,
)

# The day on which each game was first seen on the shelf.
shelf_arrivals = Table(
    "shelf_arrivals",
    metadata,
    _member(primary_key=True),
    _key("game_id", BigInteger),
    _required("day", Date),
    Column("named_at", Instant),  # when it got its present title; empty before format 0003
    sqlite_with_rowid=False,
)

# Games on the cull list for which the member has pressed Keep.
kept_games = Table(
    "kept_games", metadata, _member(primary_key=True), _key("game_id", BigInteger), _required("day", Date)
)

badges = Table(
    "badges",
    metadata,
    _member(primary_key=True),
    _key("badge", Text),
    _required("done", Integer),
    Column("earned_at", Instant),
    _required("quiet", Boolean),
)

honours = Table("honours", metadata, _member(primary_key=True), _key("honour", Text), _required("times", Integer))

# What each recent honour was for, so that one occasion counts once, in however many servers and weeks it is seen.
occasions = Table(
    "occasions",
    metadata,
    _member(primary_key=True),
    _key("honour", Text),
    _key("day", Date),
    _key("game_id", BigInteger),
)

notices = Table("notices", metadata, _member(primary_key=True), _key("subject", Text), _required("text", Text))

nudges = Table(
    "nudges",
    metadata,
    _serial("nudge_id"),
    _member(index=True),
    _required("game_id", BigInteger),
    _required("made_at", Instant),
    _required("by_dm", Boolean),
    Column("message_id", BigInteger),
    Column("showing_id", BigInteger),
    Column("answer", Text),
    Column("worked_at", Instant),
    Column("control_id", BigInteger),  # the game that the coin passed over
    sqlite_autoincrement=True,  # ids are in buttons, so none may be used twice
)

guilds = Table(
    "guilds",
    metadata,
    _key("guild_id", BigInteger),
    Column("channel_id", BigInteger),
    _required("weekday", Integer, 0),
    _required("hour", Integer, 18),
    _required("timezone", Text, "UTC"),
    _required("paused", Boolean, False),
    _required("require_proof", Boolean, False),
    Column("goal", Integer),
    _added("year_review", Boolean, False),
    _added("long_post", Boolean, False),
    Column("language", Text),  # chosen in /setup; empty follows Discord
    Column("seen_language", Text),  # the server's own in Discord, for what is posted on a schedule
    Column("posts_since", Instant),
    Column("prepared_at", Instant),
    Column("posted_through", Date),
    Column("trouble", Text),
    Column("removed_at", Instant),
    _added("games_revision", Integer, 0),  # rises when the cupboard changes, or a game is edited
)

organisers = Table("organisers", metadata, _guild(primary_key=True), _member(index=True))

memberships = Table(
    "memberships",
    metadata,
    _guild(primary_key=True),
    _member(primary_key=True, index=True),
    _required("name", Text),
    _required("joined_at", Instant),
)

approvals = Table(
    "approvals",
    metadata,
    _guild(primary_key=True),
    _member(primary_key=True, index=True),
    _required("bgg_id", BigInteger),  # 0 approves files
)

standings = Table(
    "standings",
    metadata,
    _key("guild_id", BigInteger),
    _key("week_end", Date),
    _key("board", Text),
    _key("member_id", BigInteger),
    _required("rank", Integer),
    _required("score", Double),
    ForeignKeyConstraint(
        ["guild_id", "member_id"], ["memberships.guild_id", "memberships.member_id"], ondelete="CASCADE"
    ),
    Index(None, "member_id", "guild_id", "week_end"),
    Index(None, "guild_id", "week_end", "board", "rank"),
)

month_winners = Table(
    "month_winners",
    metadata,
    _key("guild_id", BigInteger),
    _key("month", Date),
    _key("member_id", BigInteger),
    _required("score", Double),
    Column("week_end", Date),  # of the post that names them
    ForeignKeyConstraint(
        ["guild_id", "member_id"], ["memberships.guild_id", "memberships.member_id"], ondelete="CASCADE"
    ),
    Index(None, "member_id", "guild_id"),
)

# The server whose week earned a member a badge.
badge_places = Table("badge_places", metadata, _member(primary_key=True), _key("badge", Text), _guild(index=True))

posts = Table(
    "posts",
    metadata,
    _serial("post_id"),
    _guild(),
    _required("channel_id", BigInteger),
    Column("element", Text),
    Column("week_start", Date),  # both empty for a shared reply
    Column("week_end", Date),
    _required("made_at", Instant),
    Column("attempted_at", Instant),
    Column("message_id", BigInteger, unique=True),
    _required("likes", Integer, 0),
    _required("dislikes", Integer, 0),
    Index(None, "guild_id", "week_end", "element", unique=True),
    sqlite_autoincrement=True,
)

showings = Table(
    "showings",
    metadata,
    _serial("showing_id"),
    _member(),
    _required("element", Text),
    _required("shown_at", Instant),
    _required("seen", Boolean),
    _required("response", Integer, 0),
    Column("post_id", BigInteger, ForeignKey("posts.post_id", ondelete="SET NULL")),
    Column("chance", Double),  # empty unless the bot picked it
    Index(None, "member_id", "showing_id"),
    Index(None, "post_id", "member_id", unique=True),
    sqlite_autoincrement=True,
)

preferences = Table(
    "preferences", metadata, _member(primary_key=True), _key("element", Text), _required("pinned", Boolean)
)

# A member's last word on an element.
opinions = Table(
    "opinions",
    metadata,
    _member(primary_key=True),
    _key("element", Text),
    _key("asked", Boolean),  # an answer to "which appeal?", not a press of More or Less
    _required("liked", Boolean),
    _required("said_at", Instant),
)

tastes = Table(
    "tastes",
    metadata,
    _member(primary_key=True),
    _required("taste", LargeBinary),
    _required("x", Double),
    _required("y", Double),
)

# The night that `/setup` has set. Times are on the server's wall clock.
night_schedules = Table(
    "night_schedules",
    metadata,
    _guild(primary_key=True),
    _required("first_day", Date),
    _required("time_of_day", Time),
    _required("weeks", Integer),  # from one night to the next
    Column("place", Text),
    _required("minutes", Integer),
    _required("paused", Boolean),
    _required("since", Date),  # earlier nights do not count toward a pause
)

# How each scheduled night went, in numbers alone.
night_records = Table(
    "night_records",
    metadata,
    _guild(primary_key=True),
    _key("day", Date),
    _required("signed_up", Integer),
    _required("played", Integer),  # members at a logged table
    _required("seated_tables", Integer),
    _required("logged_tables", Integer),
)

nights = Table(
    "nights",
    metadata,
    _serial("night_id"),
    _guild(index=True),
    _required("minutes", Integer),
    _required("guests", Integer),  # those who are no one member's
    _required("made_at", Instant),
    Column("day", Date),  # empty for the day on which it was opened
    _added("min_minutes", Integer, 0),
    Column("weight", Text),
    _added("one_table", Boolean, False),
    _added("page", Integer, 1),
    # The room is seated again while these differ.
    _added("revision", Integer, 1),
    _added("seated_revision", Integer, 0),
    Column("time_of_day", Time),
    Column("place", Text),
    Column("scheduled_for", Date),  # the schedule's day, wherever the night has moved; empty for `/tonight`
    _added("separate", Boolean, False),  # another night than the day's own
    _added("cancelled", Boolean, False),
    _added("settled", Boolean, False),  # people have been told their tables, so each new one is kept
    # What is on Discord, and what is owed to it
    Column("channel_id", BigInteger),
    Column("message_id", BigInteger),
    Column("event_id", BigInteger),
    _added("event_is_current", Boolean, False),
    _added("reminded", Boolean, False),
    Column("changed_at", Instant),  # until those who asked have been told
    Column("morning_id", BigInteger),
    sqlite_autoincrement=True,
)

seats = Table(
    "seats",
    metadata,
    Column("night_id", BigInteger, ForeignKey("nights.night_id", ondelete="CASCADE"), primary_key=True),
    Column("member_id", BigInteger, primary_key=True, index=True),  # anyone may sit down, known to us or not
    _required("name", Text),
    _required("shares_shelf", Boolean),
    Column("table_id", BigInteger),
    _added("answer", Text, "coming"),
    _added("guests", Integer, 0),
    _added("remind", Boolean, False),
    _added("host", Boolean, False),  # they typed `/tonight`
    # At their table
    _added("chose", Boolean, False),
    _added("offered", Boolean, False),
    _added("teaches", Boolean, False),
)

night_tables = Table(
    "night_tables",
    metadata,
    _serial("table_id"),
    Column("night_id", BigInteger, ForeignKey("nights.night_id", ondelete="CASCADE"), nullable=False, index=True),
    _required("game_id", BigInteger),
    _required("title", Text),
    Column("member_id", BigInteger, index=True),  # who brings it; empty for the cupboard
    _required("guests", Integer),  # of the night's; a member's own go where they go
    _required("kept", Boolean),
    _added("source", Text, "solver"),
    Column("chairs", Integer),  # empty, like `made_at`, before format 0003
    Column("made_at", Instant),
    Column("play_id", BigInteger),  # of a play that `/played` logged for it, which may since have been undone
    _added("not_played", Boolean, False),
    sqlite_autoincrement=True,  # ids are in buttons, so none may be used twice
)

# Who has been ticked or unticked for a table's play, where that differs from who is seated there.
night_ticks = Table(
    "night_ticks",
    metadata,
    Column("table_id", BigInteger, ForeignKey("night_tables.table_id", ondelete="CASCADE"), primary_key=True),
    Column("member_id", BigInteger, primary_key=True, index=True),
    _required("name", Text),
    _required("ticked", Boolean),
)

# Games that a table has turned down with Not this.
set_aside = Table(
    "set_aside",
    metadata,
    Column("night_id", BigInteger, ForeignKey("nights.night_id", ondelete="CASCADE"), primary_key=True),
    _key("game_id", BigInteger),
)

# They outlive their night, so that the next one can offer other games.
suggestions = Table(
    "suggestions",
    metadata,
    _guild(primary_key=True),
    _key("night_id", BigInteger),
    _key("game_id", BigInteger),
    _required("day", Date),
)

cupboard_games = Table(
    "cupboard_games",
    metadata,
    _guild(primary_key=True),
    _key("game_id", BigInteger),
    _required("name", Text),
    _required("plays", Integer),  # those that a file counted, beside the ones logged here
    _required("expansion", Boolean),
    Column("bgg_rating", Double),
    *_box_facts(),
    _required("recommended_players", Text),
    _required("best_players", Text),
    Column("year", Integer),
    Column("original_name", Text),
    Column("image", Text),
    Column("weight", Double),
    _required("copies", Integer),
    _required("added_on", Date),
    Column("removed_on", Date),  # the row stays, so that the points of its plays do
    _required("changed_at", Instant),
    _added("copies_by_hand", Boolean, False),
    _added("played_before", Boolean, False),
    _title_id("title_id", of="name"),
    _title_id("original_title_id", of="original_name"),
)

cupboard_uploads = Table("cupboard_uploads", metadata, _guild(primary_key=True), *_kept())
cupboard_undos = Table("cupboard_undos", metadata, _guild(primary_key=True), *_kept())

# Each is a member's or a server's.
challenges = Table(
    "challenges",
    metadata,
    _serial("challenge_id"),
    _required("kind", Text),
    _required("whose", Text),
    Column("member_id", BigInteger, ForeignKey("members.member_id", ondelete="CASCADE"), index=True),
    Column("guild_id", BigInteger, ForeignKey("guilds.guild_id", ondelete="CASCADE"), index=True),
    _required("first", Date),
    _required("last", Date),
    Column("finished_at", Instant),
    sqlite_autoincrement=True,
)

challenge_games = Table(
    "challenge_games",
    metadata,
    Column("challenge_id", BigInteger, ForeignKey("challenges.challenge_id", ondelete="CASCADE"), primary_key=True),
    _key("game_id", BigInteger),
    _required("name", Text),
)

jobs = Table(
    "jobs",
    metadata,
    _key("kind", Text),
    _key("subject", BigInteger),
    Column("member_id", BigInteger, ForeignKey("members.member_id", ondelete="CASCADE"), index=True),
    Column("guild_id", BigInteger, ForeignKey("guilds.guild_id", ondelete="CASCADE"), index=True),
    _required("due_at", Instant),
    _required("priority", Integer, 0),
    _required("failures", Integer, 0),
    Column("claim", Text),
    Column("leased_until", Instant),
    _required("asked_again", Boolean, False),
    Index(None, "kind", "due_at"),
)

# The few values that are about nobody: the model's shared part, the command list's hash, BGG's next free moment.
state = Table("state", metadata, _key("name", Text), _required("value", LargeBinary))
