"""The tables behind a shelf's history and its cull list."""

from sqlalchemy import BigInteger, Date, Table, Text

from storage.schema import _key, _member, _required, metadata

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
    sqlite_with_rowid=False,
)

# Games on the cull list for which the member has pressed Keep.
kept_games = Table(
    "kept_games", metadata, _member(primary_key=True), _key("game_id", BigInteger), _required("day", Date)
)
