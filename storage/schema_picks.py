"""What members have said of each element, and what chance decided."""

from sqlalchemy import BigInteger, Boolean, Column, Double, Table, Text

from storage.schema import Instant, _key, _member, _required, metadata, nudges, showings

nudges.append_column(Column("control_id", BigInteger))  # the game that the coin passed over
showings.append_column(Column("chance", Double))  # empty unless the bot picked it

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
