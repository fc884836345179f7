"""The club's own games."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Double, Integer, Table, Text

from storage.schema import Instant, _guild, _key, _required, metadata

cupboard_games = Table(
    "cupboard_games",
    metadata,
    _guild(primary_key=True),
    _key("game_id", BigInteger),
    _required("name", Text),
    _required("plays", Integer),  # those that a file counted, beside the ones logged here
    _required("expansion", Boolean),
    Column("bgg_rating", Double),
    Column("min_players", Integer),
    Column("max_players", Integer),
    Column("minutes", Integer),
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
)

# A file that waits for Replace, as JSON.
cupboard_uploads = Table(
    "cupboard_uploads",
    metadata,
    _guild(primary_key=True),
    _required("ticket", BigInteger),
    _required("made_at", Instant),
    _required("content", Text),
)
