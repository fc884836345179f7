"""A club night: `/tonight` for a whole room."""

from sqlalchemy import BigInteger, Boolean, Column, Date, ForeignKey, Integer, Table, Text

from storage.schema import _added, _guild, _key, _required, _serial, metadata, seats, tables

for _column in (
    Column("day", Date),  # empty for the day on which it was opened
    _added("min_minutes", Integer, 0),
    Column("weight", Text),
    _added("one_table", Boolean, False),
    _added("page", Integer, 1),
    # The room is seated again while these differ.
    _added("revision", Integer, 1),
    _added("seated_revision", Integer, 0),
):
    tables.append_column(_column)

seats.append_column(Column("sitting_id", BigInteger))

# One game at one table, in a room of several.
sittings = Table(
    "sittings",
    metadata,
    _serial("sitting_id"),
    Column("table_id", BigInteger, ForeignKey("tables.table_id", ondelete="CASCADE"), nullable=False, index=True),
    _required("game_id", BigInteger),
    _required("title", Text),
    Column("member_id", BigInteger, index=True),  # who brings it; empty for the cupboard
    _required("guests", Integer),
    _required("kept", Boolean),
    sqlite_autoincrement=True,  # ids are in buttons, so none may be used twice
)

# Not this.
set_aside = Table(
    "set_aside",
    metadata,
    Column("table_id", BigInteger, ForeignKey("tables.table_id", ondelete="CASCADE"), primary_key=True),
    _key("game_id", BigInteger),
)

# They outlive their night, so that the next one can offer other games.
suggestions = Table(
    "suggestions",
    metadata,
    _guild(primary_key=True),
    _key("table_id", BigInteger),
    _key("game_id", BigInteger),
    _required("day", Date),
)
